/* A scene and its take, at some tick: playing, rewinding, reloading and testing are all this.
 *
 * Nothing here waits for the scene. Say where to go, then call playback_work until it is there;
 * meanwhile the screen stays as it was, and a new goal replaces the old one.
 * "Tick n" is the state after n updates, before any input that is given at that time. */
#ifndef CUELINE_PLAYBACK_PLAYBACK_H
#define CUELINE_PLAYBACK_PLAYBACK_H

#include "cursor.h"
#include "goal.h"

typedef struct playback playback;

/* The strings are borrowed for as long as the playback lasts. */
typedef struct {
    const char *file;          /* a C scene, a script or a module */
    const char *headers;       /* the folder that holds cueline/scene.h */
    const char *folder;        /* of its art */
    const char *demo;          /* its name, if it is one */
    probe probes[MOST_PROBES]; /* the unused ones are zero */
    bool always_replaying;     /* cq_replaying is true throughout */
    bool headless;             /* no input will come but the take's: stop where it is awaited */
    bool can_be_staged;        /* RUNNER_OBJECTS tells which calls placed the objects */
    bool keeps_no_old_takes;   /* a future that is given up does not go to the store */
    size_t most_file_bytes;    /* of its take and of a save; 0 for no limit */

    /* Gets what the scene prints, as it comes; may be NULL. */
    void (*log_copy)(const char *bytes, size_t size);

    /* Called at each line of the take that is a shot; may be NULL. */
    void (*shot)(const take_step *step, int64_t tick, const cq_grid *screen, void *data);
    void *shot_data;
} playback_options;

/* Compiles if need be, and sets tick 0 as the goal. Takes over the take, even if it fails. */
playback *playback_open(const playback_options *options, struct take *take, buffer *error);

/* Ends the child and completes the take's file. False if that could not be written. */
bool playback_close(playback *self, buffer *error);

/* From now on each input is in that file before the scene sees it. NULL picks a new file in the
 * store, whose take resumes where it stopped. */
bool playback_record(playback *self, const char *path, buffer *error);

const char *playback_language(const playback *self); /* as it was given; NULL if none was */
const scene_module *playback_module(const playback *self);
const struct take *playback_take(const playback *self);

/* For playing the scene in other children: how one is started, and the inputs given so far. */
runner_setup playback_setup(const playback *self);
const step_list *playback_given(const playback *self);

/* Changes the option `always_replaying`. */
void playback_set_replaying(playback *self, bool always);

/* The take of all that has been played. */
void playback_write_take(const playback *self, buffer *text);

/* A save of the moment on show. Call it at rest; it waits for the child. False, with the reason
 * in `text`, after a fault. */
bool playback_write_save(playback *self, buffer *text);

/* ---- Saying where to go. After a fault, only going back and reloading have any effect. ---- */

/* Plays that many ticks past the goal. Breakpoints, the scene's end and faults stop it short. */
void playback_advance(playback *self, int64_t ticks);

/* Goes to a tick without meeting breakpoints. Backwards, that is a replay in a new child. */
void playback_seek(playback *self, int64_t tick);

/* Runs on for at most `ticks`, to a GOAL_EVENT, GOAL_MENU or GOAL_TAKE_END, or the GOAL_TASK of
 * that name. Past the take's end, a GOAL_TASK goes on as --auto would, and records that. */
void playback_search(playback *self, goal_kind kind, int64_t ticks, const char *name);

/* Goes to where the take was left, or else to its end; that of a save is the saved moment. */
void playback_resume(playback *self);

/* Goes to the story's start with an empty take, and auto and text speed as they are. The old take
 * is kept. */
void playback_restart(playback *self);

/* Goes to the moment in a save, with a new take; the old one is kept. It first waits for another
 * child to try the save, and if that fails nothing changes. `name` stands for the file in `error`.
 */
bool playback_load(playback *self, const char *name, const buffer *save, buffer *error);

/* Goes back to the page, menu or question before this one, and takes back every input since.
 * Call it at rest. False at the first, and at the save that the play began from. */
bool playback_roll_back(playback *self);

/* Both give up the goal: for wherever the scene has got to, or for the tick that is on show. */
void playback_halt(playback *self);
void playback_cancel_seek(playback *self);

/* The input is given at the goal: recorded, sent, and followed by the tick that shows its effect.
 * A hurry also runs on to the next menu, question or key wait. Before the end of the take it
 * starts a new future, and the old take goes to the store. After the scene's end it is ignored. */
void playback_give(playback *self, scene_input input);

/* Presses the keys that pick that option, from 0, of the open menu. It waits for the child. */
void playback_choose(playback *self, size_t option);

/* Takes over a finished build, and sets the same moment as the goal. After a fault, that is the
 * tick before it. False if the build failed, and the last good one stays. */
bool playback_reload(playback *self, scene_module *module);

/* ---- Getting there ---- */

typedef enum {
    PLAYBACK_BUSY,
    PLAYBACK_ARRIVED, /* at the goal, in this call */
    PLAYBACK_REDRAWN, /* it was there already, and has made a new view */
    PLAYBACK_AT_REST
} playback_progress;

/* Works for at most that long, or for as long as it takes if negative. */
playback_progress playback_work(playback *self, int milliseconds);

/* Call playback_work(self, 0) when one of these is readable, even at rest: the child may have died.
 * While it is busy, also call it four times a second, so that a scene that blocks is noticed. */
void playback_descriptors(const playback *self, int descriptors[RUNNER_DESCRIPTORS]);

/* ---- Looking ---- */

/* Strings are NULL for "none", may have several lines, and are not yet safe for a terminal. */
typedef struct {
    /* The goal. */
    bool busy;                   /* playback_work has more to do */
    bool seeking;                /* on the way to any goal but GOAL_PLAY */
    goal_status goal;            /* on arrival its tick is `tick` */
    int64_t reached;             /* how far the child has got */
    int64_t furthest;            /* the end of what has been played or recorded */
    bool found, at_break, stuck; /* its goal_outcome */

    /* The scene, as of the last arrival. */
    int64_t tick;
    int64_t due_in; /* ticks until anything changes without input: 1 or more, or NEVER */
    int stage_columns, stage_rows;
    bool ended, take_is_over;
    bool has_failed;    /* it has met a fault, or has ended on an error as a script does */
    bool save_is_stale; /* a script has just been restored, with warnings about its edits */
    bool take_is_full;  /* it takes no more input: see most_file_bytes */
    bool wants_q;       /* a running task waits for that very key, or takes text */
    bool wants_key;     /* one waits for some key */
    bool deciding;      /* a menu or a question is open */
    bool asking;        /* a question is */
    runner_reading reading;
    auto_mode automatic;
    double text_speed;

    const char *fault;          /* "cat.c:12: call feed: crashed with SIGSEGV ..." */
    const scene_fault *cause;   /* of that; its task is in the feed, until the next seek */
    const char *errors;         /* refused trees and missing art, as "file:line: cause" */
    const char *warnings;       /* likewise, what only `check` fails on, such as unset variables */
    const char *advice;         /* likewise, what only `check --strict` fails on */
    const char *log;            /* the end of what the scene printed; never NULL */
    const char *stopped;        /* why the take's replay stopped: "cat.take:7: ..." */
    const replay_stop *stop;    /* more about that */
    const char *build_error;    /* the compiler's text, if the last reload failed */
    const char *build_warnings; /* the compiler's text about the build that is playing */
    const char *take_error;     /* why the take's file is not being written */
    const char *take_file;      /* where the take is being kept */
    const char *old_take;       /* where the last abandoned future was kept */
} playback_status;

/* Always the same struct, which this and playback_work bring up to date. */
const playback_status *playback_now(playback *self);

/* Adds a line on where the take's replay has got to, for a run that has met its limit there. */
void playback_describe_limit(const playback *self, buffer *text);

/* The view that each arrival makes: see runner_view. A change needs playback_work. */
void playback_view(playback *self, int columns, int rows, bool sampled);
void playback_aim(playback *self, runner_aim aim);
void playback_want(playback *self, runner_list list, bool wanted);
const cq_grid *playback_screen(const playback *self);
size_t playback_list(const playback *self, runner_list list, const runner_item **items);

/* The same for a list that is not wanted with every view. It waits for the child. */
size_t playback_fetch(playback *self, runner_list list, const runner_item **items);

/* The scene's file, the headers it includes and the art it has loaded or missed, each with its
 * terminator. Art is known once RUNNER_ART_FILES is wanted, and more may come as the scene runs. */
void playback_list_files(const playback *self, buffer *paths);

#endif
