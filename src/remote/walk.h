/* Walks a queue's tasks by id, each parent before its children. */
#ifndef CUELINE_REMOTE_WALK_H
#define CUELINE_REMOTE_WALK_H

#include <cueline/inspect.h>

/* Zero for the top of a tree, and for a task that is gone. */
static inline cq_id cq_walk_parent(cq_queue *queue, cq_id task)
{
    cq_info info = {.size = sizeof info};
    return cq_inspect(queue, task, &info) ? info.parent : (cq_id){0};
}

/* The task after `task` in the subtree of `top`, or in the whole queue if `top` is zero. Zero at
 * the end. Unless `descend` is set, it passes over the descendants of `task`. */
static inline cq_id cq_walk_next(cq_queue *queue, cq_id top, cq_id task, bool descend)
{
    cq_id next = descend ? cq_first_child(queue, task) : (cq_id){0};
    while (!next.bits && task.bits && task.bits != top.bits) {
        next = cq_next_sibling(queue, task);
        if (!next.bits)
            task = cq_walk_parent(queue, task);
    }
    return next;
}

#endif
