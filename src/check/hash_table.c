/* Values of one size, found by a 64-bit key. A slot is a key and then its value; 0 marks a gap. */
#include "hash_table.h"

#include "../base/hash.h"

#include <stdlib.h>
#include <string.h>

static size_t words_a_slot(const hash_table *self)
{
    return 1 + (self->value_size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

static uint64_t *slot_at(const hash_table *self, size_t index)
{
    return self->slots + (index & (self->capacity - 1)) * words_a_slot(self);
}

static uint64_t nonzero(uint64_t key)
{
    return key ? key : HASH_START;
}

/* The index of the key's slot, or of the gap where it belongs. */
static size_t probe_for(const hash_table *self, uint64_t key)
{
    size_t index = (size_t)hash_pair(0, key);
    while (*slot_at(self, index) && *slot_at(self, index) != key)
        index++;
    return index;
}

void *table_find(const hash_table *self, uint64_t key)
{
    uint64_t *slot = self->count ? slot_at(self, probe_for(self, nonzero(key))) : NULL;
    return slot && *slot ? slot + 1 : NULL;
}

static bool grow(hash_table *self)
{
    hash_table grown = *self;
    size_t slot_size = words_a_slot(self) * sizeof(uint64_t);
    grown.capacity = self->capacity ? 2 * self->capacity : 16;
    grown.slots = calloc(grown.capacity, slot_size);
    self->failed |= !grown.slots;
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < self->capacity; i++)
        if (*slot_at(self, i))
            memcpy(slot_at(&grown, probe_for(&grown, *slot_at(self, i))), slot_at(self, i),
                   slot_size);
    free(self->slots);
    self->slots = grown.slots;
    self->capacity = grown.capacity;
    return true;
}

void *table_add(hash_table *self, uint64_t key)
{
    if (2 * self->count >= self->capacity && !grow(self))
        return NULL;
    uint64_t *slot = slot_at(self, probe_for(self, nonzero(key)));
    self->count += !*slot;
    *slot = nonzero(key);
    return slot + 1;
}

bool table_add_new(hash_table *self, uint64_t key)
{
    size_t before = self->count;
    table_add(self, key);
    return self->count > before;
}

/* Each slot up to the next gap is placed again, since its search may have passed the old one. */
void table_remove(hash_table *self, uint64_t key)
{
    if (!table_find(self, key))
        return;
    size_t index = probe_for(self, nonzero(key));
    size_t slot_size = words_a_slot(self) * sizeof(uint64_t);
    memset(slot_at(self, index), 0, slot_size);
    self->count--;
    for (uint64_t *slot; *(slot = slot_at(self, ++index));) {
        uint64_t *place = slot_at(self, probe_for(self, *slot));
        if (place != slot) {
            memcpy(place, slot, slot_size);
            memset(slot, 0, slot_size);
        }
    }
}

void table_release(hash_table *self)
{
    free(self->slots);
    *self = (hash_table){.value_size = self->value_size, .failed = self->failed};
}

uint64_t hash_string(uint64_t hash, const char *text)
{
    return hash_pair(hash, text ? hash_bytes(HASH_START, text, strlen(text)) : 0);
}
