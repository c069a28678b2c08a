/* What inspection shows of a tween. */
#include <stdio.h>

#include "../tweens.h"
#include "../writer.h"

void cq_tween_inspect(const cq_task *task, cq_info *info)
{
    info->borrowed = ((const cq_tween_task *)task)->target;
    info->duration = cq_seconds(((const cq_tween_task *)task)->duration);
    info->overruled = task->flags & CQ_STARTED && task->detail & CQ_OVERRULED;
}

void cq_wide_tween_inspect(const cq_task *task, cq_info *info)
{
    const cq_wide_tween *wide = (const cq_wide_tween *)task;
    cq_tween_inspect(task, info);
    if (wide->format == CQ_SETTER)
        info->borrowed = wide->extra->data;
}

static void describe_with(cq_queue *queue, cq_task *task, const char *destination,
                          cq_description *description)
{
    cq_time duration = ((cq_tween_task *)task)->duration;
    int ease = task->detail & CQ_EASE_BITS;
    cq_writer writer = cq_writer_on(description->text, sizeof description->text);
    cq_write(&writer, "%s %s in %g s", task->detail & CQ_RELATIVE ? "by" : "to", destination,
             cq_seconds(duration));
    if (ease != CQ_LINEAR)
        cq_write(&writer, ", %s", ease == CQ_OWN_CURVE ? "own curve" : cq_ease_name((cq_ease)ease));
    cq_timer_describe(queue, task, duration, description);
}

void cq_narrow_tween_describe(cq_queue *queue, cq_task *task, cq_description *description)
{
    const float *to = ((cq_narrow_tween *)task)->to;
    char destination[40];
    if (task->detail & CQ_TWO_FLOATS)
        CQ_WRITE_INTO(destination, "%g, %g", (double)to[0], (double)to[1]);
    else
        CQ_WRITE_INTO(destination, "%g", (double)to[0]);
    describe_with(queue, task, destination, description);
}

void cq_wide_tween_describe(cq_queue *queue, cq_task *task, cq_description *description)
{
    enum { MOST_SHOWN = 4 };
    const cq_wide_tween *wide = (cq_wide_tween *)task;
    const double *to = wide->to;
    char destination[96];
    cq_writer writer = cq_writer_on(destination, sizeof destination);
    if (wide->extra && wide->extra->chased) {
        cq_write(&writer, "a moving target");
    } else if (wide->format == CQ_BYTE) {
        snprintf(destination, sizeof destination, "#%02x%02x%02x%02x", (unsigned)to[0],
                 (unsigned)to[1], (unsigned)to[2], (unsigned)to[3]);
    } else {
        for (uint32_t i = 0; i < wide->count && i < MOST_SHOWN; i++)
            cq_write(&writer, "%s%g", i ? ", " : "", to[i]);
        if (wide->count > MOST_SHOWN)
            cq_write(&writer, " and %d more", (int)wide->count - MOST_SHOWN);
    }
    describe_with(queue, task, destination, description);
}
