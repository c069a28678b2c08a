/* A host in the test's own process, and viewers that speak the protocol by hand. */
#include "host.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>

static host the_host;

static bool at_door(cq_queue *queue, void *data)
{
    (void)queue, (void)data;
    return false;
}

static void close_host(void)
{
    cq_remote_close(the_host.remote);
    cq_queue_free(the_host.queue);
}

host *host_open(bool control)
{
    enter_scratch_folder();
    the_host.queue = cq_queue_new();
    the_host.remote = cq_remote_open(the_host.queue, SOCKET);
    ck_assert(the_host.remote);
    atexit(close_host);
    if (control)
        cq_remote_allow_control(the_host.remote, true);
    cq_add(the_host.queue, cq_seq(cq_named("first", cq_delay(1)), cq_named("second", cq_delay(2)),
                                  cq_named("door", cq_until_at((cq_source){"game.c", 41}, "at_door",
                                                               at_door, NULL))));
    return &the_host;
}

void host_frames(host *self, int count)
{
    for (int i = 0; i < count; i++) {
        cq_remote_poll(self->remote);
        cq_update(self->queue, 1.0 / 60);
    }
}

long host_ticks(const host *self)
{
    return lround(cq_now(self->queue) * 60);
}

static int open_socket(const char *path, bool binding)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const struct sockaddr *where = (const struct sockaddr *)&address;
    ck_assert_int_eq(binding ? bind(fd, where, sizeof address) : connect(fd, where, sizeof address),
                     0);
    return fd;
}

int socket_to(const char *path)
{
    return open_socket(path, false);
}

int socket_at(const char *path)
{
    return open_socket(path, true);
}

int viewer_connect(host *self)
{
    int fd = socket_to(SOCKET);
    viewer_say(fd, "cueline\t1\n");
    cq_remote_poll(self->remote);
    cq_remote_poll(self->remote);
    return fd;
}

void viewer_say(int fd, const char *text)
{
    ck_assert_int_eq(send(fd, text, strlen(text), MSG_NOSIGNAL), (ssize_t)strlen(text));
}

const char *viewer_hear(int fd)
{
    static char heard[1 << 20];
    ssize_t got = recv(fd, heard, sizeof heard - 1, MSG_DONTWAIT);
    heard[got > 0 ? got : 0] = '\0';
    return heard;
}

bool viewer_is_dismissed(int fd)
{
    char byte;
    viewer_hear(fd);
    ssize_t got = recv(fd, &byte, 1, MSG_DONTWAIT);
    return got == 0 || (got < 0 && errno == ECONNRESET);
}
