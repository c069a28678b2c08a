/* Finding the motion that writes an address, and growing the table. */
#include "targets.h"

static cq_motion *motion_in_word(const cq_queue *queue, uintptr_t word, const void *value)
{
    uint32_t ticket = *cq_bucket_of_word(&queue->targets, word);
    for (; ticket; ticket = queue->tickets.all[ticket].next_in_bucket) {
        cq_motion *motion = cq_motion_of_ticket(queue, ticket);
        uintptr_t offset = (uintptr_t)value - (uintptr_t)motion->target;
        if (!offset || (offset == sizeof(float) && motion->format == CQ_PAIR))
            return motion;
    }
    return NULL;
}

cq_motion *cq_motion_at(const cq_queue *queue, const void *value)
{
    if (!queue->targets.buckets)
        return NULL;
    cq_motion *motion = motion_in_word(queue, cq_word_of(value), value);
    if (!motion && queue->targets.split_pairs && (uintptr_t)value % 8 == 0)
        motion = motion_in_word(queue, cq_word_of(value) - 1, value);
    return motion;
}

bool cq_targets_reserve(cq_queue *queue, size_t count)
{
    cq_targets old = queue->targets;
    size_t old_size = old.buckets ? (size_t)1 << old.bits : 0;
    /* Sparse, since each step along a chain is a likely cache miss. */
    if (count * 4 <= old_size)
        return true;
    unsigned bits = count <= 1U << (CQ_RUN_BITS - 2) ? CQ_RUN_BITS : cq_highest_bit(count - 1) + 3;
    uint32_t *buckets = cq_zeroed(sizeof *buckets << bits);
    if (!buckets)
        return false;
    queue->targets = (cq_targets){.buckets = buckets, .bits = bits};
    for (size_t i = 0; i < old_size; i++) {
        for (uint32_t ticket = old.buckets[i]; ticket;) {
            const cq_motion *motion = cq_motion_of_ticket(queue, ticket);
            ticket = queue->tickets.all[ticket].next_in_bucket;
            cq_targets_add(queue, motion);
        }
    }
    CQ_FREE(old.buckets);
    return true;
}
