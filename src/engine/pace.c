/* Pause and speed. A change takes a subtree's tickets off their lists and places them again. */
#include <math.h>

#include "queue.h"
#include "walk.h"

static bool is_placed(const cq_task *task)
{
    return task->state == CQ_RUNNING && task->ticket && !(task->flags & CQ_READY);
}

void cq_subtree_unplace(cq_queue *queue, cq_task *top)
{
    for (cq_task *task = top; task; task = cq_walk_down(top, task, task->state == CQ_RUNNING)) {
        if (!is_placed(task))
            continue;
        if (task->type->unplace)
            task->type->unplace(queue, task);
        cq_ticket_unlist(&queue->tickets, task->ticket);
    }
}

/* Children first, which is the order in which their turns would have come. */
static void reschedule_ready(cq_queue *queue, cq_task *top, bool to_a_skip)
{
    cq_task *task = cq_walk_deepest(top, CQ_RUNNING, CQ_RUNNING);
    for (; task; task = cq_walk_up(top, task, CQ_RUNNING, CQ_RUNNING)) {
        if (!(task->flags & CQ_READY))
            continue;
        if (to_a_skip)
            cq_schedule(queue, &queue->top->agenda, task);
        else if (cq_ticket_of(queue, task)->list == &queue->paused_turns)
            cq_schedule(queue, &queue->clock.agenda, task);
    }
}

void cq_subtree_place(cq_queue *queue, cq_task *top, unsigned clock)
{
    for (cq_task *task = top; task; task = cq_walk_down(top, task, task->state == CQ_RUNNING)) {
        if (task->state != CQ_RUNNING)
            continue;
        if (clock)
            task->clock = (uint8_t)clock;
        cq_inherit_pace(task);
        if (is_placed(task))
            task->type->place(queue, task);
    }
    reschedule_ready(queue, top, clock != 0);
}

static void change_pace(cq_queue *queue, cq_task *task, bool paused, double speed)
{
    bool outermost = cq_call_enter(queue);
    cq_subtree_unplace(queue, task);
    cq_flags_clear(task, CQ_PAUSED);
    if (paused)
        task->flags |= CQ_PAUSED;
    if (task->flags & CQ_HAS_EXTRA)
        task->extra->speed = speed;
    cq_subtree_place(queue, task, 0);
    cq_announce_task(queue, CQ_EVENT_CHANGED, task);
    cq_call_leave(queue, outermost);
}

static double own_speed(const cq_task *task)
{
    return task->flags & CQ_HAS_EXTRA ? task->extra->speed : 1;
}

void cq_pause(cq_queue *queue, cq_id id)
{
    cq_task *task = cq_task_to_change(queue, id, "cq_pause");
    if (task && !(task->flags & CQ_PAUSED))
        change_pace(queue, task, true, own_speed(task));
}

void cq_resume(cq_queue *queue, cq_id id)
{
    cq_task *task = cq_task_to_change(queue, id, "cq_resume");
    if (task && task->flags & CQ_PAUSED)
        change_pace(queue, task, false, own_speed(task));
}

void cq_speed(cq_queue *queue, cq_id id, double factor)
{
    cq_task *task = cq_task_to_change(queue, id, "cq_speed");
    if (!task || factor == own_speed(task))
        return;
    if (!(factor >= 0) || isinf(factor))
        cq_fail_call(queue, "cq_speed", "the factor is negative, infinite or NaN");
    else if (task->flags & CQ_HAS_EXTRA || cq_extra_give(task))
        change_pace(queue, task, task->flags & CQ_PAUSED, factor);
    else
        cq_fail_memory(queue);
}
