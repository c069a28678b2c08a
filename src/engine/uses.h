/* The index of uses: which trees have a tween or a binding on which memory. With it, cq_forget
 * visits only those trees. A queue keeps it from its first cq_bind or cq_forget on. */
#ifndef CUELINE_ENGINE_USES_H
#define CUELINE_ENGINE_USES_H

#include "trees.h"

/* A tree's use of some bytes within one aligned chunk of memory. */
typedef struct {
    cq_span span;
    cq_tree *tree;           /* NULL while the entry is free */
    uint32_t earlier, later; /* in its bucket */
    uint32_t next;           /* of the same adopter, or the next free entry */
} cq_use;

/* Entry 0 is none. */
typedef struct {
    cq_use *all;
    uint32_t *buckets;
    size_t capacity;
    unsigned bits;
    uint32_t used, free;
    bool complete; /* it covers every tree, and is kept up to date */
} cq_uses;

/* Adds the uses of an adopter's subtree. False, with none added, if memory ran out. */
bool cq_uses_add(cq_uses *uses, cq_adopter *adopter, const cq_task *top);
void cq_uses_remove(cq_uses *uses, cq_adopter *adopter);

/* Indexes every tree, if that is not done yet. False if memory ran out. */
bool cq_uses_complete(cq_queue *queue);

/* The trees that may use that memory, oldest first, linked by `next_listed`. If there is no memory
 * for the index, that is every tree. */
cq_tree *cq_trees_using(cq_queue *queue, cq_span memory);

#endif
