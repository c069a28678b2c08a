/* A way to watch a scene's queue from the parent: one half runs in the child and emits bytes,
 * and the other receives them. The child is a fork, so it has its own copy of `data`. */
#ifndef CUELINE_RUNNER_PROBE_H
#define CUELINE_RUNNER_PROBE_H

#include <cueline/cueline.h>

enum { MOST_TAPS = 4 };

typedef struct tap tap;

/* Every hook is optional. */
struct tap {
    void *data;

    /* In the child. */
    void (*attach)(const tap *self, cq_queue *queue);  /* before the scene is built */
    void (*enter)(const tap *self, int64_t tick);      /* what follows leads to that tick */
    void (*sample)(const tap *self);                   /* before a frame that is shown */
    void (*flush)(const tap *self);                    /* before each reply; after a fault too */
    void (*listen)(const tap *self, const char *text); /* what playback_tell was given */
    bool (*breaks)(const tap *self); /* after each tick that is played rather than sought */

    /* In the parent. */
    void (*restart)(const tap *self);                                 /* a new child starts */
    void (*receive)(const tap *self, const char *bytes, size_t size); /* one emit, whole */
};

/* In the child. Buffered, and safe in a signal handler. */
void tap_emit(const tap *self, const void *bytes, size_t size);

#endif
