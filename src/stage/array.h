/* A growing array of pointers. All zero is empty. */
#ifndef CUELINE_STAGE_ARRAY_H
#define CUELINE_STAGE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    void **items;
    size_t count, capacity;
} cq_array;

/* Both return false if memory ran out. */
bool cq_array_reserve(cq_array *list, size_t count);
bool cq_array_push(cq_array *list, void *item);

/* NULL past the last. */
void *cq_array_at(const cq_array *list, size_t index);

/* Keeps the order of the rest. Returns where the item was; the count if it was not there. */
size_t cq_array_remove(cq_array *list, const void *item);

void cq_array_remove_at(cq_array *list, size_t index);

/* Appends copies of the strings in `texts`, which ends with NULL or is NULL. The array then has a
 * NULL past its last item too. False if memory ran out. */
bool cq_array_copy_strings(cq_array *list, const char *const *texts);

/* `free_item` may be NULL. */
void cq_array_release(cq_array *list, void (*free_item)(void *));

#endif
