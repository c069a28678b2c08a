/* Reading how far waits have come, and bringing new ones to the same point: what a save needs. */
#include "inspect.h"
#include "queue.h"
#include "walk.h"

static bool is_waiting(const cq_task *task)
{
    return task->state == CQ_RUNNING && task->ticket && !(task->flags & CQ_READY);
}

static bool is_timer(const cq_task *task)
{
    return task->type->unplace == cq_timer_unplace || task->type->traits & CQ_TRAIT_TWEEN;
}

void cq_inspect_wait(const cq_queue *queue, const cq_task *task, cq_info *info)
{
    if (!is_waiting(task))
        return;
    info->order = cq_ticket_of(queue, task)->order;
    if (!is_timer(task))
        return;
    double elapsed = (double)cq_units(info->duration) - cq_timer_units_left(queue, task);
    info->elapsed = elapsed > 0 ? elapsed / CQ_UNITS_A_SECOND : 0;
}

cq_id cq_next_running(cq_queue *queue, cq_id top, cq_id id)
{
    const cq_task *root = cq_task_of(queue, top);
    cq_task *task = cq_task_of(queue, id);
    const cq_task *above = task;
    while (above && above != root)
        above = above->parent;
    if (!above)
        return (cq_id){0};
    do
        task = cq_walk_down(root, task, task->state == CQ_RUNNING);
    while (task && task->state != CQ_RUNNING);
    return cq_id_of(queue, task);
}

static void advance_motions(cq_queue *queue, const cq_task *tween, double units, double duration)
{
    for (uint32_t ticket = tween->ticket; ticket;
         ticket = queue->tickets.all[ticket].next_of_tween) {
        uint32_t index = queue->tickets.all[ticket].motion;
        if (index == CQ_NO_MOTION)
            continue;
        cq_motion *motion = &queue->motions.all[index];
        motion->origin += motion->slope == 0 ? units / duration : -units / cq_pace_of(tween);
    }
}

void cq_backdate(cq_queue *queue, cq_id id, uint64_t order, double elapsed)
{
    cq_task *task = cq_task_to_change(queue, id, "cq_backdate");
    const char *error =
        order && order <= INT64_MAX ? cq_duration_error(elapsed) : "the order is 0 or too large";
    if (error)
        cq_fail_call(queue, "cq_backdate", error);
    if (error || !task || !is_waiting(task))
        return;
    bool outermost = cq_call_enter(queue);
    if (task->type->unplace)
        task->type->unplace(queue, task);
    cq_ticket_unlist(&queue->tickets, task->ticket);

    cq_ticket *ticket = cq_ticket_of(queue, task);
    cq_time units = is_timer(task) ? cq_units(elapsed) : 0;
    units = units && units > ticket->due ? ticket->due : units;
    ticket->due -= units;
    ticket->order = order;
    if (queue->tickets.issued < order)
        queue->tickets.issued = order;

    task->type->place(queue, task);
    if (task->type->traits & CQ_TRAIT_TWEEN)
        advance_motions(queue, task, (double)units,
                        (double)cq_units(cq_info_of(queue, task).duration));
    cq_call_leave(queue, outermost);
}
