/* Works through a take's steps: says what each waits for, and turns it into inputs. */
#ifndef CUELINE_PLAYBACK_CURSOR_H
#define CUELINE_PLAYBACK_CURSOR_H

#include "../take/take.h"

/* Zero is the start. */
typedef struct {
    size_t step, key;           /* the next of the take's steps, and of its keys */
    size_t typed;               /* bytes of a `type` */
    size_t moves;               /* presses of down that a `choose` still needs */
    int choice_key;             /* and the press that follows them */
    bool choosing;              /* those presses are under way */
    int64_t ready;              /* no step begins before this tick */
    int64_t done_at;            /* the tick at which the last step was completed */
    int64_t recorded_at, shift; /* the last recorded tick, and how much later it came this time */
    bool stopped;
} replay;

typedef enum {
    ORDER_NONE,  /* no step is left */
    ORDER_DONE,  /* a step has just been completed: ask again */
    ORDER_SLEEP, /* until `until` */
    ORDER_NOW,   /* test the cue without playing a tick */
    ORDER_AWAIT, /* play until the cue comes */
    ORDER_SHOT   /* draw the stage */
} order_type;

typedef struct {
    order_type type;
    int64_t until;
    runner_cue cue;
    const char *cue_text;
} replay_order;

/* The next step; NULL if none is left or the replay has stopped. */
const take_step *replay_step(const replay *self, const take *script);

replay_order replay_next(replay *self, const take *script, int64_t tick, bool ended);

typedef enum {
    VERDICT_GO_ON, /* ask for the next order */
    VERDICT_INPUT, /* give `input` to the report's receiver */
    VERDICT_STOP   /* `why` says why */
} replay_verdict;

/* After the report on an ORDER_NOW, an ORDER_AWAIT or an ORDER_SHOT. */
replay_verdict replay_answer(replay *self, const take *script, const runner *scene,
                             const runner_report *report, take_step *input, buffer *why);

bool replay_has_inputs_left(const replay *self, const take *script);

#endif
