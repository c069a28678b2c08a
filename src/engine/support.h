/* What ISO C lacks: bit scans, prefetching, a hash, and arrays that grow. */
#ifndef CUELINE_ENGINE_SUPPORT_H
#define CUELINE_ENGINE_SUPPORT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

/* Both need a bit to be set. */
static inline unsigned cq_highest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return 63U - (unsigned)__builtin_clzll(bits);
#else
    unsigned index = 0;
    while (bits >>= 1)
        index++;
    return index;
#endif
}

static inline unsigned cq_lowest_bit(uint64_t bits)
{
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#else
    return cq_highest_bit(bits & (~bits + 1));
#endif
}

/* A hint only: the address need not be valid. */
#ifdef __GNUC__
#define CQ_PREFETCH(address) __builtin_prefetch(address)
#else
#define CQ_PREFETCH(address) ((void)(address))
#endif

static inline uint64_t cq_bit(unsigned index)
{
    return UINT64_C(1) << index;
}

static inline unsigned cq_name_hash(const char *text)
{
    unsigned hash = 0;
    for (; *text; text++)
        hash = hash * 31 + (unsigned char)*text;
    return hash;
}

/* The array with room for `wanted` items, at least one; NULL if it could not grow, and then it
 * is as it was. The limit lets 32 bits index any array. */
static inline void *cq_grown(void *array, size_t *capacity, size_t wanted, size_t item_size)
{
    if (wanted <= *capacity)
        return array;
    if (wanted > INT32_MAX || wanted > SIZE_MAX / 2 / item_size)
        return NULL;
    size_t larger = wanted > *capacity * 2 ? wanted : *capacity * 2;
    array = realloc(array, larger * item_size);
    if (array)
        *capacity = larger;
    return array;
}

#endif
