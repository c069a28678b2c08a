/* Cuts UTF-8 into cells: graphemes by UAX #29, and their widths. */
#include "text.h"

#include "unicode.h"

#include <limits.h>
#include <string.h>
#include <utf8proc.h>

enum {
    JOINER = 0x200D,
    CONTROL_PICTURES = 0x2400,
    DELETE_PICTURE = 0x2421,
    DOTTED_CIRCLE = 0x25CC,
    EMOJI_STYLE = 0xFE0F,
    REPLACEMENT = 0xFFFD,
    FIRST_SKIN_TONE = 0x1F3FB,
    LAST_SKIN_TONE = 0x1F3FF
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
    *code_point = length ? (unsigned char)text[0] : 0;
    if (*code_point < 0x80)
        return length > 0;
    utf8proc_int32_t decoded;
    utf8proc_ssize_t used = utf8proc_iterate((const utf8proc_uint8_t *)text,
                                             length < 4 ? (utf8proc_ssize_t)length : 4, &decoded);
    *code_point = used > 0 ? decoded : REPLACEMENT;
    return used > 0 ? (size_t)used : 1;
}

int cq_cell_first(const cq_cell *cell)
{
    int code_point = (unsigned char)cell->text[0];
    if (code_point >= 0x80)
        cq_text_decode(cell->text, sizeof cell->text, &code_point);
    return code_point;
}

int cq_cell_last(const cq_cell *cell)
{
    int code_point = 0;
    for (size_t at = 0; cell->text[at];)
        at += cq_text_decode(cell->text + at, sizeof cell->text - at, &code_point);
    return code_point;
}

/* What stands for a character that would act on a terminal. */
static int placeholder_or_self(int code_point)
{
    if (code_point < ' ')
        return CONTROL_PICTURES + code_point;
    if (code_point == 0x7F)
        return DELETE_PICTURE;
    bool acts =
        (code_point >= 0x80 && code_point <= 0x9F) || code_point == 0x2028 || code_point == 0x2029;
    return acts ? REPLACEMENT : code_point;
}

static bool reorders_text(int code_point)
{
    return (code_point >= 0x202A && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

/* ---- Graphemes ---- */

/* The rules that need only two neighbours: all but those for joined emoji and for flags. */
static bool classes_join(cq_cluster_class before, cq_cluster_class after)
{
    if (before == CQ_CLUSTER_CONTROL || after == CQ_CLUSTER_CONTROL)
        return false;
    if (before == CQ_CLUSTER_PREPEND || after == CQ_CLUSTER_EXTEND || after == CQ_CLUSTER_ZWJ ||
        after == CQ_CLUSTER_SPACING_MARK)
        return true;
    if (before == CQ_CLUSTER_L)
        return after >= CQ_CLUSTER_L && after != CQ_CLUSTER_T;
    if (before == CQ_CLUSTER_V || before == CQ_CLUSTER_LV)
        return after == CQ_CLUSTER_V || after == CQ_CLUSTER_T;
    return (before == CQ_CLUSTER_T || before == CQ_CLUSTER_LVT) && after == CQ_CLUSTER_T;
}

bool cq_text_continues(const cq_cell *before, const cq_cell *after)
{
    return (unsigned char)after->text[0] >= 0x80 &&
           classes_join(cq_character_of(cq_cell_last(before)).cluster,
                        cq_character_of(cq_cell_first(after)).cluster);
}

/* The cell being filled. Marks that do not fit in its bytes are left out. */
typedef struct {
    cq_cell *cell;
    size_t length;
    int base, columns;
    cq_cluster_class last;
    bool is_emoji; /* a pictograph, and since then only what may extend one */
    bool is_full;
} cluster;

static void append(cluster *growing, int code_point)
{
    char bytes[5];
    size_t length = cq_text_encode(code_point, bytes);
    /* A joiner is of no use without room for what it joins. */
    size_t room = code_point == JOINER ? length + 4 : length;
    growing->is_full |= growing->length + room >= sizeof growing->cell->text;
    if (growing->is_full)
        return;
    memcpy(growing->cell->text + growing->length, bytes, length + 1);
    growing->length += length;
}

static bool is_joined_emoji(const cluster *growing, cq_character next)
{
    return growing->is_emoji && growing->last == CQ_CLUSTER_ZWJ &&
           next.cluster == CQ_CLUSTER_PICTOGRAPH;
}

static bool belongs(const cluster *growing, cq_character next)
{
    bool ends_flag = growing->last == CQ_CLUSTER_FLAG_HALF && next.cluster == CQ_CLUSTER_FLAG_HALF;
    return ends_flag || is_joined_emoji(growing, next) || classes_join(growing->last, next.cluster);
}

/* Whether it makes one picture, two columns wide, with what the cell holds. */
static bool merges(const cluster *growing, int code_point, cq_character next)
{
    int base = growing->base;
    if (code_point == EMOJI_STYLE)
        return growing->is_emoji || base == '#' || base == '*' || (base >= '0' && base <= '9');
    if (code_point >= FIRST_SKIN_TONE && code_point <= LAST_SKIN_TONE)
        return growing->is_emoji;
    return is_joined_emoji(growing, next) || next.cluster == CQ_CLUSTER_V ||
           next.cluster == CQ_CLUSTER_T;
}

/* False if the character starts the next cell. */
static bool extend(cluster *growing, int code_point)
{
    cq_character next = cq_character_of(code_point);
    if (!belongs(growing, next))
        return false;
    bool has_room = growing->columns + next.columns <= 2 && !growing->is_full &&
                    growing->length + 4 < sizeof growing->cell->text;
    if (merges(growing, code_point, next))
        growing->columns = 2;
    else if (!next.columns || has_room)
        growing->columns += next.columns;
    else
        return false;
    append(growing, code_point);
    growing->is_emoji = next.cluster == CQ_CLUSTER_PICTOGRAPH ||
                        (growing->is_emoji && growing->last != CQ_CLUSTER_ZWJ &&
                         (next.cluster == CQ_CLUSTER_EXTEND || next.cluster == CQ_CLUSTER_ZWJ));
    growing->last = next.cluster;
    return true;
}

static size_t read_cluster(const char *text, size_t length, cq_cell *cell)
{
    int code_point;
    size_t at = cq_text_decode(text, length, &code_point);
    code_point = placeholder_or_self(code_point);
    cq_character first = cq_character_of(code_point);
    cluster growing = {.cell = cell,
                       .base = code_point,
                       .columns = first.columns,
                       .last = first.cluster,
                       .is_emoji = first.cluster == CQ_CLUSTER_PICTOGRAPH};
    if (!first.columns && !(first.traits & CQ_INVISIBLE)) {
        append(&growing, DOTTED_CIRCLE); /* a mark needs something to sit on */
        growing.columns = 1;
    }
    append(&growing, code_point);
    while (at < length) {
        size_t used = cq_text_decode(text + at, length - at, &code_point);
        if (!extend(&growing, code_point))
            break;
        at += used;
    }
    cell->width = (uint16_t)growing.columns;
    return at;
}

static bool starts_with_plain_ascii(const char *text, size_t length)
{
    return text[0] >= ' ' && text[0] <= '~' && (length == 1 || (unsigned char)text[1] < 0x80);
}

static inline size_t read_cell(const char *text, size_t length, cq_cell *cell,
                               size_t (*read_other)(const char *, size_t, cq_cell *))
{
    memset(cell->text, 0, sizeof cell->text);
    cell->width = length ? 1 : 0;
    if (!length)
        return 0;
    if (!starts_with_plain_ascii(text, length))
        return read_other(text, length, cell);
    cell->text[0] = text[0];
    return 1;
}

size_t cq_text_cell(const char *text, size_t length, cq_cell *cell)
{
    return read_cell(text, length, cell, read_cluster);
}

static size_t skip_invisible(const char *text, size_t length, size_t at)
{
    while (at < length && (unsigned char)text[at] >= 0x80) {
        int code_point;
        size_t used = cq_text_decode(text + at, length - at, &code_point);
        if (!(cq_character_of(code_point).traits & CQ_INVISIBLE))
            break;
        at += used;
    }
    return at;
}

/* After invisible characters, a control is left for the next call, since the caller may act on it.
 */
static size_t read_visible(const char *text, size_t length, cq_cell *cell)
{
    size_t at = skip_invisible(text, length, 0);
    cell->width = 0;
    if (at && (at == length || (unsigned char)text[at] < ' '))
        return at;
    return skip_invisible(text, length, at + read_cluster(text + at, length - at, cell));
}

size_t cq_text_grapheme(const char *text, size_t length, cq_cell *cell)
{
    return read_cell(text, length, cell, read_visible);
}

/* ---- Whole texts ---- */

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
        if (*text >= ' ' && *text <= '~') { /* most text, and it needs no decoding */
            if (++needed < size)
                safe[written++] = *text;
            text++;
            left--;
            continue;
        }
        int code_point;
        char bytes[5];
        size_t used = cq_text_decode(text, left, &code_point);
        size_t length =
            reorders_text(code_point) ? 0 : cq_text_encode(placeholder_or_self(code_point), bytes);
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
