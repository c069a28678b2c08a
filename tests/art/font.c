/* Fonts: finding them, their wrappings, their damage, and the built-in ones. */
#include "samples.h"

#include <stdio.h>
#include <stdlib.h>

static cq_art_error error;

/* One row high: a space is a hard blank, and every other letter is itself in brackets. */
static const char *bracket_font(const char *header, const char *line_end, const char *more)
{
    const char *text = format_text("%s%sa comment%s$@%s", header, line_end, line_end, line_end);
    for (int letter = '!'; letter <= '~'; letter++)
        text = format_text("%s[%c]@@ %s", text, letter, line_end);
    return format_text("%s%s", text, more);
}

static const char *plain_font(const char *more)
{
    return bracket_font("flf2a$ 1 1 6 -1 1", "\n", more);
}

static cq_font *decode(const char *text)
{
    return cq_font_decode("f.flf", text, strlen(text), &error);
}

static const char *const line_ends[] = {"\n", "\r\n", "\r"};

TEST_EACH(a_font_may_have_any_line_ends_and_a_byte_order_mark, COUNT(line_ends))
{
    cq_font *font = decode(bracket_font("\uFEFFflf2a$ 1 1 6 -1 1", line_ends[_i], ""));
    ck_assert_str_eq(banner_in(font, "a\tb\r\n~"), "[a] [b]\n[~]\n");
}
END_TEST

TEST(letters_have_codes_in_three_bases_and_the_later_of_two_counts)
{
    const char *more = "\xC4@\nO@\nU@\na@\no@\nu@\ns@\n233 acute\ne@\n0x732B\n猫@\n0351\nE@\n"
                       "-2\nx@\n0\n?@\n";
    ck_assert_str_eq(banner_in(decode(plain_font(more)), "Äßé猫€"), "ÄsE猫?\n");
    ck_assert_str_eq(banner_in(decode(plain_font("")), "a€\033b"), "[a][b]\n");
}
END_TEST

/* The comment, the letter a, and what it shows. */
static const char *const encoded[][3] = {
    {"", "\xDB\xB0\xB0", "█░░\n"}, /* the first two pass for UTF-8 */
    {"", "\xDB \xDC\xB1 \xDF", "█ ▄▒ ▀\n"},
    {"© Zoë — 猫", "\xC9\xCD\xBB", "╔═╗\n"},
    {"", "\xB4\xAF\xB7\xB8\xB0", "´¯·¸°\n"},
    {"\xA9 Zo\xEB \xDB\xDB\xDB\xDB", "█░é", "█░é\n"},
    {"", "█░\xE9", "█░é\n"},
};

TEST_EACH(the_encoding_is_guessed_once_from_all_the_letters, COUNT(encoded))
{
    const char *font = format_text("flf2a$ 1 1 6 -1 1\n%s\n%s%s@\n", encoded[_i][0],
                                   repeated("@\n", 'a' - ' '), encoded[_i][1]);
    font = format_text("%s%s", font, repeated("@\n", '~' - 'a'));
    ck_assert_str_eq(banner_in(decode(font), "a"), encoded[_i][2]);
}
END_TEST

TEST(a_hard_blank_may_be_a_byte_of_cp437)
{
    const char *font = format_text("flf2a\xFF 1 1 6 -1 0\n%s", repeated("\xDB\xDB\xFF\xDB@\n", 95));
    ck_assert_str_eq(banner_in(decode(font), "a"), "██ █\n");
}
END_TEST

TEST(the_short_rows_of_a_ragged_letter_are_padded_so_that_the_next_stands_straight)
{
    const char *font = format_text("flf2a$ 2 2 6 -1 0\n%s", repeated("ab@\nc@@\n", 95));
    ck_assert_str_eq(banner_in(decode(font), "xx"), "abab\nc c\n");
}
END_TEST

TEST(lines_that_run_from_right_to_left_end_together)
{
    cq_font *font = decode(bracket_font("flf2a$ 1 1 6 -1 1 1", "\n", ""));
    ck_assert_str_eq(banner_in(font, "ab\nc"), "[b][a]\n   [c]\n");
}
END_TEST

/* As Info-ZIP writes them: deflated, stored, ZIP64 both ways, and to a pipe. */
static const char *const zippings[] = {
    "zip -q f.zip font",        "zip -q -0 f.zip font",          "zip -q -fz f.zip font",
    "zip -q -0 -fz f.zip font", "zip -q - - <font | cat >f.zip", "gzip <font >f.zip"};

TEST_EACH(a_font_may_be_an_archive_and_damage_to_one_is_named, COUNT(zippings))
{
    enter_scratch_folder();
    write_file("font", plain_font(""));
    outcome zipped = run_program("sh", "-c", zippings[_i]);
    assert_status(zipped, 0);
    ck_assert_str_eq(banner_in(cq_font_open("f.zip", NULL, &error), "ok"), "[o][k]\n");

    char bytes[2048];
    FILE *file = fopen("f.zip", "rb");
    ck_assert_ptr_nonnull(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    for (size_t kept = 4; kept < 200; kept++) {
        ck_assert_ptr_null(cq_font_decode("f.tlf", bytes, kept, &error));
        assert_contains(error.text, "f.tlf: is cut short");
    }
    bytes[150] = (char)~bytes[150];
    ck_assert_ptr_null(cq_font_decode("f.tlf", bytes, size, &error));
    ck_assert(strstr(error.text, "f.tlf: is damaged") || strstr(error.text, "f.tlf: is cut"));
}
END_TEST

static const char *const damaged[][2] = {
    {"", "f.flf:1: is not a FIGlet font: it has no flf2a header"},
    {"flf2a$ 1 1 6\n0 0\n", "f.flf:1: is damaged: the header needs five numbers"},
    {"flf2a$ 0 1 6 0 0\n", "f.flf:1: has a height of 0; the limit is 1 to 256"},
    {"flf2a$ 257 1 6 0 0\n", "f.flf:1: has a height of 257; the limit is 1 to 256"},
    {"flf2a$ 1 1 6 0 99999999999\none\n", "f.flf:2: is cut short in its comments"},
    {"flf2a$ 2 1 6 0 0\n$@\n$@@\n!@\n", "f.flf:4: is cut short in the letter of code 33"},
};

TEST_EACH(a_damaged_font_is_named_with_its_line, COUNT(damaged))
{
    ck_assert_ptr_null(decode(damaged[_i][0]));
    ck_assert_str_eq(error.text, damaged[_i][1]);
}
END_TEST

TEST(a_letter_may_have_256_rows_and_a_row_2048_bytes)
{
    cq_font *font = decode(format_text("flf2a$ 256 1 6 -1 0\n%s", repeated("x@\n", 256UL * 95)));
    ck_assert_str_eq(banner_in(font, "a"), repeated("x\n", 256));
    font = decode(plain_font(format_text("%s@\n\n\n\n\n\n@\n", repeated("x", 2047))));
    ck_assert_uint_eq(strlen(banner_in(font, "Ä")), 2048);
    ck_assert_ptr_null(decode(plain_font(format_text("%s@\n", repeated("x", 2048)))));
    ck_assert_str_eq(error.text, "f.flf:98: has a row over the limit of 2048 bytes");
}
END_TEST

static const char *const searches[][2] = {{"mine", "scene/mine.flf"},
                                          {"mine.flf", "scene/mine.flf"},
                                          {"fonts/deep", "scene/fonts/deep.tlf"},
                                          {"pixel", "scene/pixel.flf"},
                                          {"tiny", NULL},
                                          {"standard", "shelf/standard.flf"},
                                          {"slant", "/usr/share/figlet/slant.flf"}};

TEST_EACH(fonts_are_found_beside_the_scene_then_built_in_then_installed, COUNT(searches))
{
    static const char *const files[] = {
        "scene/mine.flf", "scene/fonts/deep.tlf", "scene/pixel.flf",   "scene/slant",
        "shelf/mine.flf", "shelf/tiny.flf",       "shelf/standard.flf"};
    enter_scratch_folder();
    for (size_t i = 0; i < COUNT(files); i++)
        write_file(files[i], plain_font(""));
    setenv("FIGLET_FONTDIR", "shelf", 1);
    cq_font *font = cq_font_open(searches[_i][0], "scene", &error);
    ck_assert_msg(font, "%s", error.text);
    ck_assert_pstr_eq(cq_font_path(font), searches[_i][1]);
    cq_font_free(font);
}
END_TEST

TEST(a_missing_font_is_named_with_where_it_was_sought)
{
    ck_assert_ptr_null(cq_font_open("nonesuch", NULL, &error));
    assert_contains(error.text, "nonesuch: no such font beside the scene");
}
END_TEST

TEST(the_built_in_fonts_look_as_the_manual_shows)
{
    ck_assert_str_eq(banner_in(cq_font_open("pixel", NULL, &error), "Hí"),
                     "█   █ ▀\n█▄▄▄█ █\n█   █ █\n▀   ▀ ▀\n");
    ck_assert_str_eq(banner_in(cq_font_open("tiny", NULL, &error), "Hi"),
                     "█  █ █\n█▀▀█ █\n▀  ▀ ▀\n");
    ck_assert_str_eq(banner_in(cq_font_open("marquee", NULL, &error), "t"),
                     "██████╗\n╚═██╔═╝\n  ██║\n  ██║\n  ██║\n  ╚═╝\n");
}
END_TEST

static const char *const built_in[] = {"pixel", "tiny", "marquee"};

TEST_EACH(no_two_built_in_letters_are_alike_but_for_case, COUNT(built_in))
{
    const char *letters['~' + 1];
    for (int a = ' '; a <= '~'; a++) {
        cq_font *font = cq_font_open(built_in[_i], NULL, &error);
        letters[a] = format_text("%s", banner_in(font, format_text("%c", a)));
        for (int b = ' '; b < a; b++)
            if (strcmp(letters[a], letters[b]) == 0)
                ck_assert_msg(_i > 0 && a - 'a' == b - 'A', "%c is like %c", a, b);
    }
}
END_TEST
