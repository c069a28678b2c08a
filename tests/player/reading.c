/* Rolling back, and skipping what has been read. */
#include "tale.h"

TEST(a_decision_that_is_rolled_back_is_made_again_and_leaves_the_take)
{
    tmux *pane = start_tale("--record tale.take");
    read_to_the_menu(pane);
    read_on(pane, "2", "He was struck.");
    read_on(pane, "PageUp", "Spare");
    assert_lacks(read_file("tale.take"), "Strike");
    read_on(pane, "PageUp", "Line three.");
    read_on(pane, "PageUp", "Line two.");
    read_on(pane, "PageUp", "Line one.");
    press_for(pane, "PageUp", "as far back as it goes");
    assert_lacks(read_file("tale.take"), "press");
    read_to_the_menu(pane);
    read_on(pane, "1", "He was spared.");
    quit(pane);
    assert_contains(run_cueline("shot", "tale.take", "--at", "600").out, "He was spared.");
    tmux_stop(pane);
}
END_TEST

TEST_EACH(neither_auto_advance_nor_a_hurry_plays_on_after_a_rollback, 2)
{
    tmux *pane = start_tale("--record tale.take");
    open_menu(pane);
    press_for(pane, _i ? "s" : "a Escape", "Strike");
    const char *line = _i ? "Line one." : "Line three.";
    read_on(pane, "PageUp", line);
    quit(pane);
    assert_contains(run_cueline("shot", "tale.take", "--at", "600").out, line);
    tmux_stop(pane);
}
END_TEST

TEST_EACH(rolling_back_stops_at_the_save_that_the_play_began_from, 2)
{
    tmux *pane = start_tale("");
    read_on(pane, "Enter", "Line two.");
    save_in_slot(pane, 1);
    read_on(pane, "Enter", "Line three.");
    if (_i) {
        quit(pane);
        tmux_run(pane, PLAY("tale") " --load " TALE_SAVES "1.save");
    } else {
        open_menu(pane);
        tmux_keys(pane, "l Enter");
        tmux_wait(pane, "Loaded");
    }
    wait_for_line(pane, "Line two.");
    read_on(pane, "Enter", "Line three.");
    read_on(pane, "PageUp", "Line two.");
    press_for(pane, "PageUp", "as far back as it goes");
    ck_assert(tmux_shows(pane, "Line two."));
    quit_and_stop(pane);
}
END_TEST

TEST(the_keys_belong_to_a_task_that_waits_for_them_and_the_menu_still_rolls_back)
{
    tmux *pane = start_tale("");
    read_to_the_menu(pane);
    read_on(pane, "1", "He was spared.");
    press_for(pane, "Enter", "any key");
    open_menu(pane);
    read_on(pane, "p", "He was spared.");
    press_for(pane, "Enter", "any key");
    press_for(pane, "PageDown", "page up");
    read_on(pane, "PageUp", "Last line.");
    quit_and_stop(pane);
}
END_TEST

TEST(a_question_keeps_both_keys)
{
    tmux *pane = tmux_start(80, 24, PLAY("talk") " --from question");
    tmux_wait(pane, "Who goes there?");
    press_for(pane, "A PageUp PageDown b Enter", "Well, <Ab>?");
    quit_and_stop(pane);
}
END_TEST

TEST(skipping_passes_lines_read_in_an_earlier_play_and_stops_at_a_new_line_or_a_decision)
{
    tmux *pane = start_tale("");
    press_for(pane, "PageDown", "Only lines that you have read");
    read_on(pane, "Enter", "Line two.");
    read_on(pane, "Enter", "Line three.");
    quit(pane);
    tmux_run(pane, PLAY("tale"));
    wait_for_line(pane, "Line one.");
    read_on(pane, "PageDown", "Line three.");
    press_for(pane, "PageDown", "Only lines that you have read");
    read_on(pane, "Enter", "Strike");
    open_menu(pane);
    read_on(pane, "r", "Line one.");
    open_menu(pane);
    read_on(pane, "f", "Strike");
    press_for(pane, "PageDown", "Only lines that you have read");
    quit_and_stop(pane);
}
END_TEST

TEST(the_oldest_read_lines_are_forgotten_at_the_limit)
{
    tmux *pane = tmux_new(80, 25);
    ck_assert_int_eq(chdir(tmux_folder(pane)), 0);
    write_file(TALE_SAVES "read", "");
    assert_status(run_program("/bin/sh", "-c", "seq -f %016.0f 60000 >" TALE_SAVES "read"), 0);
    tmux_run(pane, PLAY("tale"));
    wait_for_line(pane, "Line one.");
    read_on(pane, "Enter", "Line two.");
    const char *sums = read_file(TALE_SAVES "read");
    ck_assert_uint_eq(strlen(sums), 45001UL * 17);
    ck_assert_mem_eq(sums, "0000000000015001\n", 17);
    quit_and_stop(pane);
}
END_TEST
