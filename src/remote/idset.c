/* A set of task ids that can be visited a few at a time: a hash table with linear probing. */
#include "idset.h"

#include <stdlib.h>

enum { LEAST_CAPACITY = 64 };

static size_t after(const cq_idset *set, size_t slot)
{
    return (slot + 1) & (set->capacity - 1);
}

/* Where the id is, or else the gap where it belongs. The capacity salts the hash, or copying
 * one table into a smaller one in order would pile everything up. */
static uint64_t *slot_of(const cq_idset *set, uint64_t bits)
{
    uint64_t hash = (bits + set->capacity) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
    size_t slot = (size_t)(hash >> 32) & (set->capacity - 1);
    while (set->slots[slot] && set->slots[slot] != bits)
        slot = after(set, slot);
    return &set->slots[slot];
}

static bool resize(cq_idset *set, size_t capacity)
{
    cq_idset resized = {calloc(capacity, sizeof(uint64_t)), capacity, set->count, 0};
    if (!resized.slots)
        return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (set->slots[i])
            *slot_of(&resized, set->slots[i]) = set->slots[i];
    free(set->slots);
    *set = resized;
    return true;
}

void cq_idset_add(cq_idset *set, cq_id id)
{
    if (set->count * 2 >= set->capacity &&
        !resize(set, set->capacity ? set->capacity * 2 : LEAST_CAPACITY))
        return;
    uint64_t *slot = slot_of(set, id.bits);
    set->count += !*slot;
    *slot = id.bits;
}

void cq_idset_remove(cq_idset *set, cq_id id)
{
    uint64_t *slot = set->count ? slot_of(set, id.bits) : NULL;
    if (!slot || !*slot)
        return;
    *slot = 0;
    set->count--;

    /* Those that were pushed past this slot must not be cut off by the gap. */
    for (size_t i = after(set, (size_t)(slot - set->slots)); set->slots[i]; i = after(set, i)) {
        uint64_t bits = set->slots[i];
        set->slots[i] = 0;
        *slot_of(set, bits) = bits;
    }
    if (set->capacity > LEAST_CAPACITY && set->count * 16 < set->capacity)
        resize(set, set->capacity / 4);
}

void cq_idset_clear(cq_idset *set)
{
    free(set->slots);
    *set = (cq_idset){0};
}

cq_id cq_idset_next(cq_idset *set)
{
    do
        set->cursor = after(set, set->cursor);
    while (!set->slots[set->cursor]);
    return (cq_id){set->slots[set->cursor]};
}
