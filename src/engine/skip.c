/* Skipping. A subtree moves to a private clock, which the ordinary loop runs to its end. */
#include "queue.h"

bool cq_skip_open(cq_queue *queue)
{
    if (queue->depth == CQ_DEEPEST_SKIP)
        return false;
    cq_clock **clock = &queue->clocks[queue->depth + 1];
    if (!*clock && !(*clock = cq_zeroed(sizeof **clock))) {
        cq_fail_memory(queue);
        return false;
    }
    queue->depth++;
    queue->top = *clock;
    /* Its last skip left its lists empty. */
    queue->top->now = queue->top->timers.floor = 0;
    queue->top->fraction = 0;
    return true;
}

/* The ticket holds an id, since the task may be gone by the time that it is served. */
static void request_skip(cq_queue *queue, cq_task *task, cq_id id)
{
    if (!cq_tickets_reserve(&queue->tickets, queue->reserved.tickets + 1)) {
        cq_fail_memory(queue);
        return;
    }
    queue->reserved.tickets++;
    task->flags |= CQ_SKIP_WANTED;
    uint32_t request = cq_ticket_issue(&queue->tickets, NULL, 0);
    queue->tickets.all[request].order = id.bits;
    unsigned depth = queue->depth - (queue->depth == CQ_DEEPEST_SKIP);
    cq_tickets_append(&queue->tickets, &queue->clocks[depth]->skips, request);
    queue->interrupted = true;
}

void cq_skip_serve(cq_queue *queue)
{
    uint32_t request = queue->top->skips.first;
    cq_task *task = cq_task_of(queue, (cq_id){queue->tickets.all[request].order});
    cq_ticket_return(&queue->tickets, request);
    queue->reserved.tickets--;
    queue->interrupted = true; /* more deferred work may be waiting */
    if (!task || task->state != CQ_RUNNING || !(task->flags & CQ_SKIP_WANTED))
        return;
    cq_flags_clear(task, CQ_SKIP_WANTED);
    if (!cq_skip_open(queue))
        return;
    cq_subtree_unplace(queue, task);
    cq_subtree_place(queue, task, queue->depth);
    cq_pending_call(queue);
}

cq_task *cq_skip_advance(cq_queue *queue)
{
    cq_clock *clock = queue->top;
    cq_task *task = cq_timer_next(queue, clock, INT64_MAX);
    if (task)
        return task;
    if (clock->untimed.first) {
        cq_tickets_sort(&queue->tickets, &clock->untimed);
        return queue->tickets.all[clock->untimed.first].task;
    }
    queue->top = queue->clocks[--queue->depth];
    queue->interrupted = true; /* the clock below may have deferred work */
    return NULL;
}

void cq_skip(cq_queue *queue, cq_id id)
{
    cq_task *task = cq_task_to_change(queue, id, "cq_skip");
    if (!task || task->flags & CQ_SKIP_WANTED)
        return;
    bool outermost = cq_call_enter(queue);
    if (task->state == CQ_RUNNING) {
        request_skip(queue, task, id);
    } else {
        task->flags |= CQ_SKIP_WANTED;
        if (task->ticket && cq_ticket_of(queue, task)->list == &queue->paused_turns)
            cq_schedule(queue, &queue->clock.agenda, task);
    }
    cq_call_leave(queue, outermost);
}

bool cq_skipping(const cq_queue *queue)
{
    return queue->current && queue->current->clock;
}
