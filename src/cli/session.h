/* A playback opened from a command line, with the inspector wired to it if one is wanted. */
#ifndef CUELINE_CLI_SESSION_H
#define CUELINE_CLI_SESSION_H

#include "../player/pane.h"
#include "command.h"
#include "source.h"

typedef struct {
    playback *play;
    debug_pane pane; /* zero unless asked for */
    scene_source source;
    char *title;    /* "cat", for cat.c */
    int64_t origin; /* the tick that --at and --limit count from: that of a C scene's save */
    bool from_save;
    int64_t resume_at; /* negative unless the take or --resume calls for playback_resume */
} session;

/* Finds SCENE (a .c file, a module or a demo), builds its take from --take, --resume, --keys,
 * --seed, --set and --auto, opens it and starts --record. `options` may be NULL; its first probe is
 * the pane's. On failure it has said why, and returns the exit status. `self` must not move. */
int session_open(session *self, const char *scene, const arguments *args, bool with_pane,
                 const playback_options *options);

/* Waits for the first moment: tick 0, or that of --load. */
void session_start(session *self);

/* Returns `status`, or else a failure, having said why, if the take could not be written. */
int session_close(session *self, int status);

#endif
