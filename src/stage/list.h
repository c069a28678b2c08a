/* A growing array of pointers. All zero is empty. */
#ifndef CUELINE_STAGE_LIST_H
#define CUELINE_STAGE_LIST_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    void **items;
    size_t count, capacity;
} cq_list;

/* Both return false if memory ran out. */
bool cq_list_reserve(cq_list *list, size_t count);
bool cq_list_push(cq_list *list, void *item);

/* NULL past the last. */
void *cq_list_at(const cq_list *list, size_t index);

/* Keeps the order of the rest. Returns where the item was; the count if it was not there. */
size_t cq_list_remove(cq_list *list, const void *item);

/* `free_item` may be NULL. */
void cq_list_release(cq_list *list, void (*free_item)(void *));

#endif
