/* One connected viewer: its requests come in and its feed goes out, and neither ever blocks. */
#include "viewer.h"

#include "sockets.h"
#include "wire.h"

#include <stdlib.h>
#include <string.h>

enum { FEED_SIZE = 512 * 1024, READ_SIZE = 4096, MOST_STEPS = 600 };

static size_t send_some(const char *bytes, size_t size, void *data)
{
    cq_viewer *viewer = data;
    int host_errno = errno; /* this may run inside the host's cq_update */
    ssize_t sent = cq_socket_send(viewer->fd, bytes, size);
    viewer->stalled = sent < (ssize_t)size;
    viewer->gone = viewer->gone || (sent < 0 && !cq_socket_would_block());
    errno = host_errno;
    return sent > 0 ? (size_t)sent : 0;
}

static void note_event(void *data)
{
    cq_viewer *viewer = data;
    if (viewer->has_events)
        return;
    viewer->has_events = true;
    viewer->on_output(viewer->owner);
}

cq_viewer *cq_viewer_new(cq_queue *queue, int fd, void (*on_output)(void *owner), void *owner)
{
    cq_viewer *viewer = calloc(1, sizeof *viewer);
    cq_feed *feed = viewer ? cq_feed_new(queue, FEED_SIZE, send_some, viewer) : NULL;
    if (!feed) {
        free(viewer);
        close(fd);
        return NULL;
    }
    viewer->fd = fd;
    viewer->queue = queue;
    viewer->feed = feed;
    viewer->on_output = on_output;
    viewer->owner = owner;
    cq_feed_on_event(feed, note_event);
    return viewer;
}

void cq_viewer_free(cq_viewer *viewer)
{
    if (!viewer)
        return;
    cq_feed_free(viewer->feed);
    close(viewer->fd);
    free(viewer);
}

void cq_viewer_flush(cq_viewer *viewer)
{
    viewer->has_events = false;
    cq_feed_flush(viewer->feed);
}

bool cq_viewer_has_output(const cq_viewer *viewer)
{
    return viewer->has_events || viewer->stalled;
}

static uint64_t number_in(char **fields)
{
    return strtoull(cq_wire_field(fields), NULL, 10);
}

static void move_time(cq_viewer *viewer, cq_control *control, const char *verb, char *fields)
{
    cq_control paused = {.allowed = true, .pauser = viewer};
    if (strcmp(verb, "step") == 0) {
        paused.steps = control->steps + (control->steps < MOST_STEPS);
    } else if (strcmp(verb, "advance") == 0) {
        double now = cq_now(viewer->queue);
        double seconds = (double)number_in(&fields) / 1e9;
        paused.until = (control->until > now ? control->until : now) + seconds;
    } else if (strcmp(verb, "next") == 0) {
        paused.to_event = true;
    } else if (strcmp(verb, "resume") == 0) {
        paused.pauser = NULL;
    } else if (strcmp(verb, "pause") != 0) {
        return; /* a later version's request */
    }
    *control = paused;
}

static void carry_out(cq_viewer *viewer, cq_control *control, char *line)
{
    const char *verb = cq_wire_field(&line);
    if (!viewer->greeted) {
        viewer->greeted = strcmp(verb, "cueline") == 0 && number_in(&line) == CQ_WIRE_VERSION;
        viewer->gone = !viewer->greeted;
    } else if (strcmp(verb, "sample") == 0) {
        viewer->wants_sample = true;
    } else if (!control->allowed) {
        return;
    } else if (strcmp(verb, "skip") == 0) {
        cq_skip(viewer->queue, (cq_id){number_in(&line)});
    } else if (strcmp(verb, "cancel") == 0) {
        cq_cancel(viewer->queue, (cq_id){number_in(&line)});
    } else if (strcmp(verb, "break") == 0) {
        cq_feed_set_breakpoints(viewer->feed, line);
    } else {
        move_time(viewer, control, verb, line);
    }
}

void cq_viewer_read(cq_viewer *viewer, cq_control *control)
{
    size_t room = sizeof viewer->requests - viewer->pending;
    char *fresh = viewer->requests + viewer->pending;
    ssize_t got = recv(viewer->fd, fresh, room < READ_SIZE ? room : READ_SIZE, 0);
    if (got <= 0) {
        viewer->gone = viewer->gone || got == 0 || !cq_socket_would_block();
        return;
    }

    char *line = viewer->requests;
    char *end = fresh + got;
    for (char *at = fresh; at < end && !viewer->gone; at++)
        if (*at == '\n') {
            *at = '\0';
            carry_out(viewer, control, line);
            line = at + 1;
        }
    viewer->pending = (size_t)(end - line);
    if (line != viewer->requests)
        memmove(viewer->requests, line, viewer->pending);
    viewer->gone = viewer->gone || viewer->pending == sizeof viewer->requests;
}
