/* Graphemes and their widths, by utf8proc's tables. */
#include "text.h"

#include <limits.h>
#include <string.h>
#include <utf8proc.h>

enum {
    JOINER = 0x200D,
    CONTROL_PICTURES = 0x2400,
    DELETE_PICTURE = 0x2421,
    DOTTED_CIRCLE = 0x25CC,
    EMOJI_STYLE = 0xFE0F,
    REPLACEMENT = 0xFFFD
};

size_t cq_text_encode(int code_point, char text[5])
{
    size_t length = 0;
    if (utf8proc_codepoint_valid(code_point))
        length = (size_t)utf8proc_encode_char(code_point, (utf8proc_uint8_t *)text);
    text[length] = '\0';
    return length;
}

size_t cq_text_decode(const char *text, size_t length, int *code_point)
{
    *code_point = 0;
    if (!length)
        return 0;
    utf8proc_int32_t decoded;
    utf8proc_ssize_t used = utf8proc_iterate((const utf8proc_uint8_t *)text,
                                             length < 4 ? (utf8proc_ssize_t)length : 4, &decoded);
    *code_point = used > 0 ? decoded : REPLACEMENT;
    return used > 0 ? (size_t)used : 1;
}

/* What stands for a character that would act on a terminal, or reorder the text around it. */
static int placeholder_or_self(int code_point)
{
    if (code_point < ' ')
        return CONTROL_PICTURES + code_point;
    if (code_point == 0x7F)
        return DELETE_PICTURE;
    bool acts = (code_point >= 0x80 && code_point <= 0x9F) ||
                (code_point >= 0x2028 && code_point <= 0x202E) ||
                (code_point >= 0x2066 && code_point <= 0x2069);
    return acts ? REPLACEMENT : code_point;
}

/* A soft hyphen, a zero-width space, a direction mark and their like. */
static bool is_invisible(int code_point)
{
    const utf8proc_property_t *property = utf8proc_get_property(code_point);
    return property->category == UTF8PROC_CATEGORY_CF &&
           property->boundclass == UTF8PROC_BOUNDCLASS_CONTROL &&
           placeholder_or_self(code_point) == code_point;
}

static size_t skip_invisible(const char *text, size_t length, size_t at)
{
    while (at < length && (unsigned char)text[at] >= 0x80) {
        int code_point;
        size_t used = cq_text_decode(text + at, length - at, &code_point);
        if (!is_invisible(code_point))
            break;
        at += used;
    }
    return at;
}

static int columns_added(int base, int code_point)
{
    if (code_point == EMOJI_STYLE) {
        bool keycap = base == '#' || base == '*' || (base >= '0' && base <= '9');
        return keycap ||
               utf8proc_get_property(base)->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;
    }
    if (utf8proc_category(code_point) == UTF8PROC_CATEGORY_MC)
        return 1;
    return utf8proc_charwidth(code_point);
}

/* The cell being filled. What does not fit in it is left out. */
typedef struct {
    cq_cell *cell;
    size_t length;
    int base, columns;
    bool full;
} cluster;

static void add_to_cluster(cluster *growing, int code_point)
{
    char bytes[5];
    size_t length = cq_text_encode(code_point, bytes);
    /* A joiner is of no use without room for what it joins. */
    size_t room = code_point == JOINER ? length + 4 : length;
    growing->full |= growing->length + room >= sizeof growing->cell->text;
    if (growing->full)
        return;
    memcpy(growing->cell->text + growing->length, bytes, length + 1);
    growing->length += length;
    growing->columns += columns_added(growing->base, code_point);
}

static size_t read_cluster(const char *text, size_t length, cq_cell *cell)
{
    size_t at = skip_invisible(text, length, 0);
    int last = ' ';
    if (at < length)
        at += cq_text_decode(text + at, length - at, &last);
    last = placeholder_or_self(last);

    cluster growing = {.cell = cell, .base = last};
    if (utf8proc_charwidth(last) == 0)
        add_to_cluster(&growing, DOTTED_CIRCLE); /* a mark needs something to sit on */
    add_to_cluster(&growing, last);
    for (utf8proc_int32_t state = 0; at < length;) {
        int next;
        size_t used = cq_text_decode(text + at, length - at, &next);
        if (utf8proc_grapheme_break_stateful(last, next, &state))
            break;
        add_to_cluster(&growing, next);
        last = next;
        at += used;
    }
    cell->width = growing.columns > 1 ? 2 : 1;
    return skip_invisible(text, length, at);
}

static bool starts_with_plain_ascii(const char *text, size_t length)
{
    return text[0] >= ' ' && text[0] <= '~' && (length == 1 || (unsigned char)text[1] < 0x80);
}

size_t cq_text_grapheme(const char *text, size_t length, cq_cell *cell)
{
    memset(cell->text, 0, sizeof cell->text);
    cell->width = length ? 1 : 0;
    if (!length)
        return 0;
    if (!starts_with_plain_ascii(text, length))
        return read_cluster(text, length, cell);
    cell->text[0] = text[0];
    return 1;
}

int cq_text_width(const char *text)
{
    int width = 0;
    for (size_t left = strlen(text); left && width < INT_MAX - 2;) {
        cq_cell cell;
        size_t used = cq_text_grapheme(text, left, &cell);
        width += cell.width;
        text += used;
        left -= used;
    }
    return width;
}

size_t cq_text_sanitize(const char *text, char *safe, size_t size)
{
    size_t needed = 0;
    size_t written = 0;
    for (size_t left = strlen(text); left;) {
        int code_point;
        char bytes[5];
        size_t used = cq_text_decode(text, left, &code_point);
        size_t length = cq_text_encode(placeholder_or_self(code_point), bytes);
        needed += length;
        if (needed < size) {
            memcpy(safe + written, bytes, length);
            written = needed;
        }
        text += used;
        left -= used;
    }
    if (size)
        safe[written] = '\0';
    return needed;
}
