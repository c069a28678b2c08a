/* In the child: catches crashes, exits and endless ticks, and notes which task was running. */
#ifndef CUELINE_RUNNER_CHILD_GUARD_H
#define CUELINE_RUNNER_CHILD_GUARD_H

#include "../wire.h"

/* The parent sends this to a child that has stopped making progress. */
#define GUARD_BLOCKED_SIGNAL SIGXCPU

void guard_start(shared_memory *shared);

/* Blames this queue's running task from now on, or else the scene's entry. */
void guard_watch(cq_queue *queue, cq_source entry);

/* Starts the allowance of CPU time afresh. */
static inline void guard_pulse(shared_memory *shared)
{
    unsigned pulse = atomic_load_explicit(&shared->pulse, memory_order_relaxed);
    atomic_store_explicit(&shared->pulse, pulse + 1, memory_order_relaxed);
}

/* For a scene that cannot be started. */
_Noreturn void guard_refuse(const char *message);

#endif
