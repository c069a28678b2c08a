/* The socket's file: made private, put in place of a dead one only, and removed only if ours. */
#ifndef CUELINE_REMOTE_LISTENER_H
#define CUELINE_REMOTE_LISTENER_H

#include <stdbool.h>
#include <sys/types.h>
#include <sys/un.h>

typedef struct {
    int fd; /* non-blocking */
    struct sockaddr_un address;
    dev_t device;
    ino_t inode;
    pid_t opener;
} cq_listener;

/* On failure sets errno. */
bool cq_listener_open(cq_listener *listener, const char *path);
void cq_listener_close(cq_listener *listener);

#endif
