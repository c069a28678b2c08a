/* In the child: sums up all that a C scene can remember, so that two routes which reach the same
 * state need only one search from there. */
#ifndef CUELINE_CHECK_SCENE_MEMORY_H
#define CUELINE_CHECK_SCENE_MEMORY_H

#include "../runner/child/scene.h"

/* What the functions that a scene calls say about it. */
enum {
    HIDES_STATE = 1, /* it may remember more than memory_hash covers, as on the heap */
    USES_CHANCE = 2,
    READS_CLOCK = 4,
    READS_OBJECTS = 8, /* where they are, or what they show */
    READS_KEYS = 16    /* which key was pressed */
};

/* Before the others. Returns the scene's habits, from the list above. */
unsigned memory_open(const running_scene *scene);

/* Of its statics, cq_stage_alloc's blocks, the variables, the objects and the last key. Adds
 * HIDES_STATE to `habits` if there is too much to cover. */
uint64_t memory_hash(unsigned *habits);

/* The same, but 0 at no cost for a scene that hides state anyway. */
uint64_t memory_hash_if_exact(void);

/* The same in each play, though the addresses differ. */
uint64_t memory_hash_pointer(const void *pointer);

/* Whether it is a static of the scene's, or from cq_stage_alloc. */
bool memory_is_own(const void *pointer);

#endif
