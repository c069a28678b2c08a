/* Keeping the lanes of running tweens dense, and writing their targets. */
#include "queue.h"

bool cq_motions_reserve(cq_motions *motions, size_t count)
{
    if (!count)
        return true;
    size_t lanes = CQ_IDLE_LANE + 1;
    size_t blocks = count / CQ_BLOCK + (count < lanes ? count : lanes);
    cq_motion *all = cq_grown(motions->all, &motions->capacity, blocks * CQ_BLOCK, sizeof *all);
    if (!all)
        return false;
    motions->all = all;
    uint32_t *before =
        cq_grown(motions->block_before, &motions->block_capacity, blocks, sizeof *before);
    if (before)
        motions->block_before = before;
    return before != NULL;
}

void cq_lane_lengthen(cq_motions *motions, unsigned number)
{
    uint32_t block = motions->free_block;
    if (motions->blocks_free) {
        motions->blocks_free--;
        motions->free_block = motions->block_before[block];
    } else {
        block = motions->blocks_used++;
    }
    motions->block_before[block] = motions->lanes[number].block;
    motions->lanes[number].block = block;
    if (number < CQ_WIDE_LANE)
        motions->moving |= cq_bit(number);
}

void cq_lane_shorten(cq_motions *motions, unsigned number)
{
    cq_lane *lane = &motions->lanes[number];
    uint32_t block = lane->block;
    lane->block = motions->block_before[block];
    motions->block_before[block] = motions->free_block;
    motions->free_block = block;
    motions->blocks_free++;
    if (!lane->count && number < CQ_WIDE_LANE)
        motions->moving &= ~cq_bit(number);
}

static CQ_HOT void write_motion(const cq_motion *motion, int axes, double eased)
{
    float *target = motion->target;
    if (axes == 1) {
        target[0] = cq_narrow_value(motion, 0, eased);
        return;
    }
    /* Both before either is stored, so that the compiler may work them out as one vector. */
    float x = cq_narrow_value(motion, 0, eased), y = cq_narrow_value(motion, 1, eased);
    target[0] = x;
    target[1] = y;
}

static CQ_HOT void write_linear(const cq_motion *motion, int axes, double now)
{
    write_motion(motion, axes, (now - motion->origin) * motion->slope);
}

static CQ_HOT void write_block(const cq_motion *motion, const cq_motion *end, int axes, double now,
                               const cq_tickets *tickets, const cq_motion *next_block)
{
    if (motion->ease == CQ_LINEAR) {
        /* With so little to compute, memory sets the pace, and blocks lie anywhere in it. */
        for (; end - motion >= 4; motion += 4, next_block += 4) {
            CQ_PREFETCH(next_block, 0);
            CQ_PREFETCH(next_block, 64);
            CQ_PREFETCH(next_block, 128);
            write_linear(motion, axes, now);
            write_linear(motion + 1, axes, now);
            write_linear(motion + 2, axes, now);
            write_linear(motion + 3, axes, now);
        }
        for (; motion < end; motion++)
            write_linear(motion, axes, now);
    } else if (motion->ease == CQ_OWN_CURVE) {
        for (; motion < end; motion++) {
            const cq_task *tween = tickets->all[motion->ticket].task;
            write_motion(motion, axes,
                         cq_tween_own_curve(tween, (now - motion->origin) * motion->slope));
        }
    } else {
        cq_easing *easing = cq_easing_of((cq_ease)motion->ease);
        for (; motion < end; motion++) {
            double progress = (now - motion->origin) * motion->slope;
            write_motion(motion, axes, progress > 0 ? easing(progress < 1 ? progress : 1) : 0);
        }
    }
}

static void write_lane(cq_queue *queue, cq_lane lane)
{
    const cq_motions *motions = &queue->motions;
    double now = (double)queue->clock.now;
    while (lane.count) {
        uint32_t in_block = (lane.count - 1) % CQ_BLOCK + 1;
        const cq_motion *first = &motions->all[(size_t)lane.block * CQ_BLOCK];
        lane.count -= in_block;
        if (lane.count)
            lane.block = motions->block_before[lane.block];
        const cq_motion *next = &motions->all[(size_t)lane.block * CQ_BLOCK];
        if (!cq_is_narrow(first))
            cq_wide_motions_write(queue, first, first + in_block);
        else if (first->format == CQ_FLOAT)
            write_block(first, first + in_block, 1, now, &queue->tickets, next);
        else
            write_block(first, first + in_block, 2, now, &queue->tickets, next);
    }
}

void cq_motions_write(cq_queue *queue)
{
    for (uint64_t moving = queue->motions.moving; moving; moving &= moving - 1)
        write_lane(queue, queue->motions.lanes[cq_lowest_bit(moving)]);
    write_lane(queue, queue->motions.lanes[CQ_WIDE_LANE]);
}
