/* Text files as people save them. */
#include "../../src/grid/encoding.h"
#include "../support/suite.h"

#include <stdlib.h>
#include <string.h>

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct {
    const char *bytes;
    size_t size;
    const char *text;
} files[] = {
    {BYTES(""), ""},
    {BYTES("\xEF\xBB\xBFZoë\r\n\r\nb\rc\n\x1A"), "Zoë\n\nb\nc\n"},
    {BYTES("\x93Zo\xEB\x94 \x81"), "“Zoë” \uFFFD"},
    {BYTES("\xFF\xFEZ\0\xEB\0\r\0\n\0\x3D\xD8\x00\xDE"), "Zë\n😀"},
    {BYTES("\0Z\0\xEB"), "Zë"},
    {BYTES("Z\0\x3D\xD8!\0?"), "Z\uFFFD!\uFFFD"},
    {BYTES("ab\0\x1A\uFFFD\uFEFF"), "ab\uFFFD\x1A\uFFFD\uFEFF"},
};

TEST_EACH(a_file_in_any_usual_encoding_becomes_utf8_with_plain_line_ends, COUNT(files))
{
    size_t length;
    char *text = cq_text_from_file(files[_i].bytes, files[_i].size, &length);
    ck_assert_str_eq(text, files[_i].text);
    ck_assert_uint_eq(length, strlen(files[_i].text));
    free(text);
}
END_TEST
