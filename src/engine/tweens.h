/* What the files of the tweens share. A narrow tween moves one float or two. A wide one moves any
 * number of values of any format, and holds its numbers as doubles. */
#ifndef CUELINE_ENGINE_TWEENS_H
#define CUELINE_ENGINE_TWEENS_H

#include "targets.h"

/* The task's `detail`. */
enum { CQ_EASE_BITS = 31, CQ_RELATIVE = 32, CQ_OVERRULED = 64, CQ_TWO_FLOATS = 128 };

typedef struct {
    cq_task task;
    void *target;
    cq_time duration;
} cq_tween_task;

typedef struct {
    cq_curve *curve;
    void *data;
} cq_own_curve;

typedef struct {
    cq_tween_task tween;
    float to[2];
    cq_own_curve own[]; /* one, if the easing is CQ_OWN_CURVE */
} cq_narrow_tween;

/* What few wide tweens have. It follows the tween in the same allocation. */
typedef struct {
    cq_own_curve own;
    double angle;
    const float *chased;
    cq_setter *setter;
    void *data;
    double from, pending_value; /* of a setter */
    cq_pending pending;
} cq_tween_extra;

typedef struct {
    cq_tween_task tween;
    cq_tween_extra *extra; /* or NULL */
    uint32_t count;
    cq_format format; /* CQ_PAIR for plain floats, which move two to a motion */
    double to[];
} cq_wide_tween;

/* ---- kinds/tween.c ---- */

extern const cq_type cq_narrow_tween_type, cq_wide_tween_type;

/* ---- kinds/tween_inspection.c ---- */

void cq_tween_inspect(const cq_task *task, cq_info *info);
void cq_wide_tween_inspect(const cq_task *task, cq_info *info);
void cq_narrow_tween_describe(cq_queue *queue, cq_task *task, cq_description *description);
void cq_wide_tween_describe(cq_queue *queue, cq_task *task, cq_description *description);

/* ---- values.c ---- */

/* As of its task's clock. */
double cq_motion_progress(const cq_queue *queue, const cq_motion *motion);
double cq_motion_value(const cq_queue *queue, const cq_motion *motion, int axis, double progress);

/* Writes one value to the target. For a setter, it makes the call pending. */
void cq_motion_store(cq_queue *queue, const cq_motion *motion, int axis, double value);

/* The value as it is in memory, whether or not it is being tweened. */
static inline double cq_stored_value(const void *address, cq_format format)
{
    if (format == CQ_INT)
        return *(const int *)address;
    if (format == CQ_DOUBLE)
        return *(const double *)address;
    return format == CQ_BYTE ? (double)*(const uint8_t *)address : *(const float *)address;
}

static inline size_t cq_size_of(cq_format format)
{
    if (format == CQ_BYTE || format == CQ_SETTER)
        return 1;
    return format == CQ_DOUBLE ? sizeof(double) : format == CQ_INT ? sizeof(int) : sizeof(float);
}

#endif
