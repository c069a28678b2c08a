/* Ticks and decimal numbers as text, whatever the locale. */
#ifndef CUELINE_BASE_TICKS_H
#define CUELINE_BASE_TICKS_H

#include <stdbool.h>
#include <stdint.h>

enum { TICKS_A_SECOND = 60, MOST_SECONDS = 1000000 };

#define NEVER INT64_MAX

static inline int64_t sooner(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t later(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

typedef struct {
    char text[32];
} number_text;

/* "1.5", "2", "0.017". */
number_text thousandths_text(int64_t thousandths);

/* As seconds, closely enough to be read back as the same tick. */
number_text ticks_text(int64_t ticks);

/* Reads "1.5", ".5" or "2e3", from 0 to MOST_SECONDS, as the nearest number of 1/`parts`. */
bool decimal_parse(const char *text, int parts, int64_t *count);

/* The same for seconds, which may end in "s". */
bool ticks_parse(const char *text, int64_t *ticks);

/* Digits alone, up to `most`. */
bool whole_parse(const char *text, uint64_t most, uint64_t *number);

#endif
