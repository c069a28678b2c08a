/* Arrays that grow. */
#include "array.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 8 };

bool array_reserve(void *items_pointer, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return true;
    if (needed > SIZE_MAX / 2 / item_size)
        return false;
    size_t grown = *capacity ? 2 * *capacity : SMALLEST_CAPACITY;
    if (grown < needed)
        grown = needed;

    /* The caller's pointer is not a void *, so it is copied and never accessed as one. */
    void *items;
    memcpy((void *)&items, items_pointer, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return false;
    memcpy(items_pointer, (void *)&items, sizeof items);
    *capacity = grown;
    return true;
}
