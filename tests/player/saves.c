/* The pause menu's Save and Load. */
#include "tale.h"

TEST(a_slot_shows_its_date_line_and_picture_and_loads_in_a_later_play)
{
    tmux *pane = start_tale("");
    read_to_the_menu(pane);
    read_on(pane, "2", "He was struck.");
    save_in_slot(pane, 8);
    quit(pane);
    tmux_run(pane, PLAY("tale"));
    wait_for_line(pane, "Line one.");
    open_menu(pane);
    press_for(pane, "l", "Ann: He was struck.");
    assert_contains(tmux_screen(pane), "─ 20");
    assert_contains(tmux_screen(pane), "▄");
    tmux_keys(pane, "Enter");
    tmux_wait_gone(pane, "load this");
    wait_for_line(pane, "He was struck.");
    press_for(pane, "Enter", "any key");
    outcome shot = run_cueline("shot", SCENES "tale.c", "--load", TALE_SAVES "8.save", "--at", "0");
    assert_status(shot, 0);
    assert_contains(shot.out, "He was struck.");
    quit_and_stop(pane);
}
END_TEST

TEST(q_quits_from_the_slots_as_from_the_pause_menu)
{
    tmux *pane = start_tale("");
    open_menu(pane);
    press_for(pane, "v Enter", "Saved in slot 1");
    tmux_keys(pane, "q");
    expect_exit(pane, 0);
    tmux_stop(pane);
}
END_TEST

TEST(a_filled_slot_is_replaced_only_after_a_y)
{
    tmux *pane = start_tale("");
    save_in_slot(pane, 1);
    const char *first = read_file(TALE_SAVES "1.save");
    read_on(pane, "Enter", "Line two.");
    open_menu(pane);
    press_for(pane, "v 1 Enter", "Replace the save in slot 1?");
    tmux_keys(pane, "Enter");
    tmux_wait_gone(pane, "Replace");
    ck_assert_str_eq(read_file(TALE_SAVES "1.save"), first);
    press_for(pane, "Enter y", "Ann: Line two.");
    ck_assert_str_ne(read_file(TALE_SAVES "1.save"), first);
    quit_and_stop(pane);
}
END_TEST

static const struct {
    const char *text, *cause;
} bad_saves[] = {
    {"", "it is empty"},
    {"cueline take 2\nseed 0\n", "cut short"},
    {"cueline take 2\n# A save. Its sum is 0000000000000001\nend tick 5\n", "damaged"},
    {"cueline take 99\nend tick 5\n", "99"},
    {"cueline take 2\nscene \"other.c\"\nend tick 5\n", "another story"},
    {"cueline take 2\nscene \"other.c\"\nend tick 5\n", "\"other.c\""},
    {"cueline take 2\nexpect \"a dragon\"\nend tick 5\n", "replay stopped"},
    {"cueline take 2\nset \"trap\" \"1\"\nauto all\nend tick 900\n", "SIGABRT"},
    {"cueline save 1\n", "a script's save"},
};

TEST(a_bad_save_is_refused_with_its_cause_and_harms_nothing)
{
    tmux *pane = start_tale("");
    read_on(pane, "Enter", "Line two.");
    save_in_slot(pane, 1);
    open_menu(pane);
    for (size_t i = 0; i < sizeof bad_saves / sizeof *bad_saves; i++) {
        write_file(TALE_SAVES "1.save", bad_saves[i].text);
        press_for(pane, "l", "load this");
        assert_lacks(tmux_screen(pane), "Line two."); /* the preview is another save's */
        press_for(pane, "Enter", "cannot be loaded");
        tmux_wait(pane, bad_saves[i].cause);
        ck_assert_str_eq(read_file(TALE_SAVES "1.save"), bad_saves[i].text);
        tmux_keys(pane, "Enter");
        open_menu(pane);
    }
    close_menu(pane);
    read_on(pane, "PageUp", "Line one.");
    read_to_the_menu(pane);
    quit_and_stop(pane);
}
END_TEST

TEST(a_save_that_cannot_be_written_says_so)
{
    tmux *pane = start_tale("");
    write_file(".local/share/cueline/saves", "a file in the folder's way");
    open_menu(pane);
    press_for(pane, "v Enter", "Not saved");
    tmux_wait(pane, "Not a directory");
    quit_and_stop(pane);
}
END_TEST

TEST(the_slots_fit_the_smallest_window)
{
    tmux *pane = start_tale("");
    save_in_slot(pane, 9);
    tmux_resize(pane, 20, 6);
    open_menu(pane);
    press_for(pane, "l", "Ann: Line one.");
    quit_and_stop(pane);
}
END_TEST

TEST(a_script_is_saved_loaded_and_rolled_back_as_a_c_scene_is)
{
    tmux *pane = tmux_new(80, 25);
    tmux_save(pane, "gold.yarn",
              "title: Start\n---\n<<declare $gold = 0>>\nOne.\n<<set $gold += 5>>\nTwo.\n"
              "<<set $gold += 5>>\nYou have {$gold}.\n===\n");
    tmux_run(pane, "cueline play gold.yarn --release");
    wait_for_line(pane, "One.");
    read_on(pane, "Enter", "Two.");
    save_in_slot(pane, 1);
    read_on(pane, "Enter", "You have 10.");
    open_menu(pane);
    press_for(pane, "l", "load this");
    tmux_keys(pane, "Enter");
    tmux_wait_gone(pane, "load this");
    wait_for_line(pane, "Two.");
    read_on(pane, "Enter", "You have 10.");
    read_on(pane, "PageUp", "Two.");
    press_for(pane, "PageUp", "as far back as it goes");
    quit_and_stop(pane);
}
END_TEST

TEST(a_load_whose_line_is_gone_says_that_the_story_has_changed)
{
    tmux *pane = tmux_new(80, 25);
    tmux_save(pane, "edit.yarn", "title: Start\n---\nOne.\nTwo.\nThree.\nFour.\n===\n");
    tmux_run(pane, "cueline play edit.yarn");
    wait_for_line(pane, "One.");
    read_on(pane, "Enter", "Two.");
    save_in_slot(pane, 1);
    quit(pane);
    tmux_save(pane, "edit.yarn", "title: Start\n---\nOne.\nThree.\nFour.\n===\n");
    tmux_run(pane, "cueline play edit.yarn");
    wait_for_line(pane, "One.");
    open_menu(pane);
    press_for(pane, "l Enter", "The story has changed since this save");
    quit_and_stop(pane);
}
END_TEST
