/* Cuts a line of a take into words, however they are quoted. */
#include "words.h"

#include "../grid/text.h"
#include "input.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { REPLACEMENT = 0xFFFD };

size_t text_character(const char *text, size_t length, int *code_point)
{
    size_t used = cq_text_decode(text, length, code_point);
    bool is_replacement = used == 3 && memcmp(text, "\xEF\xBF\xBD", 3) == 0;
    return *code_point != REPLACEMENT || is_replacement ? used : 0;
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

static size_t length_before_stops(const char *identity)
{
    size_t length = strlen(identity);
    while (length > 1 && strchr(".! ", identity[length - 1]))
        length--;
    return length;
}

static bool same_before_stops(const char *a, const char *b)
{
    return length_before_stops(a) == length_before_stops(b) &&
           strncasecmp(a, b, length_before_stops(a)) == 0;
}

bool same_words(const char *a, const char *b)
{
    if (same_before_stops(a, b))
        return true;
    if (cq_text_is_ascii(a) && cq_text_is_ascii(b))
        return false;
    char *first = cq_text_composed(a), *second = cq_text_composed(b);
    bool same = first && second && same_before_stops(first, second);
    free(first);
    free(second);
    return same;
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
