/* The listening socket and its file, which is private and replaces nothing but a dead socket. */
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
