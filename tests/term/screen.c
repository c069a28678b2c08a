/* Frames as bytes. */
#include "../../src/term/screen.h"
#include "../support/command.h"
#include "../support/suite.h"

#include <stdlib.h>
#include <string.h>

static const char *bytes;

static bool render(term_screen *screen, const cq_grid *grid, size_t allowance)
{
    bool whole;
    bytes = buffer_text(screen_render(screen, grid, allowance, &whole));
    return whole;
}

TEST(a_frame_in_parts_sends_its_writing_first_and_in_the_end_all_of_it)
{
    const char *error;
    cq_grid grid;
    setenv("TERM", "xterm-256color", 1);
    term_screen *screen = screen_open(&error);
    ck_assert(screen && screen_reset(screen, 80, 24) && cq_grid_init(&grid, 80, 24));
    for (int cell = 0; cell < 80 * 23; cell++)
        cq_grid_print(&grid, cell % 80, cell / 80, (cq_pen){0}, cell % 2 ? "#" : ":");
    cq_grid_print(&grid, 0, 23, (cq_pen){0}, "Hello");

    ck_assert(!render(screen, &grid, 300));
    ck_assert_ptr_nonnull(strstr(bytes, "Hello"));
    int hashes = 0;
    for (bool whole = false;; whole = render(screen, &grid, 300)) {
        ck_assert_uint_lt(strlen(bytes), 300 + 120);
        for (const char *at = bytes; *at; at++)
            hashes += *at == '#';
        if (whole)
            break;
    }
    ck_assert_int_eq(hashes, 40L * 23);
    ck_assert(render(screen, &grid, 0));
    ck_assert_str_eq(bytes, "");
    cq_grid_release(&grid);
    screen_close(screen);
}
END_TEST

static term_screen *open_blank(const char *type, const char *color_claim, cq_grid *grid)
{
    const char *error;
    setenv("TERM", type, 1);
    setenv("COLORTERM", color_claim, 1);
    unsetenv("NO_COLOR");
    term_screen *screen = screen_open(&error);
    ck_assert(screen && screen_reset(screen, 80, 24) && cq_grid_init(grid, 80, 24));
    render(screen, grid, 0);
    return screen;
}

/* TERM, COLORTERM, a variable that is set, and how orange is sent. */
static const char *const claims[][4] = {
    {"xterm-256color", "truecolor", "", "\033[38;2;255;135;1mx"},
    {"tmux-256color", "24bit", "TMUX", "\033[38;2;255;135;1mx"},
    {"screen", "truecolor", "TMUX", "\033[38;2;255;135;1mx"},
    {"xterm", "truecolor", "", "\033[38;2;255;135;1mx"},
    {"alacritty", "truecolor", "", "\033[38;2;255;135;1mx"},
    {"xterm-kitty", "truecolor", "", "\033[38;2;255;135;1mx"},
    {"foot", "truecolor", "", "\033[38;2;255;135;1mx"},
    {"xterm-direct", "", "", "\033[38;2;255;135;1mx"},
    {"screen-256color", "truecolor", "STY", "\033[38;5;208mx"},
    {"xterm-256color", "yes", "", "\033[38;5;208mx"},
    {"xterm", "", "", "\033[33mx"},
};

TEST_EACH(direct_colour_is_sent_with_semicolons_wherever_it_is_claimed, COUNT(claims))
{
    cq_grid grid;
    unsetenv("STY");
    unsetenv("TMUX");
    if (*claims[_i][2])
        setenv(claims[_i][2], "1", 1);
    term_screen *screen = open_blank(claims[_i][0], claims[_i][1], &grid);
    cq_grid_print(&grid, 0, 0, (cq_pen){.fg = CQ_RGB(255, 135, 1)}, "x");
    render(screen, &grid, 0);
    assert_contains(bytes, claims[_i][3]);
    cq_grid_release(&grid);
    screen_close(screen);
}
END_TEST

TEST(only_what_shows_is_sent_and_each_colour_once)
{
    cq_grid grid;
    term_screen *screen = open_blank("xterm-256color", "", &grid);
    for (int x = 0; x < 4; x++)
        cq_grid_print(&grid, x, 0, (cq_pen){CQ_WHITE, x % 2 ? CQ_RED : CQ_BLUE, 0}, "a");
    cq_grid_print(&grid, 4, 0, (cq_pen){CQ_GREEN, CQ_RED, 0}, " ");
    render(screen, &grid, 0);
    ck_assert_str_eq(bytes, "\033[37;44ma\033[Ca\b\b\033[41ma\033[Ca ");

    /* The cell between these two is not typed again, and a space has no foreground to change. */
    cq_grid_print(&grid, 1, 0, (cq_pen){CQ_WHITE, CQ_RED, 0}, "b");
    cq_grid_print(&grid, 3, 0, (cq_pen){CQ_WHITE, CQ_RED, 0}, "b");
    cq_grid_print(&grid, 4, 0, (cq_pen){CQ_YELLOW, CQ_RED, CQ_BOLD}, " ");
    render(screen, &grid, 0);
    ck_assert_str_eq(bytes, "\033[4Db\033[Cb");
    cq_grid_release(&grid);
    screen_close(screen);
}
END_TEST

TEST(a_run_is_typed_out_since_mosh_cannot_repeat)
{
    cq_grid grid;
    setenv("LC_ALL", "C", 1); /* where curses would repeat */
    term_screen *screen = open_blank("xterm-256color", "", &grid);
    cq_grid_print(&grid, 0, 0, (cq_pen){0}, "====================");
    render(screen, &grid, 0);
    ck_assert_str_eq(bytes, "====================");
    cq_grid_release(&grid);
    screen_close(screen);
}
END_TEST
