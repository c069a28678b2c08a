/* Pipes, sockets, waiting and nameless files, on each system. */
#include "filename.h"
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#if SYSTEM_USES_LINUX
#include <sys/mman.h>
#include <sys/syscall.h>
#endif

/* Only the main thread starts programs, so none can start between making one and marking it. */
static void close_on_exec(int descriptor)
{
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

static void prepare_socket(int socket)
{
    close_on_exec(socket);
#ifdef SO_NOSIGPIPE
    setsockopt(socket, SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
#endif
}

static bool prepare_ends(bool made, int ends[2], void (*prepare)(int))
{
    for (int i = 0; i < 2; i++) {
        if (made)
            prepare(ends[i]);
        else
            ends[i] = -1;
    }
    return made;
}

bool system_pipe(int ends[2])
{
    return prepare_ends(pipe(ends) == 0, ends, close_on_exec);
}

bool system_socket_pair(int ends[2])
{
    return prepare_ends(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0, ends, prepare_socket);
}

bool system_set_nonblocking(int descriptor)
{
    int flags = fcntl(descriptor, F_GETFL);
    return flags >= 0 && fcntl(descriptor, F_SETFL, flags | O_NONBLOCK) == 0;
}

ssize_t system_send(int socket, const void *bytes, size_t size)
{
#ifdef MSG_NOSIGNAL
    return send(socket, bytes, size, MSG_NOSIGNAL);
#else
    return send(socket, bytes, size, 0); /* prepare_socket has set SO_NOSIGPIPE */
#endif
}

int system_poll(struct pollfd *descriptors, size_t count, double seconds)
{
    if (seconds > INT_MAX / 1000) /* over 24 days */
        return poll(descriptors, (nfds_t)count, -1);
    seconds = fmax(seconds, 0);
#if SYSTEM_USES_LINUX
    /* Whole milliseconds would make the frames uneven. */
    long long nanoseconds = (long long)ceil(seconds * 1e9);
    struct timespec limit = {(time_t)(nanoseconds / 1000000000), (long)(nanoseconds % 1000000000)};
    return ppoll(descriptors, (nfds_t)count, &limit, NULL);
#else
    return poll(descriptors, (nfds_t)count, (int)ceil(seconds * 1000));
#endif
}

int system_scratch_file(const char *name)
{
#if SYSTEM_USES_LINUX
    int in_memory = memfd_create(name, MFD_CLOEXEC);
    if (in_memory >= 0)
        return in_memory;
#endif
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s-XXXXXX", temporary_folder(), name);
    int file = mkostemp(path, O_CLOEXEC);
    if (file >= 0)
        unlink(path);
    return file;
}

int system_memory_file(const char *name, buffer *path)
{
#if SYSTEM_USES_LINUX
    int file = memfd_create(name, MFD_CLOEXEC);
    if (file < 0)
        return -1;
    char link[32];
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (access(link, R_OK) == 0) { /* a bare chroot has no /proc */
        buffer_print(path, "%s", link);
        return file;
    }
    close(file);
#else
    (void)name, (void)path;
#endif
    errno = ENOSYS;
    return -1;
}

static void close_from_to(int first, int last)
{
#if SYSTEM_USES_LINUX && defined SYS_close_range
    if (first > last || syscall(SYS_close_range, first, last, 0) == 0)
        return;
#endif
    /* The limit can be a billion. Descriptors are given out lowest first, so a long gap ends them.
     */
    enum { LONGEST_GAP = 1024 };
    for (int file = first, gap = 0; file <= last && gap < LONGEST_GAP; file++)
        gap = close(file) == 0 ? 0 : gap + 1;
}

void system_close_others(int keep_a, int keep_b)
{
    const int kept[] = {keep_a < keep_b ? keep_a : keep_b, keep_a < keep_b ? keep_b : keep_a};
    int first = STDERR_FILENO + 1;
    for (int i = 0; i < 2; i++) {
        if (kept[i] >= first) {
            close_from_to(first, kept[i] - 1);
            first = kept[i] + 1;
        }
    }
    close_from_to(first, INT_MAX);
}
