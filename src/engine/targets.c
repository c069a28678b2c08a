/* Finding the tween that writes an address. A tween is filed once, under the 8-byte word in
 * which its target begins. */
#include "queue.h"

static uintptr_t word_of(const void *value)
{
    return (uintptr_t)value / 8;
}

static uint32_t *bucket_of(const cq_targets *targets, uintptr_t word)
{
    return &targets->buckets[cq_hash_address(word, targets->bits)];
}

static bool is_split_pair(const cq_motion *motion)
{
    return motion->format == CQ_PAIR && (uintptr_t)motion->target % 8 != 0;
}

static cq_motion *motion_of_ticket(const cq_queue *queue, uint32_t ticket)
{
    return &queue->motions.all[queue->tickets.all[ticket].motion];
}

void cq_targets_add(cq_queue *queue, const cq_motion *motion)
{
    uint32_t *bucket = bucket_of(&queue->targets, word_of(motion->target));
    queue->tickets.all[motion->ticket].next_in_bucket = *bucket;
    *bucket = motion->ticket;
    queue->targets.split_pairs += is_split_pair(motion);
}

void cq_targets_remove(cq_queue *queue, const cq_motion *motion)
{
    uint32_t *link = bucket_of(&queue->targets, word_of(motion->target));
    while (*link != motion->ticket)
        link = &queue->tickets.all[*link].next_in_bucket;
    *link = queue->tickets.all[motion->ticket].next_in_bucket;
    queue->targets.split_pairs -= is_split_pair(motion);
}

static cq_motion *motion_in_word(const cq_queue *queue, uintptr_t word, const void *value)
{
    uint32_t ticket = *bucket_of(&queue->targets, word);
    for (; ticket; ticket = queue->tickets.all[ticket].next_in_bucket) {
        cq_motion *motion = motion_of_ticket(queue, ticket);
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
    cq_motion *motion = motion_in_word(queue, word_of(value), value);
    if (!motion && queue->targets.split_pairs && (uintptr_t)value % 8 == 0)
        motion = motion_in_word(queue, word_of(value) - 1, value);
    return motion;
}

bool cq_targets_reserve(cq_queue *queue, size_t count)
{
    cq_targets old = queue->targets;
    size_t old_size = old.buckets ? (size_t)1 << old.bits : 0;
    if (count * 2 <= old_size)
        return true;
    unsigned bits = count < 8 ? 5 : cq_highest_bit(count - 1) + 2;
    uint32_t *buckets = cq_zeroed(sizeof *buckets << bits);
    if (!buckets)
        return false;
    queue->targets = (cq_targets){.buckets = buckets, .bits = bits};
    for (size_t i = 0; i < old_size; i++) {
        for (uint32_t ticket = old.buckets[i]; ticket;) {
            const cq_motion *motion = motion_of_ticket(queue, ticket);
            ticket = queue->tickets.all[ticket].next_in_bucket;
            cq_targets_add(queue, motion);
        }
    }
    CQ_FREE(old.buckets);
    return true;
}
