/* The pause menu. */
#include "playing.h"

static tmux *at_the_first_line(void)
{
    tmux *pane = tmux_start(80, 24, PLAY("talk"));
    tmux_wait(pane, "Was that the door?");
    return pane;
}

TEST(the_menu_holds_time_and_keeps_its_keys_from_the_scene)
{
    tmux *pane = tmux_start(80, 40, PLAY("rain"));
    tmux_wait(pane, "<presses 0>");
    press_for(pane, "Escape", "Paused");
    press_for(pane, "Down Down Down Right", "fast");
    char *before = strdup(tmux_screen(pane));
    press_for(pane, "Left Left", "slow");
    press_for(pane, "Right Right", "fast");
    ck_assert_str_eq(tmux_screen(pane), before);
    free(before);
    tmux_keys(pane, "Escape");
    tmux_wait_gone(pane, "Paused");
    press_for(pane, "x", "<presses 1>");
    quit_and_stop(pane);
}
END_TEST

TEST(the_backlog_shows_what_was_said_and_scrolls)
{
    tmux *pane = at_the_first_line();
    press_for(pane, "Enter", "Only the wind.");
    press_for(pane, "Enter A d a Enter", "Well, <Ada>?");
    press_for(pane, "Escape", "Paused");
    press_for(pane, "b", "Was that the door?");
    tmux_wait(pane, "Dog");
    tmux_resize(pane, 80, 8);
    tmux_wait_gone(pane, "Was that the door?");
    press_for(pane, "Home", "Was that the door?");
    press_for(pane, "Escape", "Paused");
    quit_and_stop(pane);
}
END_TEST

TEST(auto_advance_turns_pages_and_leaves_questions_to_the_reader)
{
    tmux *pane = at_the_first_line();
    press_for(pane, "Escape", "Paused");
    press_for(pane, "a Escape", "Who goes there?");
    tmux_wait_gone(pane, "Paused");
    press_for(pane, "B o Enter", "Well, <Bo>?");
    quit_and_stop(pane);
}
END_TEST

TEST(instant_text_needs_one_press_a_page)
{
    tmux *pane = at_the_first_line();
    press_for(pane, "Escape", "Paused");
    press_for(pane, "t t", "instant");
    tmux_keys(pane, "Escape");
    tmux_wait_gone(pane, "Paused");
    press_for(pane, "Enter Enter", "Who goes there?");
    quit_and_stop(pane);
}
END_TEST

TEST(skipping_stops_at_the_next_decision_and_a_restart_forgets_the_answers)
{
    tmux *pane = at_the_first_line();
    press_for(pane, "Escape", "Paused");
    press_for(pane, "s", "Who goes there?");
    press_for(pane, "A Enter", "Well, <A>?");
    press_for(pane, "Escape", "Paused");
    press_for(pane, "r", "Was that the door?");
    press_for(pane, "Tab End Tab Enter", "Dog");
    press_for(pane, "Escape", "Paused");
    press_for(pane, "i s", "│ Who goes there?");
    press_for(pane, "B Enter", "Well, <B>?");
    quit_and_stop(pane);
}
END_TEST

TEST(closing_the_inspector_plays_on)
{
    tmux *pane = tmux_start(80, 24, PLAY("clock") " --at 0");
    tmux_wait(pane, "paused");
    press_for(pane, "Escape", "Paused");
    tmux_keys(pane, "i Escape");
    tmux_wait_gone(pane, "finished");
    wait_for_number(pane, "<tick ", 5);
    press_for(pane, "Escape", "Paused");
    tmux_keys(pane, "Up Enter");
    expect_exit(pane, 0);
    tmux_stop(pane);
}
END_TEST
