/* cq_tween and cq_tween_xy: move one float or two, and take them over from older tweens. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "../queue.h"
#include "../writer.h"

/* The task's `detail`. */
enum { EASE_BITS = 31, RELATIVE = 32, OVERRULED = 64, FORGOTTEN = 128 };

typedef struct {
    cq_task task;
    float *target;
    float to[2];
    cq_time duration;
    struct {
        cq_curve *curve;
        void *data;
    } own[]; /* one, if the easing is CQ_OWN_CURVE */
} tween_task;

static const cq_type tween_type, tween_xy_type;

static int axes_of(const cq_task *task)
{
    return task->type == &tween_xy_type ? 2 : 1;
}

static cq_motion *motion_of(const cq_queue *queue, const cq_task *task)
{
    uint32_t index = task->ticket ? cq_ticket_of(queue, task)->motion : CQ_NO_MOTION;
    return index == CQ_NO_MOTION ? NULL : &queue->motions.all[index];
}

double cq_tween_own_curve(const cq_task *tween, double progress)
{
    const tween_task *self = (const tween_task *)tween;
    return self->own->curve(progress < 0 ? 0 : progress < 1 ? progress : 1, self->own->data);
}

static double progress_of(const cq_queue *queue, const cq_motion *motion)
{
    if (motion->slope == 0)
        return motion->origin;
    const cq_ticket *ticket = &queue->tickets.all[motion->ticket];
    cq_time now = cq_clock_of(queue, ticket->task)->now;
    return now >= ticket->due ? 1 : ((double)now - motion->origin) * motion->slope;
}

static float value_of(const cq_queue *queue, const cq_motion *motion, int axis)
{
    double progress = progress_of(queue, motion);
    if (progress >= 1)
        return motion->to[axis];
    const cq_task *task = queue->tickets.all[motion->ticket].task;
    return cq_motion_value(motion, axis,
                           motion->ease == CQ_OWN_CURVE
                               ? cq_tween_own_curve(task, progress)
                               : cq_eased((cq_ease)motion->ease, progress));
}

float cq_value(const cq_queue *queue, const float *value)
{
    const cq_motion *older = cq_motion_at(queue, value);
    return older ? value_of(queue, older, value != older->target) : *value;
}

/* Between updates a target already holds its value, and its memory may be gone. */
static void write_present_value(cq_queue *queue, const cq_task *task, const cq_motion *motion)
{
    if ((queue->updating || task->clock) && motion->slope != 0)
        for (int axis = 0; axis < motion->axes; axis++)
            motion->target[axis] = value_of(queue, motion, axis);
}

static void drop_motion(cq_queue *queue, const cq_motion *motion)
{
    cq_targets_remove(queue, motion);
    cq_motions_remove(&queue->motions, &queue->tickets, (uint32_t)(motion - queue->motions.all));
}

static void keep_motion(cq_queue *queue, const cq_motion *motion)
{
    cq_motions_add(&queue->motions, &queue->tickets, motion);
    cq_targets_add(queue, motion);
}

/* Sets a motion going from `progress`, at its task's pace. */
static void set_pace(const cq_queue *queue, const cq_task *task, cq_motion *motion, double progress)
{
    motion->slope = cq_pace_of(task) / (double)((const tween_task *)task)->duration;
    motion->origin = progress;
    motion->lane = CQ_IDLE_LANE;
    if (motion->slope < DBL_MIN) {
        motion->slope = 0;
        return;
    }
    motion->origin = (double)cq_clock_of(queue, task)->now;
    if (progress > 0)
        motion->origin -= progress / motion->slope;
    if (!task->clock)
        motion->lane = cq_lane_for(motion);
}

static void take_over(cq_queue *queue, cq_task *task, float *value, const cq_motion *older)
{
    cq_motion rest = *older;
    cq_task *loser = queue->tickets.all[rest.ticket].task;
    bool arrived = progress_of(queue, older) >= 1;
    int lost = value != rest.target;
    *value = value_of(queue, older, lost);
    drop_motion(queue, older);
    if (rest.axes == 2) {
        rest.axes = 1;
        rest.target += !lost;
        rest.from[0] = rest.from[!lost];
        rest.to[0] = rest.to[!lost];
        rest.lane = rest.lane == CQ_IDLE_LANE ? CQ_IDLE_LANE : cq_lane_for(&rest);
        keep_motion(queue, &rest);
    }
    if (!arrived && !(loser->detail & OVERRULED)) {
        loser->detail |= OVERRULED;
        cq_announce(queue, (cq_event){.type = CQ_EVENT_OVERRULED}, loser, task);
    }
}

static cq_task *tween_start(cq_queue *queue, cq_task *task)
{
    const tween_task *tween = (tween_task *)task;
    if (task->detail & FORGOTTEN)
        return cq_end_subtree(queue, task, CQ_CANCELLED);
    task->detail &= EASE_BITS | RELATIVE;
    int axes = axes_of(task);
    cq_motion motion = {
        .target = tween->target, .axes = (uint8_t)axes, .ease = task->detail & EASE_BITS};
    for (int axis = 0; axis < axes; axis++) {
        float *value = &tween->target[axis];
        const cq_motion *older = cq_motion_at(queue, value);
        if (older)
            take_over(queue, task, value, older);
        motion.from[axis] = *value;
        motion.to[axis] = task->detail & RELATIVE ? *value + tween->to[axis] : tween->to[axis];
    }
    if (!tween->duration) {
        memcpy(tween->target, motion.to, (size_t)axes * sizeof(float));
        return cq_complete(queue, task);
    }
    cq_timer_start(queue, task, tween->duration);
    motion.ticket = task->ticket;
    set_pace(queue, task, &motion, 0);
    keep_motion(queue, &motion);
    return NULL;
}

static cq_task *tween_arrive(cq_queue *queue, cq_task *task)
{
    const cq_motion *motion = motion_of(queue, task);
    if (motion) {
        motion->target[0] = motion->to[0];
        if (motion->axes == 2)
            motion->target[1] = motion->to[1];
        drop_motion(queue, motion);
    }
    return cq_complete(queue, task);
}

static void tween_stop(cq_queue *queue, cq_task *task)
{
    const cq_motion *motion = motion_of(queue, task);
    if (motion) {
        write_present_value(queue, task, motion);
        drop_motion(queue, motion);
    }
}

static void tween_unplace(cq_queue *queue, cq_task *task)
{
    cq_motion *motion = motion_of(queue, task);
    if (motion) {
        write_present_value(queue, task, motion);
        motion->origin = progress_of(queue, motion);
        motion->slope = 0;
    }
    cq_timer_unplace(queue, task);
}

static void tween_place(cq_queue *queue, cq_task *task)
{
    cq_timer_place(queue, task);
    const cq_motion *unplaced = motion_of(queue, task);
    if (unplaced) {
        cq_motion motion = *unplaced;
        drop_motion(queue, unplaced);
        set_pace(queue, task, &motion, motion.origin);
        keep_motion(queue, &motion);
    }
}

static cq_span tween_aim(const cq_task *task)
{
    uintptr_t begin = (uintptr_t)((const tween_task *)task)->target;
    return (cq_span){begin, begin + (size_t)axes_of(task) * sizeof(float)};
}

static void tween_forget(cq_queue *queue, cq_task *task)
{
    task->detail |= FORGOTTEN;
    const cq_motion *motion = task->state == CQ_RUNNING ? motion_of(queue, task) : NULL;
    if (motion)
        drop_motion(queue, motion);
}

static void tween_inspect(const cq_task *task, cq_info *info)
{
    info->borrowed = ((const tween_task *)task)->target;
    info->duration = cq_seconds(((const tween_task *)task)->duration);
    info->overruled = task->flags & CQ_STARTED && task->detail & OVERRULED;
}

static void tween_describe(cq_queue *queue, cq_task *task, cq_description *description)
{
    const tween_task *tween = (tween_task *)task;
    int ease = task->detail & EASE_BITS;
    cq_writer writer = cq_writer_on(description->text, sizeof description->text);
    cq_write(&writer, "%s %g", task->detail & RELATIVE ? "by" : "to", (double)tween->to[0]);
    if (axes_of(task) == 2)
        cq_write(&writer, ", %g", (double)tween->to[1]);
    cq_write(&writer, " in %g s", cq_seconds(tween->duration));
    if (ease != CQ_LINEAR)
        cq_write(&writer, ", %s", ease == CQ_OWN_CURVE ? "own curve" : cq_ease_name((cq_ease)ease));
    cq_timer_describe(queue, task, tween->duration, description);
}

#define TWEEN_TYPE                                                                                 \
    {                                                                                              \
        .name = "tween", .traits = CQ_TRAIT_TWEEN, .start = tween_start, .resume = tween_arrive,   \
        .stop = tween_stop, .unplace = tween_unplace, .place = tween_place, .aim = tween_aim,      \
        .forget = tween_forget, .inspect = tween_inspect, .describe = tween_describe,              \
    }

static const cq_type tween_type = TWEEN_TYPE, tween_xy_type = TWEEN_TYPE;

static const char *tween_error(const float *target, double x, double y, double seconds,
                               const cq_tween_options *options)
{
    if (!target)
        return "the value's address is null";
    if (!(fabs(x) <= FLT_MAX && fabs(y) <= FLT_MAX))
        return "the destination is NaN or too large for a float";
    if ((unsigned)options->ease >= CQ_OWN_CURVE)
        return "there is no such easing";
    return cq_duration_error(seconds);
}

static cq_task *tween_new(const cq_type *type, cq_source source, float *target, double x, double y,
                          double seconds, const cq_tween_options *given)
{
    cq_tween_options options = {0};
    if (given && given->size >= sizeof options)
        options = *given;
    else if (given)
        memcpy(&options, given, given->size);
    const char *error = tween_error(target, x, y, seconds, &options);
    if (error)
        return cq_refused(source, type == &tween_type ? "cq_tween" : "cq_tween_xy", error);

    tween_task *tween = options.curve
                            ? cq_task_new(type, sizeof *tween + sizeof *tween->own, source)
                            : cq_task_new(type, sizeof *tween, source);
    if (!tween)
        return cq_out_of_memory();
    tween->task.detail = (uint8_t)((options.curve ? CQ_OWN_CURVE : options.ease) |
                                   (options.relative ? RELATIVE : 0));
    tween->target = target;
    tween->to[0] = (float)x;
    tween->to[1] = (float)y;
    tween->duration = cq_units(seconds);
    if (options.curve) {
        tween->own->curve = options.curve;
        tween->own->data = options.curve_data;
    }
    return &tween->task;
}

cq_task *cq_tween_at(cq_source source, float *value, double to, double seconds,
                     const cq_tween_options *options)
{
    return tween_new(&tween_type, source, value, to, 0, seconds, options);
}

cq_task *cq_tween_xy_at(cq_source source, float *xy, double x, double y, double seconds,
                        const cq_tween_options *options)
{
    return tween_new(&tween_xy_type, source, xy, x, y, seconds, options);
}
