/* Pools, lists, text buffers and tables. Each notes a failed allocation in a flag, so that its user
 * can go on safely and look once at the end. */
#ifndef CUELINE_YARN_MEMORY_H
#define CUELINE_YARN_MEMORY_H

#include "yarn.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Many small blocks that never move, and are freed together. */
typedef struct {
    struct cq_yarn_chunk *chunk;
    size_t left;  /* in the newest chunk */
    size_t bytes; /* handed out */
    bool failed;
} cq_yarn_pool;

void *cq_yarn_allocate(cq_yarn_pool *pool, size_t size);
void *cq_yarn_duplicate(cq_yarn_pool *pool, const void *block, size_t size);
const char *cq_yarn_copy(cq_yarn_pool *pool, const char *text, size_t length); /* "" on failure */
void cq_yarn_pool_clear(cq_yarn_pool *pool); /* keeps one chunk for what comes next */
void cq_yarn_pool_release(cq_yarn_pool *pool);

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }

/* Returns the items: as they were, with the same capacity, if it failed. */
void *cq_yarn_grow(void *items, uint32_t *capacity, size_t item_size, bool *failed);

/* Evaluates to whether the item was added. */
#define PUSH(failed, list, ...)                                                                    \
    (((list).count < (list).capacity ||                                                            \
      ((list).items =                                                                              \
           cq_yarn_grow((list).items, &(list).capacity, sizeof *(list).items, (failed)),           \
       (list).count < (list).capacity))                                                            \
         ? ((list).items[(list).count++] = (__VA_ARGS__), true)                                    \
         : false)

#define LAST(list) ((list).items[(list).count - 1])

typedef struct cq_yarn_buffer {
    char *bytes;
    size_t length, capacity;
    bool failed;
} cq_yarn_buffer;

void cq_yarn_append(cq_yarn_buffer *buffer, const char *bytes, size_t length);
void cq_yarn_append_text(cq_yarn_buffer *buffer, const char *text);
const char *cq_yarn_buffer_text(cq_yarn_buffer *buffer); /* terminated, and never NULL */

/* Finds a number by a name within a scope. The names belong to the caller, and must stay. */
typedef struct {
    struct cq_yarn_entry *entries;
    uint32_t count, capacity;
} cq_yarn_table;

uint32_t cq_yarn_hash(uint32_t seed, const char *text, size_t length);
uint32_t cq_yarn_look_up(const cq_yarn_table *table, uint32_t scope, const char *name,
                         size_t length); /* or CQ_YARN_NONE */
/* Adds the name, or replaces its number. */
void cq_yarn_enter(cq_yarn_table *table, uint32_t scope, const char *name, uint32_t number,
                   bool *failed);

/* Counts one more use of the name, and returns how many there have been. */
uint32_t cq_yarn_count_use(cq_yarn_table *table, uint32_t scope, const char *name, bool *failed);

#endif
