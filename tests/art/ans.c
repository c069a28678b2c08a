/* ANSI art: CP437, the cursor, VGA colours and SAUCE. */
#include "samples.h"

typedef struct {
    char bytes[512];
    size_t size;
} sample;

static sample with_sauce(const char *body, int width, int flags, int comments)
{
    sample made = {0};
    char *end = stpcpy(stpcpy(made.bytes, body), "\032");
    if (comments)
        end = stpcpy(stpcpy(end, "COMNT"), repeated("c", 64 * (size_t)comments));
    stpcpy(end, "SAUCE00");
    end[94] = end[95] = 1;
    end[96] = (char)(width & 0xFF);
    end[97] = (char)(width >> 8);
    end[104] = (char)comments;
    end[105] = (char)flags;
    made.size = (size_t)(end - made.bytes) + 128;
    return made;
}

static const char *const drawings[][2] = {
    {"\xDB\xB0\x01\x7F\xC4\xBF", "█░☺⌂─┐\n"},
    {"\xC4\xBF", "─┐\n"},
    {"\xDA\xC2\xBF", "┌┬┐\n"},
    {"café", "café\n"},
    {"a\033[2Cb\033[Bc\033[4Dd\033[Ae", "a eb\n d  c\n"},
    {"\033[2;3Ha\033[Hb\033[;2fc", "bc\n  a\n"},
    {"a\033[s\r\nb\033[uc", "ac\nb\n"},
    {"old and long\r\nlines\033[2Jnew", "new\n"},
    {"abc\rx\r\n", "xbc\n"},
    {"a\rb\r", "a\nb\n"},
    {"\033[9A\033[9Da", "a\n"},
    {"art\032junk", "art\n"},
    {"\033[=7h\033[?33ha", "a\n"},
    {"\033Pa", "Pa\n"},
    {"\033[31ma\033[m\017", "a\n"},
    {"\033[0m\017\xDB\033[2b", "☼███\n"},
};

TEST_EACH(ansi_art_is_drawn_where_the_cursor_is, COUNT(drawings))
{
    const char *text = drawings[_i][0];
    ck_assert_str_eq(rows_of(art_from("A.ANS", text, strlen(text))), drawings[_i][1]);
}
END_TEST

TEST(classic_art_wraps_at_eighty_columns_as_soon_as_a_line_is_full)
{
    const cq_grid *art = art_from("a.ans", repeated("\xDB", 81), 81);
    ck_assert(art->columns == 80 && art->rows == 2);
    ck_assert_int_eq(art_from("a.ans", format_text("%s\r\nx", repeated("x", 80)), 83)->rows, 3);
}
END_TEST

TEST(with_wrapping_off_the_last_column_is_typed_over)
{
    sample file = with_sauce("\033[?7labcdef\r\ngh\033[?7hijk", 4, 0, 0);
    ck_assert_str_eq(rows_of(art_from("a.ans", file.bytes, file.size)), "abcf\nghij\nk\n");
    file = with_sauce("\033[=7l▀bcdef\r\ng", 4, 0, 0);
    ck_assert_str_eq(rows_of(art_from("a.ans", file.bytes, file.size)), "▀bcf\ng\n");
}
END_TEST

TEST(art_in_utf8_does_not_wrap_and_keeps_the_terminals_colours)
{
    const char *text = format_text("\033[1;31;48;5;17m%s\n▀", repeated("█", 100));
    const cq_grid *art = art_from("a.ans", text, strlen(text));
    ck_assert(art->columns == 100 && art->rows == 2);
    assert_pen(art->cells, CQ_RED, CQ_INDEXED(17), CQ_BOLD);
}
END_TEST

static const struct {
    const char *codes;
    int flags;
    cq_color fg, bg;
} colors[] = {
    {"0m", 0, CQ_HEX(0xAAAAAA), CQ_DEFAULT_COLOR},
    {"33;40m", 0, CQ_HEX(0xAA5500), CQ_DEFAULT_COLOR},
    {"33;1;44m", 0, CQ_HEX(0xFFFF55), CQ_HEX(0x0000AA)},
    {"1;30;5;41m", 0, CQ_HEX(0x555555), CQ_HEX(0xAA0000)},
    {"1;30;5;41m", 1, CQ_HEX(0x555555), CQ_HEX(0xFF5555)},
    {"5m", 1, CQ_HEX(0xAAAAAA), CQ_HEX(0x555555)},
    {"1;7;31;44m", 0, CQ_HEX(0x5555FF), CQ_HEX(0xAA0000)},
    {"1;1;2;3t\033[0;4;5;6t", 0, CQ_RGB(1, 2, 3), CQ_RGB(4, 5, 6)},
};

TEST_EACH(colours_are_those_of_vga, COUNT(colors))
{
    sample file = with_sauce(format_text("\033[%sx", colors[_i].codes), 80, colors[_i].flags, 0);
    const cq_cell *cell = art_from("a.ans", file.bytes, file.size)->cells;
    assert_pen(cell, colors[_i].fg, colors[_i].bg, 0);
}
END_TEST

TEST(sauce_gives_the_width_and_is_no_part_of_the_art_under_any_name)
{
    sample file = with_sauce("abcde\xDB", 4, 0, 2);
    ck_assert_str_eq(rows_of(art_from("art", file.bytes, file.size)), "abcd\ne█\n");
    file = with_sauce("ab▀▄\r\ncd", 4, 0, 0);
    ck_assert_str_eq(rows_of(art_from("art", file.bytes, file.size)), "ab▀▄\ncd\n");
    file = with_sauce("a", 300, 0, 0);
    ck_assert_int_eq(art_from("art", file.bytes, file.size)->columns, 300);
}
END_TEST

TEST(a_cut_or_impossible_sauce_is_named)
{
    sample file = with_sauce("a", 80, 0, 0);
    ck_assert_str_eq(refusal_of("a.ans", file.bytes, file.size - 9),
                     "a.ans: is cut short in its SAUCE record");
    file.bytes[file.size - 128 + 94] = 6;
    ck_assert_str_eq(refusal_of("a.ans", file.bytes, file.size),
                     "a.ans: is not ANSI art: its SAUCE record gives type 6.1");
    file = with_sauce("a", 65535, 0, 0);
    assert_contains(refusal_of("a.ans", file.bytes, file.size), "limit of 10000 columns");
}
END_TEST
