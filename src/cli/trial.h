/* Replays one take, checks its expectations and compares its shots. */
#ifndef CUELINE_CLI_TRIAL_H
#define CUELINE_CLI_TRIAL_H

#include "command.h"

/* Zero before use. */
typedef struct {
    buffer failures; /* lines that say what went wrong, and how to see it */
    int shots, updated;
} trial_result;

/* Whether it passed. A take or a scene that cannot be opened is reported on standard error. */
bool trial_run(const char *take_path, const arguments *args, trial_result *result);

#endif
