/* Plays a route on the real stage, in the scene's own process. That makes its take, shows that the
 * search and the player agree, and finds what only the stage can: bad art, and text that does not
 * fit. */
#ifndef CUELINE_CHECK_SCRIPT_REHEARSAL_H
#define CUELINE_CHECK_SCRIPT_REHEARSAL_H

#include "../../playback/playback.h"
#include "walk.h"

/* Set the members up to `until`, and zero the rest. */
typedef struct {
    const machine *story;
    playback_options options; /* without probes */
    const struct take *start; /* its node and variables */
    const char *language;     /* or NULL */
    int64_t limit;            /* the tick by which the story must have ended, or 0 */
    uint32_t until;           /* a node's end: the play stops as that node starts; or NONE */

    /* Of the last play. */
    buffer take;
    buffer faults, advice; /* one to a line */
    numbers shown;         /* points, each once */
    bool went_as_planned, has_ended, lost_problems;

    name_table places; /* a kind of task, a line and a file, for each of `points` */
    numbers points;
    bool *is_beside; /* by point: it may be played by a thread with an & */
} rehearsal;

void rehearsal_play(rehearsal *self, const script_route *route);
void rehearsal_release(rehearsal *self);

#endif
