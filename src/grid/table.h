/* Values by name, in the order in which the names were added. All zero is empty. */
#ifndef CUELINE_GRID_TABLE_H
#define CUELINE_GRID_TABLE_H

#include "chain.h"

typedef struct cq_entry {
    cq_link link;
    struct cq_entry *next_in_bucket;
    union {
        void *value;
        size_t number; /* for a table of numbers */
    };
    char name[];
} cq_entry;

typedef struct {
    cq_chain entries;
    cq_entry **buckets;
    size_t bucket_count; /* a power of two, or 0 */
} cq_table;

/* Both return NULL for a name that is NULL or absent. */
cq_entry *cq_table_find(const cq_table *table, const char *name);
void *cq_table_get(const cq_table *table, const char *name);

/* The entry of that name, added with a NULL value if it is absent. NULL if memory ran out. */
cq_entry *cq_table_add(cq_table *table, const char *name);

/* Frees the entry, but not its value. */
void cq_table_remove(cq_table *table, cq_entry *entry);

/* `free_value` may be NULL. */
void cq_table_release(cq_table *table, void (*free_value)(void *));

#endif
