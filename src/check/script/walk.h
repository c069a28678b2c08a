/* Finds a route that the player can take: a seed, and the decisions that lead to a goal with it. */
#ifndef CUELINE_CHECK_SCRIPT_WALK_H
#define CUELINE_CHECK_SCRIPT_WALK_H

#include "space.h"

/* Zero before use. */
typedef struct {
    uint64_t seed;
    decision *decisions;
    size_t count, capacity;
    numbers marks; /* of all its moves */
    move_end end;  /* of the last */
    uint32_t state;
    bool draws, is_apart;
} script_route;

/* Set `space` and `node`, and zero the rest. */
typedef struct {
    state_space *space;
    uint32_t node;
    uint64_t first_seed;
    size_t work; /* moves tried and states measured */

    bool *wanted; /* by mark */
    uint32_t *distances;
    uint32_t *words;
    machine_thread *threads;
} walker;

void walker_open(walker *self);
void walker_release(walker *self);

/* Call it after changing which marks or states are wanted. False if none can be reached. */
bool walker_aim(walker *self);

/* Starts the route afresh. */
void walker_start(walker *self, script_route *route, uint64_t seed);

/* Goes on to what is wanted. If the seed's rolls lead elsewhere, it stops there and returns false.
 * `distances` are the walker's own, or else those to the nearest ending. */
bool walker_go(walker *self, script_route *route, const uint32_t *distances, const bool *wanted);

/* The shortest route to what is wanted that it finds, with a seed from `seed` on. */
bool walker_find(walker *self, script_route *route, uint64_t seed);

void script_route_release(script_route *route);

#endif
