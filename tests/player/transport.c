/* Each key of the transport, in a real terminal. */
#include "playing.h"

static tmux *paused_at(const char *seconds, const char *shown)
{
    tmux *pane = tmux_start(150, 40, PLAY("clock") " --at %s", seconds);
    tmux_wait(pane, shown);
    tmux_wait(pane, "paused");
    return pane;
}

TEST(ticks_seconds_and_the_ends_are_reached_exactly)
{
    tmux *pane = paused_at("2", "<tick 120>");
    press_for(pane, ".", "<tick 121>");
    press_for(pane, ",", "<tick 120>");
    press_for(pane, "]", "<tick 180>");
    press_for(pane, "[", "<tick 120>");
    press_for(pane, "Home", "<tick 0>");
    press_for(pane, ", [ .", "<tick 1>");
    press_for(pane, "End", "<tick 180>");
    tmux_wait(pane, "paused");
    quit_and_stop(pane);
}
END_TEST

TEST(events_are_stepped_through_both_ways)
{
    tmux *pane = paused_at("1", "<tick 60>");
    press_for(pane, ">", "<tick 90>");
    press_for(pane, "> >", "<tick 600>");
    press_for(pane, "<", "<tick 240>");
    press_for(pane, "<", "<tick 90>");
    quit_and_stop(pane);
}
END_TEST

TEST(held_keys_add_up)
{
    char commas[301] = "";
    memset(commas, ',', 300);
    tmux *pane = paused_at("300", "<tick 18000>");
    tmux_type(pane, commas);
    tmux_wait(pane, "<tick 17700>");
    press_for(pane, "]", "<tick 17760>");
    quit_and_stop(pane);
}
END_TEST

TEST(space_plays_and_pauses_and_a_pause_holds_time)
{
    tmux *pane = paused_at("0", "<tick 0>");
    press_for(pane, "Space", "playing");
    wait_for_number(pane, "<tick ", 10);
    press_for(pane, "Space", "paused");
    long tick = shown_number(pane, "<tick ");
    press_for(pane, "?", "a tick forward");
    press_for(pane, "? .", format_text("<tick %ld>", tick + 1));
    quit_and_stop(pane);
}
END_TEST

/* At one frame a second, the first frame shows what a second is worth. */
TEST(speed_changes_how_fast_story_time_runs)
{
    tmux *pane = paused_at("0 --fps 1", "<tick 0>");
    press_for(pane, "- -", "×1/4");
    press_for(pane, "= + + + +", "×16");
    tmux_keys(pane, "Space");
    wait_for_number(pane, "<tick ", 60);
    ck_assert_int_ge(shown_number(pane, "<tick "), 16 * 60L);
    wait_for_number(pane, "<tick ", 60L * 40);
    quit_and_stop(pane);
}
END_TEST

TEST(a_task_is_found_and_its_start_gone_to)
{
    tmux *pane = paused_at("20", "<tick 1200>");
    tmux_keys(pane, "/");
    tmux_paste(pane, "third");
    press_for(pane, "Enter g", "<tick 240>");
    quit_and_stop(pane);
}
END_TEST

TEST(a_breakpoint_pauses_on_its_tick_and_play_goes_on_from_it)
{
    tmux *pane = paused_at("1", "<tick 60>");
    press_for(pane, "/ s e c o n d Enter b Space", "breakpoint: second started");
    tmux_wait(pane, "<tick 90>");
    tmux_wait(pane, "paused");
    tmux_keys(pane, "Space");
    wait_for_number(pane, "<tick ", 100);
    quit_and_stop(pane);
}
END_TEST

TEST(a_skip_lands_and_a_cancel_does_not_and_both_can_be_undone)
{
    tmux *pane = paused_at("20", "sign: early");
    press_for(pane, "/ l o n g Enter s", "skipped");
    tmux_wait(pane, "sign: late");
    press_for(pane, "[", "<tick 1141>");
    press_for(pane, "x", "cancelled");
    ck_assert(tmux_shows(pane, "sign: early"));
    quit_and_stop(pane);
}
END_TEST

TEST(the_mouse_scrubs)
{
    int x, y;
    tmux *pane = paused_at("20", "<tick 1200>");
    ck_assert(tmux_find(pane, "0:20.00 ━", &x, &y));
    tmux_click(pane, x + 8, y);
    tmux_wait(pane, "<tick 0>");
    quit_and_stop(pane);
}
END_TEST

TEST(from_starts_at_a_task_or_says_that_there_is_none)
{
    tmux *pane = tmux_start(80, 24, PLAY("clock") " --from last");
    ck_assert_int_ge(shown_number(pane, "<tick "), 600L * 60);
    tmux_run(pane, PLAY("talk") " --from nowhere");
    expect_exit(pane, 1);
    tmux_wait(pane, "\"nowhere\"");
    tmux_stop(pane);
}
END_TEST

TEST(from_finds_a_task_that_is_off_the_route_of_the_first_options)
{
    tmux *pane = tmux_new(80, 24);
    tmux_save(pane, "a.c",
              "#include <cueline/scene.h>\n"
              "CQ_SCENE(stage) { return cq_choose(\"Way?\", cq_option(\"Near\", cq_delay(1)),\n"
              "    cq_option(\"Far\", cq_named(\"far\", cq_say(NULL, \"Arrived.\")))); }\n");
    tmux_run(pane, "cueline play a.c --from far");
    tmux_wait(pane, "Arrived.");
    quit_and_stop(pane);
}
END_TEST

TEST_EACH(a_long_seek_can_be_stopped, 2)
{
    tmux *pane = tmux_start(80, 24, PLAY("heavy") "%s", _i ? " --from far" : " --at 3000");
    tmux_wait(pane, "eeking");
    press_for(pane, _i ? "Escape" : "Space", "paused");
    press_for(pane, "Home", "0:00.00");
    quit_and_stop(pane);
}
END_TEST

TEST(new_input_after_a_rewind_starts_another_future_and_keeps_the_old_take)
{
    tmux *pane = tmux_start(150, 40,
                            PLAY("talk") " --keys '2:enter 4:enter 5:A 6:enter 20:1'"
                                         " --at 22");
    tmux_wait(pane, "│ We stayed.");
    press_for(pane, "[ [ [", "│ Well, <A>?");
    press_for(pane, "Tab 2", "old take");
    press_for(pane, "Tab ] ] ]", "│ We left.");
    tmux_keys(pane, "q");
    expect_exit(pane, 0);
    tmux_run(pane, "for take in $(find . -name '*.take'); do "
                   "cueline shot '" SCENES "talk.c' --take $take --at 30 | grep 'We '; done");
    tmux_wait(pane, "We stayed.");
    tmux_wait(pane, "We left.");
    tmux_stop(pane);
}
END_TEST
