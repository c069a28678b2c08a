/* What the files of playback share. */
#ifndef CUELINE_PLAYBACK_STATE_H
#define CUELINE_PLAYBACK_STATE_H

#include "../take/journal.h"
#include "cursor.h"
#include "playback.h"

enum { MOST_LIVE_INPUTS = 4096 };

/* An input from the user that has yet to be sent. */
typedef struct {
    step_verb verb;
    int value;
    cq_id task;
    int64_t tick;
} live_input;

/* A moment that outlasts an edit: so many ticks after so many of the take's steps. */
typedef struct {
    size_t steps;
    int64_t ticks;
} moment;

/* Why the request under way was sent. */
typedef enum { FOR_NOTHING, FOR_TIME, FOR_SHOW, FOR_STEP, FOR_KEY, FOR_LIVE } purpose;

typedef enum {
    CHILD_WELL,
    CHILD_NEW,      /* it has yet to report */
    CHILD_OUTDATED, /* another must be started */
    CHILD_DEAD
} child_state;

struct playback {
    playback_options options;
    playback_status status;
    char *file, *headers, *folder;
    char *scene; /* as a kept take names it */
    scene_module module;
    buffer sources; /* of the latest build, good or not */
    buffer fault, stopped, build_error, old_take;
    int64_t fault_tick;

    /* The child. */
    runner *process;
    runner_report report; /* the latest */
    runner_action action; /* recorded, and to go with the next request */
    int64_t asked_until;
    purpose asked;
    child_state child;

    /* Inputs. */
    take script;
    replay cursor;
    step_list history; /* those that this child has been given */
    live_input live[MOST_LIVE_INPUTS];
    size_t live_count;
    int64_t live_ready; /* the first tick for the next of them */

    /* The goal. */
    int64_t goal;
    int64_t sought_to; /* ticks before this one meet no breakpoint */
    int64_t played;    /* ticks before this one are a replay */
    int64_t search_from;
    buffer search_name;
    moment destination;
    runner_search search;
    auto_mode own_auto;
    bool borrowed_auto; /* to get to a task, in place of own_auto */
    bool catching_up;   /* every tick is a replay, until the goal */
    bool halting, arrived, seeks_take_end;
    bool seeks_moment, nears_moment; /* its steps are still to come; only its ticks are */
    bool owes_moment;                /* until a reload has got there, the next one seeks it too */

    /* The record. */
    journal record;
    int64_t saved_position;
    bool record_is_stale;   /* its ticks are those of an earlier build */
    bool script_is_history; /* so a new input is simply added to both */
    bool on_shelf;
    bool stop_is_known; /* so that a later seek passes the place where the replay stops */

    /* The view, and the taps. */
    int columns, rows;
    unsigned lists;
    buffer tells[MOST_TAPS];
    bool told;  /* the child has them */
    bool armed; /* it has not been told "" since */
    bool sampled;
    bool showing, shown; /* the view as it is now: asked for, and on the screen */
    bool restarted;
};

/* ---- playback.c ---- */

void refresh_status(playback *self);

/* ---- goals.c ---- */

/* Ends any search, with the goal at that tick. */
void settle_at(playback *self, int64_t tick);

/* The same short of the goal, so the inputs that were meant for later are given there. */
void settle_early(playback *self, int64_t tick);
void queue_input(playback *self, live_input input);

/* ---- plan.c ---- */

/* Sends the next request on the way to the goal. False if none is needed. */
bool send_next_request(playback *self);

/* ---- record.c ---- */

/* Records an input, then makes it the next request's action. */
void record_input(playback *self, take_step input, bool live);
void record_position(playback *self, bool resting);

/* Puts the take as it is on the shelf. */
void shelve_take(playback *self);

/* Makes the inputs so far the whole take. */
void drop_future(playback *self, int64_t tick);

#endif
