/* One connected viewer: its requests come in and its feed goes out, and neither ever blocks. */
#ifndef CUELINE_REMOTE_VIEWER_H
#define CUELINE_REMOTE_VIEWER_H

#include "feed.h"

/* The pause and the steps that viewers have asked for. All viewers share one. */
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
    bool has_events; /* since the last flush */
    bool stalled;    /* the socket did not take all that it was last offered */
    void (*on_output)(void *owner);
    void *owner;
    double heard_at;
    size_t pending; /* bytes of an unfinished request */
    char requests[CQ_REQUEST_SIZE];
} cq_viewer;

/* Takes the descriptor, and closes it on failure. `on_output` is called at the queue's first event
 * after each flush, which may be inside cq_update. */
cq_viewer *cq_viewer_new(cq_queue *queue, int fd, void (*on_output)(void *owner), void *owner);
void cq_viewer_free(cq_viewer *viewer);

/* Sends as much of the feed as the socket takes. */
void cq_viewer_flush(cq_viewer *viewer);
bool cq_viewer_has_output(const cq_viewer *viewer);

/* Reads once, a bounded amount, and carries out the requests that are whole. */
void cq_viewer_read(cq_viewer *viewer, cq_control *control);

#endif
