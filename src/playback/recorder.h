/* Keeps a playback's take: the steps to replay, the inputs given so far, and their file. */
#ifndef CUELINE_PLAYBACK_RECORDER_H
#define CUELINE_PLAYBACK_RECORDER_H

#include "../runner/request.h"
#include "../take/journal.h"

/* Others read `take` and `file`, and change nothing. */
typedef struct {
    struct take take; /* what each new child replays */
    journal file;     /* the inputs of the furthest play, with their ticks and receivers */
    char *scene;      /* as the file names it */
    step_list given;  /* to this child */
    enum {
        FILE_FOLLOWS_TAKE, /* it grows as the take's steps are played for the first time */
        FILE_IS_STALE,     /* likewise, but its ticks are those of an earlier build */
        FILE_IS_TAKE       /* the two hold the same inputs, so a new one is added to both */
    } state;
    int64_t last_tick; /* of the take's timed steps */
    int64_t flushed_at;
    bool keeps_no_old_takes;
    bool failed; /* memory ran out */
} recorder;

/* Takes over the take and `scene`. */
void recorder_open(recorder *self, struct take *take, char *scene);
bool recorder_open_file(recorder *self, const char *path, buffer *error);

/* False if the file is not complete. */
bool recorder_close(recorder *self, buffer *error);

/* For a new child; `new_build` after a reload. */
void recorder_rewind(recorder *self, bool new_build);

/* Both record an input at the report's tick, for its receiver. `has_future` says whether the take
 * has inputs left. The second starts a new future: the take becomes the inputs given so far.
 * It returns the input with a text that lasts until the next rewind. */
void recorder_add_replayed(recorder *self, scene_input input, const runner_report *report,
                           bool has_future);
scene_input recorder_add_live(recorder *self, scene_input input, const runner_report *report,
                              bool has_future);

/* The take of the inputs given so far, ending at the report's tick. */
void recorder_write_given(const recorder *self, const runner_report *report, buffer *text);

/* Notes the dialogue that is open after the take's last step, for an edited scene to stop at. */
void recorder_mark_end(recorder *self, const runner_report *report);

/* Takes back the last input, if it has that verb. The child must then be replaced. */
bool recorder_undo(recorder *self, step_verb verb);

/* Puts the take aside, and starts an empty one with these settings. */
void recorder_restart(recorder *self, auto_mode automatic, int text_speed);

/* Makes the inputs given before that tick the whole take. Text speed stays, and auto goes off. */
void recorder_roll_back(recorder *self, int64_t tick, bool has_future);

/* Puts the take aside, and takes over what another recorder has given up to that tick. */
void recorder_adopt(recorder *self, recorder *other, int64_t tick);

/* Notes where the play has arrived. While the scene moves, the file lags by a few ticks. */
void recorder_note_arrival(recorder *self, const runner_report *report, bool faulted,
                           bool has_future);

#endif
