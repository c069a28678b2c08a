/* A host's end of `cueline attach`: admits viewers, and holds the queue while one has paused it. */
#include <cueline/remote.h>

#include "listener.h"
#include "sockets.h"
#include "viewer.h"
#include "wakeup.h"

#include <stdlib.h>

/* What is polled: a socket for each viewer's seat, then the listener. */
enum { MOST_VIEWERS = CQ_WAKEUP_FDS - 1, LISTENER = MOST_VIEWERS };

/* A viewer that has been silent for this long loses its pause, since its link may be dead. */
static const double longest_silence_seconds = 5;

struct cq_remote {
    cq_queue *queue;
    cq_listener listener;
    double accept_again_at; /* after accept has failed; otherwise 0 */
    cq_viewer *viewers[MOST_VIEWERS];
    cq_wakeup *wakeup; /* NULL until cq_remote_fd is called */
    cq_control control;
    bool held;

    /* As of the last poll: a difference means that the host has updated the queue. */
    double time;
    uint64_t events;
};

static double silent_at(const cq_viewer *viewer)
{
    return viewer->heard_at + longest_silence_seconds;
}

/* ---- What cq_remote_poll has to act on ---- */

static cq_wakeup_causes causes_of_work(const cq_remote *remote)
{
    cq_wakeup_causes causes = {.deadline = remote->accept_again_at};
    for (size_t seat = 0; seat < MOST_VIEWERS; seat++) {
        const cq_viewer *viewer = remote->viewers[seat];
        causes.fds[seat] = (struct pollfd){.fd = viewer ? viewer->fd : -1, .events = POLLIN};
        if (viewer && cq_viewer_has_output(viewer))
            causes.fds[seat].events |= POLLOUT;
    }
    causes.fds[LISTENER] = (struct pollfd){
        .fd = remote->accept_again_at > 0 ? -1 : remote->listener.fd, .events = POLLIN};
    if (remote->control.pauser && causes.deadline == 0)
        causes.deadline = silent_at(remote->control.pauser);
    return causes;
}

static void update_wakeup(void *data)
{
    const cq_remote *remote = data;
    if (!remote->wakeup)
        return;
    int host_errno = errno;
    cq_wakeup_causes causes = causes_of_work(remote);
    cq_wakeup_set(remote->wakeup, &causes);
    errno = host_errno;
}

/* ---- Pauses ---- */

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

/* ---- Viewers ---- */

static void dismiss(cq_remote *remote, size_t seat)
{
    cq_viewer *viewer = remote->viewers[seat];
    if (remote->control.pauser == viewer)
        pause_for(remote, NULL);
    remote->viewers[seat] = NULL;
    update_wakeup(remote);
    cq_viewer_free(viewer);
}

/* A free seat, or else that of a viewer who has fallen silent; MOST_VIEWERS if there is neither. */
static size_t find_seat(const cq_remote *remote, double now)
{
    size_t found = MOST_VIEWERS;
    for (size_t seat = 0; seat < MOST_VIEWERS; seat++) {
        if (!remote->viewers[seat])
            return seat;
        if (now >= silent_at(remote->viewers[seat]))
            found = seat;
    }
    return found;
}

/* Returns the new viewer, or NULL. */
static cq_viewer *admit(cq_remote *remote, double now)
{
    int fd = cq_socket_prepare(accept(remote->listener.fd, NULL, NULL));
    if (fd < 0) {
        /* With no descriptor to spare the listener stays readable, and a host would spin. */
        remote->accept_again_at = cq_socket_would_block() ? 0 : now + 1;
        return NULL;
    }
    size_t seat = find_seat(remote, now);
    if (seat == MOST_VIEWERS) {
        close(fd);
        return NULL;
    }
    if (remote->viewers[seat])
        dismiss(remote, seat);
    remote->viewers[seat] = cq_viewer_new(remote->queue, fd, update_wakeup, remote);
    return remote->viewers[seat];
}

static void take_requests(cq_remote *remote, cq_viewer *viewer, bool readable, double now)
{
    if (readable) {
        viewer->heard_at = now;
        cq_viewer_read(viewer, &remote->control);
    }
    bool silent = now >= silent_at(viewer);
    if (cq_feed_hit(viewer->feed) && !silent && remote->control.allowed)
        pause_for(remote, viewer);
    if (silent && remote->control.pauser == viewer)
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
    cq_viewer_flush(viewer);
}

static void serve(cq_remote *remote, const struct pollfd *ready)
{
    double now = cq_wakeup_now();
    if (now >= remote->accept_again_at)
        remote->accept_again_at = 0;
    note_progress(remote);
    for (size_t seat = 0; seat < MOST_VIEWERS; seat++)
        if (remote->viewers[seat])
            take_requests(remote, remote->viewers[seat], ready[seat].revents & ~POLLOUT, now);
    for (size_t seat = 0; seat < MOST_VIEWERS; seat++) {
        if (!remote->viewers[seat])
            continue;
        answer(remote, remote->viewers[seat]);
        if (remote->viewers[seat]->gone)
            dismiss(remote, seat);
    }

    /* A host that polls once a turn answers a new viewer in this turn, not the next. */
    cq_viewer *admitted = ready[LISTENER].revents ? admit(remote, now) : NULL;
    if (admitted) {
        take_requests(remote, admitted, true, now);
        answer(remote, admitted);
    }

    apply_hold(remote);
    remote->time = cq_now(remote->queue);
    if (remote->control.pauser)
        remote->events = cq_feed_events(remote->control.pauser->feed);
}

/* ---- The public calls ---- */

void cq_remote_poll(cq_remote *remote)
{
    if (!remote)
        return;
    int host_errno = errno;
    cq_wakeup_causes causes = causes_of_work(remote);
    bool busy = poll(causes.fds, CQ_WAKEUP_FDS, 0) > 0 || causes.deadline > 0;
    for (size_t seat = 0; seat < MOST_VIEWERS; seat++)
        busy = busy || remote->viewers[seat];
    if (busy)
        serve(remote, causes.fds);
    update_wakeup(remote);
    errno = host_errno;
}

int cq_remote_fd(cq_remote *remote)
{
    if (!remote) {
        errno = EINVAL;
        return -1;
    }
    if (!remote->wakeup) {
        remote->wakeup = cq_wakeup_new();
        update_wakeup(remote);
    }
    return remote->wakeup ? cq_wakeup_fd(remote->wakeup) : -1;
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
    cq_wakeup_free(remote->wakeup);
    remote->wakeup = NULL;
    cq_remote_allow_control(remote, false);
    for (size_t seat = 0; seat < MOST_VIEWERS; seat++)
        cq_viewer_free(remote->viewers[seat]);
    cq_listener_close(&remote->listener);
    free(remote);
}
