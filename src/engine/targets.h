/* Which motion writes an address: a hash table of tickets, chained through `next_in_bucket`.
 * A motion is filed once, under the 8-byte word in which its target begins. */
#ifndef CUELINE_ENGINE_TARGETS_H
#define CUELINE_ENGINE_TARGETS_H

#include "queue.h"

bool cq_targets_reserve(cq_queue *queue, size_t count);
cq_motion *cq_motion_at(const cq_queue *queue, const void *value);

static inline uintptr_t cq_word_of(const void *value)
{
    return (uintptr_t)value / 8;
}

static inline uint32_t *cq_bucket_of_word(const cq_targets *targets, uintptr_t word)
{
    return &targets->buckets[cq_hash_address(word, targets->bits)];
}

static inline cq_motion *cq_motion_of_ticket(const cq_queue *queue, uint32_t ticket)
{
    return &queue->motions.all[queue->tickets.all[ticket].motion];
}

static inline bool cq_is_split_pair(const void *target, unsigned format)
{
    return (uintptr_t)target % 8 != 0 && format == CQ_PAIR;
}

/* The bucket for a new motion, if no other motion can overlap it; otherwise NULL. */
static inline uint32_t *cq_bucket_if_unclaimed(const cq_queue *queue, const void *target,
                                               unsigned format)
{
    if (queue->targets.split_pairs || cq_is_split_pair(target, format))
        return NULL;
    uint32_t *bucket = cq_bucket_of_word(&queue->targets, cq_word_of(target));
    for (uint32_t ticket = *bucket; ticket; ticket = queue->tickets.all[ticket].next_in_bucket)
        if (cq_word_of(cq_motion_of_ticket(queue, ticket)->target) == cq_word_of(target))
            return NULL;
    return bucket;
}

static inline void cq_targets_add(cq_queue *queue, const cq_motion *motion)
{
    uint32_t *bucket = cq_bucket_of_word(&queue->targets, cq_word_of(motion->target));
    queue->tickets.all[motion->ticket].next_in_bucket = *bucket;
    *bucket = motion->ticket;
    if (cq_is_split_pair(motion->target, motion->format))
        queue->targets.split_pairs++;
}

static CQ_HOT void cq_targets_remove(cq_queue *queue, const cq_motion *motion)
{
    uint32_t *link = cq_bucket_of_word(&queue->targets, cq_word_of(motion->target));
    while (*link != motion->ticket)
        link = &queue->tickets.all[*link].next_in_bucket;
    *link = queue->tickets.all[*link].next_in_bucket;
    if (cq_is_split_pair(motion->target, motion->format))
        queue->targets.split_pairs--;
}

#endif
