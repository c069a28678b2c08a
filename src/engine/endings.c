/* How tasks end. A whole subtree is marked before any stop hook runs, so a hook may do anything. */
#include "queue.h"
#include "walk.h"

static CQ_HOT void mark_one(cq_queue *queue, cq_task *task, cq_ending ending)
{
    bool was_running = task->state == CQ_RUNNING;
    task->state = (uint8_t)(CQ_OVER + ending);
    if (was_running && task->type->stop)
        task->type->stop(queue, task);
    cq_ticket_release(queue, task);
    cq_announce_task(queue, CQ_EVENT_ENDED, task);
}

static CQ_HOT void mark_unless_over(cq_queue *queue, cq_task *task, cq_ending ending)
{
    if (cq_is_over(task))
        cq_ticket_release(queue, task); /* its parent is ending, and need not be told */
    else
        mark_one(queue, task, ending);
}

void cq_mark_over(cq_queue *queue, cq_task *top, cq_ending ending)
{
    cq_task *task = cq_walk_deepest(top, CQ_WAITING, CQ_RUNNING);
    while (task != top) {
        cq_task *next = task->next;
        CQ_FETCH_TASK(next);
        mark_unless_over(queue, task, CQ_CANCELLED);
        task->parent->flags |= task->flags & CQ_USED_INPUT;
        task = next ? cq_walk_deepest(next, CQ_WAITING, CQ_RUNNING) : task->parent;
    }
    mark_unless_over(queue, top, ending);
}

static CQ_COLD cq_task *stop_and_complete(cq_queue *queue, cq_task *task)
{
    mark_one(queue, task, cq_natural_ending(task));
    return task;
}

cq_task *cq_complete(cq_queue *queue, cq_task *task)
{
    return task->type->stop ? stop_and_complete(queue, task) : cq_complete_stopped(queue, task);
}

cq_task *cq_end_subtree(cq_queue *queue, cq_task *task, cq_ending ending)
{
    cq_mark_over(queue, task, ending);
    cq_pending_call(queue);
    return task;
}

void cq_end_early(cq_queue *queue, cq_task *task, cq_ending ending)
{
    /* Otherwise its parent finds it over when its turn comes. */
    bool has_turn = task->state == CQ_RUNNING || task->ticket;
    cq_mark_over(queue, task, ending);
    if (cq_is_root(task)) {
        cq_task *successor = cq_tree_retire(queue, task->parent);
        if (successor)
            cq_schedule(queue, &queue->clock.ended, successor);
    } else if (has_turn) {
        cq_schedule(queue, &cq_clock_of(queue, task->parent)->ended, task);
    }
    queue->interrupted = true;
}

static void end_by_request(cq_queue *queue, cq_task *task, cq_ending ending)
{
    bool outermost = cq_call_enter(queue);
    cq_end_early(queue, task, ending);
    cq_call_leave(queue, outermost);
}

void cq_cancel(cq_queue *queue, cq_id id)
{
    cq_task *task = cq_task_to_change(queue, id, "cq_cancel");
    if (task)
        end_by_request(queue, task, CQ_CANCELLED);
}

void cq_finish(cq_queue *queue, cq_id id)
{
    cq_task *task = cq_task_to_change(queue, id, "cq_finish");
    if (task)
        end_by_request(queue, task,
                       task->state == CQ_RUNNING ? cq_natural_ending(task) : CQ_CANCELLED);
}
