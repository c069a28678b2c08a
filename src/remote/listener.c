/* The socket's file: made private, put in place of a dead one only, and removed only if ours. */
#include "listener.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PRIVATE = S_IRUSR | S_IWUSR, BACKLOG = 8 };

static int new_socket(void)
{
    return socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

static bool is_dead_socket(const struct sockaddr_un *address)
{
    struct stat file;
    if (lstat(address->sun_path, &file) != 0 || !S_ISSOCK(file.st_mode))
        return false;
    int probe = new_socket();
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

static bool start_listening(cq_listener *listener)
{
    /* On Linux, bind gives the file the mode that the socket has. */
    struct stat file;
    if (fchmod(listener->fd, PRIVATE) != 0 || !take_path(listener) ||
        lstat(listener->address.sun_path, &file) != 0)
        return false;
    listener->device = file.st_dev;
    listener->inode = file.st_ino;
    listener->opener = getpid();
    return listen(listener->fd, BACKLOG) == 0;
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

    listener->fd = new_socket();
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
