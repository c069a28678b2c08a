/* cq_forget: ends for good the tweens of some memory, and the tasks that are bound to it. */
#include "queue.h"
#include "walk.h"

static bool is_bound_within(const cq_task *task, cq_span memory)
{
    for (size_t i = 0; i < cq_mark_count(task); i++) {
        const void *entity = task->extra->marks[i].entity;
        if (entity && cq_spans_meet(cq_span_at(entity, 1), memory))
            return true;
    }
    return false;
}

static bool touches(const cq_task *task, cq_span memory)
{
    cq_span spans[CQ_MOST_SPANS];
    for (size_t i = task->type->spans ? task->type->spans(task, spans) : 0; i > 0; i--)
        if (cq_spans_meet(spans[i - 1], memory))
            return true;
    return false;
}

static cq_task *deepest_kept(cq_task *task)
{
    while (cq_first_kept(task))
        task = cq_first_kept(task);
    return task;
}

static void forget_subtree(cq_queue *queue, cq_task *top)
{
    for (cq_task *task = top; task; task = cq_walk_kept(top, task)) {
        task->flags |= CQ_FORGOTTEN;
        if (task->ticket)
            CQ_PREFETCH(queue->tickets.all, task->ticket * sizeof(cq_ticket));
    }
    if (!cq_is_over(top))
        cq_end_early(queue, top, CQ_CANCELLED);
    /* Children first, which is the order of stop hooks. */
    for (cq_task *task = deepest_kept(top);;) {
        if (task->type->forget)
            task->type->forget(queue, task);
        if (task == top)
            return;
        task = task->next ? deepest_kept(task->next) : task->parent;
    }
}

/* So that a loop around them can end. Children first, since a group goes by its children. */
static void forget_spent_groups(cq_task *root)
{
    cq_task *task = cq_walk_deepest(root, 0, UINT8_MAX);
    for (; task; task = cq_walk_up(root, task, 0, UINT8_MAX))
        if (task->type->is_spent && task->type->is_spent(task))
            task->flags |= CQ_FORGOTTEN;
}

/* Returns whether it met a binding. */
static bool forget_in_tree(cq_queue *queue, cq_task *root, cq_span memory)
{
    bool met_binding = false;
    CQ_FETCH_TASK(cq_first_of(root));
    for (cq_task *task = root; task;) {
        bool bound = is_bound_within(task, memory);
        met_binding |= bound;
        if (bound || touches(task, memory)) {
            forget_subtree(queue, task);
            task = cq_walk_past(root, task);
        } else {
            task = cq_walk_kept(root, task);
        }
    }
    if (!cq_is_over(root))
        forget_spent_groups(root);
    return met_binding;
}

void cq_forget(cq_queue *queue, const void *memory, size_t size)
{
    if (!size || !cq_may_change(queue, "cq_forget"))
        return;
    cq_span span = cq_span_at(memory, size);
    if (queue->watch_count)
        cq_watches_forget(queue, span);

    bool outermost = cq_call_enter(queue), met_binding = false;
    for (cq_tree *tree = cq_trees_using(queue, span); tree; tree = tree->next_listed)
        met_binding |= forget_in_tree(queue, tree->holder.group.first, span);
    /* At any depth of stop hooks, since the caller is about to free the entity. */
    if (met_binding && cq_has_pending(queue))
        cq_pending_call_all(queue);
    cq_call_leave(queue, outermost);
}
