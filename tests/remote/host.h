/* A host in the test's own process, and viewers that speak the protocol by hand. */
#ifndef CUELINE_TESTS_REMOTE_HOST_H
#define CUELINE_TESTS_REMOTE_HOST_H

#include "../support/command.h"
#include "../support/suite.h"

#include <cueline/inspect.h>
#include <cueline/remote.h>

#define SOCKET "host.sock"

typedef struct {
    cq_queue *queue;
    cq_remote *remote;
} host;

/* One a test, in a scratch folder. Its tree is `first` for 1 s, `second` for 2 s, then `door`,
 * an until at game.c:41 that stays false. */
host *host_open(bool control);

/* Each polls, then updates by 1/60 s. */
void host_frames(host *self, int count);

/* The queue's time, in frames. */
long host_ticks(const host *self);

/* A plain Unix socket, connected to that path or bound to it. */
int socket_to(const char *path);
int socket_at(const char *path);

/* Connected, admitted and greeted. */
int viewer_connect(host *self);
void viewer_say(int fd, const char *text);

/* All that has arrived. */
const char *viewer_hear(int fd);
bool viewer_is_dismissed(int fd);

#endif
