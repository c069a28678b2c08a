/* A command line as a search of a script's states. */
#ifndef CUELINE_CLI_SCRIPT_SEARCH_H
#define CUELINE_CLI_SCRIPT_SEARCH_H

#include "../check/script/check.h"
#include "source.h"

typedef struct {
    scene_source source;
    struct take start;
    script_job job;
} script_search;

/* False unless the scene is a script; any error is for its session to report. Release it either
 * way. `self` must not move. */
bool script_search_open(script_search *self, const arguments *args);
void script_search_release(script_search *self);

/* Runs a command that has --from. For a script's node, it first adds a --take that leads there. */
int run_from_node(const command *chosen, arguments *args);

#endif
