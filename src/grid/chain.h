/* A doubly linked list whose links lie inside its items. All zero is empty. */
#ifndef CUELINE_GRID_CHAIN_H
#define CUELINE_GRID_CHAIN_H

#include <stddef.h>

typedef struct cq_link {
    struct cq_link *older, *newer;
    void *item; /* NULL while it is in no chain */
} cq_link;

typedef struct {
    cq_link *oldest, *newest;
    size_t count;
    cq_link *last_read; /* where cq_chain_at left off, so that reading all in order is linear */
    size_t last_index;
} cq_chain;

void cq_chain_append(cq_chain *chain, cq_link *link, void *item);

/* After `older`; with NULL, as the oldest. */
void cq_chain_insert(cq_chain *chain, cq_link *older, cq_link *link, void *item);

/* Does nothing if the link is in no chain. */
void cq_chain_remove(cq_chain *chain, cq_link *link);

/* The item, counting from the oldest; NULL past the last. */
void *cq_chain_at(const cq_chain *chain, size_t index);

#endif
