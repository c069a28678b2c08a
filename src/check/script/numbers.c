/* Lists and sets of small numbers, for the check of a script. */
#include "numbers.h"

#include "../../base/array.h"

#include <stdio.h>
#include <stdlib.h>

void *must_have(void *memory)
{
    if (memory)
        return memory;
    (void)fputs("cueline: out of memory in the search of a script; try a lower --memory\n", stderr);
    exit(1);
}

void *must_allocate(size_t count, size_t size)
{
    return must_have(calloc(count + 1, size));
}

void must_reserve(void *items_pointer, size_t *capacity, size_t needed, size_t item_size)
{
    if (!array_reserve(items_pointer, capacity, needed, item_size))
        must_have(NULL);
}

uint32_t must_name(name_table *names, const void *bytes, size_t size)
{
    uint32_t number = names_add(names, bytes, size);
    if (number == NO_NAME)
        must_have(NULL);
    return number;
}

bool numbers_have(const numbers *self, uint32_t number)
{
    for (size_t i = 0; i < self->count; i++)
        if (self->items[i] == number)
            return true;
    return false;
}

void numbers_release(numbers *self)
{
    free(self->items);
    *self = (numbers){0};
}
