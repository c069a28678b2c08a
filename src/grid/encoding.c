/* Tells how text is encoded, and turns it into UTF-8. */
#include "encoding.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { REPLACEMENT = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF, END_OF_DOS_FILE = 0x1A };

/* Returns the size of the byte-order mark; 0 if there is none. */
static size_t read_mark(const unsigned char *bytes, size_t size, cq_encoding *encoding)
{
    static const struct {
        const char *bytes;
        size_t size;
        cq_encoding encoding;
    } marks[] = {{"\xEF\xBB\xBF", 3, CQ_UTF8},
                 {"\xFF\xFE\0\0", 4, CQ_UTF32_LE},
                 {"\0\0\xFE\xFF", 4, CQ_UTF32_BE},
                 {"\xFF\xFE", 2, CQ_UTF16_LE},
                 {"\xFE\xFF", 2, CQ_UTF16_BE}};
    for (size_t i = 0; i < sizeof marks / sizeof marks[0]; i++) {
        if (size < marks[i].size || memcmp(bytes, marks[i].bytes, marks[i].size) != 0)
            continue;
        *encoding = marks[i].encoding;
        return marks[i].size;
    }
    return 0;
}

static uint32_t unit_at(const unsigned char *bytes, size_t size, bool big_endian)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++)
        unit = unit << 8 | bytes[big_endian ? i : size - 1 - i];
    return unit;
}

/* How much of it reads as ASCII, lines, blocks or braille in that byte order. */
static size_t utf16_likeness(const unsigned char *bytes, size_t size, bool big_endian)
{
    size_t likeness = 0;
    for (size_t at = 0; at + 1 < size; at += 2) {
        uint32_t unit = unit_at(bytes + at, 2, big_endian);
        if (unit == 0)
            return 0;
        if (unit == '\n' || unit == '\r' || unit == ' ')
            likeness += 4;
        else
            likeness += (unit > ' ' && unit <= '~') || unit >> 8 == 0x25 || unit >> 8 == 0x28;
    }
    return likeness;
}

static bool looks_like_utf16(const unsigned char *bytes, size_t size, cq_encoding *encoding)
{
    if (!memchr(bytes, '\0', size))
        return false;
    size_t little = utf16_likeness(bytes, size, false);
    size_t big = utf16_likeness(bytes, size, true);
    *encoding = big > little ? CQ_UTF16_BE : CQ_UTF16_LE;
    return (big > little ? big : little) > size / 16;
}

static bool is_dos_drawing(unsigned char byte)
{
    return byte >= 0xB0 && byte <= 0xDF;
}

/* DOS drew with the bytes that Windows gives to accented capitals, which seldom come in runs. */
static bool looks_like_cp437(const unsigned char *bytes, size_t size)
{
    size_t high = 0;
    size_t in_runs = 0;
    for (size_t at = 0; at < size; at++) {
        high += bytes[at] >= 0x80;
        in_runs += at >= 2 && is_dos_drawing(bytes[at]) && is_dos_drawing(bytes[at - 1]) &&
                   is_dos_drawing(bytes[at - 2]);
    }
    return in_runs * 8 > high;
}

static size_t next_of_utf8(const unsigned char *bytes, size_t left, int *code_point)
{
    *code_point = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    size_t used = cq_text_decode((const char *)bytes, left, code_point);
    if (used == 1)
        *code_point = CQ_NO_CHARACTER;
    return used;
}

cq_encoding cq_encoding_detect(const unsigned char *bytes, size_t size, bool from_dos,
                               size_t *mark_size)
{
    cq_encoding encoding;
    *mark_size = read_mark(bytes, size, &encoding);
    if (*mark_size || (!from_dos && looks_like_utf16(bytes, size, &encoding)))
        return encoding;

    /* Pairs of CP437's blocks can pass for two bytes of UTF-8, so those prove little. */
    size_t bad = 0;
    size_t telling = 0;
    size_t accents = 0;
    size_t doubtful = 0;
    for (size_t at = 0, used; at < size; at += used) {
        int code_point;
        used = next_of_utf8(bytes + at, size - at, &code_point);
        bad += code_point == CQ_NO_CHARACTER;
        telling += used > 2;
        accents += used == 2 && code_point <= 0xFF;
        doubtful += used == 2;
    }
    telling += from_dos && bad ? 0 : accents;
    if (!bad && !telling && !doubtful)
        return CQ_ASCII;
    if ((telling && telling * 2 >= bad) || (!bad && !from_dos))
        return CQ_UTF8;
    return from_dos || looks_like_cp437(bytes, size) ? CQ_CP437 : CQ_CP1252;
}

static size_t next_of_units(const unsigned char *bytes, size_t left, size_t size, bool big_endian,
                            int *code_point)
{
    *code_point = CQ_NO_CHARACTER;
    if (left < size)
        return left;
    uint32_t unit = unit_at(bytes, size, big_endian);
    uint32_t second = size == 2 && left >= 4 ? unit_at(bytes + 2, 2, big_endian) : 0;
    if (unit >> 10 == 0xD800 >> 10 && second >> 10 == 0xDC00 >> 10) {
        *code_point = (int)(0x10000 + ((unit & 0x3FF) << 10 | (second & 0x3FF)));
        return 4;
    }
    if (unit < 0xD800 || (unit > 0xDFFF && unit <= 0x10FFFF))
        *code_point = (int)unit;
    return size;
}

size_t cq_encoding_next(const unsigned char *bytes, size_t left, cq_encoding encoding,
                        int *code_point)
{
    switch (encoding) {
    case CQ_UTF16_LE:
    case CQ_UTF16_BE:
        return next_of_units(bytes, left, 2, encoding == CQ_UTF16_BE, code_point);
    case CQ_UTF32_LE:
    case CQ_UTF32_BE:
        return next_of_units(bytes, left, 4, encoding == CQ_UTF32_BE, code_point);
    case CQ_CP437:
        *code_point = *bytes && strchr("\t\n\r\033", *bytes) ? *bytes : cq_from_cp437(*bytes);
        return 1;
    case CQ_CP1252:
        *code_point = cq_from_cp1252(*bytes);
        return 1;
    default:
        return next_of_utf8(bytes, left, code_point);
    }
}

/* ---- Takes, screens and scripts ---- */

/* Simpler than the guess for art, and fixed, since stored takes must always read the same. */
cq_encoding cq_encoding_of_text(const unsigned char *bytes, size_t size)
{
    if (size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1])))
        return CQ_UTF16_LE;
    if (size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1])))
        return CQ_UTF16_BE;
    int code_point = 0;
    for (size_t at = 0; at < size && code_point != CQ_NO_CHARACTER;) {
        uint64_t eight = UINT64_MAX;
        if (size - at >= sizeof eight)
            memcpy(&eight, bytes + at, sizeof eight);
        bool is_ascii = !(eight & 0x8080808080808080U);
        at += is_ascii ? sizeof eight : next_of_utf8(bytes + at, size - at, &code_point);
    }
    return code_point == CQ_NO_CHARACTER ? CQ_CP1252 : CQ_UTF8;
}

/* For the usual file. Going by characters would take longer than compiling a script does. */
static char *copy_utf8(const char *bytes, size_t size, size_t *length)
{
    char *text = malloc(size + 1), *out = text;
    if (!text)
        return NULL;
    const char *end = bytes + size;
    while (end - bytes >= 3 && memcmp(bytes, "\uFEFF", 3) == 0)
        bytes += 3;
    for (const char *stop; (stop = memchr(bytes, '\r', (size_t)(end - bytes)));) {
        out = (char *)memcpy(out, bytes, (size_t)(stop - bytes)) + (stop - bytes);
        *out++ = '\n';
        bytes = stop + 1 + (stop + 1 < end && stop[1] == '\n');
    }
    out = (char *)memcpy(out, bytes, (size_t)(end - bytes)) + (end - bytes);
    *out = '\0';
    if (length)
        *length = (size_t)(out - text);
    return text;
}

char *cq_text_from_file(const char *bytes, size_t size, size_t *length)
{
    const unsigned char *raw = (const unsigned char *)bytes;
    cq_encoding encoding = cq_encoding_of_text(raw, size);
    if (encoding == CQ_UTF8 && size && !memchr(bytes, 0, size) && raw[size - 1] != END_OF_DOS_FILE)
        return copy_utf8(bytes, size, length);
    char *text = size < SIZE_MAX / 4 ? malloc(3 * size + 5) : NULL;
    if (!text)
        return NULL;
    size_t used = 0;
    int previous = 0;
    for (size_t at = 0; at < size;) {
        int code_point;
        at += cq_encoding_next(raw + at, size - at, encoding, &code_point);
        bool dropped = (code_point == '\n' && previous == '\r') ||
                       (code_point == BYTE_ORDER_MARK && used == 0) ||
                       (code_point == END_OF_DOS_FILE && at == size);
        previous = code_point;
        if (code_point == 0 || code_point == CQ_NO_CHARACTER)
            code_point = REPLACEMENT;
        if (!dropped)
            used += cq_text_encode(code_point == '\r' ? '\n' : code_point, text + used);
    }
    text[used] = '\0';
    if (length)
        *length = used;
    char *fitted = realloc(text, used + 1);
    return fitted ? fitted : text;
}
