/* The viewer's end of a cq_remote socket. It paces the samples, and reconnects after a restart. */
#include "link.h"

#include "../base/buffer.h"
#include "../remote/sockets.h"
#include "../term/term.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>

/* Asking again tells the host that this viewer is still there. */
static const double ask_again_seconds = 1, reconnect_seconds = 0.25;

struct host_link {
    const char *path;
    inspector *pane;
    link_status status;

    /* One sample is asked for at a time, so on a slow link they come less often but are current. */
    double interval, asked_at;
    double tried_at; /* to connect */
    buffer sent_breakpoints;

    char outbox[128 * 1024];
    size_t unsent;
};

/* ---- Requests ---- */

static void flush(host_link *link)
{
    ssize_t sent = cq_socket_send(link->status.fd, link->outbox, link->unsent);
    if (sent <= 0)
        return;
    link->unsent -= (size_t)sent;
    memmove(link->outbox, link->outbox + sent, link->unsent);
}

void link_request(host_link *link, const char *format, ...)
{
    if (link->status.fd < 0)
        return;
    size_t room = sizeof link->outbox - link->unsent;
    va_list values;
    va_start(values, format);
    int length = vsnprintf(link->outbox + link->unsent, room, format, values);
    va_end(values);
    if (length >= 0 && (size_t)length < room) {
        link->unsent += (size_t)length;
        link->outbox[link->unsent++] = '\n';
    }
    flush(link);
}

void link_send_breakpoints(host_link *link)
{
    const char *wanted = inspector_breakpoints(link->pane);
    if (strcmp(wanted, buffer_text(&link->sent_breakpoints)) == 0)
        return;
    link_request(link, "break\t%s", wanted);
    buffer_clear(&link->sent_breakpoints);
    buffer_add(&link->sent_breakpoints, wanted, strlen(wanted));
}

/* ---- The connection ---- */

static const char *explain_refusal(const char *path, int cause)
{
    struct stat file;
    if (cause == EAGAIN)
        return "the program is not letting viewers in; does it call cq_remote_poll?";
    if (cause != ECONNREFUSED && cause != ENOTSOCK)
        return strerror(cause);
    bool is_socket = stat(path, &file) == 0 && S_ISSOCK(file.st_mode);
    return is_socket ? "no program is listening there any more" : "it is not a socket";
}

static void disconnect(host_link *link)
{
    if (link->status.fd >= 0)
        close(link->status.fd);
    link->status.fd = -1;
    link->tried_at = term_now();
}

/* On failure returns why. */
static const char *connect_and_greet(host_link *link)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t length = strlen(link->path);
    if (!length || length >= sizeof address.sun_path)
        return length ? "the path is too long for a socket" : strerror(ENOENT);
    memcpy(address.sun_path, link->path, length);

    link->status.fd = cq_socket_new();
    if (link->status.fd < 0 ||
        connect(link->status.fd, (struct sockaddr *)&address, sizeof address) != 0) {
        const char *why = explain_refusal(link->path, errno);
        disconnect(link);
        return why;
    }
    link->unsent = 0;
    link->asked_at = -INFINITY;
    buffer_clear(&link->sent_breakpoints);
    link_request(link, "cueline\t1");
    link_send_breakpoints(link);
    return NULL;
}

host_link *link_open(const char *path, inspector *pane, double interval, const char **why)
{
    host_link *link = calloc(1, sizeof *link);
    *why = "out of memory";
    if (!link)
        return NULL;
    link->path = path;
    link->pane = pane;
    link->interval = interval;
    link->status = (link_status){.fd = -1, .heard_at = term_now(), .reconnected_at = -INFINITY};
    *why = connect_and_greet(link);
    if (!*why)
        return link;
    link_close(link);
    return NULL;
}

void link_close(host_link *link)
{
    if (!link)
        return;
    disconnect(link);
    buffer_release(&link->sent_breakpoints);
    free(link);
}

const link_status *link_status_of(const host_link *link)
{
    return &link->status;
}

/* ---- Samples ---- */

static double ask_for_sample(host_link *link)
{
    bool complete = inspector_stream_state(link->pane).complete;
    double wait = !link->status.answered ? ask_again_seconds : complete ? link->interval : 0;
    if (term_now() < link->asked_at + wait)
        return link->asked_at + wait;

    if (link->unsent)
        flush(link);
    else
        link_request(link, "sample");
    link->asked_at = term_now();
    link->status.answered = false;
    return link->asked_at + ask_again_seconds;
}

double link_work(host_link *link)
{
    if (link->status.state == LINK_CLOSED) {
        if (term_now() < link->tried_at + reconnect_seconds || connect_and_greet(link) != NULL)
            return link->tried_at + reconnect_seconds;
        link->status.state = LINK_RECONNECTING;
    }
    return link->status.state == LINK_UNREADABLE ? INFINITY : ask_for_sample(link);
}

static void take_bytes(host_link *link, const char *bytes, size_t size)
{
    link_status *status = &link->status;
    if (status->state == LINK_RECONNECTING) {
        inspector_restart(link->pane);
        status->reconnected_at = status->heard_at = term_now();
    }
    uint64_t samples = inspector_stream_state(link->pane).samples;
    status->why = inspector_read(link->pane, bytes, size);
    status->state = status->why ? LINK_UNREADABLE : LINK_OPEN;
    if (inspector_stream_state(link->pane).samples == samples)
        return;
    status->answered = status->ever_sampled = true;
    status->heard_at = term_now();
    link_send_breakpoints(link); /* a rebuilt host may have moved their lines */
}

void link_receive(host_link *link)
{
    char bytes[64 * 1024];
    ssize_t got = recv(link->status.fd, bytes, sizeof bytes, 0);
    if (got < 0 && cq_socket_would_block())
        return;
    if (got > 0)
        take_bytes(link, bytes, (size_t)got);
    else
        link->status.state = LINK_CLOSED;
    if (link->status.state != LINK_OPEN)
        disconnect(link);
}
