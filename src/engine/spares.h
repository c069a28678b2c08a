/* Memory left by finished trees of cq_run, which a game starts and drops by the hundred.
 * Holders are used again. Tasks cannot be, since builders know no queue, so each new tree frees as
 * many as it brought. Allocators are quickest when frees and allocations alternate like that. */
#ifndef CUELINE_ENGINE_SPARES_H
#define CUELINE_ENGINE_SPARES_H

#include "trees.h"

enum { CQ_MOST_SPARES = 2048 }; /* of each sort */

typedef struct {
    cq_tree *trees; /* linked by `older` */
    cq_task *tasks; /* linked by `next` */
    uint32_t tree_count, task_count;
} cq_spares;

static inline void cq_spares_keep_tree(cq_spares *spares, cq_tree *tree)
{
    if (tree->holder.takes_turn || spares->tree_count == CQ_MOST_SPARES) {
        CQ_FREE(tree);
        return;
    }
    tree->older = spares->trees;
    spares->trees = tree;
    spares->tree_count++;
}

/* NULL if there is none. */
static inline cq_tree *cq_spares_pop_tree(cq_spares *spares)
{
    cq_tree *tree = spares->trees;
    if (tree) {
        spares->trees = tree->older;
        spares->tree_count--;
        CQ_FETCH_TASK(spares->trees);
    }
    return tree;
}

/* The caller checks that there is room. */
static inline void cq_spares_keep_task(cq_spares *spares, cq_task *task)
{
    task->next = spares->tasks;
    spares->tasks = task;
    spares->task_count++;
}

static inline void cq_spares_free_tasks(cq_spares *spares, size_t most)
{
    size_t count = most < spares->task_count ? most : spares->task_count;
    cq_task *task = spares->tasks;
    spares->task_count -= (uint32_t)count;
    for (cq_task *next; count; count--, task = next) {
        next = task->next;
        CQ_FREE(task);
    }
    spares->tasks = task;
    CQ_FETCH_TASK(task);
}

static inline void cq_spares_free(cq_spares *spares)
{
    cq_spares_free_tasks(spares, SIZE_MAX);
    while (spares->trees)
        CQ_FREE(cq_spares_pop_tree(spares));
}

#endif
