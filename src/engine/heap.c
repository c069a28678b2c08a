/* Taking timers from the heap in order. */
#include "heap.h"

/* In a large queue an event's cost is mostly waiting for memory, so a timer's task is fetched
 * well before it is due, and then the tasks that come next. A task lies across two cache lines.
 * These are macros because gcc drops a call of a function that only prefetches. */
#define FETCH_TASK(task) (CQ_PREFETCH(task), CQ_PREFETCH((const char *)(task) + 64))
#define FETCH_NEIGHBOURS(task)                                                                     \
    (FETCH_TASK((task)->parent), FETCH_TASK((task)->next ? (task)->next : (task)))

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
static void spread(cq_heap *heap, cq_tickets *tickets, cq_bucket *bucket, unsigned level)
{
    enum { FRAME_LEVEL = 4 }; /* its buckets are about a frame wide */
    uint32_t index = bucket->list.first;
    heap->floor = bucket->least;
    bucket->list = (cq_ticket_list){0};
    while (index) {
        const cq_ticket *ticket = &tickets->all[index];
        uint32_t later = ticket->later;
        cq_heap_add(heap, tickets, index);
        index = later;
        if (ticket->due == heap->floor)
            continue;
        if (level == FRAME_LEVEL)
            FETCH_TASK(ticket->task);
        else if (level == FRAME_LEVEL - 1)
            FETCH_NEIGHBOURS(ticket->task);
    }
}

/* Of timers that are all due at one instant. */
static uint32_t first_of_a_tie(cq_tickets *tickets, cq_ticket_list *tie)
{
    enum { STRIDE = 2 };
    if (tie->unsorted)
        cq_tickets_sort(tickets, tie);
    uint32_t ahead = tie->first;
    for (int step = 1; step <= 2 * STRIDE && (ahead = tickets->all[ahead].later); step++) {
        if (step == STRIDE)
            FETCH_NEIGHBOURS(tickets->all[ahead].task);
        else if (step == 2 * STRIDE)
            FETCH_TASK(tickets->all[ahead].task);
    }
    return tie->first;
}

uint32_t cq_heap_due(cq_heap *heap, cq_tickets *tickets, cq_time limit)
{
    unsigned level;
    cq_bucket *bucket;
    while ((bucket = nearest_bucket(heap, &level)) && bucket->least <= limit) {
        if (!bucket->mixed)
            return first_of_a_tie(tickets, &bucket->list);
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
