/* The trees in a queue. Each hangs from a holder, so that every task has a parent to report to. */
#include "queue.h"

struct cq_tree {
    cq_group holder; /* its `next` is the next newer tree */
    cq_tree *older;
    cq_tree *ahead, *behind; /* among the trees of cq_add, which take turns */
    cq_footprint footprint;
    bool takes_turn;
};

static cq_task *holder_resume(cq_queue *queue, cq_task *task)
{
    cq_tree *tree = (cq_tree *)task;
    if (tree->takes_turn && tree != queue->first_in_turn)
        return NULL;
    if (cq_callback_depth(queue, task) <= CQ_DEEPEST_CALLBACKS)
        return tree->holder.first;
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

static void link_tree(cq_queue *queue, cq_tree *tree)
{
    tree->older = queue->newest_tree;
    if (tree->older)
        tree->older->holder.task.next = &tree->holder.task;
    else
        queue->oldest_tree = tree;
    queue->newest_tree = tree;
    queue->tree_count++;
    if (tree->takes_turn) {
        tree->ahead = queue->last_in_turn;
        *(tree->ahead ? &tree->ahead->behind : &queue->first_in_turn) = tree;
        queue->last_in_turn = tree;
    }
}

static void unlink_tree(cq_queue *queue, cq_tree *tree)
{
    cq_tree *newer = (cq_tree *)tree->holder.task.next;
    if (tree->older)
        tree->older->holder.task.next = tree->holder.task.next;
    else
        queue->oldest_tree = newer;
    *(newer ? &newer->older : &queue->newest_tree) = tree->older;
    queue->tree_count--;
    if (tree->takes_turn) {
        *(tree->ahead ? &tree->ahead->behind : &queue->first_in_turn) = tree->behind;
        *(tree->behind ? &tree->behind->ahead : &queue->last_in_turn) = tree->ahead;
    }
}

cq_task *cq_tree_retire(cq_queue *queue, cq_task *holder)
{
    cq_tree *tree = (cq_tree *)holder;
    cq_tree *successor = tree == queue->first_in_turn ? tree->behind : NULL;
    cq_announce_tree(queue, CQ_EVENT_REMOVED, tree->holder.first);
    cq_ticket_release(queue, tree->holder.first);
    cq_ticket_release(queue, holder);
    holder->state = CQ_OVER;
    unlink_tree(queue, tree);
    cq_discard(queue, holder, tree->footprint.needs);
    if (!successor)
        return NULL;
    /* A tree added since the last update waits until this update's presses are delivered. */
    cq_task *next = &successor->holder.task;
    if (next->ticket && cq_ticket_of(queue, next)->list != &queue->clock.agenda)
        return NULL;
    cq_ticket_release(queue, next);
    return next;
}

static cq_id enqueue(cq_queue *queue, cq_task *root, bool takes_turn, const char *function)
{
    if (!root) {
        cq_fail_call(queue, function, "the task is null");
        return (cq_id){0};
    }
    if (!cq_may_change(queue, function) || queue->closing) {
        cq_task_free(root);
        return (cq_id){0};
    }
    cq_tree *tree = cq_task_new(&holder_type, sizeof *tree, CQ_PART);
    if (!tree) {
        cq_task_free(root);
        cq_fail_memory(queue);
        return (cq_id){0};
    }
    if (!cq_adopt(queue, &tree->holder, root, &tree->footprint)) {
        free(tree);
        return (cq_id){0};
    }
    cq_task *holder = &tree->holder.task;
    holder->state = CQ_RUNNING;
    tree->holder.rate = 1;
    tree->holder.started_at = queue->clock.now;
    if (queue->updating && queue->current)
        holder->detail = (uint8_t)(cq_callback_depth(queue, queue->current->parent) + 1);
    tree->takes_turn = takes_turn;
    queue->reserved.slots++; /* cq_free_discarded counts the holder with its tasks */
    link_tree(queue, tree);
    cq_schedule(queue, queue->updating ? &queue->clock.agenda : &queue->next_update, holder);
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
        cq_group *holder = &queue->oldest_tree->holder;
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

cq_span cq_tree_aim(const cq_task *holder)
{
    return ((const cq_tree *)holder)->footprint.aim;
}
