/* Fuzzes text in any encoding, with and without escapes, and word wrap. */
#include "valid_art.h"

static void try_wrapping(const char *text, int columns)
{
    static cq_cell graphemes[256];
    size_t count = 0;
    for (; *text && count < sizeof graphemes / sizeof graphemes[0]; count++)
        text += cq_text_cell(text, strlen(text), &graphemes[count]);
    for (size_t at = 0, next; at < count; at += next) {
        size_t taken = cq_text_wrap(graphemes + at, count - at, columns, &next);
        REQUIRE(next > 0 && taken <= next && next <= count - at);
        int width = 0;
        for (size_t i = 0; i < taken; i++)
            width += graphemes[at + i].width;
        REQUIRE(width <= columns || width == graphemes[at].width);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_art("fuzz.txt", data, size);
    char *text = strndup((const char *)data, size);
    REQUIRE(text);
    cq_grid art;
    cq_art_error error;
    require_valid_art(cq_art_from_text(&art, text, &error), &art, &error);
    try_wrapping(text, (int)(size % 12));
    free(text);
    return 0;
}
