/* Finding tasks and shared strings by hash. */
#ifndef CUELINE_INSPECTOR_INDEX_H
#define CUELINE_INSPECTOR_INDEX_H

#include "tree.h"

uint64_t hash_mix(uint64_t hash, uint64_t more);
uint64_t hash_text(const char *text);

/* False if memory ran out. */
bool index_insert(task_tree *tree, task *added);
void index_remove(task_tree *tree, const task *removed);

/* One lasting copy for all who ask for this text; "?" past the limit. */
const char *index_share(task_tree *tree, const char *text);

/* Once no task is left. */
void index_clear(task_tree *tree);

#endif
