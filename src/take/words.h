/* Cuts a line of a take into words, however they are quoted. */
#ifndef CUELINE_TAKE_WORDS_H
#define CUELINE_TAKE_WORDS_H

#include "../base/buffer.h"

/* The bytes of the well-formed character that starts the text; 0 if there is none. */
size_t text_character(const char *text, size_t length, int *code_point);

/* In ASCII, so that no locale changes it. */
bool same_word(const char *a, const char *b);

enum { MOST_LINE_WORDS = 20 };

typedef struct {
    buffer bytes;
    size_t count;
    size_t starts[MOST_LINE_WORDS];
    bool quoted[MOST_LINE_WORDS];
} line_words;

/* Cuts a line into words, up to any comment. Returns NULL, or what is wrong with it. */
const char *words_split(line_words *words, const char *line);

static inline const char *word_at(const line_words *words, size_t index)
{
    return index < words->count ? words->bytes.bytes + words->starts[index] : "";
}

#endif
