/* Values of one size, found by a 64-bit key. */
#ifndef CUELINE_CHECK_HASH_TABLE_H
#define CUELINE_CHECK_HASH_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Set `value_size`, which for a plain set is 0, and zero the rest. */
typedef struct {
    size_t value_size;
    uint64_t *slots;
    size_t count, capacity;
    bool failed; /* memory ran out */
} hash_table;

/* A value lasts until the next addition or removal. NULL if it is not there. */
void *table_find(const hash_table *self, uint64_t key);

/* The same, added as zeros if it is not there. NULL if memory ran out. */
void *table_add(hash_table *self, uint64_t key);

/* Whether the key had to be added. */
bool table_add_new(hash_table *self, uint64_t key);
void table_remove(hash_table *self, uint64_t key);

/* Leaves it empty, and fit for use. */
void table_release(hash_table *self);

/* A hash of two numbers, in their order. */
static inline uint64_t hash_pair(uint64_t first, uint64_t second)
{
    uint64_t bits = (first ^ first >> 31) * UINT64_C(0x9E3779B97F4A7C15) + second + 1;
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

/* `text` may be NULL. */
uint64_t hash_string(uint64_t hash, const char *text);

#endif
