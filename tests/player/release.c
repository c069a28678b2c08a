/* play --release. */
#include "tale.h"

#include <signal.h>

#define RELEASE_WITH_PID "sh -c \"echo \\$\\$ >player.pid; exec " PLAY("tale") " --release\""

TEST(no_key_or_menu_item_opens_the_inspector)
{
    tmux *pane = start_tale("--release");
    assert_lacks(tmux_screen(pane), "inspect");
    assert_contains(tmux_screen(pane), "PgUp roll back   PgDn skip read");
    read_on(pane, "Tab Enter", "Line two.");
    open_menu(pane);
    assert_lacks(tmux_screen(pane), "Inspector");
    press_for(pane, "i t", "fast");
    close_menu(pane);
    assert_lacks(tmux_screen(pane), "Line three.");
    assert_lacks(tmux_screen(pane), "Tasks");
    quit(pane);
    ck_assert(!file_exists(".local/state"));
    tmux_stop(pane);
}
END_TEST

TEST(the_inspectors_options_are_refused)
{
    static const char *const options[] = {"--debug", "--watch", "--at=1"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        outcome result = run_cueline("play", "story", "--release", options[i]);
        assert_status(result, 2);
        assert_contains(result.err, "is for the inspector, and --release has none");
    }
}
END_TEST

TEST_EACH(the_place_outlasts_a_quit_a_hang_up_and_a_kill, 3)
{
    static const int signals[] = {SIGINT, SIGHUP, SIGKILL};
    tmux *pane = tmux_new(80, 25);
    ck_assert_int_eq(chdir(tmux_folder(pane)), 0);
    tmux_run(pane, "%s", RELEASE_WITH_PID);
    wait_for_line(pane, "Line one.");
    read_to_the_menu(pane);
    read_on(pane, "2", "He was struck.");
    kill((pid_t)strtol(read_file("player.pid"), NULL, 10), signals[_i]);
    tmux_wait(pane, "[exit ");
    ck_assert(file_exists(TALE_SAVES "playing.take") == (signals[_i] == SIGKILL));

    /* Leaving at the offer, by either way, leaves the place as it is. */
    tmux_run(pane, "%s", RELEASE_WITH_PID);
    tmux_wait(pane, "Welcome back");
    kill((pid_t)strtol(read_file("player.pid"), NULL, 10), signals[_i]);
    tmux_wait(pane, "[exit ");
    tmux_run(pane, PLAY("tale") " --release");
    tmux_wait(pane, "Welcome back");
    tmux_keys(pane, "Enter");
    tmux_wait_gone(pane, "Welcome back");
    wait_for_line(pane, "He was struck.");
    quit_and_stop(pane);
}
END_TEST

TEST(a_story_that_has_ended_offers_nothing)
{
    tmux *pane = start_tale("--release");
    read_to_the_menu(pane);
    quit(pane);
    tmux_run(pane, PLAY("tale") " --release --resume");
    wait_for_line(pane, "Strike");
    assert_lacks(tmux_screen(pane), "Welcome back");
    read_on(pane, "1", "He was spared.");
    press_for(pane, "Enter", "any key");
    press_for(pane, "x", "page up");
    read_on(pane, "PageUp", "Last line.");
    press_for(pane, "Enter", "The end");
    quit(pane);
    ck_assert(!file_exists(TALE_SAVES "place.save"));
    tmux_stop(pane);
}
END_TEST

TEST(a_fault_is_worded_for_a_player_who_can_go_back_from_it)
{
    tmux *pane = start_tale("--release --set trap=1");
    read_on(pane, "Enter", "Line two.");
    press_for(pane, "Enter", "It is nothing that you did.");
    assert_lacks(tmux_screen(pane), "tale.c");
    assert_lacks(tmux_screen(pane), "Line three.");
    tmux_keys(pane, "Tab PageUp");
    tmux_wait_gone(pane, "Problem");
    wait_for_line(pane, "Line two.");
    press_for(pane, "Enter", "It is nothing that you did.");
    quit(pane);
    tmux_wait(pane, "its author will want this");
    tmux_run(pane, PLAY("tale") " --release");
    tmux_wait(pane, "Ann: Line two.");
    quit_and_stop(pane);
}
END_TEST

TEST(a_place_that_is_refused_outlasts_the_next_quit)
{
    tmux *pane = tmux_new(80, 25);
    ck_assert_int_eq(chdir(tmux_folder(pane)), 0);
    write_file(TALE_SAVES "place.save", "cueline take 99\n");
    tmux_run(pane, PLAY("tale") " --release");
    tmux_wait(pane, "Welcome back");
    press_for(pane, "c", "cannot be loaded");
    tmux_wait(pane, "This save is damaged");
    assert_lacks(tmux_screen(pane), "place.save");
    tmux_keys(pane, "Enter");
    tmux_wait(pane, "Welcome back");
    read_on(pane, "r", "Line one.");
    quit(pane);
    tmux_wait(pane, "place.save:1:");
    ck_assert_str_eq(read_file(TALE_SAVES "refused.save"), "cueline take 99\n");
    tmux_stop(pane);
}
END_TEST

TEST(the_place_of_another_script_of_the_same_name_is_not_offered)
{
    tmux *pane = tmux_new(80, 25);
    tmux_save(pane, "same.yarn", "title: Start\n---\nAlpha.\nMore.\n===\n");
    tmux_run(pane, "cueline play same.yarn --release");
    wait_for_line(pane, "Alpha.");
    quit(pane);
    tmux_save(pane, "same.yarn", "title: Start\n---\nBeta.\n===\n");
    tmux_run(pane, "cueline play same.yarn --release");
    wait_for_line(pane, "Beta.");
    quit(pane);
    tmux_wait(pane, "another story");
    tmux_stop(pane);
}
END_TEST

TEST(a_scripts_fault_is_not_taken_for_the_end_of_the_story)
{
    tmux *pane = tmux_new(80, 25);
    tmux_save(pane, "spin.yarn",
              "title: Start\n---\nOne.\nTwo.\n<<jump Spin>>\n===\ntitle: Spin\n---\n<<jump "
              "Spin>>\n===\n");
    tmux_run(pane, "cueline play spin.yarn --release");
    wait_for_line(pane, "One.");
    read_on(pane, "Enter", "Two.");
    press_for(pane, "Enter", "It is nothing that you did.");
    assert_lacks(tmux_screen(pane), "The end");
    quit(pane);
    tmux_wait(pane, "spin.yarn:");
    tmux_run(pane, "cueline play spin.yarn --release --resume");
    tmux_wait(pane, "│ Two.");
    quit_and_stop(pane);
}
END_TEST
