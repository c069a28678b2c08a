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
    cq_bucket buckets[CQ_LEVELS][CQ_DIGITS];
} cq_heap;

static inline void cq_heap_add(cq_heap *heap, cq_tickets *tickets, uint32_t index)
{
    cq_time due = tickets->all[index].due;
    unsigned level = cq_highest_bit((uint64_t)(due ^ heap->floor) | 1U) / CQ_DIGIT_BITS;
    unsigned digit = (unsigned)((uint64_t)due >> level * CQ_DIGIT_BITS) % CQ_DIGITS;
    cq_bucket *bucket = &heap->buckets[level][digit];
    if (!bucket->list.first) {
        heap->levels |= cq_bit(level);
        heap->digits[level] |= cq_bit(digit);
        bucket->mixed = false;
    } else if (due != bucket->least) {
        bucket->mixed = true;
    }
    if (!bucket->list.first || due < bucket->least) {
        bucket->least = due;
        bucket->earliest = index;
    }
    cq_tickets_append(tickets, &bucket->list, index);
}

/* The first timer due by `limit`, still on its list; 0 if there is none. The caller's clock must
 * then move to that deadline, or else to `limit`. */
uint32_t cq_heap_due(cq_heap *heap, cq_tickets *tickets, cq_time limit);

/* The first deadline; negative if there is none. */
cq_time cq_heap_earliest(cq_heap *heap, const cq_tickets *tickets);

#endif
