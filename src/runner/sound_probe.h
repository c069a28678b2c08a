/* A probe that brings a scene's sound events to the parent. */
#ifndef CUELINE_RUNNER_SOUND_PROBE_H
#define CUELINE_RUNNER_SOUND_PROBE_H

#include "probe.h"

#include <cueline/scene.h>

typedef struct {
    /* `time` is the scene's. The event lasts only for the call. */
    void (*hear)(void *data, double time, const cq_sound_event *event);
    void (*restart)(void *data); /* all is about to be reported again; may be NULL */
    void *data;
} sound_listener;

/* Borrows the listener. */
probe sound_probe(sound_listener *listener);

/* In the child, which has the stage's one listener. Does nothing without such a probe. */
void sound_probe_send(double time, const cq_sound_event *event);

#endif
