/* A probe that brings each start and end of a task to the parent. */
#ifndef CUELINE_CLI_EVENTS_H
#define CUELINE_CLI_EVENTS_H

#include "../export/trace.h"
#include "../runner/probe.h"

typedef struct {
    bool named_starts_only;
    void (*hear)(const trace_event *event, void *data);
    void *data;
} event_listener;

/* Borrows the listener. */
probe events_probe(event_listener *listener);

#endif
