/* In the child: the scene as it runs, and the jobs that are done on it. */
#ifndef CUELINE_RUNNER_CHILD_CHILD_H
#define CUELINE_RUNNER_CHILD_CHILD_H

#include "../wire.h"
#include "address.h"

typedef struct {
    cq_stage *stage;
    cq_queue *queue;
    cq_id root;
    shared_memory *shared;
    const tap *taps;
    int64_t tick;
    bool pressed; /* a press waits for the next update */

    auto_mode automatic;
    int text_speed;
    bool hurrying;
    int64_t hurry_began;

    /* What the queue's observer keeps. */
    bool eventful, reshaped;
    const char *sought_name;
    bool sought_started;

    cq_id cued_task; /* found for the cue under way */
    bool cued_unique;
    cq_grid searched; /* the picture that a text was last looked for in */
    uint64_t searched_revision;

    cq_grid drawn; /* the size alone */
    uint64_t drawn_revision;
    size_t problems_sent;
    buffer errors_sent;
} child;

static inline bool has_ended(const child *self)
{
    return !self->root.bits || cq_finished(self->queue, self->root);
}

/* The tick in which a time of the queue falls. */
int64_t tick_of(double seconds);

/* The waits that a press would reach, oldest first. They last until the next call. */
size_t awaited_keys(const child *self, const cq_awaited **awaited);

/* ---- pilot.c: the presses that --auto and a hurry make ---- */

/* The tick at which it will next press, if nothing changes; NEVER if it will not. */
int64_t pilot_due(const child *self, int *key);

/* After each update: ends a hurry that has reached a decision. */
void pilot_review(child *self);

/* ---- cue.c ---- */

typedef enum {
    CUE_COME,
    CUE_COMING, /* time alone will bring it */
    CUE_ABSENT,
    CUE_MISSED,
    CUE_OVERDUE
} cue_state;

/* `first` is true at a request's first test. */
cue_state cue_test(child *self, const runner_request *request, bool first);
void cue_name_receiver(const child *self, const runner_cue *cue, runner_receiver *receiver);

/* ---- showing.c ---- */

void draw_stage(const child *self, const cq_grid *picture);
bool stage_shows(child *self, const char *text, bool first);

/* ---- lists.c ---- */

/* A bit for each runner_list. */
void send_lists(const child *self, unsigned lists);

/* Puts the task that is waiting for a key, if there is one, in the receiver's note. */
void name_obstacle(const child *self, runner_receiver *receiver);

/* ---- report.c ---- */

void report_error(child *self, const char *text);

/* Once the scene's function has returned: reports the tasks that point into the stack below
 * `frame`, its caller's, and cancels the tweens among them. */
void report_dead_locals(child *self, const void *frame);
void report_problems(child *self);
void report_send(child *self, const runner_request *request, stop_reason reason);

#endif
