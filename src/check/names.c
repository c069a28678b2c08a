/* Numbers strings of bytes: a hash table over one buffer that holds them end to end. */
#include "names.h"

#include "../base/array.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_SLOTS = 16 };

/* Eight bytes a step, since the search of a script spends its time here. */
static uint32_t hash_of(const char *bytes, size_t size)
{
    uint64_t hash = size, word;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    for (word = 0; size > 0; size--)
        word = word << 8 | (unsigned char)bytes[size - 1];
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)((hash ^ hash >> 32) * UINT64_C(0xBF58476D1CE4E5B9) >> 32);
}

const char *names_get(const name_table *self, uint32_t number, size_t *size)
{
    size_t start = number ? self->ends[number - 1] : 0;
    if (size)
        *size = self->ends[number] - start;
    return self->bytes.bytes + start;
}

/* The slot that has the name's number plus one, or else the empty slot where that belongs. */
static uint32_t *slot_of(const name_table *self, const void *bytes, size_t size)
{
    for (uint32_t at = hash_of(bytes, size);; at++) {
        uint32_t *slot = &self->slots[at & (self->slot_count - 1)];
        if (!*slot)
            return slot;
        size_t its_size;
        const char *its_bytes = names_get(self, *slot - 1, &its_size);
        if (its_size == size && (!size || memcmp(its_bytes, bytes, size) == 0))
            return slot;
    }
}

uint32_t names_find(const name_table *self, const void *bytes, size_t size)
{
    return self->count ? *slot_of(self, bytes, size) - 1 : NO_NAME;
}

static bool grow(name_table *self)
{
    uint32_t slot_count = self->slot_count ? 2 * self->slot_count : LEAST_SLOTS;
    uint32_t *slots = slot_count ? calloc(slot_count, sizeof *slots) : NULL;
    if (!slots)
        return false;
    free(self->slots);
    self->slots = slots;
    self->slot_count = slot_count;
    for (uint32_t number = 0; number < self->count; number++) {
        size_t size;
        const char *bytes = names_get(self, number, &size);
        uint32_t at = hash_of(bytes, size);
        while (slots[at & (slot_count - 1)])
            at++;
        slots[at & (slot_count - 1)] = number + 1;
    }
    return true;
}

uint32_t names_add(name_table *self, const void *bytes, size_t size)
{
    if (self->count >= self->slot_count / 2 && !grow(self))
        return NO_NAME;
    uint32_t *slot = slot_of(self, bytes, size);
    if (*slot)
        return *slot - 1;
    if (!array_reserve(&self->ends, &self->ends_capacity, self->count + 1, sizeof *self->ends))
        return NO_NAME;
    buffer_add(&self->bytes, size ? bytes : "", size);
    if (self->bytes.failed)
        return NO_NAME;
    self->ends[self->count] = self->bytes.length;
    *slot = ++self->count;
    return self->count - 1;
}

size_t names_memory(const name_table *self)
{
    return self->bytes.length + self->count * sizeof *self->ends +
           self->slot_count * sizeof *self->slots;
}

void names_release(name_table *self)
{
    buffer_release(&self->bytes);
    free(self->ends);
    free(self->slots);
    *self = (name_table){0};
}
