/* Runs a batch of the search's plays, each in a process of its own, on all the processors. */
#ifndef CUELINE_CHECK_PLAYS_H
#define CUELINE_CHECK_PLAYS_H

#include "../runner/runner.h"
#include "driver.h"

enum { LARGEST_BATCH = 32 };

/* Set its order, and zero the rest or leave it from an earlier batch. */
typedef struct {
    play_order order;
    bool is_done; /* false if Ctrl-C came first */
    buffer records;
    play_end end;
    scene_fault fault; /* if the outcome is PLAY_FAULTED */

    /* Each of these has a line for each. A fault's key, without its time, and a tab come first. */
    buffer faults, advice;
} scene_play;

/* Set the members up to `found`, and zero the rest. */
typedef struct {
    runner_setup setup;
    findings *found; /* for progress and Ctrl-C */
    runner *runners[LARGEST_BATCH];
    int played;
} play_pool;

/* What each play finds depends only on its order, not on which others have finished. */
void plays_run(play_pool *self, scene_play *plays, size_t count);

void plays_release(play_pool *self);
void play_release(scene_play *play);

/* Adds each of a text's lines to a play's `faults`, as its own key. */
void play_add_faults(buffer *faults, const char *lines);

#endif
