/* Text as people save and type it: its encoding, its line ends, and its quoted words. */
#include "words.h"

#include "../grid/text.h"

#include <stdlib.h>
#include <string.h>

enum { REPLACEMENT = 0xFFFD, BYTE_ORDER_MARK = 0xFEFF, END_OF_DOS_FILE = 0x1A };

typedef enum { UTF_8, UTF_16_LITTLE, UTF_16_BIG, WINDOWS_1252 } encoding;

size_t text_character(const char *text, size_t length, int *code_point)
{
    size_t used = cq_text_decode(text, length, code_point);
    bool is_replacement = used == 3 && memcmp(text, "\xEF\xBF\xBD", 3) == 0;
    return *code_point != REPLACEMENT || is_replacement ? used : 0;
}

static encoding encoding_of(const unsigned char *bytes, size_t size)
{
    if (size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1])))
        return UTF_16_LITTLE;
    if (size >= 2 && ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1])))
        return UTF_16_BIG;
    for (size_t at = 0, used; at < size; at += used) {
        int code_point;
        used =
            bytes[at] < 0x80 ? 1 : text_character((const char *)bytes + at, size - at, &code_point);
        if (used == 0)
            return WINDOWS_1252;
    }
    return UTF_8;
}

static size_t read_utf_16(const unsigned char *bytes, size_t size, bool big, int *code_point)
{
    *code_point = REPLACEMENT;
    if (size < 2)
        return size;
    int first = bytes[!big] << 8 | bytes[big];
    int second = size < 4 ? 0 : bytes[2 + !big] << 8 | bytes[2 + big];
    if (first >> 10 == 0x36 && second >> 10 == 0x37) {
        *code_point = 0x10000 + ((first & 0x3FF) << 10 | (second & 0x3FF));
        return 4;
    }
    if (first >> 11 != 0x1B)
        *code_point = first;
    return 2;
}

static size_t read_character(const unsigned char *bytes, size_t size, encoding from,
                             int *code_point)
{
    static const uint16_t windows[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    if (from == UTF_16_LITTLE || from == UTF_16_BIG)
        return read_utf_16(bytes, size, from == UTF_16_BIG, code_point);
    if (from == UTF_8 && bytes[0] >= 0x80)
        return cq_text_decode((const char *)bytes, size, code_point);
    *code_point = bytes[0] >> 5 == 4 ? windows[bytes[0] & 31] : bytes[0];
    return 1;
}

void text_normalize(const char *bytes, size_t size, buffer *text)
{
    const unsigned char *raw = (const unsigned char *)bytes;
    encoding from = encoding_of(raw, size);
    int previous = 0;
    for (size_t at = 0; at < size;) {
        int code_point;
        at += read_character(raw + at, size - at, from, &code_point);
        bool dropped = (code_point == '\n' && previous == '\r') ||
                       (code_point == BYTE_ORDER_MARK && text->length == 0) ||
                       (code_point == END_OF_DOS_FILE && at == size);
        previous = code_point;
        if (code_point == '\r' || code_point == 0)
            code_point = code_point ? '\n' : REPLACEMENT;
        char encoded[5];
        if (!dropped)
            buffer_add(text, encoded, cq_text_encode(code_point, encoded));
    }
}

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool same_word(const char *a, const char *b)
{
    for (; *a && lower(*a) == lower(*b); a++)
        b++;
    return !*a && !*b;
}

static size_t starts_with(const char *text, const char *start)
{
    size_t length = strlen(start);
    return strncmp(text, start, length) == 0 ? length : 0;
}

/* Text pasted from a web page has no-break spaces. */
static size_t blank_at(const char *text)
{
    return *text && strchr(" \t\f\v", *text) ? 1 : starts_with(text, "\xC2\xA0");
}

/* Any other backslash stands for itself, as it must in art: "\o/". */
static size_t add_escaped(const char *text, buffer *bytes)
{
    if (text[0] == '\\' && (text[1] == '\\' || text[1] == '"')) {
        buffer_add(bytes, text + 1, 1);
        return 2;
    }
    if (starts_with(text, "\\x{") && strspn(text + 3, "0123456789abcdefABCDEF") == 2 &&
        text[5] == '}' && !starts_with(text + 3, "00")) {
        buffer_add(bytes, &(unsigned char){(unsigned char)strtol(text + 3, NULL, 16)}, 1);
        return 6;
    }
    buffer_add(bytes, text, 1);
    return 1;
}

/* Returns the closing quote that goes with the word's start, and steps past the opening one. */
static const char *open_quote(const char **text)
{
    static const char *const pairs[][2] = {{"\"", "\""}, {"“", "”"}, {"'", "'"}};
    bool lone_apostrophe = (*text)[0] == '\'' && !strchr(*text + 1, '\'');
    for (size_t i = 0; !lone_apostrophe && i < sizeof pairs / sizeof *pairs; i++) {
        if (starts_with(*text, pairs[i][0])) {
            *text += strlen(pairs[i][0]);
            return pairs[i][1];
        }
    }
    return NULL;
}

const char *words_split(line_words *words, const char *line)
{
    buffer_clear(&words->bytes);
    for (words->count = 0;; words->count++) {
        while (blank_at(line))
            line += blank_at(line);
        if (!*line || *line == '#')
            return words->bytes.failed ? "out of memory" : NULL;
        if (words->count == MOST_LINE_WORDS)
            return "too many words; put text in double quotes";
        const char *closing = open_quote(&line);
        words->starts[words->count] = words->bytes.length;
        words->quoted[words->count] = closing != NULL;
        while (closing && *line && !starts_with(line, closing))
            line += add_escaped(line, &words->bytes);
        if (closing && !*line)
            return "a quote is not closed; inside quotes, write \\\" for \" and \\\\ for \\";
        for (; !closing && *line && *line != '#' && !blank_at(line); line++)
            buffer_add(&words->bytes, line, 1);
        line += closing ? strlen(closing) : 0;
        buffer_add(&words->bytes, "", 1);
    }
}
