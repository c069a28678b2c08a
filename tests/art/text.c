/* Plain text as editors save it, and text with colour escapes. */
#include "samples.h"

#include <iconv.h>
#include <sys/stat.h>

static const char *rows_in(const char *encoding, const char *text)
{
    char saved[512];
    char *from = (char *)text;
    char *to = saved;
    size_t left = strlen(text);
    size_t room = sizeof saved;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    ck_assert_uint_eq(iconv(converter, &from, &left, &to, &room), 0);
    iconv_close(converter);
    return rows_of(art_from("art.txt", saved, sizeof saved - room));
}

static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
static const char *const line_ends[] = {"\n", "\r\n", "\r", "\r\r\n"};

TEST_EACH(every_way_of_saving_gives_the_same_art, COUNT(encodings))
{
    for (size_t way = 0; way < 4 * COUNT(line_ends); way++) {
        const char *end = line_ends[way / 4];
        const char *text = format_text("%s┌──┐%s%s é\t猫😀%s└──┘%s", way & 1 ? "\uFEFF" : "", end,
                                       end, end, way & 2 ? end : "");
        ck_assert_str_eq(rows_in(encodings[_i], text), "┌──┐\n\n é      猫😀\n└──┘\n");
    }
}
END_TEST

static const char *const others[][3] = {
    {"UTF-32LE", "\uFEFFa😀", "a😀\n"},
    {"UTF-32BE", "\uFEFFa😀", "a😀\n"},
    {"UTF-16LE", "@", "@\n"},
    {"UTF-16LE", "────────\n────────", "────────\n────────\n"},
    {"UTF-16BE", "日本語の絵\n日本語の絵", "日本語の絵\n日本語の絵\n"},
    {"CP1252", "“Café” à 5 €, ÉTÉ", "“Café” à 5 €, ÉTÉ\n"},
    {"CP437", "╔═══╗\n║ é ║\n█▓▒░", "╔═══╗\n║ é ║\n█▓▒░\n"},
    {"CP437", "█ █\n▀▄▀", "█ █\n▀▄▀\n"},
    {"UTF-8", "Привет", "Привет\n"},
    {"UTF-8", "DOS\r\n\032", "DOS\n"},
};

TEST_EACH(the_encoding_is_told_from_the_bytes, COUNT(others))
{
    ck_assert_str_eq(rows_in(others[_i][0], others[_i][1]), others[_i][2]);
}
END_TEST

TEST(tabs_stop_every_eight_columns)
{
    ck_assert_str_eq(rows_of(art_from("a", BYTES("\ta\n1234567\tb\n12345678\tc\n猫\td"))),
                     "        a\n1234567 b\n12345678        c\n猫      d\n");
}
END_TEST

TEST(spaces_are_transparent_unless_they_have_a_background_or_do_not_break)
{
    const cq_grid *art = art_from("a", BYTES("a \u00A0\033[44m \033[m\nb"));
    ck_assert(cq_art_is_transparent(cq_grid_at(art, 1, 0)));
    ck_assert(cq_art_is_transparent(cq_grid_at(art, 1, 1)));
    ck_assert_str_eq(cq_grid_at(art, 2, 0)->text, " ");
    ck_assert_str_eq(cq_grid_at(art, 3, 0)->text, " ");
}
END_TEST

TEST(trailing_blanks_do_not_change_the_size_of_a_file)
{
    const cq_grid *art = art_from("a", BYTES("\n ab   \t\n  \n\n"));
    ck_assert(art->columns == 3 && art->rows == 2);
    ck_assert_int_eq(art_from("a", NULL, 0)->rows, 0);
}
END_TEST

TEST(a_string_keeps_its_blanks_and_shows_its_controls)
{
    cq_grid art;
    cq_art_error error;
    ck_assert(cq_art_from_text(&art, "\033[1m\a\xFF \r\n\nb\n", &error));
    ck_assert_str_eq(rows_of(&art), "␛[1m␇\uFFFD\n\nb\n");
    ck_assert_int_eq(art.columns, 7);
    cq_grid_release(&art);
}
END_TEST

static const struct {
    const char *codes;
    cq_pen pen;
} pens[] = {
    {"31;44;1", {CQ_RED, CQ_BLUE, CQ_BOLD}},
    {"91;104", {CQ_BRIGHT_RED, CQ_BRIGHT_BLUE, 0}},
    {"38;5;208;48;2;1;2;3;4", {CQ_INDEXED(208), CQ_RGB(1, 2, 3), CQ_UNDERLINE}},
    {"38:2::1:2:3;48:5:9;3", {CQ_RGB(1, 2, 3), CQ_BRIGHT_RED, CQ_ITALIC}},
    {"1;2;7;22", {0, 0, CQ_REVERSE}},
    {"31;41;39;49;4:3;4:0", {0, 0, 0}},
    {"1;31;;32", {CQ_GREEN, 0, 0}},
    {"58;2;1;1;1", {0, 0, 0}},
    {"38;2;1", {0, 0, 0}},
};

TEST_EACH(escapes_set_the_pen, COUNT(pens))
{
    const char *text = format_text("\033[%smx", pens[_i].codes);
    const cq_grid *art = art_from("a.txt", text, strlen(text));
    ck_assert_str_eq(rows_of(art), "x\n");
    assert_pen(art->cells, pens[_i].pen.fg, pens[_i].pen.bg, pens[_i].pen.style);
}
END_TEST

static const char *const for_a_terminal[][2] = {
    {"\033[?25l\033]0;title\aa\033(B\033[Kb\033]8;;\033\\\a\177", "ab\n"},
    {"\033[31ma\033[m\017b", "ab\n"}, /* tput sgr0, under tmux */
    {"old\nart\033cnew", "new\n"},
    {"old\nart\033[H\033[Jn", "n\n"},
    {"\033=a\033>\033%G\033#5\033 Fb", "ab\n"},
    {"a\033Pq#0;2\n~~\033\\b\033_Gx\033\\\033ktitle\033\\c", "abc\n"},
    {"a\033Ptmux;\033\033]0;x\a\033\\b", "ab\n"},
    {"-\033[5b猫\033[b.", "------猫猫.\n"},
    {"\033[3ba", "a\n"},
    {"\033(0lqk\033(Bq\n\033)0\016x\033[b\017x", "┌─┐q\n││x\n"},
    {"\033[mab\bc\fd", "ac\n  d\n"},
    {"\033[m10%\r99\n", "99%\n"},
    {"abcde\033[2G\033[2X\nabcde\033[3G\033[K\nabcde\033[2G\033[1K", "a  de\nab\n  cde\n"},
    {"abc\nabc\nabc\033[2;2H\033[J", "abc\na\n\n"},
    {"abc\nabc\nabc\033[2;2H\033[1J\033[3J", "\n  c\nabc\n"},
    {"a\033[3db\033[4`c\033Md\033Ee\033Df", "a\n    d\neb c\n f\n"},
    {"\0337\033(0 q\0338q", "q─\n"},
    {"a\033é", "aé\n"},
};

TEST_EACH(text_with_escapes_is_read_as_a_terminal_shows_it, COUNT(for_a_terminal))
{
    const char *text = for_a_terminal[_i][0];
    ck_assert_str_eq(rows_of(art_from("a", text, strlen(text))), for_a_terminal[_i][1]);
}
END_TEST

TEST(erasing_keeps_the_background_as_far_as_the_arts_edge)
{
    const cq_grid *art = art_from("a", BYTES("\033[44ma\033[K\033[m\nabc\033[1K"));
    ck_assert_int_eq(art->columns, 3);
    assert_pen(cq_grid_at(art, 2, 0), 0, CQ_BLUE, 0);
    ck_assert(cq_art_is_transparent(cq_grid_at(art, 2, 1)));
}
END_TEST

TEST(text_without_escapes_shows_its_controls)
{
    ck_assert_str_eq(rows_of(art_from("a", BYTES("a\a\b\017"))), "a␇␈␏\n");
}
END_TEST

TEST(endless_erasing_is_refused)
{
    const char *text = format_text("\033[300;300Hx\033[2H%s", repeated("\033[J", 200));
    assert_contains(refusal_of("a", text, strlen(text)), "over the limit of 10000000 cells");
}
END_TEST

static const struct {
    const char *bytes;
    size_t size;
    const char *error;
} damaged[] = {
    {BYTES("a\r\nb\033[38;5"), "a.txt:2: is cut short in an escape sequence"},
    {BYTES("\033P\n\033\\\033Pq~~"), "a.txt:2: is cut short in an escape sequence"},
    {BYTES("\033[31\nm"), "a.txt:1: is damaged: an escape sequence has no end"},
    {BYTES("██\n█\xE2\x96"), "a.txt:2: is cut short in the middle of a UTF-8 character"},
    {BYTES("██\r\n\r\n█\xFF█"), "a.txt:3: is damaged: invalid UTF-8"},
    {BYTES("██\xFF█"), "a.txt:1: is damaged: invalid UTF-8"},
    {BYTES("██\xFFz"), "a.txt:1: is damaged: invalid UTF-8"},
    {BYTES("\xFF\xFEx\0\n\0y"), "a.txt:2: is cut short in the middle of a UTF-16 character"},
    {BYTES("\xFF\xFE\0\xD8x\0y\0"), "a.txt:1: is damaged: invalid UTF-16"},
    {BYTES("\177ELF\2\1\1\0\0\0\0\0"), "a.txt:1: is not text: it holds a NUL"},
    {BYTES("\x89PNG\r\n"), "a.txt: is cut short: the image ends early"},
    {BYTES("GIF89a"), "a.txt: is a GIF picture; save it as PNG"},
    {BYTES("\xFF\xD8\xFF\xE0\0\x10JFIF\0\1\1\0\0\1"), "a.txt: is a JPEG picture; save it as PNG"},
    {BYTES("BM6-\0\0\0\0\0\0006\0\0\0(\0"), "a.txt: is a BMP picture; save it as PNG"},
    {BYTES("RIFF\xE2\1\0\0WEBPVP8 "), "a.txt: is a WebP picture; save it as PNG"},
    {BYTES("II*\0\10\0\0\0\n\0\0\1\4\0\1\0"), "a.txt: is a TIFF picture; save it as PNG"},
    {BYTES("gimp xcf v011\0\0\0"), "a.txt: is a GIMP picture; save it as PNG"},
    {BYTES("BMX and other bikes\n\033"), "a.txt:2: is cut short in an escape sequence"},
    {BYTES("flf2a$ 1 1"), "a.txt: is a font; give it as .font, with a .text"},
};

TEST_EACH(damage_is_named_with_its_line, COUNT(damaged))
{
    ck_assert_str_eq(refusal_of("a.txt", damaged[_i].bytes, damaged[_i].size), damaged[_i].error);
}
END_TEST

TEST(an_error_is_safe_to_print_and_keeps_its_cause_under_any_name)
{
    assert_contains(refusal_of("\033[2J\a", BYTES("\033")), "␛[2J␇:1: is cut short");
    assert_contains(refusal_of(format_text("%s/a.txt", repeated("\033", 900)), BYTES("\033")),
                    "␛/a.txt:1: is cut short in an escape sequence");
}
END_TEST

static const char *const unreadable[][2] = {
    {"missing", "missing: cannot read: No such file or directory"},
    {"folder", "folder: is a directory, not a file"},
    {"pipe", "pipe: is a pipe or a device, not a file"},
    {"/dev/null", "/dev/null: is a pipe or a device, not a file"}};

TEST_EACH(only_regular_files_are_read, COUNT(unreadable))
{
    enter_scratch_folder();
    ck_assert(mkdir("folder", 0700) == 0 && mkfifo("pipe", 0600) == 0);
    cq_grid art;
    cq_art_error error;
    ck_assert(!load_first_frame(&art, unreadable[_i][0], &error));
    ck_assert_str_eq(error.text, unreadable[_i][1]);
}
END_TEST
