/* One descriptor that is readable while any of several is ready, or a deadline has passed. */
#ifndef CUELINE_REMOTE_WAKEUP_H
#define CUELINE_REMOTE_WAKEUP_H

#include <poll.h>

enum { CQ_WAKEUP_FDS = 5 };

typedef struct {
    struct pollfd fds[CQ_WAKEUP_FDS]; /* POLLIN, perhaps with POLLOUT; -1 for an unused place */
    double deadline;                  /* a cq_wakeup_now time; 0 for none */
} cq_wakeup_causes;

typedef struct cq_wakeup cq_wakeup;

/* On failure returns NULL and sets errno. */
cq_wakeup *cq_wakeup_new(void);
void cq_wakeup_free(cq_wakeup *wakeup);

int cq_wakeup_fd(const cq_wakeup *wakeup);

/* Call after each round of work, and before closing a descriptor that was among the causes. */
void cq_wakeup_set(cq_wakeup *wakeup, const cq_wakeup_causes *causes);

/* Seconds on the monotonic clock. */
double cq_wakeup_now(void);

#endif
