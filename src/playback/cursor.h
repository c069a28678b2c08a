/* A place in a take: says what its next step waits for, and turns steps into inputs. */
#ifndef CUELINE_PLAYBACK_CURSOR_H
#define CUELINE_PLAYBACK_CURSOR_H

#include "../runner/runner.h"
#include "../take/take.h"

/* Why a replay could not go on. */
typedef struct {
    buffer text;         /* "cat.take:7: replay stopped at ..."; empty while it goes on */
    bool needs_input;    /* for a text or a menu that only input could bring */
    bool names_obstacle; /* the text ends with the task that is in the way */
} replay_stop;

/* Set `take`, and zero the rest. */
typedef struct {
    const struct take *take;
    struct {
        size_t step, key; /* the next of the take's steps, and of its keys */
        size_t typed;     /* bytes of a `type` */
        size_t option_count, option, highlighted; /* once a `choose` has its menu; else zero */
        int64_t ready;                            /* no step begins before this tick */
        int64_t done_at;                          /* the tick at which the last step was done */
        int64_t recorded_at, shift; /* the last recorded tick, and how much later it came now */
        int lines_passed;           /* that the take does not know, since the last step */
        cq_id ignored;              /* a task that wants a key, and that no step is for */
    } at;
    replay_stop stop;

    /* What earlier replays of the same build found. */
    buffer absent_until; /* a tick for each step: before it, a `wait` need not look for its text */
    int stop_count;
} take_cursor;

/* To the start, for a new child. With `new_build`, what earlier replays found is forgotten. */
void cursor_rewind(take_cursor *self, bool new_build);

/* To the end of a take that now ends with an input at that tick. */
void cursor_go_to_end(take_cursor *self, int64_t tick);
void cursor_release(take_cursor *self);

/* The next step, and the next press of --keys. NULL if none is left or the replay has stopped. */
const take_step *cursor_step(const take_cursor *self);
const take_step *cursor_key(const take_cursor *self);
int64_t cursor_key_tick(const take_cursor *self); /* NEVER if there is none */
scene_input cursor_pass_key(take_cursor *self);

bool cursor_has_inputs_left(const take_cursor *self);

/* Whether the next step is a setting that is due by that tick. */
bool cursor_has_setting_due(const take_cursor *self, int64_t tick);

typedef enum {
    NEED_NOTHING, /* no step is left */
    NEED_AGAIN,   /* a step has just been done: ask again */
    NEED_TIME,    /* play to `until` */
    NEED_TEST,    /* test `await` without playing a tick */
    NEED_AWAIT,   /* play until `await` is met */
    NEED_SHOT     /* draw the stage */
} need_type;

typedef struct {
    need_type type;
    int64_t until;
    runner_await await;
} step_need;

step_need cursor_next_need(take_cursor *self, int64_t tick, bool ended);

/* Takes the report on a NEED_TEST, a NEED_AWAIT or a NEED_SHOT. Returns the input to give to its
 * receiver, whose verb is STEP_NONE if there is none. It may stop the replay. */
scene_input cursor_accept(take_cursor *self, const runner *scene, const runner_report *report);

/* Adds a line on where the replay has got to, for a run that has met its limit at that tick. */
void cursor_describe_limit(const take_cursor *self, int64_t tick, buffer *text);

#endif
