/* Graphemes, widths, placeholders, word wrap and ASCII stand-ins. */
#include "../../src/grid/text.h"
#include "../../src/grid/ascii.h"
#include "../support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CLUSTER_CASES "/usr/share/unicode/auxiliary/GraphemeBreakTest.txt"

static const struct {
    const char *text, *grapheme;
    int width;
    const char *rest;
} graphemes[] = {
    {"ab", "a", 1, "b"},
    {"e\u0301x", "e\u0301", 1, "x"},
    {"猫x", "猫", 2, "x"},
    {"👩‍👩‍👧‍👦x", "👩‍👩‍👧‍👦", 2, "x"},
    {"👍🏽👍", "👍🏽", 2, "👍"},
    {"🇯🇵🇫🇷", "🇯🇵", 2, "🇫🇷"},
    {"❤x", "❤", 1, "x"},
    {"❤\uFE0Fx", "❤\uFE0F", 2, "x"},
    {"1\uFE0F\u20E3", "1\uFE0F\u20E3", 2, ""},
    {"\u1112\u1161\u11AB", "\u1112\u1161\u11AB", 2, ""},
    {"\u0915\u093F", "\u0915\u093F", 2, ""},
    {"\u0301x", "◌\u0301", 1, "x"},
    {"\uFEFFa\u200B\u00ADb", "a", 1, "b"},
    {"\033[1m", "␛", 1, "[1m"},
    {"\r\n", "␍", 1, "\n"},
    {"\x7F", "␡", 1, ""},
    {"\xC2\x9Bx", "\uFFFD", 1, "x"},
    {"\u202Ex\u202C", "x", 1, ""},
    {"\u2068", "", 0, ""},
    {"\u200B\033[m", "", 0, "\033[m"},
    {"বাংলা", "বা", 2, "ংলা"},
    {"ংলা", "ং", 1, "লা"},
    {"ာင်", "ာ", 1, "င်"},
    {"स्त्री", "स्", 1, "त्री"},
    {"☰x", "☰", 1, "x"},
    {"\u0600\u0661x", "\u0600\u0661", 2, "x"},
    {"猫🏽", "猫", 2, "🏽"},
    {"\xE7\x8Cx", "\uFFFD", 1, "\x8Cx"},
    {"\xED\xA0\x80", "\uFFFD", 1, "\xA0\x80"},
};

TEST_EACH(a_grapheme_is_read_whole_with_its_width, COUNT(graphemes))
{
    cq_cell cell;
    const char *text = graphemes[_i].text;
    ck_assert_str_eq(text + cq_text_grapheme(text, strlen(text), &cell), graphemes[_i].rest);
    ck_assert_str_eq(cell.text, graphemes[_i].grapheme);
    ck_assert_int_eq(cell.width, graphemes[_i].width);
}
END_TEST

TEST(a_heap_of_marks_is_used_up_and_keeps_what_fits)
{
    char text[202] = "a";
    for (size_t i = 1; i < 201; i += 2)
        memcpy(text + i, "\u0301", 3);
    cq_cell cell;
    ck_assert_uint_eq(cq_text_grapheme(text, 201, &cell), 201);
    ck_assert_uint_eq(strlen(cell.text), 35);
}
END_TEST

static bool has_our_test_cases(void)
{
    char heading[64] = "";
    FILE *file = fopen(CLUSTER_CASES, "r");
    bool is_read = file && fgets(heading, sizeof heading, file);
    if (file)
        fclose(file);
    return is_read && strstr(heading, "-15.0.0.txt");
}

/* Each line is like "÷ 0915 × 093F ÷ 0020 ÷". Controls are left out, since they get placeholders.
 */
TEST_EACH(graphemes_end_where_unicodes_own_test_cases_say, has_our_test_cases())
{
    FILE *file = fopen(CLUSTER_CASES, "r");
    int cases = 0;
    for (char line[2048]; fgets(line, sizeof line, file);) {
        if (*line == '#' || strstr(line, "(Control)") || strstr(line, "(CR)") ||
            strstr(line, "(LF)"))
            continue;
        char text[64], *end = text;
        uint64_t wanted = 0, found = 0;
        for (char *word = strtok(line, " \t"); *word != '#'; word = strtok(NULL, " \t")) {
            wanted |= (uint64_t)(strcmp(word, "÷") == 0) << (end - text);
            end += *word & 0x80 ? 0 : cq_text_encode((int)strtol(word, NULL, 16), end);
        }
        cq_cell cell, before = {0};
        for (char *at = text; at < end; before = cell) {
            size_t used = cq_text_cell(at, (size_t)(end - at), &cell);
            found |= (uint64_t)(at == text || !cq_text_continues(&before, &cell)) << (at - text);
            at += used;
        }
        ck_assert_msg((found | (uint64_t)1 << (end - text)) == wanted, "%s", text);
        cases++;
    }
    fclose(file);
    ck_assert_int_gt(cases, 300);
}
END_TEST

TEST(width_counts_columns)
{
    ck_assert_int_eq(cq_text_width("标题 (Title)"), 12);
    ck_assert_int_eq(cq_text_width(""), 0);
}
END_TEST

TEST(sanitized_text_has_no_controls_and_is_cut_between_characters)
{
    char safe[32];
    cq_text_sanitize("a\033\a\n\xC2\x9B\xFF猫", safe, sizeof safe);
    ck_assert_str_eq(safe, "a␛␇␊\uFFFD\uFFFD猫");
    cq_text_sanitize("\u2068Mira\u2069 \u202Eab\u202C", safe, sizeof safe);
    ck_assert_str_eq(safe, "Mira ab");
    ck_assert_uint_eq(cq_text_sanitize("a猫b", safe, 4), 5);
    ck_assert_str_eq(safe, "a");
}
END_TEST

TEST(only_code_points_are_encoded)
{
    char text[5];
    ck_assert_uint_eq(cq_text_encode(0x1F600, text), 4);
    ck_assert_str_eq(text, "😀");
    ck_assert_uint_eq(cq_text_encode(0xD800, text), 0);
    ck_assert_uint_eq(cq_text_encode(0x110000, text), 0);
    ck_assert_uint_eq(cq_text_encode(-1, text), 0);
}
END_TEST

static const struct {
    const char *text;
    int columns;
    const char *lines;
} wraps[] = {
    {"hello wonderful", 10, "hello|wonderful|"},
    {"one two   three", 7, "one two|three|"},
    {"abcdefgh", 3, "abc|def|gh|"},
    {"a\n\n  b", 9, "a||  b|"},
    {"abc \nd", 3, "abc|d|"},
    {"a well-known fact", 9, "a well-|known|fact|"},
    {"it is -5", 7, "it is|-5|"},
    {"日本語です。", 10, "日本語で|す。|"},
    {"日本", 1, "日|本|"},
    {"go to\u00A0bed", 7, "go|to\u00A0bed|"},
    {"cats and/or dogs", 10, "cats|and/or|dogs|"},
    {"oh wait—no", 7, "oh|wait—no|"},
    {"oh wait—no", 8, "oh wait—|no|"},
    {"a \"cat\" (mine)", 10, "a \"cat\"|(mine)|"},
    {"は３．１４", 8, "は|３．１４|"},
    {"see a.org/long/path", 12, "see|a.org/long/|path|"},
    {". . . . .", 4, ". .|. .|.|"},
    {"à demain ?", 9, "à|demain ?|"},
    {"dit « oui »", 9, "dit|« oui »|"},
    {"er »ja« so", 8, "er »ja«|so|"},
    {"एक बिल्ली", 6, "एक|बिल्ली|"},
    {"कबिल्ली", 4, "कबि|ल्ली|"},
    {"বাবাংলা", 4, "বা|বাং|লা|"},
    {"แมว\u200Bกำลัง\u200Bนอน", 6, "แมว|กำลัง|นอน|"},
    {"กนเรา", 4, "กน|เรา|"},
    {"カフェでチェス", 10, "カフェで|チェス|"},
    {"は９０％", 6, "は|９０％|"},
    {"猫だ\u3000犬", 4, "猫だ|犬|"},
    {"日本\u2060語", 4, "日|本\u2060語|"},
    {"Donau\u00ADdampf\u00ADer", 10, "Donau\u00AD|dampf\u00ADer|"},
    {"Donau\u00ADdampf\u00ADer", 11, "Donau\u00ADdampf\u00AD|er|"},
    {"Donau\u00ADdampf", 5, "Donau|\u00ADdampf|"},
};

TEST_EACH(lines_break_between_words, COUNT(wraps))
{
    cq_cell cells[32];
    size_t count = 0;
    for (const char *text = wraps[_i].text; *text; count++) {
        cells[count] = (cq_cell){.text = "\n"};
        text += *text == '\n' ? 1 : cq_text_cell(text, strlen(text), &cells[count]);
    }
    char lines[64];
    char *end = lines;
    for (size_t at = 0, next; at < count; at += next) {
        size_t taken = cq_text_wrap(cells + at, count - at, wraps[_i].columns, &next);
        for (size_t i = 0; i < taken; i++)
            end = stpcpy(end, cells[at + i].text);
        end = stpcpy(end, "|");
    }
    ck_assert_str_eq(lines, wraps[_i].lines);
}
END_TEST

TEST(ascii_stands_in_for_lines_blocks_arrows_and_accents)
{
    char line[64];
    char *end = line;
    for (const char *text = "╭─═│╱ █▒░ ←↑▶ …✓ éÅe\u0301ß Ａ猫 ⠁⣿"; *text;) {
        cq_cell cell;
        char ascii[3];
        text += cq_text_grapheme(text, strlen(text), &cell);
        end = stpcpy(end, cq_cell_ascii(&cell, ascii));
    }
    ck_assert_str_eq(line, "+-=|/ #:. <^> .v eAes A ?? .#");
}
END_TEST

TEST(every_stand_in_is_printable_and_as_wide_as_its_cell)
{
    for (int code_point = 1; code_point < 0x20000; code_point++) {
        char text[5];
        char ascii[3];
        cq_cell cell;
        cq_text_grapheme(text, cq_text_encode(code_point, text), &cell);
        cq_cell_ascii(&cell, ascii);
        if (strlen(ascii) != cell.width || (cell.width && (ascii[0] < ' ' || ascii[0] > '~')))
            ck_abort_msg("U+%04X becomes \"%s\"", code_point, ascii);
    }
}
END_TEST
