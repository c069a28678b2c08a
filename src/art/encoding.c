/* Tells how text is encoded, and turns it into UTF-8. */
#include "encoding.h"

#include "../grid/text.h"

#include <stdlib.h>
#include <string.h>

enum { BAD = -1 };

static bool take_mark(cq_input *input, cq_encoding *encoding)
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
        if (input->size < marks[i].size || memcmp(input->bytes, marks[i].bytes, marks[i].size) != 0)
            continue;
        input->bytes += marks[i].size;
        input->size -= marks[i].size;
        *encoding = marks[i].encoding;
        return true;
    }
    return false;
}

static uint32_t unit_at(const unsigned char *bytes, size_t size, bool big_endian)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++)
        unit = unit << 8 | bytes[big_endian ? i : size - 1 - i];
    return unit;
}

/* How much of it reads as ASCII, lines, blocks or braille in that byte order. */
static size_t utf16_likeness(const cq_input *input, bool big_endian)
{
    size_t likeness = 0;
    for (size_t at = 0; at + 1 < input->size; at += 2) {
        uint32_t unit = unit_at(input->bytes + at, 2, big_endian);
        if (unit == 0)
            return 0;
        if (unit == '\n' || unit == '\r' || unit == ' ')
            likeness += 4;
        else
            likeness += (unit > ' ' && unit <= '~') || unit >> 8 == 0x25 || unit >> 8 == 0x28;
    }
    return likeness;
}

static bool looks_like_utf16(const cq_input *input, cq_encoding *encoding)
{
    if (!memchr(input->bytes, '\0', input->size))
        return false;
    size_t little = utf16_likeness(input, false);
    size_t big = utf16_likeness(input, true);
    *encoding = big > little ? CQ_UTF16_BE : CQ_UTF16_LE;
    return (big > little ? big : little) > input->size / 16;
}

static bool is_dos_drawing(unsigned char byte)
{
    return byte >= 0xB0 && byte <= 0xDF;
}

/* DOS drew with the bytes that Windows gives to accented capitals, which seldom come in runs. */
static bool looks_like_cp437(const cq_input *input)
{
    size_t high = 0;
    size_t in_runs = 0;
    for (size_t at = 0; at < input->size; at++) {
        high += input->bytes[at] >= 0x80;
        in_runs += at >= 2 && is_dos_drawing(input->bytes[at]) &&
                   is_dos_drawing(input->bytes[at - 1]) && is_dos_drawing(input->bytes[at - 2]);
    }
    return in_runs * 8 > high;
}

static size_t next_of_utf8(const unsigned char *bytes, size_t left, int *code_point)
{
    size_t used = cq_text_decode((const char *)bytes, left, code_point);
    if (used == 1 && bytes[0] >= 0x80)
        *code_point = BAD;
    return used;
}

cq_encoding cq_encoding_detect(cq_input *input, bool from_dos)
{
    cq_encoding encoding;
    if (take_mark(input, &encoding) || (!from_dos && looks_like_utf16(input, &encoding)))
        return encoding;

    /* Pairs of CP437's blocks can pass for two bytes of UTF-8, so those prove little. */
    size_t bad = 0;
    size_t telling = 0;
    size_t accents = 0;
    size_t doubtful = 0;
    for (size_t at = 0, used; at < input->size; at += used) {
        int code_point;
        used = next_of_utf8(input->bytes + at, input->size - at, &code_point);
        bad += code_point == BAD;
        telling += used > 2;
        accents += used == 2 && code_point <= 0xFF;
        doubtful += used == 2;
    }
    telling += from_dos && bad ? 0 : accents;
    if (!bad && !telling && !doubtful)
        return CQ_ASCII;
    if ((telling && telling * 2 >= bad) || (!bad && !from_dos))
        return CQ_UTF8;
    return from_dos || looks_like_cp437(input) ? CQ_CP437 : CQ_CP1252;
}

static size_t next_of_units(const unsigned char *bytes, size_t left, size_t size, bool big_endian,
                            int *code_point)
{
    *code_point = BAD;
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

static size_t next_character(const unsigned char *bytes, size_t left, cq_encoding encoding,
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

static bool is_start_of_character(const unsigned char *bytes, size_t left, cq_encoding encoding)
{
    if (left >= 4 || encoding > CQ_UTF8)
        return left < 4;
    for (size_t i = 1; i < left; i++)
        if (bytes[i] >> 6 != 2)
            return false;
    return bytes[0] >= 0xC2 && bytes[0] <= 0xF4;
}

static bool fail_as_bad(const cq_input *input, cq_encoding encoding, long line, size_t at)
{
    int bits = encoding <= CQ_UTF8 ? 8 : encoding <= CQ_UTF16_BE ? 16 : 32;
    if (is_start_of_character(input->bytes + at, input->size - at, encoding))
        return cq_input_fail(input, line, "is cut short in the middle of a UTF-%d character", bits);
    return cq_input_fail(input, line, "is damaged: invalid UTF-%d", bits);
}

static bool convert_into(const cq_input *input, cq_encoding encoding, char *text, size_t *length)
{
    long line = 1;
    int last = 0;
    for (size_t at = 0, used; at < input->size; at += used) {
        int code_point;
        used = next_character(input->bytes + at, input->size - at, encoding, &code_point);
        if (code_point == BAD)
            return fail_as_bad(input, encoding, line, at);
        if (code_point == 0)
            return cq_input_fail(input, line, "is not text: it holds a NUL");
        line += code_point == '\r' || (code_point == '\n' && last != '\r');
        last = code_point;
        *length += cq_text_encode(code_point, text + *length);
    }
    return true;
}

bool cq_encoding_convert(cq_input *input, cq_encoding encoding)
{
    char *text = malloc(input->size * (encoding <= CQ_UTF8 ? 1 : 3) + 5);
    if (!text)
        return cq_input_no_memory(input);
    size_t length = 0;
    bool converted = convert_into(input, encoding, text, &length);
    cq_input_replace(input, text, length);
    return converted;
}
