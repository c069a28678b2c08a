/* The value of a motion at any instant, in every format. */
#include <limits.h>

#include "tweens.h"

enum { LONGEST_CHASE = 16 }; /* of chases that follow each other */

static const cq_task *task_of_motion(const cq_queue *queue, const cq_motion *motion)
{
    return queue->tickets.all[motion->ticket].task;
}

double cq_tween_own_curve(const cq_task *tween, double progress)
{
    const cq_own_curve *own = tween->type == &cq_narrow_tween_type
                                  ? ((const cq_narrow_tween *)tween)->own
                                  : &((const cq_wide_tween *)tween)->extra->own;
    return own->curve(progress < 0 ? 0 : progress < 1 ? progress : 1, own->data);
}

double cq_motion_progress(const cq_queue *queue, const cq_motion *motion)
{
    if (motion->slope == 0)
        return motion->origin;
    const cq_task *task = task_of_motion(queue, motion);
    cq_time now = cq_clock_of(queue, task)->now;
    if (now >= cq_ticket_of(queue, task)->due)
        return 1;
    double elapsed = (double)now - motion->origin;
    return cq_is_narrow(motion) ? elapsed * motion->slope : elapsed / motion->length;
}

static inline double eased_at(const cq_queue *queue, const cq_motion *motion, double progress)
{
    if (motion->ease == CQ_LINEAR)
        return progress > 0 ? progress : 0;
    if (motion->ease == CQ_OWN_CURVE)
        return cq_tween_own_curve(task_of_motion(queue, motion), progress);
    return cq_eased((cq_ease)motion->ease, progress);
}

/* Halves go away from zero. NaN, which only a user's curve can give, becomes `least`. */
static inline int nearest_within(double value, int least, int most)
{
    if (!(value > least))
        return least;
    if (value >= most)
        return most;
    /* The largest double under a half, so that the sum never rounds up to a whole by itself. */
    const double half = 0.49999999999999994;
    return (int)(value + (value < 0 ? -half : half));
}

/* As floor, which some systems have only as a call into libm. */
static double whole_below(double value)
{
    if (!(value > -0x1p52 && value < 0x1p52))
        return value;
    double whole = (double)(int64_t)value;
    return whole - (whole > value);
}

/* An angle that crosses the seam is kept from 0 to a turn, or within half a turn of 0 if either
 * end is negative. */
static double turned(const cq_motion *motion, double to, double eased, double turn)
{
    double from = motion->wide.from, way = to - from;
    if (way >= -turn / 2 && way <= turn / 2)
        return from + way * eased;
    way -= turn * whole_below(way / turn + 0.5);
    double angle = from + way * eased, least = from < 0 || to < 0 ? -turn / 2 : 0;
    if (motion->format == CQ_INT)
        angle = nearest_within(angle, INT_MIN, INT_MAX);
    return angle - turn * whole_below((angle - least) / turn);
}

static double exact_value(const cq_queue *queue, const void *address, cq_format format, int chases);

static double value_with_extra(const cq_queue *queue, const cq_motion *motion, double progress,
                               int chases)
{
    const cq_wide_tween *tween = (const cq_wide_tween *)task_of_motion(queue, motion);
    const cq_tween_extra *extra = tween->extra;
    double to = motion->wide.to;
    if (extra->chased) {
        /* A paused chase stays where it was last written, however its target moves. */
        if (motion->slope == 0 && tween->tween.duration)
            return *(const float *)motion->target;
        const float *chased =
            extra->chased + ((float *)motion->target - (float *)tween->tween.target);
        to = chases < LONGEST_CHASE ? exact_value(queue, chased, CQ_FLOAT, chases + 1) : *chased;
    }
    if (progress >= 1)
        return to;
    double eased = eased_at(queue, motion, progress);
    if (extra->angle > 0)
        return turned(motion, to, eased, extra->angle);
    return motion->wide.from + (to - motion->wide.from) * eased;
}

static inline double between_ends(const cq_motion *motion, double eased)
{
    return motion->wide.from + (motion->wide.to - motion->wide.from) * eased;
}

static inline double wide_value(const cq_queue *queue, const cq_motion *motion, double progress,
                                int chases)
{
    if (motion->has_extra)
        return value_with_extra(queue, motion, progress, chases);
    if (progress >= 1)
        return motion->wide.to;
    return between_ends(motion, eased_at(queue, motion, progress));
}

double cq_motion_value(const cq_queue *queue, const cq_motion *motion, int axis, double progress)
{
    if (!cq_is_narrow(motion))
        return wide_value(queue, motion, progress, 0);
    if (progress >= 1)
        return motion->narrow.to[axis];
    return cq_narrow_value(motion, axis, eased_at(queue, motion, progress));
}

static inline void store_as(void *address, cq_format format, double value)
{
    if (format == CQ_INT)
        *(int *)address = nearest_within(value, INT_MIN, INT_MAX);
    else if (format == CQ_DOUBLE)
        *(double *)address = value;
    else if (format == CQ_BYTE)
        *(uint8_t *)address = (uint8_t)nearest_within(value, 0, UINT8_MAX);
    else
        *(float *)address = (float)value;
}

void cq_motion_store(cq_queue *queue, const cq_motion *motion, int axis, double value)
{
    if (motion->format != CQ_SETTER) {
        store_as(axis ? (float *)motion->target + 1 : motion->target, motion->format, value);
        return;
    }
    cq_task *task = queue->tickets.all[motion->ticket].task;
    cq_tween_extra *extra = ((cq_wide_tween *)task)->extra;
    extra->pending_value = value;
    cq_pending_add(queue, &extra->pending, task);
}

void cq_wide_motions_write(cq_queue *queue, const cq_motion *motion, const cq_motion *end)
{
    for (double now = (double)queue->clock.now; motion < end; motion++) {
        double progress = (now - motion->origin) / motion->length;
        if (motion->format == CQ_INT && motion->ease == CQ_LINEAR && !motion->has_extra) {
            store_as(motion->target, CQ_INT, between_ends(motion, progress));
            continue;
        }
        double value = wide_value(queue, motion, progress, 0);
        if (motion->format == CQ_SETTER)
            cq_motion_store(queue, motion, 0, value);
        else
            store_as(motion->target, motion->format, value);
    }
}

static double exact_value(const cq_queue *queue, const void *address, cq_format format, int chases)
{
    const cq_motion *motion = cq_motion_at(queue, address);
    bool is_float = motion && motion->format <= CQ_WIDE_FLOAT;
    if (!motion || (is_float ? CQ_FLOAT : motion->format) != format)
        return cq_stored_value(address, format);
    double progress = cq_motion_progress(queue, motion);
    if (cq_is_narrow(motion))
        return cq_motion_value(queue, motion, address != motion->target, progress);
    union {
        double as_double;
        float as_float;
        int as_int;
    } rounded;
    store_as(&rounded, format, wide_value(queue, motion, progress, chases));
    return cq_stored_value(&rounded, format);
}

float(cq_value)(const cq_queue *queue, const float *value)
{
    return (float)exact_value(queue, value, CQ_FLOAT, 0);
}

double cq_value_double(const cq_queue *queue, const double *value)
{
    return exact_value(queue, value, CQ_DOUBLE, 0);
}

int cq_value_int(const cq_queue *queue, const int *value)
{
    return (int)exact_value(queue, value, CQ_INT, 0);
}

uint32_t cq_value_rgba(const cq_queue *queue, const uint8_t *rgba)
{
    uint32_t color = 0;
    for (int channel = 0; channel < 4; channel++)
        color = color << 8 | (uint32_t)exact_value(queue, &rgba[channel], CQ_BYTE, 0);
    return color;
}
