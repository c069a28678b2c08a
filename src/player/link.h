/* The viewer's end of a cq_remote socket: requests go out, and the feed goes to an inspector.
 * Times are those of term_now. */
#ifndef CUELINE_PLAYER_LINK_H
#define CUELINE_PLAYER_LINK_H

#include "../inspector/inspector.h"

typedef struct host_link host_link;

typedef enum {
    LINK_OPEN,
    LINK_CLOSED,       /* by the host */
    LINK_RECONNECTING, /* a host listens again, and has sent nothing yet */
    LINK_UNREADABLE
} link_state;

typedef struct {
    link_state state;
    int fd;                /* to wait on; -1 while there is no connection */
    const char *why;       /* with LINK_UNREADABLE */
    bool ever_sampled;     /* by this host or an earlier one */
    bool answered;         /* a sample has come since the last request for one */
    double heard_at;       /* when the last sample came, or else when the link was opened */
    double reconnected_at; /* -INFINITY if it never has */
} link_status;

/* Connects, to ask for a sample every `interval` seconds. On failure returns NULL and sets `*why`.
 * `path` and `pane` are borrowed. */
host_link *link_open(const char *path, inspector *pane, double interval, const char **why);
void link_close(host_link *link);

const link_status *link_status_of(const host_link *link);

/* Asks for a sample, or tries to connect again, if that is due. Returns when to call it next. */
double link_work(host_link *link);

/* Reads once. The first bytes of a new host replace the inspector's tree. */
void link_receive(host_link *link);

/* Sends one line, or keeps it until the host has room. It never blocks. */
__attribute__((format(printf, 2, 3))) void link_request(host_link *link, const char *format, ...);

/* Sends the inspector's breakpoints, unless the host already has them. */
void link_send_breakpoints(host_link *link);

#endif
