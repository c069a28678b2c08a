/* Plays a scene again and again, by other routes through its menus, and notes what goes wrong. */
#ifndef CUELINE_CHECK_SEARCH_H
#define CUELINE_CHECK_SEARCH_H

#include "../playback/playback.h"
#include "branches.h"
#include "coverage.h"

/* Set the members up to `data`, and zero the rest. */
typedef struct check_search {
    playback *play; /* headless, with coverage_probe(&seen) */
    const char *file;
    int64_t limit; /* the tick at which a play is cut off */
    bool must_end; /* by then; otherwise the scene may be meant to go on for ever */
    int most_plays;

    /* After each play. `faults` has a line for each that no earlier play had. */
    void (*after_play)(const struct check_search *self, const buffer *faults, void *data);
    void *data;

    branches ways;
    coverage seen;
    int plays, faults;
    buffer reported; /* each fault without its time, between line ends */
    buffer fresh;    /* the faults that the play under way is the first to find */
    buffer endless;  /* what still ran in the first play that outlasted the limit */
    bool went_wrong; /* some play could not go on to the end */
    bool hit_choices;
} check_search;

void check_run(check_search *self);

/* Adds the tasks never reached, the limits that were met, and a line of totals for that name. */
void check_summarize(const check_search *self, const char *name, buffer *text);
void check_release(check_search *self);

#endif
