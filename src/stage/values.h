/* Small helpers for the numbers, strings and options that scenes hand over. */
#ifndef CUELINE_STAGE_VALUES_H
#define CUELINE_STAGE_VALUES_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* No position is further from 0 than this, so that sums of positions fit an int. */
enum { CQ_FAR = 1000000 };

/* NaN gives `low`. */
static inline double cq_clamp(double value, double low, double high)
{
    return value > high ? high : value > low ? value : low;
}

static inline int cq_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int cq_max(int a, int b)
{
    return a > b ? a : b;
}

/* Halves round up on both sides of 0, so that a steady move keeps a steady pace. */
static inline int cq_nearest_cell(double position)
{
    return (int)floor(cq_clamp(position, -CQ_FAR, CQ_FAR) + 0.5);
}

static inline bool cq_is_position(double x, double y)
{
    return fabs(x) <= CQ_FAR && fabs(y) <= CQ_FAR;
}

/* The `index`th number of the stream `seed`, by SplitMix64. */
static inline uint64_t cq_random_bits(uint64_t seed, uint64_t index)
{
    uint64_t bits = seed + (index + 1) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

/* The same, in [0, 1). */
static inline double cq_random_unit(uint64_t seed, uint64_t index)
{
    return (double)(cq_random_bits(seed, index) >> 11) * 0x1p-53;
}

/* NULL is copied as NULL. False if memory ran out. */
static inline bool cq_copy_string(char **copy, const char *text)
{
    size_t size = text ? strlen(text) + 1 : 0;
    *copy = text ? malloc(size) : NULL;
    if (*copy)
        memcpy(*copy, text, size);
    return *copy || !text;
}

/* Either may be NULL. */
static inline bool cq_is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* Reads options that may be NULL, or of an older and shorter version. A .size of 0 stands for the
 * struct's first release, which ended with the member `first_end`. */
#define CQ_READ_OPTIONS(options, given, first_end)                                                 \
    cq_read_options(options, sizeof *(options), given,                                             \
                    (size_t)((char *)(&(options)->first_end + 1) - (char *)(options)))

static inline void cq_read_options(void *options, size_t size, const void *given, size_t first_size)
{
    memset(options, 0, size);
    if (!given)
        return;
    size_t given_size = *(const size_t *)given ? *(const size_t *)given : first_size;
    memcpy(options, given, given_size < size ? given_size : size);
}

/* Fills as much of a caller's struct as its .size says that it has, and leaves .size alone. A .size
 * of 0 is as for CQ_READ_OPTIONS. */
#define CQ_WRITE_SIZED(given, whole, first_end)                                                    \
    cq_write_sized(given, whole, sizeof *(whole),                                                  \
                   (size_t)((char *)(&(whole)->first_end + 1) - (char *)(whole)))

static inline void cq_write_sized(void *given, const void *whole, size_t size, size_t first_size)
{
    size_t given_size = *(size_t *)given, room = given_size ? given_size : first_size;
    memcpy(given, whole, room < size ? room : size);
    *(size_t *)given = given_size;
}

#endif
