/* The engine's allocator. A game may supply its own at compile time; see docs/engine.md. */
#ifndef CUELINE_ENGINE_ALLOCATOR_H
#define CUELINE_ENGINE_ALLOCATOR_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if !defined(CQ_MALLOC) && !defined(CQ_REALLOC) && !defined(CQ_FREE)
#define CQ_MALLOC(size) malloc(size)
#define CQ_REALLOC(memory, size) realloc(memory, size)
#define CQ_FREE(memory) free(memory)
#elif !defined(CQ_MALLOC) || !defined(CQ_REALLOC) || !defined(CQ_FREE)
#error "Define all of CQ_MALLOC, CQ_REALLOC and CQ_FREE, or none"
#endif

static inline void *cq_zeroed(size_t size)
{
    void *memory = CQ_MALLOC(size);
    return memory ? memset(memory, 0, size) : NULL;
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
    array = CQ_REALLOC(array, larger * item_size);
    if (array)
        *capacity = larger;
    return array;
}

#endif
