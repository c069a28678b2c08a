/* The trees in a queue. Each hangs from a holder, so that every task has a parent to report to. */
#include "queue.h"

static cq_task *holder_resume(cq_queue *queue, cq_task *task)
{
    cq_tree *tree = (cq_tree *)task;
    if (tree->holder.takes_turn && tree != queue->first_in_turn)
        return NULL;
    if (cq_callback_depth(queue, task) <= CQ_DEEPEST_CALLBACKS)
        return tree->holder.group.first;
    task->detail = 0;
    cq_schedule(queue, &queue->next_update, task);
    return NULL;
}

static cq_task *holder_child_over(cq_queue *queue, cq_task *task, cq_task *root)
{
    (void)root;
    return cq_tree_retire(queue, task);
}

static const cq_type holder_type = {
    .name = "tree",
    .is_group = true,
    .resume = holder_resume,
    .child_over = holder_child_over,
};

static CQ_HOT void link_tree(cq_queue *queue, cq_tree *tree)
{
    tree->older = queue->newest_tree;
    if (tree->older)
        tree->older->holder.group.task.next = &tree->holder.group.task;
    else
        queue->oldest_tree = tree;
    queue->newest_tree = tree;
    queue->tree_count++;
    tree->order = queue->trees_added++;
    if (tree->holder.takes_turn) {
        tree->turn->behind = NULL;
        tree->turn->ahead = queue->last_in_turn;
        *(tree->turn->ahead ? &tree->turn->ahead->turn->behind : &queue->first_in_turn) = tree;
        queue->last_in_turn = tree;
    }
}

static void unlink_tree(cq_queue *queue, cq_tree *tree)
{
    cq_tree *newer = (cq_tree *)tree->holder.group.task.next;
    if (tree->older)
        tree->older->holder.group.task.next = tree->holder.group.task.next;
    else
        queue->oldest_tree = newer;
    *(newer ? &newer->older : &queue->newest_tree) = tree->older;
    queue->tree_count--;
    if (tree->holder.takes_turn) {
        *(tree->turn->ahead ? &tree->turn->ahead->turn->behind : &queue->first_in_turn) =
            tree->turn->behind;
        *(tree->turn->behind ? &tree->turn->behind->turn->ahead : &queue->last_in_turn) =
            tree->turn->ahead;
    }
}

cq_task *cq_tree_retire(cq_queue *queue, cq_task *holder)
{
    cq_tree *tree = (cq_tree *)holder;
    cq_tree *successor = tree == queue->first_in_turn ? tree->turn->behind : NULL;
    cq_announce_tree(queue, CQ_EVENT_REMOVED, tree->holder.group.first);
    cq_ticket_release(queue, tree->holder.group.first);
    cq_ticket_release(queue, holder);
    holder->state = CQ_OVER;
    unlink_tree(queue, tree);
    cq_discard(queue, &tree->holder);
    if (!successor)
        return NULL;
    /* A tree added since the last update waits until this update's presses are delivered. */
    cq_task *next = &successor->holder.group.task;
    if (next->ticket && cq_ticket_of(queue, next)->list != &queue->clock.agenda)
        return NULL;
    cq_ticket_release(queue, next);
    return next;
}

static CQ_HOT cq_tree *tree_new(cq_queue *queue, bool takes_turn)
{
    cq_tree *tree = takes_turn ? NULL : cq_spares_pop_tree(&queue->spares);
    if (!tree && !(tree = CQ_MALLOC(sizeof *tree + takes_turn * sizeof *tree->turn)))
        return NULL;
    /* Member by member: gcc clears a struct of this size with a slow `rep stos`. */
    cq_adopter *holder = &tree->holder;
    holder->group.task = (cq_task){.type = &holder_type, .line = -1, .state = CQ_RUNNING};
    holder->group.rate = 1;
    holder->group.started_at = queue->clock.now;
    holder->first_use = 0;
    holder->is_discarded = holder->is_listed = false;
    holder->takes_turn = takes_turn;
    return tree;
}

static CQ_HOT cq_id enqueue(cq_queue *queue, cq_task *root, bool takes_turn, const char *function)
{
    if (!root) {
        cq_fail_call(queue, function, "the task is null");
        return (cq_id){0};
    }
    if (!cq_may_change(queue, function) || queue->closing) {
        cq_task_free(root);
        return (cq_id){0};
    }
    cq_tree *tree = tree_new(queue, takes_turn);
    if (!tree) {
        cq_task_free(root);
        cq_fail_memory(queue);
        return (cq_id){0};
    }
    if (!cq_adopt(queue, &tree->holder, root)) {
        cq_spares_keep_tree(&queue->spares, tree);
        return (cq_id){0};
    }
    cq_task *holder = &tree->holder.group.task;
    if (queue->updating && queue->current)
        holder->detail = (uint8_t)(cq_callback_depth(queue, queue->current->parent) + 1);
    link_tree(queue, tree);
    /* The holder goes first only if it may have to hold its tree back. */
    cq_task *first = takes_turn || holder->detail > CQ_DEEPEST_CALLBACKS ? holder : root;
    cq_ticket_give(queue, first);
    first->flags |= CQ_READY;
    cq_tickets_append(&queue->tickets, queue->updating ? &queue->clock.agenda : &queue->next_update,
                      first->ticket);
    cq_announce_tree(queue, CQ_EVENT_ADDED, root);
    return cq_id_of(queue, root);
}

cq_id cq_add(cq_queue *queue, cq_task *task)
{
    return enqueue(queue, task, true, "cq_add");
}

cq_id cq_run(cq_queue *queue, cq_task *task)
{
    return enqueue(queue, task, false, "cq_run");
}

void cq_clear(cq_queue *queue)
{
    if (!cq_may_change(queue, "cq_clear"))
        return;
    bool outermost = cq_call_enter(queue);
    while (queue->oldest_tree) {
        cq_group *holder = &queue->oldest_tree->holder.group;
        cq_mark_over(queue, holder->first, CQ_CANCELLED);
        cq_tree_retire(queue, &holder->task);
    }
    cq_call_leave(queue, outermost);
}

size_t cq_count(const cq_queue *queue)
{
    return queue->tree_count;
}

cq_task *cq_first_holder(const cq_queue *queue)
{
    return (cq_task *)queue->oldest_tree;
}
