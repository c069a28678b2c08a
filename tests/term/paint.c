/* Cells onto curses windows, for terminals of every kind. The screens write to /dev/null. */
#include "../../src/term/paint.h"
#include "../../src/term/pairs.h"
#include "../support/suite.h"

#include <cueline/curses.h>
#include <locale.h>
#include <stdlib.h>
#include <wchar.h>

static void open_screen(const char *type, const char *locale)
{
    unsetenv("NO_COLOR");
    setenv("COLUMNS", "80", 1);
    setenv("LINES", "24", 1);
    ck_assert_ptr_nonnull(setlocale(LC_CTYPE, locale));
    FILE *nowhere = fopen("/dev/null", "r+");
    ck_assert_msg(newterm(type, nowhere, nowhere), "no description of %s (ncurses-term)", type);
    start_color();
    use_default_colors();
}

typedef struct {
    wchar_t text[CCHARW_MAX + 1];
    attr_t attributes;
    int pair, fg, bg;
} shown_cell;

static shown_cell cell_at(WINDOW *window, int x, int y)
{
    shown_cell cell = {0};
    cchar_t glyph;
    short narrow_pair;
    mvwin_wch(window, y, x, &glyph);
    getcchar(&glyph, cell.text, &cell.attributes, &narrow_pair, &cell.pair);
    extended_pair_content(cell.pair, &cell.fg, &cell.bg);
    return cell;
}

static void paint_text(cq_pen pen, const char *text)
{
    cq_grid grid;
    ck_assert(cq_grid_init(&grid, 80, 24));
    cq_grid_print(&grid, 0, 0, pen, text);
    cq_palette palette = cq_palette_of_screen();
    cq_paint_all(stdscr, &palette, &grid);
    cq_grid_release(&grid);
}

static const struct {
    const char *type;
    cq_color color;
    int expected;
} nearest[] = {
    {"xterm-direct", CQ_HEX(0xFE0102), 0xFE0102},
    {"xterm-direct", CQ_RED, 1},
    {"xterm-direct", CQ_INDEXED(208), 0xFF8700},
    {"xterm-direct", CQ_HEX(0x000001), 0x010001}, /* 1 would be ANSI red */
    {"xterm-256color", CQ_HEX(0xFE8801), 208},
    {"xterm-16color", CQ_HEX(0xFE0102), 9},
    {"xterm", CQ_HEX(0xFE0102), 1},
    {"linux", CQ_INDEXED(46), 2},
};

TEST_EACH(a_colour_becomes_the_nearest_that_the_terminal_has, COUNT(nearest))
{
    open_screen(nearest[_i].type, "C.UTF-8");
    paint_text((cq_pen){.fg = nearest[_i].color}, "x");
    ck_assert_int_eq(cell_at(stdscr, 0, 0).fg, nearest[_i].expected);
    ck_assert_int_eq(cell_at(stdscr, 0, 0).bg, -1);
}
END_TEST

TEST(readable_text_never_becomes_black_on_black_but_dark_scenery_may)
{
    open_screen("xterm", "C.UTF-8");
    paint_text((cq_pen){.fg = CQ_HEX(0x404040), .bg = CQ_HEX(0x000000)}, "x▄");
    ck_assert_int_eq(cell_at(stdscr, 1, 0).fg, COLOR_BLACK);
    ck_assert_int_eq(cell_at(stdscr, 0, 0).fg, COLOR_WHITE);
}
END_TEST

TEST_EACH(without_colour_styles_stay_and_a_bright_background_is_reversed, 2)
{
    open_screen(_i ? "xterm-256color" : "vt100", "C.UTF-8");
    setenv("NO_COLOR", _i ? "1" : "", 1);
    paint_text((cq_pen){CQ_BLACK, CQ_BRIGHT_YELLOW, CQ_BOLD}, "x");
    shown_cell cell = cell_at(stdscr, 0, 0);
    ck_assert_int_eq(cell.pair, 0);
    ck_assert_uint_eq(cell.attributes, A_BOLD | A_REVERSE);
    paint_text((cq_pen){.fg = CQ_HEX(0x020202)}, "x");
    ck_assert_int_eq(cell_at(stdscr, 0, 0).text[0], ' ');
}
END_TEST

static const char *const two_columns[] = {
    "标",    "👨‍👩‍👧", "🇫🇷", "👍🏽", "e\u0301\u0302\u0303\u0304\u0305\u0306x", "╭─",
    "\033\a"};

TEST_EACH(the_next_column_is_where_the_grid_has_it, 2 * COUNT(two_columns))
{
    char text[64];
    open_screen("xterm-256color", _i % 2 ? "C" : "C.UTF-8");
    snprintf(text, sizeof text, "%s|", two_columns[_i / 2]);
    paint_text((cq_pen){0}, text);
    ck_assert_int_eq(cell_at(stdscr, 2, 0).text[0], '|');
    shown_cell first = cell_at(stdscr, 0, 0), second = cell_at(stdscr, 1, 0);
    int width = wcswidth(first.text, CCHARW_MAX);
    ck_assert_int_eq(width == 2 ? 2 : width + wcswidth(second.text, CCHARW_MAX), 2);
    ck_assert(_i % 2 ? first.text[0] > ' ' && first.text[0] < 127 : first.text[0] > ' ');
}
END_TEST

static cq_color basic_color(int index)
{
    return index == 8 ? CQ_DEFAULT_COLOR : CQ_INDEXED(index);
}

TEST(pairs_that_have_left_the_screen_are_used_again)
{
    open_screen("xterm", "C");
    cq_palette palette = cq_palette_of_screen();
    cq_grid grid, shown;
    ck_assert(cq_grid_init(&grid, 80, 24) && cq_grid_init(&shown, 80, 24));
    cq_pairs_begin();
    cq_grid_print(&grid, 0, 1, (cq_pen){CQ_RED, CQ_BLUE, 0}, "s");
    for (int round = 0; round < 200; round++) {
        int fg = round % 9, bg = round / 9 % 8;
        if (fg == bg || (fg == 8 && bg == 7))
            continue;
        cq_grid_print(&grid, 0, 0, (cq_pen){basic_color(fg), basic_color(bg), 0}, "x");
        for (int y = 0; y < 2; y++)
            if (cq_paint_changes(stdscr, &palette, &grid, y, &shown) == CQ_SHORT_OF_PAIRS)
                cq_paint_all(stdscr, &palette, &shown);
        ck_assert_int_eq(cell_at(stdscr, 0, 0).fg, fg == 8 ? -1 : fg);
        ck_assert_int_eq(cell_at(stdscr, 0, 0).bg, bg);
        ck_assert_int_eq(cell_at(stdscr, 0, 1).fg, COLOR_RED);
        ck_assert_int_eq(cell_at(stdscr, 0, 1).bg, COLOR_BLUE);
    }
    cq_grid_release(&grid);
    cq_grid_release(&shown);
}
END_TEST

static void paint_every_pair(cq_canvas *canvas, void *data)
{
    (void)data;
    for (int i = 0; i < 81; i++) {
        cq_cell *cell = &canvas->cells[i / 9 * canvas->columns + i % 9];
        *cell = (cq_cell){"x", basic_color(i % 9), basic_color(i / 9), 0, 1};
    }
}

static cq_stage *colorful_stage(void)
{
    cq_stage *stage = cq_stage_new(20, 10);
    cq_add(cq_stage_queue(stage), cq_paint(paint_every_pair, NULL));
    cq_update(cq_stage_queue(stage), 0.1);
    return stage;
}

static const short host_pair_counts[] = {5, 40, 63};

TEST_EACH(a_hosts_pairs_survive_a_stage_that_wants_more_than_there_are, COUNT(host_pair_counts))
{
    short count = host_pair_counts[_i];
    open_screen("xterm", "C");
    ck_assert_int_eq(COLOR_PAIRS, 64);
    for (short pair = 1; pair <= count; pair++)
        init_pair(pair, (short)((pair - 1) % 8), (short)((pair - 1) / 8));
    cq_stage *stage = colorful_stage();
    for (int frame = 0; frame < 3; frame++)
        ck_assert(cq_curses_draw(stage, stdscr));
    for (short pair = 1, fg, bg; pair <= count; pair++) {
        pair_content(pair, &fg, &bg);
        ck_assert_int_eq(fg, (pair - 1) % 8);
        ck_assert_int_eq(bg, (pair - 1) / 8);
    }
    for (int i = 0; i < 81; i++) {
        shown_cell cell = cell_at(stdscr, i % 9, i / 9);
        ck_assert_int_eq(cell.text[0], 'x');
        ck_assert(cell.fg != cell.bg || i % 9 == i / 9 || cell.fg < 0);
    }
    cq_stage_free(stage);
}
END_TEST

TEST(a_pair_that_the_host_defines_later_becomes_its_own)
{
    open_screen("xterm", "C");
    cq_stage *stage = colorful_stage();
    cq_curses_draw(stage, stdscr);
    int pair = cell_at(stdscr, COLOR_RED, 0).pair, fg, bg;
    init_extended_pair(pair, COLOR_CYAN, -1);
    cq_curses_draw(stage, stdscr);
    extended_pair_content(pair, &fg, &bg);
    ck_assert(fg == COLOR_CYAN && bg == -1);
    cq_stage_free(stage);
}
END_TEST

TEST(drawing_stays_in_the_window_and_leaves_its_state_and_the_screen_alone)
{
    open_screen("xterm-256color", "C.UTF-8");
    WINDOW *window = derwin(stdscr, 9, 9, 2, 3);
    scrollok(window, TRUE);
    wattrset(window, A_BLINK);
    wmove(window, 4, 5);
    cq_stage *stage = colorful_stage();
    ck_assert(cq_curses_draw(stage, window));
    ck_assert(getcurx(window) == 5 && getcury(window) == 4 && getattrs(window) == A_BLINK);
    ck_assert_int_eq(cell_at(stdscr, 3, 2).text[0], 'x');
    ck_assert_int_eq(cell_at(stdscr, 11, 10).text[0], 'x');
    ck_assert_int_eq(cell_at(stdscr, 12, 10).text[0], ' ');
    ck_assert_uint_eq(cell_at(stdscr, 4, 2).attributes & A_BLINK, 0);
    ck_assert_int_ne(cell_at(curscr, 3, 2).text[0], 'x');
    ck_assert(!cq_curses_draw(stage, NULL) && !cq_curses_draw(NULL, window));
    cq_stage_free(stage);
}
END_TEST

TEST(a_host_without_default_colours_gets_its_own_pair_zero_for_them)
{
    unsetenv("NO_COLOR");
    FILE *nowhere = fopen("/dev/null", "r+");
    ck_assert_ptr_nonnull(newterm("xterm-256color", nowhere, nowhere));
    cq_stage *stage = colorful_stage();
    ck_assert(cq_curses_draw(stage, stdscr));
    ck_assert_int_eq(cell_at(stdscr, COLOR_RED, 8).pair, 0);
    start_color();
    ck_assert(cq_curses_draw(stage, stdscr));
    ck_assert_int_eq(cell_at(stdscr, COLOR_RED, 8).fg, COLOR_RED);
    ck_assert_int_eq(cell_at(stdscr, COLOR_RED, 8).bg, COLOR_BLACK);
    cq_stage_free(stage);
}
END_TEST

TEST(curses_keys_become_the_engines)
{
    ck_assert_int_eq(cq_curses_key('\r', false), CQ_KEY_ENTER);
    ck_assert_int_eq(cq_curses_key(127, false), CQ_KEY_BACKSPACE);
    ck_assert_int_eq(cq_curses_key(KEY_UP, true), CQ_KEY_UP);
    ck_assert_int_eq(cq_curses_key(KEY_UP, false), 0x103); /* the letter ă */
    ck_assert_int_eq(cq_curses_key(KEY_F(12), true), CQ_KEY_F1 + 11);
    ck_assert_int_eq(cq_curses_key(KEY_RESIZE, true), 0);
    ck_assert_int_eq(cq_curses_key(ERR, false), 0);
}
END_TEST

static void draw_game(void)
{
    init_pair(1, COLOR_GREEN, COLOR_BLUE);
    erase();
    attr_set(A_BLINK, 1, NULL);
    mvaddwstr(0, 0, L"猫.犬e\u0301..");
    mvaddch(1, 0, ACS_HLINE);
    addch(ACS_HLINE);
}

static const char *const overlaid_types[] = {"xterm-256color", "xterm", "xterm-direct"};

TEST_EACH(an_overlay_leaves_the_windows_colours_and_wide_characters, COUNT(overlaid_types))
{
    open_screen(overlaid_types[_i], "C.UTF-8");
    draw_game();
    cq_stage *stage = cq_stage_new(80, 24);
    cq_object_new(stage, .text = "  @ !\nq", .fg = CQ_RED);
    ck_assert(cq_curses_overlay(stage, stdscr));
    ck_assert(getcurx(stdscr) == 2 && getcury(stdscr) == 1);

    shown_cell cat = cell_at(stdscr, 0, 0), hero = cell_at(stdscr, 2, 0);
    ck_assert(cat.text[0] == L'猫' && cat.pair == 1 && cat.attributes & A_BLINK);
    ck_assert(hero.text[0] == '@' && hero.fg == COLOR_RED && hero.bg == COLOR_BLUE);
    ck_assert(cell_at(stdscr, 3, 0).text[0] == ' ' && cell_at(stdscr, 4, 0).text[0] == '!');
    ck_assert(wcscmp(cell_at(stdscr, 5, 0).text, L"e\u0301") == 0);
    ck_assert(!(cell_at(stdscr, 0, 1).attributes & A_ALTCHARSET));
    ck_assert(cell_at(stdscr, 1, 1).attributes & A_ALTCHARSET);
    cq_stage_free(stage);
}
END_TEST

TEST(a_fade_over_a_window_keeps_its_glyphs_and_the_hosts_pairs)
{
    open_screen("xterm-256color", "C.UTF-8");
    cq_stage *stage = cq_stage_new(80, 24);
    cq_add(cq_stage_queue(stage), cq_fade_out(2));
    cq_update(cq_stage_queue(stage), 1);
    draw_game();
    ck_assert(cq_curses_overlay(stage, stdscr));
    shown_cell cat = cell_at(stdscr, 0, 0);
    ck_assert(cat.text[0] == L'猫' && cat.fg != COLOR_GREEN);
    ck_assert(cell_at(stdscr, 3, 0).text[0] == L'犬' && cell_at(stdscr, 1, 1).text[0] == L'─');
    short fg, bg;
    ck_assert(pair_content(1, &fg, &bg) == OK && fg == COLOR_GREEN && bg == COLOR_BLUE);
    cq_stage_free(stage);
}
END_TEST
