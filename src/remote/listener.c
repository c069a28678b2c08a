/* The listening socket and its file, which is private and replaces nothing but a dead socket. */
#include "listener.h"

#include "sockets.h"

#include <string.h>
#include <sys/stat.h>

enum { PRIVATE = S_IRUSR | S_IWUSR, MOST_WAITING = 64 };

static bool is_dead_socket(const struct sockaddr_un *address)
{
    struct stat file;
    if (lstat(address->sun_path, &file) != 0 || !S_ISSOCK(file.st_mode))
        return false;
    int probe = cq_socket_new();
    if (probe < 0)
        return false;
    bool dead = connect(probe, (const struct sockaddr *)address, sizeof *address) != 0 &&
                errno == ECONNREFUSED;
    close(probe);
    return dead;
}

static bool take_path(const cq_listener *listener)
{
    const struct sockaddr *address = (const struct sockaddr *)&listener->address;
    if (bind(listener->fd, address, sizeof listener->address) == 0)
        return true;
    if (errno != EADDRINUSE)
        return false;
    if (!is_dead_socket(&listener->address)) {
        errno = EADDRINUSE;
        return false;
    }
    return unlink(listener->address.sun_path) == 0 &&
           bind(listener->fd, address, sizeof listener->address) == 0;
}

/* Nobody can connect before listen, so the mode is set between bind and listen. */
static bool start_listening(cq_listener *listener)
{
#if defined __linux__ && !defined CQ_POSIX_ONLY
    (void)fchmod(listener->fd, PRIVATE); /* here bind copies it, which saves the chmod */
#endif
    const char *path = listener->address.sun_path;
    struct stat file;
    if (!take_path(listener) || lstat(path, &file) != 0)
        return false;
    if (!S_ISSOCK(file.st_mode)) {
        errno = EADDRINUSE;
        return false;
    }
    listener->device = file.st_dev;
    listener->inode = file.st_ino;
    listener->opener = getpid();
    return ((file.st_mode & 0777) == PRIVATE || chmod(path, PRIVATE) == 0) &&
           listen(listener->fd, MOST_WAITING) == 0;
}

bool cq_listener_open(cq_listener *listener, const char *path)
{
    *listener = (cq_listener){.address.sun_family = AF_UNIX};
    size_t length = strlen(path);
    if (length == 0 || length >= sizeof listener->address.sun_path) {
        errno = length ? ENAMETOOLONG : ENOENT;
        return false;
    }
    memcpy(listener->address.sun_path, path, length);

    listener->fd = cq_socket_new();
    if (listener->fd < 0)
        return false;
    if (start_listening(listener))
        return true;
    int cause = errno;
    cq_listener_close(listener);
    errno = cause;
    return false;
}

void cq_listener_close(cq_listener *listener)
{
    /* Another host may have the path by now, and a forked child leaves its parent's alone. */
    struct stat file;
    if (listener->opener == getpid() && lstat(listener->address.sun_path, &file) == 0 &&
        file.st_dev == listener->device && file.st_ino == listener->inode)
        unlink(listener->address.sun_path);
    close(listener->fd);
}
