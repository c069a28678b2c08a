/* In the parent: starts a scene's process, watches over it, and ends it. */
#ifndef CUELINE_RUNNER_PROCESS_H
#define CUELINE_RUNNER_PROCESS_H

#include "wire.h"

#include <sys/types.h>

typedef struct {
    pid_t id; /* 0 if there is none */
    int socket, log;
    int processor; /* that it is kept on; negative for any */

    /* Since scene code last returned, in milliseconds. */
    unsigned pulse;
    int64_t checked_at, cpu_at_pulse, cpu_at_check, blocked_for;
    bool warned;
} scene_process;

/* False with errno set. */
bool process_start(scene_process *self, const runner_setup *setup, shared_memory *shared);

/* For a tick or two, parent and child take turns, and on one processor they share its cache and
 * wake no other. A longer run is let go anywhere. */
void process_keep_near(scene_process *self, bool near);

/* Call it now and then while a request is under way. False if the process has ended, or has hung
 * in a way that it cannot report. */
bool process_is_well(scene_process *self, shared_memory *shared);

/* Ends it and whatever it started. If it died of something that it could not note, notes that. */
void process_end(scene_process *self, fault_record *fault);

#endif
