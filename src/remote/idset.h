/* A set of task ids that can be visited a few at a time. */
#ifndef CUELINE_REMOTE_IDSET_H
#define CUELINE_REMOTE_IDSET_H

#include <cueline/cueline.h>

/* Zero is the empty set. */
typedef struct {
    uint64_t *slots;
    size_t capacity, count, cursor;
} cq_idset;

/* If memory has run out, the id is left out. */
void cq_idset_add(cq_idset *set, cq_id id);
void cq_idset_remove(cq_idset *set, cq_id id);
void cq_idset_clear(cq_idset *set);

/* Returns each id in turn, and then starts again. The set must not be empty. */
cq_id cq_idset_next(cq_idset *set);

#endif
