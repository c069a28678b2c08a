/* Lists and sets of small numbers, for the check of a script. */
#ifndef CUELINE_CHECK_SCRIPT_NUMBERS_H
#define CUELINE_CHECK_SCRIPT_NUMBERS_H

#include "../names.h"

#define NONE UINT32_MAX

/* All of these end the program with status 1 if memory runs out: the search counts its memory and
 * stops before that, and no verdict could be trusted afterwards. */
void *must_have(void *memory);
void *must_allocate(size_t count, size_t size); /* zeroed */
void must_reserve(void *items_pointer, size_t *capacity, size_t needed, size_t item_size);
uint32_t must_name(name_table *names, const void *bytes, size_t size);

/* Zero is an empty list. */
typedef struct {
    uint32_t *items;
    size_t count, capacity;
} numbers;

static inline void numbers_add(numbers *self, uint32_t number)
{
    if (self->count == self->capacity)
        must_reserve(&self->items, &self->capacity, self->count + 1, sizeof *self->items);
    self->items[self->count++] = number;
}

bool numbers_have(const numbers *self, uint32_t number);
void numbers_release(numbers *self);

/* ---- Sets, as arrays of bits ---- */

static inline size_t set_words(size_t members)
{
    return members / 64 + 1;
}

static inline bool set_has(const uint64_t *set, uint32_t member)
{
    return set[member / 64] >> member % 64 & 1;
}

static inline void set_add(uint64_t *set, uint32_t member)
{
    set[member / 64] |= UINT64_C(1) << member % 64;
}

static inline void set_remove(uint64_t *set, uint32_t member)
{
    set[member / 64] &= ~(UINT64_C(1) << member % 64);
}

static inline void set_add_all(uint64_t *set, const numbers *members)
{
    for (size_t i = 0; i < members->count; i++)
        set_add(set, members->items[i]);
}

static inline void set_unite(uint64_t *set, const uint64_t *other, size_t words)
{
    for (size_t i = 0; i < words; i++)
        set[i] |= other[i];
}

#endif
