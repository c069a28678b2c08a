/* In the parent: starts a scene's process, watches it for hangs, and ends it. */
#ifndef CUELINE_RUNNER_PROCESS_H
#define CUELINE_RUNNER_PROCESS_H

#include "wire.h"

typedef struct {
    pid_t id;        /* 0 if there is none */
    int socket, log; /* `log` is -1 once the child has closed it */
    int processor;   /* that it is kept on; negative for any */

    /* Since scene code last returned, in seconds. */
    unsigned pulse;
    double checked_at, cpu_at_pulse, cpu_at_check, blocked_for;
    bool signalled;
} scene_process;

/* False with errno set. */
bool process_start(scene_process *self, const runner_setup *setup, shared_memory *shared);

/* For a tick or two, parent and child take turns, and on one processor they share its cache and
 * wake no other. A longer run may go on any processor. */
void process_keep_near(scene_process *self, bool near);

/* Returns how many bytes the scene has printed since the last call. It never waits. */
size_t process_read_log(scene_process *self, char *bytes, size_t size);

/* Call it now and then while a request is under way. False if the process has ended, or has hung
 * in a way that it cannot report. */
bool process_is_well(scene_process *self, shared_memory *shared);

/* Ends it and whatever it started. Returns its wait status. */
int process_end(scene_process *self);

/* Ends a process that has failed, and adds to its fault what the child could not note. */
void process_find_fault(scene_process *self, shared_memory *shared);

#endif
