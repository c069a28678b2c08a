/* Frames as a terminal shows them: tmux is sent the bytes, and must hold the cells. */
#include "../../src/cli/session.h"
#include "../../src/grid/color.h"
#include "../../src/term/screen.h"
#include "../support/command.h"
#include "../support/first_frame.h"
#include "../support/suite.h"
#include "../support/tmux.h"

#include <stdio.h>
#include <stdlib.h>

/* Above 1, the tests have that many times the frames, and the showpieces play whole. */
static int thoroughness(void)
{
    const char *times = getenv("CUELINE_TEST_FRAMES");
    return times ? (int)strtol(times, NULL, 10) : 1;
}

static struct {
    tmux *pane;
    term_screen *screen;
    buffer unsent;
    bool direct;
    int looks;
} judge;

static void open_judge(const char *type, bool direct, int columns, int rows)
{
    const char *error;
    judge.pane = tmux_start(columns, rows,
                            "stty -opost -echo; printf '\\033[?1049h\\033]2;0\\a'; "
                            "while read n; do cat frames; printf '\\033]2;%%s\\a' $n; done");
    tmux_wait_format(judge.pane, "#{pane_title}", "0");
    setenv("TERM", type, 1);
    setenv("COLORTERM", direct ? "truecolor" : "", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    unsetenv("NO_COLOR");
    unsetenv("STY");
    judge.direct = direct;
    judge.screen = screen_open(&error);
    ck_assert(judge.screen && screen_reset(judge.screen, columns, rows));
}

static void close_judge(void)
{
    screen_close(judge.screen);
    buffer_release(&judge.unsent);
    tmux_stop(judge.pane);
}

static void draw(const cq_grid *grid, size_t allowance)
{
    for (bool whole = false; !whole;) {
        const buffer *frame = screen_render(judge.screen, grid, allowance, &whole);
        buffer_add(&judge.unsent, frame->bytes, frame->length);
    }
}

static cq_color as_sent(cq_color color)
{
    return judge.direct || !CQ_IS_RGB(color) ? color : CQ_INDEXED(cq_color_nearest(color, 256));
}

static bool looks_the_same(const cq_cell *drawn, const cq_cell *seen)
{
    enum { ON_A_SPACE = CQ_UNDERLINE | CQ_REVERSE };
    if (strcmp(drawn->text, " ") == 0 && !(drawn->style & ON_A_SPACE))
        return strspn(seen->text, " ") == strlen(seen->text) && seen->width == 1 &&
               seen->bg == as_sent(drawn->bg) && !(seen->style & ON_A_SPACE);
    return strcmp(drawn->text, seen->text) == 0 && seen->fg == as_sent(drawn->fg) &&
           seen->bg == as_sent(drawn->bg) && seen->style == drawn->style;
}

static void send_frames(void)
{
    tmux_save(judge.pane, "frames", buffer_text(&judge.unsent));
    buffer_clear(&judge.unsent);
    tmux_type(judge.pane, format_text("%d\n", ++judge.looks));
    tmux_wait_format(judge.pane, "#{pane_title}", format_text("%d", judge.looks));
}

/* tmux leaves erased cells at the end of a row out of a capture, so type in a column past them. */
static const char *capture_all(int columns, int rows)
{
    send_frames();
    tmux_resize(judge.pane, columns + 1, rows);
    buffer_print(&judge.unsent, "\0337\033[m");
    for (int y = 0; y < rows; y++)
        buffer_print(&judge.unsent, "\033[%d;%dH|", y + 1, columns + 1);
    buffer_print(&judge.unsent, "\0338");
    send_frames();
    return tmux_colored_screen(judge.pane);
}

static void assert_shown(const cq_grid *grid)
{
    const char *capture = capture_all(grid->columns, grid->rows);
    cq_grid seen;
    cq_art_error error;
    ck_assert_msg(decode_first_frame(&seen, "capture", capture, strlen(capture), &error), "%s",
                  error.text);
    ck_assert_msg(seen.columns == grid->columns + 1 && seen.rows == grid->rows,
                  "look %d has a row out of line:\n%s", judge.looks, tmux_screen(judge.pane));
    tmux_resize(judge.pane, grid->columns, grid->rows);
    for (int y = 0; y < grid->rows; y++) {
        for (int x = 0; x < grid->columns; x++) {
            const cq_cell *drawn = cq_grid_at(grid, x, y);
            cq_cell cell = *cq_grid_at(&seen, x, y);
            if (drawn->width && !looks_the_same(drawn, &cell))
                ck_abort_msg("look %d, at %d,%d: \"%s\" %x %x %x shows as \"%s\" %x %x %x",
                             judge.looks, x, y, drawn->text, drawn->fg, drawn->bg, drawn->style,
                             cell.text, cell.fg, cell.bg, cell.style);
        }
    }
    cq_grid_release(&seen);
}

/* ---- Random frames, which make curses scroll, insert, delete and erase ---- */

static int below(int bound)
{
    static unsigned seed = 1;
    seed = seed * 1664525 + 1013904223;
    return (int)(seed >> 8) % bound;
}

static cq_color some_color(void)
{
    static const cq_color few[] = {0, 0, 0, CQ_RED, CQ_GRAY, CQ_INDEXED(208), CQ_HEX(0x000001)};
    return below(3) ? few[below(COUNT(few))] : CQ_HEX(below(1 << 24));
}

static int styles_left_out;

static cq_pen some_pen(void)
{
    int style = below(3) ? 0 : below(32) & ~styles_left_out;
    return (cq_pen){some_color(), some_color(), (uint16_t)style};
}

static void print_words(cq_grid *grid)
{
    static const char *const words[] = {"a",   " ",   "word", "two words",  "猫",
                                        "犬a", "▀▄█", "é",    "e\u0301 --", "==========="};
    for (int count = below(40); count > 0; count--)
        cq_grid_print(grid, below(grid->columns + 2) - 2, below(grid->rows), some_pen(),
                      words[below(COUNT(words))]);
}

static void change_at_random(cq_grid *grid, cq_grid *spare)
{
    int x = below(2) * below(grid->columns), y = below(2) * below(grid->rows);
    cq_grid part = cq_grid_window(grid, x, y, below(2) ? grid->columns : below(grid->columns),
                                  below(2) ? grid->rows : below(grid->rows));
    cq_grid band = cq_grid_window(grid, 0, y, grid->columns, part.rows);
    cq_grid_copy(spare, 0, 0, grid);
    switch (below(8)) {
    case 0:
        cq_grid_fill(&part, below(2) ? some_pen() : (cq_pen){0});
        break;
    case 1:
        cq_grid_copy(&band, 0, below(5) - 2 - y, spare);
        break;
    case 2:
        cq_grid_copy(&band, below(7) - 3, -y, spare);
        break;
    default:
        print_words(grid);
    }
}

/* On PuTTY, curses backspaces into the row above, and will not underline a colour. */
static const struct {
    const char *type;
    bool direct;
    int lacks;
} terminals[] = {{"xterm", true, 0},
                 {"xterm-256color", false, 0},
                 {"tmux-256color", true, 0},
                 {"putty-256color", false, CQ_DIM | CQ_ITALIC}};

TEST_EACH(random_frames_show_as_they_were_drawn, COUNT(terminals))
{
    cq_grid grid, spare;
    ck_assert(cq_grid_init(&grid, 30, 10) && cq_grid_init(&spare, 30, 10));
    open_judge(terminals[_i].type, terminals[_i].direct, 30, 10);
    styles_left_out = terminals[_i].lacks;
    for (int i = 0; i < _i; i++)
        below(2);
    for (int frame = 1; frame <= 200 * thoroughness(); frame++) {
        change_at_random(&grid, &spare);
        if (cq_grid_at(&grid, 29, 9)->text[1] ==
            '\xCC') /* tmux misplaces a mark on the last cell */
            cq_grid_print(&grid, 29, 9, some_pen(), "z");
        if (below(200) == 0)
            ck_assert(screen_reset(judge.screen, 30, 10));
        draw(&grid, below(10) ? 0 : 100);
        if (frame % 25 == 0)
            assert_shown(&grid);
    }
    cq_grid_release(&grid);
    cq_grid_release(&spare);
    close_judge();
}
END_TEST

TEST(a_wide_character_beside_the_last_cell_stays_whole)
{
    cq_grid grid;
    ck_assert(cq_grid_init(&grid, 20, 6));
    open_judge("tmux-256color", false, 20, 6);
    cq_grid_print(&grid, 14, 5, (cq_pen){.fg = CQ_RED}, "a猫犬x");
    draw(&grid, 0);
    assert_shown(&grid);
    cq_grid_release(&grid);
    close_judge();
}
END_TEST

TEST(a_joined_emoji_beside_the_last_cell_shows_its_first_part_as_elsewhere)
{
    cq_grid grid;
    ck_assert(cq_grid_init(&grid, 20, 6));
    open_judge("tmux-256color", false, 20, 6);
    cq_grid_print(&grid, 17, 5, (cq_pen){.fg = CQ_RED}, "👩\u200D👩\u200D👧x");
    draw(&grid, 0);
    cq_grid_print(&grid, 17, 5, (cq_pen){.fg = CQ_RED}, "👩");
    assert_shown(&grid);
    cq_grid_release(&grid);
    close_judge();
}
END_TEST

TEST(a_wide_character_beside_the_last_cell_stays_whole_as_the_screen_scrolls)
{
    cq_grid grid;
    ck_assert(cq_grid_init(&grid, 20, 6));
    open_judge("tmux-256color", false, 20, 6);
    for (int top = 0; top < 4; top++) {
        for (int y = 0; y < 6; y++)
            cq_grid_print(
                &grid, 0, y, (cq_pen){0},
                format_text("%.17s猫%d", &"abcdefghijklmnopqrstuvwxyz"[top + y], top + y));
        draw(&grid, 0);
        assert_shown(&grid);
    }
    cq_grid_release(&grid);
    close_judge();
}
END_TEST

TEST(pairs_are_used_again_and_what_stays_on_the_screen_keeps_its_colours)
{
    cq_grid grid;
    ck_assert(cq_grid_init(&grid, 20, 6));
    open_judge("xterm-256color", true, 20, 6);
    for (int frame = 1; frame <= 40; frame++) {
        for (int cell = 0; cell < 20 * 6; cell++)
            if (frame == 1 || cell >= 20)
                cq_grid_print(&grid, cell % 20, cell / 20,
                              (cq_pen){CQ_RGB(frame, cell, 0), CQ_RGB(0, cell, frame), 0}, "x");
        draw(&grid, 0);
        if (frame % 20 == 0)
            assert_shown(&grid);
    }
    cq_grid_release(&grid);
    close_judge();
}
END_TEST

static const struct {
    const char *demo;
    int from_second;
} showpieces[] = {{"intro", 3}, {"aurora", 17}, {"launch", 20}};

TEST_EACH(a_showpiece_shows_as_it_was_drawn_in_both_colour_modes, 2 * COUNT(showpieces))
{
    open_judge("xterm-256color", _i % 2, 80, 24);
    session scene;
    ck_assert_int_eq(session_open(&scene, showpieces[_i / 2].demo,
                                  &(arguments){.given = OPTION_AUTO}, false, NULL),
                     STATUS_OK);
    bool whole = thoroughness() > 1;
    playback_view(scene.play, 80, 24, false);
    playback_seek(scene.play, whole ? 0 : (int64_t)showpieces[_i / 2].from_second * TICKS_A_SECOND);
    for (int frame = 1; whole ? !playback_now(scene.play)->ended : frame <= 45; frame++) {
        playback_advance(scene.play, 1);
        playback_work(scene.play, -1);
        draw(playback_screen(scene.play), 0);
        if (frame % 45 == 0)
            assert_shown(playback_screen(scene.play));
    }
    ck_assert_int_eq(session_close(&scene, STATUS_OK), STATUS_OK);
    close_judge();
}
END_TEST
