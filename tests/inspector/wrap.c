/* Wrapped text, and the first error of a compiler's output. */
#include "../../src/inspector/inspector.h"
#include "../support/suite.h"

#include <string.h>

static const char *wrapped(const char *text)
{
    static char rows[256];
    cq_grid grid;
    ck_assert(cq_grid_init(&grid, 12, 8));
    int count = inspector_wrap(&grid, 0, (cq_pen){0}, text);
    size_t length = 0;
    for (int y = 0; y < count; y++) {
        length += cq_grid_row_text(&grid, y, rows + length, sizeof rows - length);
        rows[length++] = '|';
    }
    rows[length] = '\0';
    cq_grid_release(&grid);
    return rows;
}

static const char *const texts[][2] = {
    {"one two three four", "one two|three four|"},
    {"one\r\n\r\n  two\n", "one||  two|"},
    {"a\tb", "a       b|"},
    {"in /a/very/long/path", "in /a/very/|long/path|"},
    {"一二三四五六。七", "一二三四五|六。七|"},
};

TEST_EACH(text_wraps_where_a_reader_expects, COUNT(texts))
{
    ck_assert_str_eq(wrapped(texts[_i][0]), texts[_i][1]);
}
END_TEST

TEST(a_line_of_any_length_fills_every_row)
{
    static char text[6 * 1000 + 1];
    for (size_t i = 0; i < sizeof text - 1; i++)
        text[i] = "words "[i % 6];
    cq_grid nowhere = cq_grid_over(NULL, 60, 0);
    ck_assert_int_eq(inspector_wrap(&nowhere, 0, (cq_pen){0}, text), 100);
}
END_TEST

static const char *const outputs[][2] = {
    {"a.c: In function 'f':\na.c:2:1: error: no\nmore", "a.c:2:1: error: no\nmore"},
    {"note\nerror: no", "error: no"},
    {"a.c:1:1: warning: w\n  1 | puts(\" error: \");\ncc1: fatal error: no",
     "cc1: fatal error: no"},
    {"crashed\nin on_error: here", "crashed\nin on_error: here"},
};

TEST_EACH(the_first_error_is_one_that_the_compiler_reports, COUNT(outputs))
{
    ck_assert_str_eq(inspector_from_first_error(outputs[_i][0]), outputs[_i][1]);
}
END_TEST
