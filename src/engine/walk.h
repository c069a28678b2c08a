/* Walks over a subtree by its parent links, so that depth costs no stack. */
#ifndef CUELINE_ENGINE_WALK_H
#define CUELINE_ENGINE_WALK_H

#include "trees.h"

/* Parents first. Returns NULL after the last task under `top`. */
static inline cq_task *cq_walk_past(const cq_task *top, const cq_task *task)
{
    while (task != top && !task->next)
        task = task->parent;
    return task == top ? NULL : task->next;
}

static inline cq_task *cq_walk_down(const cq_task *top, const cq_task *task, bool descend)
{
    cq_task *first = descend ? cq_first_of(task) : NULL;
    return first ? first : cq_walk_past(top, task);
}

/* Also into what a lazy task has discarded, until that is freed. */
static inline cq_task *cq_walk_kept(const cq_task *top, const cq_task *task)
{
    cq_task *first = cq_first_kept(task);
    return first ? first : cq_walk_past(top, task);
}

/* Children first, descending only into tasks whose state is from `least` to `most`. */
static inline cq_task *cq_walk_deepest(cq_task *task, unsigned least, unsigned most)
{
    while (task->state >= least && task->state <= most && cq_first_of(task))
        task = cq_first_of(task);
    return task;
}

static inline cq_task *cq_walk_up(const cq_task *top, const cq_task *task, unsigned least,
                                  unsigned most)
{
    if (task == top)
        return NULL;
    return task->next ? cq_walk_deepest(task->next, least, most) : task->parent;
}

/* Unlinks and returns a childless task of a tree that is being freed, looking from `*from`,
 * which becomes NULL with the top itself. What remains is always a whole tree. */
static inline cq_task *cq_walk_prune(const cq_task *top, cq_task **from)
{
    cq_task *leaf = *from;
    while (cq_first_of(leaf))
        leaf = cq_first_of(leaf);
    *from = leaf == top ? NULL : leaf->parent;
    if (*from)
        cq_as_group(*from)->first = leaf->next;
    return leaf;
}

/* The first task from `task` on, under `top`, that is not a part. It descends only into parts. */
static inline cq_task *cq_walk_to_shown(const cq_task *top, cq_task *task)
{
    while (task && cq_is_part(task))
        task = cq_walk_down(top, task, true);
    return task;
}

/* The task itself, or the one that it is a part of. NULL if there is none. */
static inline cq_task *cq_shown_as(cq_task *task)
{
    while (task && cq_is_part(task))
        task = task->parent;
    return task;
}

#endif
