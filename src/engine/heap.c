/* Taking timers from the heap in order. */
#include "heap.h"

/* NULL if the heap is empty. */
static inline cq_bucket *nearest_bucket(cq_heap *heap, unsigned *level)
{
    while (heap->levels) {
        *level = cq_lowest_bit(heap->levels);
        uint64_t *digits = &heap->digits[*level];
        cq_bucket *bucket = &heap->buckets[*level][cq_lowest_bit(*digits)];
        if (bucket->list.first)
            return bucket;
        *digits &= *digits - 1;
        if (!*digits)
            heap->levels &= heap->levels - 1;
    }
    return NULL;
}

/* Raising the floor into a bucket sends each of its timers to a lower level. */
static void spread(cq_heap *heap, cq_tickets *tickets, cq_bucket *bucket)
{
    uint32_t index = bucket->list.first;
    heap->floor = bucket->least;
    bucket->list = (cq_list){0};
    while (index) {
        uint32_t later = tickets->all[index].later;
        cq_heap_add(heap, tickets, index);
        index = later;
    }
}

uint32_t cq_heap_due(cq_heap *heap, cq_tickets *tickets, cq_time limit)
{
    unsigned level;
    cq_bucket *bucket;
    while ((bucket = nearest_bucket(heap, &level)) && bucket->least <= limit) {
        uint32_t first = bucket->list.first;
        if (first == bucket->list.last)
            return tickets->all[first].due <= limit ? first : 0;
        if (level == 0) {
            if (bucket->list.unsorted)
                cq_list_sort(tickets, &bucket->list);
            return bucket->list.first;
        }
        spread(heap, tickets, bucket);
    }
    return 0;
}

cq_time cq_heap_earliest(cq_heap *heap, const cq_tickets *tickets)
{
    unsigned level;
    cq_bucket *bucket = nearest_bucket(heap, &level);
    if (!bucket)
        return -1;
    const cq_ticket *noted = &tickets->all[bucket->earliest];
    if (noted->list == &bucket->list && noted->due == bucket->least)
        return bucket->least;
    bucket->least = INT64_MAX;
    for (uint32_t index = bucket->list.first; index; index = tickets->all[index].later) {
        if (tickets->all[index].due < bucket->least) {
            bucket->least = tickets->all[index].due;
            bucket->earliest = index;
        }
    }
    return bucket->least;
}
