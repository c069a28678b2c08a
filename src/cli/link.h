/* The viewer's end of a cq_remote socket: requests go out, and the feed goes to an inspector. */
#ifndef CUELINE_CLI_LINK_H
#define CUELINE_CLI_LINK_H

#include "../inspector/inspector.h"

typedef struct {
    int fd;
    char outbox[128 * 1024];
    size_t unsent;
} host_link;

/* Connects and greets. On failure returns why. */
const char *link_open(host_link *link, const char *path);
void link_close(host_link *link);

/* Sends one line, or keeps it until the host has room. It never blocks. */
__attribute__((format(printf, 2, 3))) void link_request(host_link *link, const char *format, ...);
void link_flush(host_link *link);

typedef enum { LINK_OPEN, LINK_CLOSED, LINK_UNREADABLE } link_state;

/* Reads once. With LINK_UNREADABLE, `*why` is set. */
link_state link_receive(host_link *link, inspector *pane, const char **why);

#endif
