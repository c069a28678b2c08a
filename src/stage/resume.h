/* What a stage task needs in order to be saved and to resume.
 *
 * Its builder signs it. Its `save` hook fills in a cq_task_state. As it starts again it finds that
 * in `task->resumed`, and must then change nothing that the snapshot already holds, and start the
 * same waits that it had. resume.c brings those to their saved time and order. */
#ifndef CUELINE_STAGE_RESUME_H
#define CUELINE_STAGE_RESUME_H

#include "snapshot.h"
#include "task.h"

/* Each mixes arguments into a signature, which starts as 0. A task resumes only if its signature is
 * the saved one, so a change to what a kind signs makes it start afresh from older saves. */
void cq_sign_text(uint64_t *signature, const char *text);
void cq_sign_numbers(uint64_t *signature, const double *numbers, size_t count);
void cq_sign_frames(uint64_t *signature, const cq_frames *frames);
#define CQ_SIGN(signature, ...)                                                                    \
    cq_sign_numbers(signature, (const double[]){__VA_ARGS__},                                      \
                    sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

/* As a task starts: sets its `resumed`, `replaced`, `overruled` and `serial`. */
void cq_stage_task_claim_state(cq_stage_task *task);

/* Says that the task is about to move one float, or a pair, to `to`. If a saved task was moving
 * them, they go back to where that began. */
void cq_stage_task_aim(cq_stage_task *task, float *target, int count, cq_point to);

/* Aims at a transition, and begins it unless the task resumes. */
void cq_stage_task_begin_transition(cq_stage_task *task, cq_transition *transition,
                                    cq_effect effect, bool leaving);

/* A part that runs `tween`; or only waits as long, if the task resumes after it was overruled. */
cq_task *cq_unless_overruled(cq_stage_task *task, cq_task *tween, double seconds);

/* A new seed for its random numbers, or the one that it saved as its first count. */
uint64_t cq_stage_task_seed(cq_stage_task *task);

/* A saved count, or `most` if it is larger. */
static inline size_t cq_saved_count(const cq_task_state *state, int index, size_t most)
{
    return state->counts[index] < most ? (size_t)state->counts[index] : most;
}

#endif
