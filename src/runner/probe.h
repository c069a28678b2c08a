/* A probe watches a scene's queue for the parent: one half runs in the child and emits bytes,
 * and the other receives them. The child is a fork, so it has its own copy of `data`. */
#ifndef CUELINE_RUNNER_PROBE_H
#define CUELINE_RUNNER_PROBE_H

#include <cueline/cueline.h>

enum { MOST_PROBES = 2 };

typedef struct probe probe;
struct running_scene;

/* Every hook is optional. */
struct probe {
    void *data;

    /* In the child. */
    void (*attach)(const probe *self, cq_queue *queue);  /* before the scene is built */
    void (*begin_tick)(const probe *self, int64_t tick); /* what follows leads to that tick */
    void (*sample)(const probe *self);                   /* before a frame that is shown */
    void (*flush)(const probe *self);                    /* before each report, and at a fault */
    void (*set_breakpoints)(const probe *self, const char *text);
    bool (*met_breakpoint)(const probe *self); /* after each tick that is played, not sought */

    /* Only the first probe may have this. It plays the scene, in place of each request. */
    void (*drive)(const probe *self, struct running_scene *scene);

    /* In the parent. */
    void (*restart)(const probe *self);                                 /* a new child starts */
    void (*receive)(const probe *self, const char *bytes, size_t size); /* one emit, whole */
    const char *(*breakpoints)(const probe *self); /* only the first probe may have this */
};

/* In the child. Buffered, and safe in a signal handler. */
void probe_emit(const probe *self, const void *bytes, size_t size);

#endif
