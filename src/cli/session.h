/* A playback opened from a command line, with the inspector wired to it if one is wanted. */
#ifndef CUELINE_CLI_SESSION_H
#define CUELINE_CLI_SESSION_H

#include "../inspector/inspector.h"
#include "../playback/playback.h"
#include "command.h"
#include "source.h"

typedef struct {
    playback *play;
    inspector *pane; /* NULL unless asked for; it is fed whether or not it shows */
    scene_source source;
    char *title;          /* "cat", for cat.c */
    int64_t resume_at;    /* negative unless the take or --resume calls for playback_resume */
    struct cq_feed *feed; /* in the child */
    const char *pane_error;
    buffer variables;
    buffer problem, log;
} session;

/* Finds SCENE (a .c file, a module or a demo), builds its take from --take, --resume, --keys,
 * --seed, --set and --auto, opens it and starts --record. `options` may be NULL; its first tap is
 * the pane's. On failure it has said why, and returns the exit status. `self` must not move. */
int session_open(session *self, const char *scene, const arguments *line, bool with_pane,
                 const playback_options *options);

/* Returns `status`, or else a failure, having said why, if the take could not be written. */
int session_close(session *self, int status);

/* Passes on the pane's breakpoints. Call it before playback_advance; it is cheap. */
void session_sync_breakpoints(session *self);

/* All that the playback knows: time, length, ended, title, problem, log, variables and folder.
 * Ask for RUNNER_VARIABLES while the pane shows. Lasts until the playback is next used. */
inspector_status session_pane_status(session *self);

/* The screen that `shot` and `export` make: --size, or else the stage with any pane beside it.
 * Call it at tick 0; it sets the playback's view. False if memory ran out. */
bool session_size_screen(session *self, const arguments *line, cq_grid *screen);
void session_draw(session *self, cq_grid *screen);

#endif
