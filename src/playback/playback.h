/* A scene and its take, at some tick: playing, rewinding, reloading and testing are all this.
 *
 * Nothing here waits for the scene. Say where to go, then call playback_work until it is there;
 * meanwhile the screen and the status stay as they were, and a new goal replaces the old one.
 * "Tick n" is the state after n updates, before any input that is given at that time. */
#ifndef CUELINE_PLAYBACK_PLAYBACK_H
#define CUELINE_PLAYBACK_PLAYBACK_H

#include "../grid/grid.h"
#include "../runner/runner.h"
#include "../take/take.h"

typedef struct playback playback;

typedef struct {
    const char *file;    /* a .c file or a module */
    const char *headers; /* the folder that holds cueline/scene.h */
    const char *folder;  /* of its art; NULL for the file's own */
    const char *demo;    /* its name, if it is one */
    tap taps[MOST_TAPS]; /* the unused ones are zero */
    bool guarded;        /* cq_replaying is true throughout */
    bool headless;       /* no input will come but the take's: stop where it is awaited */

    /* Gets what the scene prints, as it comes; may be NULL. */
    void (*log_copy)(const char *bytes, size_t size);

    /* Called at each line of the take that is a shot; may be NULL. */
    void (*shot)(const take_step *step, int64_t tick, const cq_grid *screen, void *data);
    void *shot_data;
} playback_options;

/* Compiles if need be, and sets tick 0 as the goal. Takes over the take, even if it fails. */
playback *playback_open(const playback_options *options, take *script, buffer *error);

/* Ends the child and completes the take's file. False if that could not be written. */
bool playback_close(playback *self, buffer *error);

/* ---- Keeping the take ---- */

/* From now on each input is in that file before the scene sees it. NULL picks a new file in the
 * state folder, whose take resumes where it stopped. */
bool playback_record(playback *self, const char *path, buffer *error);

/* The take of all that has been played. */
void playback_write_take(const playback *self, buffer *text);

/* ---- Saying where to go ---- */

/* Plays that many ticks past the goal. Breakpoints, the scene's end and faults stop it short. */
void playback_advance(playback *self, int64_t ticks);

/* Goes to a tick without meeting breakpoints. Backwards, that is a replay in a new child. */
void playback_seek(playback *self, int64_t tick);

/* Goes to where the take was left, or else to its end. */
void playback_resume(playback *self);

/* Goes to tick 0 of an empty take, with auto and text speed as they are. The old take is kept. */
void playback_restart(playback *self);

/* These run forward until something happens, for at most `ticks`; `found` then says if it did.
 * Past the end of the take, the search for a task goes on as --auto would, and records that. */
void playback_seek_event(playback *self, int64_t ticks); /* any task starts or ends */
void playback_seek_task(playback *self, const char *name, int64_t ticks); /* that one starts */
void playback_seek_menu(playback *self, int64_t ticks);                   /* a menu is open */
void playback_seek_take_end(playback *self, int64_t ticks);

/* Gives up the goal: the scene stays where it has got to. */
void playback_halt(playback *self);

/* ---- Inputs ----
 * Each is given at the goal, recorded, sent, and then plays the one tick that shows its effect
 * (auto and text speed play none).
 * Before the end of the take it starts a new future, and the old take goes to the state folder.
 * After a fault or the scene's end it is ignored. */

void playback_press(playback *self, int key);
void playback_skip(playback *self, cq_id task); /* an id from the running child's feed */
void playback_cancel(playback *self, cq_id task);
void playback_set_auto(playback *self, auto_mode mode);
void playback_set_text_speed(playback *self, double factor);

/* Also runs on to the next menu, question or key wait. */
void playback_skip_to_decision(playback *self);

/* Not an input: for a tap's `listen`, in this child and every later one, before ticks are played.
 * It does nothing if the text is unchanged. */
void playback_tell(playback *self, int tap_index, const char *text);

/* ---- Getting there ---- */

/* Works for at most that long, or for as long as it takes if negative. True once it has arrived,
 * with the screen drawn; false while there is more to do. */
bool playback_work(playback *self, int milliseconds);

/* While there is more to do: this becomes readable when playback_work(self, 0) has work. Call that
 * at least four times a second all the same, so that a scene that blocks is noticed. */
int playback_descriptor(const playback *self);

/* ---- Looking ---- */

#define PLAYBACK_NEVER NEVER

/* Strings are NULL for "none", may have several lines, and are not yet safe for a terminal. */
typedef struct {
    int64_t tick;     /* on show */
    int64_t reached;  /* how far a seek has got */
    int64_t goal;     /* equal to `tick` on arrival */
    int64_t furthest; /* the end of what has been played or recorded */
    int64_t due_in;   /* ticks until anything changes without input: 1 or more, or PLAYBACK_NEVER */
    int stage_columns, stage_rows;
    bool ended;
    bool stuck;           /* headless: only input can move the scene on, and none is left */
    bool stopped_waiting; /* `stopped` is about a wait or a choose that nothing will bring */
    bool found;           /* see playback_seek_event */
    bool at_break;        /* a breakpoint ended the last advance */
    bool wants_q;         /* a running task waits for that very key, or takes text */
    bool wants_key;       /* one waits for some key */
    bool deciding;        /* a menu or a question is open */
    bool take_is_over;    /* no line of the take is left */
    auto_mode automatic;
    double text_speed;
    const char *fault;          /* "cat.c:12: call feed: crashed with SIGSEGV ..." */
    cq_id fault_task;           /* in the feed, which stays as the fault left it until a seek */
    const char *errors;         /* refused trees and missing art, as "file:line: cause" */
    const char *warnings;       /* likewise, what only `check` fails on, such as unset variables */
    const char *stopped;        /* why the take's replay stopped: "cat.take:7: ..." */
    const char *build_error;    /* the compiler's text, since the last playback_reload */
    const char *build_warnings; /* the compiler's text about the build that is playing */
    const char *take_error;     /* why the take's file is not being written */
    const char *take_file;      /* where the take is being kept */
    const char *old_take;       /* where the last abandoned future was kept */
} playback_status;

/* All of these last until the next call that is not const. */
const playback_status *playback_now(const playback *self);
const char *playback_log(const playback *self); /* the end of what the scene printed */

/* Adds a line on where the take's replay has got to, for a run that has met its limit there. */
void playback_add_pending(const playback *self, buffer *text);

/* The view that each arrival draws: 0 by 0 for the stage's own size, which is the default, and
 * negative for none. `sampled` says whether taps are sampled too: set it while the pane shows.
 * A change needs playback_work. */
void playback_view(playback *self, int columns, int rows, bool sampled);
const cq_grid *playback_screen(const playback *self);

/* Lists that the child sends with each arrival once they are asked for, which needs playback_work.
 * Returns how many pairs there are. See runner_list for what each holds. */
void playback_want(playback *self, runner_list list, bool wanted);
size_t playback_list(const playback *self, runner_list list, const runner_pair **pairs);

/* ---- Reloading ---- */

/* Builds the scene again and sets the same moment as the goal: as long after the same input.
 * After a fault, that is the tick before it. False if the last good build stays. */
bool playback_reload(playback *self);

/* The scene's file, the headers it includes and the art it has loaded or missed, then NULL past
 * the last. Art is known once RUNNER_ART_FILES is wanted, and more may come as the scene runs. */
const char *playback_watched_file(const playback *self, size_t index);

#endif
