/* A host's end of `cueline attach`: admits viewers, and holds the queue while one has paused it. */
#include <cueline/remote.h>

#include "listener.h"
#include "viewer.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <time.h>

/* A viewer that has been silent for this many seconds holds nothing up: its link may be dead. */
enum { MOST_VIEWERS = 4, PATIENCE = 5 };

struct cq_remote {
    cq_queue *queue;
    cq_listener listener;
    cq_viewer *viewers[MOST_VIEWERS];
    cq_control control;
    bool held;

    /* As of the last poll: a difference means that the host has updated the queue. */
    double time;
    uint64_t events;
};

static double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void pause_for(cq_remote *remote, const cq_viewer *viewer)
{
    remote->control = (cq_control){.allowed = remote->control.allowed, .pauser = viewer};
}

static void apply_hold(cq_remote *remote)
{
    const cq_control *control = &remote->control;
    bool held = control->pauser && !control->steps && !control->to_event &&
                cq_now(remote->queue) >= control->until - 1e-9;
    if (held != remote->held)
        cq_hold(remote->queue, held);
    remote->held = held;
}

/* Counts what the host has done since the last poll against the steps that were asked for. */
static void note_progress(cq_remote *remote)
{
    cq_control *control = &remote->control;
    if (!control->pauser)
        return;
    bool event = cq_feed_events(control->pauser->feed) != remote->events;
    if (control->steps && (event || cq_now(remote->queue) > remote->time))
        control->steps--;
    control->to_event = control->to_event && !event;
}

static void dismiss(cq_remote *remote, size_t seat)
{
    if (remote->control.pauser == remote->viewers[seat])
        pause_for(remote, NULL);
    cq_viewer_free(remote->viewers[seat]);
    remote->viewers[seat] = NULL;
}

/* A free seat, or else that of a viewer who has fallen silent; MOST_VIEWERS if there is neither. */
static size_t find_seat(const cq_remote *remote, double now)
{
    size_t found = MOST_VIEWERS;
    for (size_t seat = 0; seat < MOST_VIEWERS; seat++) {
        if (!remote->viewers[seat])
            return seat;
        if (now - remote->viewers[seat]->heard_at > PATIENCE)
            found = seat;
    }
    return found;
}

static void admit(cq_remote *remote, double now)
{
    int fd = accept4(remote->listener.fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    cq_viewer *viewer = fd >= 0 ? cq_viewer_new(remote->queue, fd) : NULL;
    size_t seat = find_seat(remote, now);
    if (!viewer || seat == MOST_VIEWERS) {
        cq_viewer_free(viewer);
        return;
    }
    if (remote->viewers[seat])
        dismiss(remote, seat);
    viewer->heard_at = now;
    remote->viewers[seat] = viewer;
    cq_feed_flush(viewer->feed);
}

static void hear(cq_remote *remote, cq_viewer *viewer, bool spoke, double now)
{
    if (spoke) {
        viewer->heard_at = now;
        cq_viewer_listen(viewer, &remote->control);
    }
    bool attentive = now - viewer->heard_at <= PATIENCE;
    if (cq_feed_hit(viewer->feed) && attentive && remote->control.allowed)
        pause_for(remote, viewer);
    if (!attentive && remote->control.pauser == viewer)
        pause_for(remote, NULL);
}

static void answer(const cq_remote *remote, cq_viewer *viewer)
{
    if (viewer->wants_sample) {
        const cq_control *control = &remote->control;
        viewer->wants_sample = false;
        cq_feed_sample(viewer->feed);
        cq_feed_host(viewer->feed, control->allowed, control->pauser && !control->to_event);
    }
    cq_feed_flush(viewer->feed);
}

static void serve(cq_remote *remote, const struct pollfd *ready)
{
    double now = clock_seconds();
    note_progress(remote);
    for (size_t seat = 0; seat < MOST_VIEWERS; seat++)
        if (remote->viewers[seat])
            hear(remote, remote->viewers[seat], ready[seat].revents != 0, now);
    for (size_t seat = 0; seat < MOST_VIEWERS; seat++) {
        if (!remote->viewers[seat])
            continue;
        answer(remote, remote->viewers[seat]);
        if (remote->viewers[seat]->gone)
            dismiss(remote, seat);
    }
    if (ready[MOST_VIEWERS].revents)
        admit(remote, now);

    apply_hold(remote);
    remote->time = cq_now(remote->queue);
    if (remote->control.pauser)
        remote->events = cq_feed_events(remote->control.pauser->feed);
}

void cq_remote_poll(cq_remote *remote)
{
    if (!remote)
        return;
    struct pollfd ready[MOST_VIEWERS + 1];
    bool watched = false;
    for (size_t seat = 0; seat < MOST_VIEWERS; seat++) {
        const cq_viewer *viewer = remote->viewers[seat];
        ready[seat] = (struct pollfd){.fd = viewer ? viewer->fd : -1, .events = POLLIN};
        watched = watched || viewer;
    }
    ready[MOST_VIEWERS] = (struct pollfd){.fd = remote->listener.fd, .events = POLLIN};

    int host_errno = errno;
    if (poll(ready, MOST_VIEWERS + 1, 0) > 0 || watched)
        serve(remote, ready);
    errno = host_errno;
}

cq_remote *cq_remote_open(cq_queue *queue, const char *path)
{
    if (!queue || !path) {
        errno = EINVAL;
        return NULL;
    }
    cq_remote *remote = calloc(1, sizeof *remote);
    if (!remote)
        return NULL;
    if (!cq_listener_open(&remote->listener, path)) {
        free(remote);
        return NULL;
    }
    remote->queue = queue;
    return remote;
}

void cq_remote_allow_control(cq_remote *remote, bool allowed)
{
    if (!remote || remote->control.allowed == allowed)
        return;
    remote->control = (cq_control){.allowed = allowed};
    apply_hold(remote);
}

bool cq_remote_paused(const cq_remote *remote)
{
    return remote && remote->held;
}

void cq_remote_close(cq_remote *remote)
{
    if (!remote)
        return;
    cq_remote_allow_control(remote, false);
    for (size_t seat = 0; seat < MOST_VIEWERS; seat++)
        cq_viewer_free(remote->viewers[seat]);
    cq_listener_close(&remote->listener);
    free(remote);
}
