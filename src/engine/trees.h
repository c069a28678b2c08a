/* The two kinds of group that adopt a subtree into a queue: a tree's holder, and cq_lazy. */
#ifndef CUELINE_ENGINE_TREES_H
#define CUELINE_ENGINE_TREES_H

#include "task.h"

typedef struct cq_adopter {
    cq_group group;
    struct cq_adopter *next_discarded;
    cq_needs needs;
    uint32_t task_count;
    uint32_t first_use; /* of its subtree, in the index of uses */
    bool is_discarded;
    bool takes_turn, is_listed; /* of a tree */
} cq_adopter;

/* The holder's `next` is the next newer tree. */
typedef struct cq_tree {
    cq_adopter holder;
    struct cq_tree *older;
    struct cq_tree *next_listed; /* while cq_forget lists the trees to visit */
    uint64_t order;              /* of arrival */
    struct {
        struct cq_tree *ahead, *behind;
    } turn[]; /* one, for a tree of cq_add */
} cq_tree;

/* How a task with `builds_child` begins. */
typedef struct {
    cq_adopter adopter;
    cq_tree *tree;
} cq_late_adopter;

static inline cq_tree *cq_tree_of(cq_adopter *adopter)
{
    return adopter->group.task.parent ? ((cq_late_adopter *)adopter)->tree : (cq_tree *)adopter;
}

/* As cq_first_of, but it also finds a child that is discarded and not yet freed. */
static inline cq_task *cq_first_kept(const cq_task *task)
{
    const cq_adopter *adopter = task->type->builds_child ? (const cq_adopter *)task : NULL;
    return adopter && adopter->is_discarded ? adopter->group.discarded : cq_first_of(task);
}

#endif
