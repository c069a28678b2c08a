/* cq_delay: finishes after a time. */
#include "../queue.h"
#include "../writer.h"

typedef struct {
    cq_task task;
    cq_time duration;
} delay_task;

static cq_task *delay_start(cq_queue *queue, cq_task *task)
{
    cq_time duration = ((delay_task *)task)->duration;
    if (!duration)
        return cq_complete(queue, task);
    cq_timer_start(queue, task, duration);
    return NULL;
}

static void delay_inspect(const cq_task *task, cq_info *info)
{
    info->duration = cq_seconds(((const delay_task *)task)->duration);
}

static void delay_describe(cq_queue *queue, cq_task *task, cq_description *description)
{
    cq_time duration = ((delay_task *)task)->duration;
    CQ_WRITE_INTO(description->text, "%g s", cq_seconds(duration));
    cq_timer_describe(queue, task, duration, description);
}

static const cq_type delay_type = {
    .name = "delay",
    .starts_quietly = true,
    .start = delay_start,
    .resume = cq_complete,
    .unplace = cq_timer_unplace,
    .place = cq_timer_place,
    .inspect = delay_inspect,
    .describe = delay_describe,
};

cq_task *cq_delay_at(cq_source source, double seconds)
{
    const char *error = cq_duration_error(seconds);
    if (error)
        return cq_refused(source, "cq_delay", error);
    delay_task *delay = cq_task_allocate(&delay_type, sizeof *delay, source);
    if (!delay)
        return cq_out_of_memory();
    delay->duration = cq_units(seconds);
    return &delay->task;
}
