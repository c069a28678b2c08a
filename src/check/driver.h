/* In the child: one play of the search. It follows a plan, and then makes its own choices. */
#ifndef CUELINE_CHECK_DRIVER_H
#define CUELINE_CHECK_DRIVER_H

#include "../take/take.h"
#include "coverage.h"
#include "routes.h"

enum {
    QUIET_TICKS = 3600 * TICKS_A_SECOND, /* a play ends if nothing new happens for this long */
    LONGEST_PLAY = 24 * QUIET_TICKS,
    MOST_IDLE_CHOICES = 1000, /* at menus, with no new task; a key counts for a fifth */
    MOST_DECISIONS = 50000
};

/* The child is a fork, so it has all this as it was when the play started. */
typedef struct {
    const step_list *given; /* the inputs of --take and --keys, which are played first */
    int64_t start;          /* the tick at which they end */
    int64_t limit;          /* by which the scene must end, or NEVER */
    const char *sought;     /* the name of a task at whose start a play ends, or NULL */
    route_map *routes;
    const coverage *known;
    const hash_table *labels; /* the ids of the choices whose text the parent has */
} play_rules;

typedef enum {
    PLAY_FREELY,
    PLAY_THE_PLAN, /* and no further than the next decision */
    PLAY_AS_AUTO   /* as --auto does, with no plan */
} play_manner;

typedef struct {
    const play_rules *rules;
    play_manner manner;
    route plan;
    int number;
} play_order;

/* Sends records by that probe. */
void driver_play(const play_order *order, const probe *sender, struct running_scene *scene);

#endif
