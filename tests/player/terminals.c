/* The player in terminals of every kind and size, with tmux as the judge. */
#include "playing.h"

static const char *const types[][2] = {
    {"TERM=tmux-256color", "38;5;196m"},
    {"TERM=screen-256color", "38;5;196m"},
    {"COLORTERM=truecolor", "38;2;255;0;0m"},
    {"COLORTERM=24bit TERM=xterm-256color", "38;2;255;0;0m"},
    {"COLORTERM=truecolor TERM=xterm", "38;2;255;0;0m"},
    {"TERM=xterm-direct", "38;2;255;0;0m"},
    {"TERM=xterm-16color", "[91m"},
    {"TERM=screen", "[31m"},
    {"TERM=linux", "[31m"},
    {"TERM=vt100", NULL},
    {"NO_COLOR=1", NULL},
    {"TERM=xterm-of-next-year", "38;5;196m"},
    {"-u TERM", "38;5;196m"},
};

TEST_EACH(each_terminal_plays_with_its_nearest_colour_and_its_arrows, COUNT(types))
{
    tmux *pane = tmux_start(80, 24, "env %s " PLAY("talk") " --from question", types[_i][0]);
    tmux_wait(pane, "Who goes there?");
    const char *screen = tmux_colored_screen(pane);
    if (types[_i][1])
        assert_contains(screen, format_text("%s标题|", types[_i][1]));
    else
        assert_lacks(screen, "m标题");
    press_for(pane, "Enter Down Enter", "We left.");
    quit_and_stop(pane);
}
END_TEST

TEST(it_plays_inside_gnu_screen)
{
    tmux *pane = tmux_start(80, 24, "SCREENDIR=$HOME/sockets screen -c /dev/null " PLAY("talk"));
    tmux_wait(pane, "Was that the door?");
    press_for(pane, "Enter", "Only the wind.");
    press_for(pane, "q", "[exit 0]");
    tmux_stop(pane);
}
END_TEST

TEST(a_terminal_that_cannot_move_its_cursor_is_refused)
{
    tmux *pane = tmux_start(100, 24, "TERM=dumb " PLAY("talk"));
    expect_exit(pane, 1);
    tmux_wait(pane, "cueline shot");
    tmux_stop(pane);
}
END_TEST

TEST_EACH(without_utf8_the_layout_is_the_same_in_ascii, 2)
{
    int x, y, ascii_x, ascii_y;
    tmux *pane = tmux_start(80, 24, PLAY("talk"));
    tmux_wait(pane, "Was that the door?");
    tmux_find(pane, "│ Was that the door?", &x, &y);
    tmux_run(pane, "LC_ALL=%s " PLAY("talk") " 2>/dev/null", _i ? "C" : "xx_XX.UTF-8");
    tmux_wait(pane, "| Was that the door?");
    tmux_find(pane, "| Was that the door?", &ascii_x, &ascii_y);
    ck_assert(x == ascii_x && y == ascii_y);
    ck_assert(tmux_find(pane, "|\n", &x, &y) && x == 42 && y == 9);
    press_for(pane, "Tab Escape", "Paused");
    for (const char *byte = tmux_screen(pane); *byte; byte++)
        ck_assert_int_lt((unsigned char)*byte, 127);
    quit_and_stop(pane);
}
END_TEST

TEST(the_stage_is_centred_cropped_or_replaced_by_a_notice_as_the_window_changes)
{
    int x, y;
    tmux *pane = tmux_start(100, 30, PLAY("talk"));
    tmux_wait(pane, "Was that the door?");
    ck_assert(tmux_find(pane, "start", &x, &y) && x == 36 + 10 && y == 10 + 3);
    tmux_resize(pane, 20, 10);
    tmux_wait_gone(pane, "Was that the door?");
    tmux_wait(pane, "door?");
    tmux_resize(pane, 18, 4);
    tmux_wait(pane, "too small");
    tmux_resize(pane, 1, 1);
    tmux_resize(pane, 80, 24);
    tmux_wait(pane, "Was that the door?");
    press_for(pane, "Enter", "Only the wind.");
    ck_assert(tmux_find(pane, "start", &x, &y) && x == 36 && y == 10);
    quit_and_stop(pane);
}
END_TEST

TEST(ctrl_z_gives_the_shell_its_terminal_and_fg_takes_it_back)
{
    tmux *pane = tmux_start(80, 24, "PS1='ready> ' sh -i");
    tmux_type(pane, PLAY("clock") "\n");
    tmux_wait(pane, "<tick ");
    press_for(pane, "Tab + + + +", "×16");
    press_for(pane, "C-z", "Stopped");
    ck_assert_str_eq(tmux_format(pane, "#{alternate_on} #{cursor_flag} #{mouse_any_flag}"),
                     "0 1 0");
    tmux_type(pane, "echo $((6 * 7)); fg\n");
    tmux_wait(pane, "×16");
    tmux_wait_format(pane, "#{mouse_any_flag}", "1");
    press_for(pane, "q", "42\n");
    tmux_stop(pane);
}
END_TEST
