/* The timer heap: a radix heap in base 64. A deadline is filed under the highest digit in which
 * it differs from the last one taken, so adding and cancelling take constant time, deadlines
 * that are equal stay in order, and a far timer is not looked at until it is near. */
#ifndef CUELINE_ENGINE_HEAP_H
#define CUELINE_ENGINE_HEAP_H

#include "support.h"
#include "tickets.h"

enum { CQ_DIGIT_BITS = 6, CQ_DIGITS = 1 << CQ_DIGIT_BITS, CQ_LEVELS = 11 };

typedef struct {
    cq_ticket_list list;
    bool mixed;        /* false if all its deadlines are the same */
    uint32_t earliest; /* the ticket that set `least`; it may have been cancelled since */
    cq_time least;     /* no deadline here is before it */
} cq_bucket;

/* The bits may still be set for a bucket that cancelling has emptied. */
typedef struct {
    cq_time floor; /* no deadline is before it, now or later */
    uint64_t levels, digits[CQ_LEVELS];
    cq_ticket_list *last_added; /* by cq_heap_add_in_order; or NULL */
    cq_bucket *last_due;        /* the last bucket of several timers to come due; or NULL */
    uint32_t ahead; /* a ticket some way down that bucket's list, to prefetch from; or 0 */
    cq_bucket buckets[CQ_LEVELS * CQ_DIGITS];
} cq_heap;

static CQ_HOT void cq_heap_add(cq_heap *heap, cq_tickets *tickets, uint32_t index)
{
    cq_time due = tickets->all[index].due;
    unsigned level = cq_highest_bit((uint64_t)(due ^ heap->floor) | 1U) / CQ_DIGIT_BITS;
    unsigned digit = (unsigned)((uint64_t)due >> level * CQ_DIGIT_BITS) % CQ_DIGITS;
    cq_bucket *bucket = &heap->buckets[level * CQ_DIGITS + digit];
    if (!bucket->list.first) {
        heap->levels |= cq_bit(level);
        heap->digits[level] |= cq_bit(digit);
        bucket->mixed = false;
        bucket->least = due;
        bucket->earliest = index;
    } else if (due != bucket->least) {
        bucket->mixed = true;
        if (due < bucket->least) {
            bucket->least = due;
            bucket->earliest = index;
        }
    }
    cq_tickets_append(tickets, &bucket->list, index);
}

/* As cq_heap_add. Timers that start together often end together, and then the bucket is known. */
static CQ_HOT void cq_heap_add_in_order(cq_heap *heap, cq_tickets *tickets, uint32_t index)
{
    cq_ticket_list *list = heap->last_added;
    cq_ticket *ticket = &tickets->all[index];
    uint32_t last = list ? list->last : 0;
    if (!last || tickets->all[last].due != ticket->due ||
        tickets->all[last].order > ticket->order) {
        cq_heap_add(heap, tickets, index);
        heap->last_added = ticket->list;
        return;
    }
    ticket->list = list;
    ticket->earlier = last;
    ticket->later = 0;
    tickets->all[last].later = list->last = index;
}

/* The first timer due by `limit`, still on its list; 0 if there is none. The caller's clock must
 * then move to that deadline, or else to `limit`. */
uint32_t cq_heap_due(cq_heap *heap, cq_tickets *tickets, cq_time limit);

/* In a large queue an event's cost is mostly waiting for memory, so a timer's task is fetched
 * well before it is due, and then the tasks that come next. */
#define CQ_FETCH_NEIGHBOURS(task) (CQ_FETCH_TASK((task)->parent), CQ_FETCH_TASK((task)->next))

/* A short cut for cq_heap_due, as timers often end together: the next timer that is due `now`, if
 * it is in `last_due`; otherwise 0. */
static CQ_HOT uint32_t cq_heap_tied(cq_heap *heap, const cq_ticket *all, cq_time now)
{
    const cq_bucket *bucket = heap->last_due;
    if (!bucket || !bucket->list.first || bucket->least != now || bucket->mixed ||
        bucket->list.unsorted)
        return 0;
    if (heap->ahead) {
        /* It may be stale by now, so its task is only prefetched and never read. */
        CQ_FETCH_TASK(all[heap->ahead].task);
        heap->ahead = all[heap->ahead].later;
        CQ_PREFETCH(all, heap->ahead * sizeof *all);
        uint32_t second = all[bucket->list.first].later;
        if (second)
            CQ_FETCH_NEIGHBOURS(all[second].task);
    }
    return bucket->list.first;
}

/* The first deadline; negative if there is none. */
cq_time cq_heap_earliest(cq_heap *heap, const cq_tickets *tickets);

#endif
