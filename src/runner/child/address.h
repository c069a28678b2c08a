/* Names a task in a way that outlasts edits of timing and wording: "choose:1/option:2/say:3".
 * Each part is a kind and its number among those of that kind in the part before. Sequences,
 * pars and races make no part, so wrapping a task in one or adding a delay changes nothing. */
#ifndef CUELINE_RUNNER_CHILD_ADDRESS_H
#define CUELINE_RUNNER_CHILD_ADDRESS_H

#include "../../remote/walk.h"
#include "../request.h"

#include <cueline/inspect.h>

/* Returns how many tasks its parts were counted among: while that stays the same, so most likely
 * does the task at that address. 0 if the task is gone, or too deep for its address to fit. */
int64_t address_write(cq_queue *queue, cq_id scene, cq_id task, char address[ADDRESS_SIZE]);

/* Zero if no task has that address now. */
cq_id address_find(cq_queue *queue, cq_id scene, const char *address);

/* Whether the task is in the scene's own tree and in no loop, so that it starts at most once. */
bool address_is_unique(cq_queue *queue, cq_id scene, cq_id task);

/* Zeroed if the task is gone. */
cq_info task_info(cq_queue *queue, cq_id task);

/* Its kind, name and description: say "greeting" (Cat: Hello). Empty if the task is gone. */
void task_label(cq_queue *queue, cq_id task, char *text, size_t size);

/* Whether the engine describes such a task by its callback's name, with no hook of the scene's. */
static inline bool has_callback_label(unsigned traits)
{
    return (traits & (CQ_TRAIT_CALLBACK | CQ_TRAIT_CUSTOM)) == CQ_TRAIT_CALLBACK;
}

#endif
