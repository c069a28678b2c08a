/* Where a playback is to go, and the inputs that it is to give on the way. */
#ifndef CUELINE_PLAYBACK_GOAL_H
#define CUELINE_PLAYBACK_GOAL_H

#include "cursor.h"

typedef enum {
    GOAL_PLAY,     /* a tick, in ordinary play */
    GOAL_TICK,     /* a tick, by seeking */
    GOAL_EVENT,    /* the next start or end of any task */
    GOAL_TASK,     /* the start of the task with some name */
    GOAL_MENU,     /* an open menu */
    GOAL_DECISION, /* the end of a hurry */
    GOAL_TAKE_END, /* the take's last line */
    GOAL_RESUME,   /* where an earlier play was left */
    GOAL_MOMENT    /* after a reload: as long after the same step of the take as before */
} goal_kind;

typedef enum {
    GOAL_SEARCHING,   /* its tick is not known yet, and `tick` is only a limit */
    GOAL_APPROACHING, /* its tick is known */
    GOAL_HALTING,     /* its tick will be wherever the interrupted child stops */
    GOAL_ARRIVED
} goal_state;

typedef enum {
    OUTCOME_NONE,
    OUTCOME_FOUND, /* what a search was for */
    OUTCOME_BREAK, /* a breakpoint */
    OUTCOME_STUCK  /* only input can move the scene on */
} goal_outcome;

typedef struct goal goal;

/* It starts as tick 0. NULL if memory ran out. */
goal *goal_new(void);
void goal_free(goal *self);

typedef struct {
    goal_kind kind;
    goal_state state;
    goal_outcome outcome;
    int64_t tick;
    size_t inputs_queued;
    size_t inputs_lost; /* how many were dropped, or found no room in the queue */
} goal_status;

const goal_status *goal_now(const goal *self);

/* ---- Setting it. `reached` is the tick that the child has got to. ---- */

void goal_advance(goal *self, int64_t ticks);
void goal_seek(goal *self, goal_kind kind, int64_t tick);

/* Searches for at most `ticks`. `name` is for GOAL_TASK. */
void goal_search(goal *self, goal_kind kind, int64_t reached, int64_t ticks, const char *name);

/* After a reload: to the moment at `tick`, or to one that an earlier reload did not reach. */
void goal_after_reload(goal *self, const take_cursor *cursor, int64_t tick);

/* The goal is wherever the child is; with `awaits_report`, wherever it turns out to be. */
void goal_halt(goal *self, int64_t reached, bool awaits_report);

/* Ends it where the take cannot be replayed further. */
void goal_end_at_replay_stop(goal *self, int64_t tick);

/* ---- Inputs from the user ---- */

/* Queues it for the goal's tick, and extends the goal by the tick that shows its effect. */
void goal_add_input(goal *self, scene_input input);

/* The oldest, if it is due by that tick; else NULL. It stays queued until goal_input_given. */
const scene_input *goal_due_input(const goal *self, int64_t tick);
void goal_input_given(goal *self, int64_t tick);

/* For a child that has died or is to be replaced. */
void goal_drop_inputs(goal *self);

/* ---- Getting there ---- */

/* Before each request: settles the goals that depend on the take. `takes_input` is false while an
 * input has yet to be sent, and after a fault. */
void goal_review(goal *self, const take_cursor *cursor, const runner_report *last,
                 bool takes_input);

/* The first tick after `tick` at which the child must report, for the goal's sake. */
int64_t goal_next_stop(const goal *self, int64_t tick);

/* Sets the request's search. Returns whether the ticks after `tick` meet breakpoints. */
bool goal_aim(const goal *self, int64_t tick, runner_request *request);

/* Whether cq_replaying is to be true all the way there. */
bool goal_is_catching_up(const goal *self);

/* Whether a scene that only input can move on ends the goal. */
bool goal_ends_when_idle(const goal *self);

/* `is_stuck` if the report is of an idle scene, and no step of the take was waiting. */
void goal_accept(goal *self, const runner_report *report, bool is_stuck);

/* The child has got there, or as near as it can. */
void goal_arrive(goal *self, int64_t tick);

#endif
