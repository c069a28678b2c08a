/* The viewer's end of a cq_remote socket. */
#include "link.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static const char *explain_refusal(const char *path, int cause)
{
    struct stat file;
    if (cause == EAGAIN)
        return "the program is not letting viewers in; does it call cq_remote_poll?";
    if (cause != ECONNREFUSED)
        return strerror(cause);
    bool is_socket = stat(path, &file) == 0 && S_ISSOCK(file.st_mode);
    return is_socket ? "no program is listening there any more" : "it is not a socket";
}

const char *link_open(host_link *link, const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (!*path || strlen(path) >= sizeof address.sun_path)
        return *path ? "the path is too long for a socket" : strerror(ENOENT);
    memcpy(address.sun_path, path, strlen(path));

    link->unsent = 0;
    link->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (link->fd < 0)
        return strerror(errno);
    if (connect(link->fd, (struct sockaddr *)&address, sizeof address) != 0) {
        const char *why = explain_refusal(path, errno);
        link_close(link);
        return why;
    }
    link_request(link, "cueline\t1");
    return NULL;
}

void link_close(host_link *link)
{
    if (link->fd >= 0)
        close(link->fd);
    link->fd = -1;
}

void link_flush(host_link *link)
{
    ssize_t sent = link->unsent ? send(link->fd, link->outbox, link->unsent, MSG_NOSIGNAL) : 0;
    if (sent <= 0)
        return;
    link->unsent -= (size_t)sent;
    memmove(link->outbox, link->outbox + sent, link->unsent);
}

void link_request(host_link *link, const char *format, ...)
{
    size_t room = sizeof link->outbox - link->unsent;
    va_list values;
    va_start(values, format);
    int length = vsnprintf(link->outbox + link->unsent, room, format, values);
    va_end(values);
    if (length >= 0 && (size_t)length < room) {
        link->unsent += (size_t)length;
        link->outbox[link->unsent++] = '\n';
    }
    link_flush(link);
}

link_state link_receive(host_link *link, inspector *pane, const char **why)
{
    char bytes[64 * 1024];
    ssize_t got = recv(link->fd, bytes, sizeof bytes, 0);
    if (got <= 0)
        return got < 0 && (errno == EAGAIN || errno == EINTR) ? LINK_OPEN : LINK_CLOSED;
    *why = inspector_read(pane, bytes, (size_t)got);
    return *why ? LINK_UNREADABLE : LINK_OPEN;
}
