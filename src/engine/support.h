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

/* A hint only: the address need not be valid, so it is worked out as an integer. These are macros
 * because gcc drops a call of a function that only prefetches. */
#ifdef __GNUC__
/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
#define CQ_PREFETCH(base, offset) __builtin_prefetch((const void *)((uintptr_t)(base) + (offset)))
#else
#define CQ_PREFETCH(base, offset) ((void)(base), (void)(offset))
#endif

/* A task lies across two cache lines. */
#define CQ_FETCH_TASK(task) (CQ_PREFETCH(task, 0), CQ_PREFETCH(task, 64))

/* Starting and ending a tween takes many small steps. CQ_HOT keeps one inline, and CQ_COLD keeps a
 * rare case out of line, where it does not cost the common one its registers. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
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

enum { CQ_RUN_BITS = 10 }; /* a table has at least as many */

/* `bits` bits from the number of a word or chunk of memory. Neighbours stay neighbours in long
 * runs, so that a pass over an array of objects is also a pass over the table. */
static inline size_t cq_hash_address(uintptr_t number, unsigned bits)
{
    uint64_t run = (uint64_t)(number >> CQ_RUN_BITS) * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    return (size_t)(run + number) & (((size_t)1 << bits) - 1);
}

#endif
