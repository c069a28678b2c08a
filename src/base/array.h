/* Arrays that grow. */
#ifndef CUELINE_BASE_ARRAY_H
#define CUELINE_BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

/* Makes room for `needed` items in all. If memory runs out it returns false and changes nothing.
 *     array_reserve(&list->items, &list->capacity, list->count + 1, sizeof *list->items) */
bool array_reserve(void *items_pointer, size_t *capacity, size_t needed, size_t item_size);

#endif
