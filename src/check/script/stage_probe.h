/* A probe that tells which rows of a script start, and which dialogue does not fit. */
#ifndef CUELINE_CHECK_SCRIPT_STAGE_PROBE_H
#define CUELINE_CHECK_SCRIPT_STAGE_PROBE_H

#include "../../runner/probe.h"

typedef struct {
    void (*start)(void *data, const char *kind, const char *file, int line);
    /* A menu with rows that do not show; or for 0, a bubble with more than one page. */
    void (*misfit)(void *data, const char *file, int line, int rows_cut);
    void *data;
} stage_listener;

probe stage_probe(stage_listener *listener);

#endif
