/* One connected viewer: its requests come in and its feed goes out, and neither ever blocks. */
#ifndef CUELINE_REMOTE_VIEWER_H
#define CUELINE_REMOTE_VIEWER_H

#include "feed.h"

/* What viewers have asked of the queue's time. They share it. */
typedef struct {
    bool allowed;
    const struct cq_viewer *pauser; /* NULL while the queue runs freely */

    /* A pause lets the queue move while any of these is outstanding. */
    unsigned steps;
    double until;
    bool to_event;
} cq_control;

enum { CQ_REQUEST_SIZE = 128 * 1024 };

typedef struct cq_viewer {
    int fd;
    cq_queue *queue;
    cq_feed *feed;
    bool greeted, wants_sample, gone;
    double heard_at;
    size_t pending;
    char requests[CQ_REQUEST_SIZE];
} cq_viewer;

/* Takes the descriptor, and closes it on failure. */
cq_viewer *cq_viewer_new(cq_queue *queue, int fd);
void cq_viewer_free(cq_viewer *viewer);

/* Reads once, a bounded amount, and carries out the requests that are whole. */
void cq_viewer_listen(cq_viewer *viewer, cq_control *control);

#endif
