/* A scene running in a child process: requests go in, and reports come out. */
#ifndef CUELINE_RUNNER_RUNNER_H
#define CUELINE_RUNNER_RUNNER_H

#include "buffer.h"
#include "tap.h"

enum { TICKS_A_SECOND = 60 };

typedef enum {
    AUTO_OFF,
    AUTO_DIALOGUE, /* pages turn at reading speed: the pause menu's auto-advance */
    AUTO_KEYS,     /* key waits and questions pass too */
    AUTO_ALL       /* and menus take their first option: --auto */
} auto_mode;

typedef enum {
    RUNNER_VARIABLES, /* name, value */
    RUNNER_BACKLOG,   /* speaker ("" for none), text; oldest first */
    RUNNER_ART_FILES, /* path, "" */
    RUNNER_WAITING,   /* "file:line", what a running leaf is and waits for */
    RUNNER_OPTIONS,   /* the open menu's: text, "" */
    RUNNER_LISTS
} runner_list;

typedef struct {
    const char *name, *value;
} runner_pair;

#endif
