/* Unix-domain sockets that never block, raise no SIGPIPE and are closed on exec. */
#ifndef CUELINE_REMOTE_SOCKETS_H
#define CUELINE_REMOTE_SOCKETS_H

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <sys/socket.h>
#include <unistd.h>

/* Takes what socket or accept returned. On failure closes it, and returns -1 with errno set. */
static inline int cq_socket_prepare(int fd)
{
    if (fd < 0)
        return -1;
#ifdef SO_NOSIGPIPE /* older versions of macOS lack MSG_NOSIGNAL */
    setsockopt(fd, SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
#endif
    if (fcntl(fd, F_SETFD, FD_CLOEXEC) == 0 && fcntl(fd, F_SETFL, O_NONBLOCK) == 0)
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

static inline int cq_socket_new(void)
{
    return cq_socket_prepare(socket(AF_UNIX, SOCK_STREAM, 0));
}

static inline ssize_t cq_socket_send(int fd, const void *bytes, size_t size)
{
#ifdef MSG_NOSIGNAL
    return send(fd, bytes, size, MSG_NOSIGNAL);
#else
    return send(fd, bytes, size, 0);
#endif
}

/* After a call has failed: whether it may succeed later. */
static inline bool cq_socket_would_block(void)
{
    return errno == EAGAIN || errno == EINTR;
}

#endif
