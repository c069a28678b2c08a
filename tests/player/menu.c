/* The menu of demos, and the game that embeds one. */
#include "playing.h"

TEST(the_menu_describes_each_demo_and_is_returned_to)
{
    static const char *const names[] = {"intro", "story", "tour", "loop"};
    tmux *pane = tmux_start(80, 24, "cueline");
    tmux_wait(pane, "cueline play letter");
    tmux_wait(pane, "1  letter  A puffin, a letter and no address");
    assert_lacks(tmux_screen(pane), "UTF-8");
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *source = read_file(format_text(SOURCE_DIR "/demos/%s.c", names[i]));
        tmux_wait(pane, format_text("%.30s", source + strlen("/* ")));
    }
    press_for(pane, "Up", "cueline play loop");
    press_for(pane, "Tab", "finished");
    press_for(pane, "q", "cueline play loop");
    press_for(pane, "Up Up", "cueline play story");
    tmux_keys(pane, "Enter");
    tmux_wait_gone(pane, "cueline play story");
    press_for(pane, "Escape", "Paused");
    press_for(pane, "s", "cueline play story");
    tmux_keys(pane, "q");
    expect_exit(pane, 0);
    tmux_stop(pane);
}
END_TEST

TEST(without_utf8_the_menu_says_how_to_get_the_pictures)
{
    tmux *pane = tmux_start(80, 24, "env LC_ALL=C cueline");
    tmux_wait(pane, "Pictures need a UTF-8 locale: export LC_ALL=C.UTF-8");
    tmux_keys(pane, "q");
    expect_exit(pane, 0);
    tmux_stop(pane);
}
END_TEST

TEST(ctrl_c_in_a_demo_ends_the_menu_too)
{
    tmux *pane = tmux_start(40, 10, "cueline");
    tmux_wait(pane, "Enter play");
    tmux_keys(pane, "1");
    tmux_wait_gone(pane, "Enter play");
    quit_and_stop(pane);
}
END_TEST

#define QUESTION "What name shall I put in the book?"

TEST(the_game_plays_the_intro_and_greets_the_player_by_name)
{
    tmux *pane = tmux_start(80, 24, "'" BUILD_DIR "/demos/games/cellar'");
    tmux_wait(pane, "The stairs only go one way.");
    tmux_wait(pane, "Nine days of rain");
    tmux_wait(pane, "Nobody goes down unwritten.");
    press_for(pane, "Enter", QUESTION);
    press_for(pane, "Z o ë", "Zoë");
    tmux_keys(pane, "Enter");
    tmux_wait_gone(pane, QUESTION);
    press_for(pane, "Escape", "Welcome to the cellar, Zoë.");
    press_for(pane, "Right Right Right", "Coins: 1");
    tmux_keys(pane, "q");
    expect_exit(pane, 0);
    ck_assert(!tmux_shows(pane, "cellar:"));
    tmux_stop(pane);
}
END_TEST
