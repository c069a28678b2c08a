/* Taking timers from the heap in order. */
#include "heap.h"

/* NULL if the heap is empty. */
static inline cq_bucket *nearest_bucket(cq_heap *heap, unsigned *level)
{
    while (heap->levels) {
        *level = cq_lowest_bit(heap->levels);
        uint64_t *digits = &heap->digits[*level];
        cq_bucket *bucket = &heap->buckets[*level * CQ_DIGITS + cq_lowest_bit(*digits)];
        if (bucket->list.first)
            return bucket;
        *digits &= *digits - 1;
        if (!*digits)
            heap->levels &= heap->levels - 1;
    }
    return NULL;
}

/* Raising the floor into a bucket sends each of its timers to a lower level. */
static void spread(cq_heap *heap, cq_tickets *tickets, cq_bucket *bucket, unsigned level)
{
    enum { FRAME_LEVEL = 4 }; /* its buckets are about a frame wide */
    uint32_t index = bucket->list.first;
    heap->floor = bucket->least;
    bucket->list = (cq_ticket_list){0};
    while (index) {
        const cq_ticket *ticket = &tickets->all[index];
        uint32_t later = ticket->later;
        CQ_PREFETCH(tickets->all, later * sizeof *ticket);
        cq_heap_add_in_order(heap, tickets, index);
        index = later;
        if (ticket->due == heap->floor)
            continue;
        if (level == FRAME_LEVEL)
            CQ_FETCH_TASK(ticket->task);
        else if (level == FRAME_LEVEL - 1)
            CQ_FETCH_NEIGHBOURS(ticket->task);
    }
}

/* Of a bucket whose timers are all due at one instant. */
static uint32_t first_of_a_tie(cq_heap *heap, cq_tickets *tickets, cq_bucket *bucket)
{
    enum { LOOKAHEAD = 6 };
    if (bucket->list.first == bucket->list.last)
        return bucket->list.first;
    cq_tickets_sort(tickets, &bucket->list);
    heap->last_due = bucket;
    heap->ahead = bucket->list.first;
    for (int step = 0; step < LOOKAHEAD && heap->ahead; step++)
        heap->ahead = tickets->all[heap->ahead].later;
    return bucket->list.first;
}

uint32_t cq_heap_due(cq_heap *heap, cq_tickets *tickets, cq_time limit)
{
    unsigned level;
    cq_bucket *bucket;
    while ((bucket = nearest_bucket(heap, &level)) && bucket->least <= limit) {
        if (!bucket->mixed)
            return first_of_a_tie(heap, tickets, bucket);
        spread(heap, tickets, bucket, level);
    }
    return 0;
}

cq_time cq_heap_earliest(cq_heap *heap, const cq_tickets *tickets)
{
    unsigned level;
    cq_bucket *bucket = nearest_bucket(heap, &level);
    if (!bucket)
        return -1;
    const cq_ticket *cached = &tickets->all[bucket->earliest];
    if (cached->list == &bucket->list && cached->due == bucket->least)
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
