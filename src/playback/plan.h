/* Decides what to ask of the scene's process next, from the goal and the place in the take. */
#ifndef CUELINE_PLAYBACK_PLAN_H
#define CUELINE_PLAYBACK_PLAN_H

#include "cursor.h"
#include "goal.h"

typedef enum {
    FOR_NOTHING, /* the child is at the goal */
    FOR_TIME,
    FOR_STEP, /* the take's next step */
    FOR_KEY,  /* who would receive the next press of --keys */
    FOR_INPUT /* who would receive the user's next input */
} purpose;

/* Sets what the request awaits and where it stops. `last` is the child's latest report.
 * `takes_input` is as for goal_review. A `headless` run stops when the scene is idle. */
purpose plan_request(goal *target, take_cursor *cursor, const runner_report *last, bool takes_input,
                     bool headless, runner_request *request);

#endif
