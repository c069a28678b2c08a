/* In the child: catches crashes, exits and endless ticks, and notes which task was running. */
#ifndef CUELINE_RUNNER_CHILD_GUARD_H
#define CUELINE_RUNNER_CHILD_GUARD_H

#include "../wire.h"

void guard_start(shared_memory *shared);

/* From now on a fault is put down to this queue's running task, or else to the scene's entry. */
void guard_watch(cq_queue *queue, cq_source entry);

/* Notes what the child is doing, and starts its allowance of CPU time afresh. */
void guard_enter(child_phase phase);

/* Draws the stage, which runs the scene's painters. */
void guard_draw(cq_stage *stage, const cq_grid *picture);

/* Both note the fault and end the process. The second is for a scene that cannot be run. */
_Noreturn void guard_die(fault_type type, int number);
_Noreturn void guard_refuse(const char *message);

#endif
