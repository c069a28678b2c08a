/* The engine's one loop: run a task's hook, then that of the task it returns, and so on. */
#include "queue.h"

static CQ_HOT void make_ready(cq_queue *queue, cq_task *task)
{
    if (task->ticket)
        cq_ticket_unlist(&queue->tickets, task->ticket);
    else
        cq_ticket_give(queue, task);
    task->flags |= CQ_READY;
}

void cq_schedule(cq_queue *queue, cq_ticket_list *list, cq_task *task)
{
    make_ready(queue, task);
    cq_tickets_append(&queue->tickets, list, task->ticket);
}

void cq_schedule_first(cq_queue *queue, cq_clock *clock, cq_task *task)
{
    make_ready(queue, task);
    cq_tickets_prepend(&queue->tickets, &clock->agenda, task->ticket);
}

/* Whether a task must leave its turn for later: nothing moves between updates or in a pause. */
static inline bool postpone(cq_queue *queue, cq_task *task)
{
    if (task->clock || (queue->updating && !(task->flags & CQ_UNDER_PAUSE)))
        return false;
    bool paused = task->flags & CQ_UNDER_PAUSE && !(task->flags & CQ_SKIP_WANTED);
    cq_schedule(queue, paused ? &queue->paused_turns : &queue->next_update, task);
    return true;
}

static CQ_HOT void mark_started(const cq_queue *queue, cq_task *task)
{
    task->state = CQ_RUNNING;
    task->flags |= CQ_STARTED;
    if (task->type->is_group) {
        cq_as_group(task)->started_at = queue->clock.now;
        task->detail = cq_callback_depth(queue, task->parent);
    }
}

static CQ_COLD cq_task *begin_any_task(cq_queue *queue, cq_task *task)
{
    task->clock = task->parent->clock;
    if (task->flags & CQ_SKIP_WANTED && (queue->updating || task->clock)) {
        cq_flags_clear(task, CQ_SKIP_WANTED);
        if (cq_skip_open(queue))
            task->clock = (uint8_t)queue->depth;
    }
    cq_inherit_pace(task);
    if (postpone(queue, task))
        return NULL;
    mark_started(queue, task);
    cq_announce_task(queue, CQ_EVENT_STARTED, task);
    if (task->flags & CQ_HAS_EXTRA && task->extra->has_start)
        cq_enter_at_marks(queue, task);
    return task->type->start(queue, task);
}

/* Most tasks have no flag, and start in an update with no pause, skip or observer. */
static CQ_HOT cq_task *begin_task(cq_queue *queue, cq_task *task)
{
    const cq_type *type = task->type;
    const cq_task *parent = task->parent;
    if (task->flags | (parent->flags & CQ_UNDER_PAUSE) | parent->clock || !queue->updating ||
        queue->observer_count)
        return begin_any_task(queue, task);
    task->clock = 0;
    if (type->is_group)
        cq_as_group(task)->rate = ((const cq_group *)parent)->rate;
    mark_started(queue, task);
    return type->start(queue, task);
}

static inline cq_task *tell_parent(cq_queue *queue, cq_task *task)
{
    cq_task *parent = task->parent;
    if (parent->state != CQ_RUNNING)
        return NULL;
    if (parent->clock != queue->depth) {
        /* A skip has ended. The parent goes on later, on its own clock. */
        cq_schedule_first(queue, cq_clock_of(queue, parent), task);
        return NULL;
    }
    parent->flags |= task->flags & CQ_USED_INPUT;
    return parent->type->child_over(queue, parent, task);
}

/* Puts the next task at the front of its agenda while deferred work is done. */
static CQ_COLD void keep_for_later(cq_queue *queue, cq_task *task)
{
    const cq_task *runner = task->state == CQ_RUNNING ? task : task->parent;
    if (runner->state == CQ_RUNNING)
        cq_schedule_first(queue, cq_clock_of(queue, runner), task);
}

static CQ_HOT void follow(cq_queue *queue, cq_task *task)
{
    while (task) {
        if (queue->interrupted) {
            keep_for_later(queue, task);
            return;
        }
        if (cq_is_over(task))
            task = tell_parent(queue, task);
        else if (task->state == CQ_WAITING)
            task = begin_task(queue, task);
        else
            task = postpone(queue, task) ? NULL : task->type->resume(queue, task);
    }
}

/* What callbacks left: trees to free, skips to begin, and parents of cancelled tasks to tell. */
static void run_deferred(cq_queue *queue)
{
    cq_free_discarded(queue);
    queue->interrupted = false;
    cq_clock *clock = queue->top;
    if (clock->skips.first) {
        cq_skip_serve(queue);
        return;
    }
    while (clock->ended.last)
        cq_schedule_first(queue, clock, queue->tickets.all[clock->ended.last].task);
}

/* Also runs the timers that are due by `until`; none if that is negative. */
static void run_until(cq_queue *queue, cq_task *task, cq_time until)
{
    for (;;) {
        follow(queue, task);
        task = NULL;
        if (queue->interrupted) {
            run_deferred(queue);
        } else if (queue->top->agenda.first) {
            task = queue->tickets.all[queue->top->agenda.first].task;
            cq_ticket_release(queue, task);
        } else if (queue->input.sent.length) {
            cq_input_deliver(queue, &queue->input.sent);
        } else if (queue->depth) {
            task = cq_skip_advance(queue);
        } else if (until >= 0 && (task = cq_timer_next(queue, &queue->clock, until))) {
            task = task->type->resume(queue, task);
        } else {
            return;
        }
    }
}

void cq_settle(cq_queue *queue, cq_task *task)
{
    run_until(queue, task, -1);
}

void cq_run_timers(cq_queue *queue, cq_time until)
{
    cq_clock *clock = &queue->clock;
    run_until(queue, NULL, until);
    if (clock->now != until) {
        clock->now = until;
        clock->fraction = 0;
    }
}
