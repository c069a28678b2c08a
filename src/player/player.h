/* The player: one scene on the terminal, with the inspector and the pause menu. */
#ifndef CUELINE_PLAYER_PLAYER_H
#define CUELINE_PLAYER_PLAYER_H

#include "../term/term.h"
#include "pane.h"
#include "soundtrack.h"

typedef struct {
    const char *file, *headers; /* to build the scene again */
    const char *from;           /* the name of the task to start at, or NULL */
    int64_t at;                 /* the tick to start at, paused; negative for none */
    int64_t limit;              /* or NEVER */
    int fps;                    /* 0 for a frame each tick */
    bool resume, debug, watch;
    bool automatic; /* it plays on though the window is too small, and exits at the end */
    bool from_menu, is_demo;
    soundtrack *sound; /* whose probe the playback has */

    /* For a story's players. */
    const char *saves;    /* the story's folder; NULL if nothing can be kept */
    const char *greeting; /* a notice to start with, or NULL */
    bool release;         /* no inspector, so the pane has no model; no watching; no store */
    bool offers_place;
    bool takes_place; /* without asking */
} player_options;

#define TAKE_IS_FULL "This play is as long as this server allows"

typedef enum {
    PLAYER_PLAYING,
    PLAYER_QUIT,
    PLAYER_INTERRUPTED, /* Ctrl-C, a signal or a hang-up: the demo menu ends too */
    PLAYER_FINISHED,
    PLAYER_OUT_OF_TIME,
    PLAYER_TASK_NOT_FOUND
} player_outcome;

/* The playback is at tick 0, with the pane's probe. Its take goes to the store unless it is being
 * recorded already. */
player_outcome player_run(terminal *term, playback *play, debug_pane *pane,
                          const player_options *options);

#endif
