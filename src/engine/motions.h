/* The numbers of running tweens, packed so that an update writes them in one sweep.
 * Like motions share a lane: a chain of blocks, all full but the last. */
#ifndef CUELINE_ENGINE_MOTIONS_H
#define CUELINE_ENGINE_MOTIONS_H

#include "tickets.h"

enum {
    CQ_OWN_CURVE = CQ_IN_OUT_BOUNCE + 1,   /* as an easing: the task has the function */
    CQ_WIDE_LANE = 2 * (CQ_OWN_CURVE + 1), /* after a lane for each easing and narrow format */
    CQ_IDLE_LANE,                          /* paused or being skipped, so not written */
    CQ_BLOCK = 32
};

/* What a motion writes. The first two are narrow: their numbers are floats. */
typedef enum { CQ_FLOAT, CQ_PAIR, CQ_WIDE_FLOAT, CQ_DOUBLE, CQ_INT, CQ_BYTE, CQ_SETTER } cq_format;

#define CQ_NO_MOTION UINT32_MAX

typedef struct {
    void *target;
    /* Progress is (now - origin) * slope. A wide motion divides by a length instead, which is
     * slower but exact enough for a double. While either is 0, progress is `origin`. */
    double origin;
    union {
        double slope, length;
    };
    union {
        struct {
            float from[2], to[2];
        } narrow;
        struct {
            double from, to;
        } wide;
    };
    uint32_t ticket;
    uint8_t format, ease, lane;
    bool has_extra; /* its value depends on its task's cq_tween_extra */
} cq_motion;

typedef struct {
    uint32_t block, count;
} cq_lane;

typedef struct {
    cq_motion *all;
    uint32_t *block_before; /* in its lane, or among the free blocks */
    size_t capacity, block_capacity;
    uint32_t blocks_used, blocks_free, free_block;
    uint64_t moving; /* a bit for each narrow lane that is not empty */
    cq_lane lanes[CQ_IDLE_LANE + 1];
} cq_motions;

/* See targets.h. */
typedef struct {
    uint32_t *buckets;
    unsigned bits;
    size_t split_pairs; /* pairs that lie across two 8-byte words */
} cq_targets;

/* ---- motions.c ---- */

bool cq_motions_reserve(cq_motions *motions, size_t count);

void cq_lane_lengthen(cq_motions *motions, unsigned number);
void cq_lane_shorten(cq_motions *motions, unsigned number);

/* Room for one more motion at the end of a lane. Returns its index. */
static CQ_HOT uint32_t cq_motions_append(cq_motions *motions, unsigned number)
{
    cq_lane *lane = &motions->lanes[number];
    if (lane->count % CQ_BLOCK == 0)
        cq_lane_lengthen(motions, number);
    return lane->block * CQ_BLOCK + lane->count++ % CQ_BLOCK;
}

/* The lane's last motion fills the gap. */
static CQ_HOT void cq_motions_remove(cq_motions *motions, cq_ticket *tickets, cq_motion *gap)
{
    cq_ticket *ticket = &tickets[gap->ticket];
    uint32_t index = ticket->motion;
    unsigned number = gap->lane;
    cq_lane *lane = &motions->lanes[number];
    uint32_t place = --lane->count % CQ_BLOCK;
    const cq_motion *last = &motions->all[lane->block * CQ_BLOCK + place];
    tickets[last->ticket].motion = index;
    ticket->motion = CQ_NO_MOTION;
    *gap = *last;
    if (!place)
        cq_lane_shorten(motions, number);
}

/* Writes every moving target as of the queue's clock. */
void cq_motions_write(cq_queue *queue);

static inline bool cq_any_moving(const cq_motions *motions)
{
    return motions->moving || motions->lanes[CQ_WIDE_LANE].count;
}

static inline bool cq_is_narrow(const cq_motion *motion)
{
    return motion->format <= CQ_PAIR;
}

static inline uint8_t cq_lane_for(const cq_motion *motion)
{
    return (uint8_t)(cq_is_narrow(motion) ? 2 * motion->ease + motion->format : CQ_WIDE_LANE);
}

static inline float cq_narrow_value(const cq_motion *motion, int axis, double eased)
{
    double from = motion->narrow.from[axis];
    return (float)(from + (motion->narrow.to[axis] - from) * eased);
}

/* ---- easing.c and values.c ---- */

typedef double cq_easing(double progress);

/* For progress strictly between 0 and 1. */
cq_easing *cq_easing_of(cq_ease ease);
const char *cq_ease_name(cq_ease ease);

double cq_tween_own_curve(const cq_task *tween, double progress);
void cq_wide_motions_write(cq_queue *queue, const cq_motion *motion, const cq_motion *end);

#endif
