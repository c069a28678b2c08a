/* A growing array of pointers. */
#include "list.h"

#include <stdlib.h>
#include <string.h>

bool cq_list_reserve(cq_list *list, size_t count)
{
    if (count <= list->capacity)
        return true;
    size_t capacity = 2 * count + 6;
    void **items = realloc(list->items, capacity * sizeof *items);
    if (!items)
        return false;
    list->items = items;
    list->capacity = capacity;
    return true;
}

bool cq_list_push(cq_list *list, void *item)
{
    if (!cq_list_reserve(list, list->count + 1))
        return false;
    list->items[list->count++] = item;
    return true;
}

void *cq_list_at(const cq_list *list, size_t index)
{
    return index < list->count ? list->items[index] : NULL;
}

size_t cq_list_remove(cq_list *list, const void *item)
{
    size_t index = 0;
    while (index < list->count && list->items[index] != item)
        index++;
    if (index < list->count) {
        list->count--;
        memmove(&list->items[index], &list->items[index + 1],
                (list->count - index) * sizeof *list->items);
    }
    return index;
}

void cq_list_release(cq_list *list, void (*free_item)(void *))
{
    for (size_t i = 0; free_item && i < list->count; i++)
        free_item(list->items[i]);
    free(list->items);
    *list = (cq_list){0};
}
