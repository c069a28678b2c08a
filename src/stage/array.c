/* A growing array of pointers. */
#include "array.h"

#include "values.h"

bool cq_array_reserve(cq_array *list, size_t count)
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

bool cq_array_push(cq_array *list, void *item)
{
    if (!cq_array_reserve(list, list->count + 1))
        return false;
    list->items[list->count++] = item;
    return true;
}

void *cq_array_at(const cq_array *list, size_t index)
{
    return index < list->count ? list->items[index] : NULL;
}

size_t cq_array_remove(cq_array *list, const void *item)
{
    size_t index = 0;
    while (index < list->count && list->items[index] != item)
        index++;
    if (index < list->count)
        cq_array_remove_at(list, index);
    return index;
}

void cq_array_remove_at(cq_array *list, size_t index)
{
    list->count--;
    memmove(&list->items[index], &list->items[index + 1],
            (list->count - index) * sizeof *list->items);
}

bool cq_array_copy_strings(cq_array *list, const char *const *texts)
{
    for (; texts && *texts; texts++) {
        char *copy;
        if (!cq_array_reserve(list, list->count + 2) || !cq_copy_string(&copy, *texts))
            return false;
        list->items[list->count++] = copy;
        list->items[list->count] = NULL;
    }
    return true;
}

void cq_array_release(cq_array *list, void (*free_item)(void *))
{
    for (size_t i = 0; free_item && i < list->count; i++)
        free_item(list->items[i]);
    free(list->items);
    *list = (cq_array){0};
}
