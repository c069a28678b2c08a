/* What ISO C lacks: bit scans, hints for the compiler, and hashes. */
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

/* Starting and ending a tween takes many small steps. CQ_HOT keeps one inline, and CQ_COLD keeps a
 * rare case out of line, where it does not cost the common one its registers. */
#ifdef __GNUC__
#define CQ_HOT inline __attribute__((always_inline))
#define CQ_COLD __attribute__((noinline))
#else
#define CQ_HOT inline
#define CQ_COLD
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

/* `bits` bits, five or more, from the number of a word or chunk of memory. Neighbours stay
 * neighbours in runs of 16, which suits arrays of objects. */
static inline size_t cq_hash_address(uintptr_t number, unsigned bits)
{
    uint64_t run = (uint64_t)(number / 16) * UINT64_C(0x9E3779B97F4A7C15) >> (64 - bits);
    return (size_t)(run ^ number % 16);
}

#endif
