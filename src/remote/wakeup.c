/* Merges descriptors and a deadline into one descriptor: by epoll, by kqueue, or else by a thread,
 * since POSIX has no other way. Each of the three defines start, stop and apply. */
#include "wakeup.h"

#include "sockets.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

struct cq_wakeup {
    int fd;
    int helper_fd; /* epoll's timer, or the thread's end of a socket pair; otherwise -1 */
    pthread_t thread;
    pid_t thread_owner; /* 0 without a thread */
    cq_wakeup_causes causes;
};

double cq_wakeup_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* At least 1, since 0 would turn a timer off. */
static int milliseconds_until(double deadline)
{
    double left = deadline - cq_wakeup_now();
    return left > 0 ? (int)(left * 1000) + 1 : 1;
}

static bool differ(const struct pollfd *a, const struct pollfd *b)
{
    return a->fd != b->fd || a->events != b->events;
}

#if defined __linux__ && !defined CQ_POSIX_ONLY

#include <sys/epoll.h>
#include <sys/timerfd.h>

static bool watch(const cq_wakeup *wakeup, int fd, bool for_output)
{
    struct epoll_event event = {.events = for_output ? EPOLLIN | EPOLLOUT : EPOLLIN};
    return epoll_ctl(wakeup->fd, EPOLL_CTL_ADD, fd, &event) == 0;
}

static bool start(cq_wakeup *wakeup)
{
    wakeup->fd = epoll_create1(EPOLL_CLOEXEC);
    wakeup->helper_fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    return wakeup->fd >= 0 && wakeup->helper_fd >= 0 && watch(wakeup, wakeup->helper_fd, false);
}

static void stop(cq_wakeup *wakeup)
{
    (void)wakeup;
}

static void apply(cq_wakeup *wakeup, const cq_wakeup_causes *causes)
{
    for (int i = 0; i < CQ_WAKEUP_FDS; i++) {
        const struct pollfd *old = &wakeup->causes.fds[i], *wanted = &causes->fds[i];
        if (differ(old, wanted) && old->fd >= 0)
            epoll_ctl(wakeup->fd, EPOLL_CTL_DEL, old->fd, NULL);
        if (differ(old, wanted) && wanted->fd >= 0)
            watch(wakeup, wanted->fd, wanted->events & POLLOUT);
    }
    if (causes->deadline != wakeup->causes.deadline) {
        long left = causes->deadline > 0 ? milliseconds_until(causes->deadline) : 0;
        struct itimerspec timer = {.it_value = {left / 1000, left % 1000 * 1000000}};
        timerfd_settime(wakeup->helper_fd, 0, &timer, NULL);
    }
}

#elif !defined CQ_POSIX_ONLY &&                                                                    \
    (defined __APPLE__ || defined __FreeBSD__ || defined __OpenBSD__ || defined __NetBSD__ ||      \
     defined __DragonFly__)

#include <sys/event.h>

static bool start(cq_wakeup *wakeup)
{
    wakeup->fd = kqueue();
    return wakeup->fd >= 0 && fcntl(wakeup->fd, F_SETFD, FD_CLOEXEC) == 0;
}

static void stop(cq_wakeup *wakeup)
{
    (void)wakeup;
}

static void change(const cq_wakeup *wakeup, int id, short filter, unsigned short action, int data)
{
    struct kevent event;
    EV_SET(&event, (uintptr_t)id, filter, action, 0, data, 0);
    kevent(wakeup->fd, &event, 1, NULL, 0, NULL);
}

static void change_filters(const cq_wakeup *wakeup, const struct pollfd *of, unsigned short action)
{
    if (of->fd >= 0)
        change(wakeup, of->fd, EVFILT_READ, action, 0);
    if (of->fd >= 0 && of->events & POLLOUT)
        change(wakeup, of->fd, EVFILT_WRITE, action, 0);
}

static void apply(cq_wakeup *wakeup, const cq_wakeup_causes *causes)
{
    for (int i = 0; i < CQ_WAKEUP_FDS; i++)
        if (differ(&wakeup->causes.fds[i], &causes->fds[i])) {
            change_filters(wakeup, &wakeup->causes.fds[i], EV_DELETE);
            change_filters(wakeup, &causes->fds[i], EV_ADD);
        }

    /* A kqueue stays readable until it is read, which drops the events that no longer hold. That
     * may use up the timer, so the timer is set afterwards. */
    struct kevent events[2 * CQ_WAKEUP_FDS + 1];
    kevent(wakeup->fd, NULL, 0, events, 2 * CQ_WAKEUP_FDS + 1, &(struct timespec){0});
    if (wakeup->causes.deadline > 0)
        change(wakeup, 0, EVFILT_TIMER, EV_DELETE, 0);
    if (causes->deadline > 0)
        change(wakeup, 0, EVFILT_TIMER, EV_ADD | EV_ONESHOT, milliseconds_until(causes->deadline));
}

#else

#include <signal.h>
#include <string.h>

/* The thread is sent the causes through a socket pair. It answers with one byte when any of them
 * holds, and then waits to be sent them again. It touches nothing else. */
static void *watch_causes(void *data)
{
    int fd = ((const cq_wakeup *)data)->helper_fd;
    cq_wakeup_causes causes;
    while (recv(fd, &causes, sizeof causes, MSG_WAITALL) == sizeof causes) {
        struct pollfd fds[1 + CQ_WAKEUP_FDS] = {{.fd = fd, .events = POLLIN}};
        memcpy(fds + 1, causes.fds, sizeof causes.fds);
        poll(fds, 1 + CQ_WAKEUP_FDS,
             causes.deadline > 0 ? milliseconds_until(causes.deadline) : -1);
        if (!fds[0].revents)
            cq_socket_send(fd, "", 1);
    }
    return NULL;
}

static bool start(cq_wakeup *wakeup)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    wakeup->fd = ends[0];
    wakeup->helper_fd = ends[1];
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);

    /* The host's signals must go on reaching its own threads. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(&wakeup->thread, NULL, watch_causes, wakeup);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    wakeup->thread_owner = failure ? 0 : getpid();
    errno = failure;
    return !failure;
}

/* A forked child has no thread, and shares the socket pair with its parent. */
static void stop(cq_wakeup *wakeup)
{
    if (wakeup->thread_owner != getpid())
        return;
    shutdown(wakeup->fd, SHUT_WR);
    pthread_join(wakeup->thread, NULL);
}

static void apply(cq_wakeup *wakeup, const cq_wakeup_causes *causes)
{
    char bytes[64];
    bool due = poll(&(struct pollfd){.fd = wakeup->fd, .events = POLLIN}, 1, 0) > 0 &&
               recv(wakeup->fd, bytes, sizeof bytes, 0) > 0;
    due = due || causes->deadline != wakeup->causes.deadline;
    for (int i = 0; i < CQ_WAKEUP_FDS; i++)
        due = due || differ(&wakeup->causes.fds[i], &causes->fds[i]);
    while (due && cq_socket_send(wakeup->fd, causes, sizeof *causes) < 0 && errno == EINTR)
        continue;
}

#endif

cq_wakeup *cq_wakeup_new(void)
{
    cq_wakeup *wakeup = calloc(1, sizeof *wakeup);
    if (!wakeup)
        return NULL;
    wakeup->fd = wakeup->helper_fd = -1;
    for (int i = 0; i < CQ_WAKEUP_FDS; i++)
        wakeup->causes.fds[i].fd = -1;
    if (start(wakeup))
        return wakeup;
    int cause = errno;
    cq_wakeup_free(wakeup);
    errno = cause;
    return NULL;
}

void cq_wakeup_free(cq_wakeup *wakeup)
{
    if (!wakeup)
        return;
    stop(wakeup);
    if (wakeup->fd >= 0)
        close(wakeup->fd);
    if (wakeup->helper_fd >= 0)
        close(wakeup->helper_fd);
    free(wakeup);
}

int cq_wakeup_fd(const cq_wakeup *wakeup)
{
    return wakeup->fd;
}

void cq_wakeup_set(cq_wakeup *wakeup, const cq_wakeup_causes *causes)
{
    apply(wakeup, causes);
    wakeup->causes = *causes;
}
