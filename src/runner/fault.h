/* How a scene's process died, as the child or else the parent noted it. */
#ifndef CUELINE_RUNNER_FAULT_H
#define CUELINE_RUNNER_FAULT_H

#include <cueline/cueline.h>

enum { CPU_SECONDS_A_TICK = 2, BLOCKED_SECONDS = 10 };

typedef enum { PHASE_LOADING, PHASE_BUILDING, PHASE_RUNNING, PHASE_DRAWING } child_phase;

typedef enum {
    FAULT_NONE,
    FAULT_SIGNAL,
    FAULT_EXIT,
    FAULT_SPIN,
    FAULT_BLOCKED,
    FAULT_CLOSED, /* it closed its socket to the parent */
    FAULT_REFUSED /* it could not be started, and `name` says why */
} fault_type;

typedef struct {
    fault_type type;
    int number; /* the signal, or the exit status */
    child_phase phase;
    bool is_timed;
    double time; /* as cq_now */

    /* The task that was running, if that is known. */
    cq_id task;
    int line;
    char file[1024], kind[64], name[2048], callback[160];
} scene_fault;

#endif
