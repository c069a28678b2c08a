/* Both ends of the sound process's socket. Orders go one way, and lines of text the other: an
 * empty one when the device is open, and then one for each file that is refused. */
#include "process.h"

#include "../base/system.h"
#include "device.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 1 };

/* Its path follows it, in place of the pointers, which mean nothing to the other process. */
typedef struct {
    enum { ORDER_CLEAR, ORDER_ADD, ORDER_PLAY } type;
    double speed;
    sound_voice voice;
    cq_sound_event event;
    size_t path_size; /* 0 for none */
} sound_order;

/* ---- In the sound process ---- */

static bool read_whole(int socket, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = read(socket, (char *)bytes + done, size - done);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += got < 0 ? 0 : (size_t)got;
    }
    return true;
}

/* False once the player has closed its end. */
static bool obey(int socket, sound_mix *mix, double *speed)
{
    sound_order order;
    char path[PATH_MAX];
    if (!read_whole(socket, &order, sizeof order) || order.path_size > sizeof path ||
        !read_whole(socket, path, order.path_size))
        return false;
    order.event.path = order.voice.path = order.path_size ? path : NULL;
    if (order.type == ORDER_CLEAR) {
        mix_clear(mix);
        device_flush();
        *speed = order.speed;
    } else if (order.type == ORDER_ADD) {
        mix_add(mix, &order.voice);
    } else {
        mix_play(mix, &order.event);
    }
    return true;
}

static bool is_readable(int socket, double seconds)
{
    return system_poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, seconds) > 0;
}

static void serve(int socket)
{
    static sound_mix mix;
    double speed = 1, seconds;
    system_send(socket, "\n", 1);
    while ((seconds = device_feed(&mix, speed)) >= 0) {
        buffer_write(&mix.refusals, socket);
        buffer_clear(&mix.refusals);
        for (bool more = is_readable(socket, seconds); more; more = is_readable(socket, 0))
            if (!obey(socket, &mix, &speed))
                return;
    }
}

/* It stays in the player's process group, so that Ctrl-Z stops the sound too. */
static _Noreturn void become_sound_process(int socket, pid_t player)
{
    for (int number = 1; number < NSIG; number++)
        (void)signal(number, number == SIGINT || number == SIGPIPE ? SIG_IGN : SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    int nowhere = open("/dev/null", O_RDWR);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        dup2(nowhere, descriptor);
    system_close_others(socket, -1);
    system_end_with_parent(player);
    if (device_open())
        serve(socket);
    device_close();
    _exit(0);
}

/* ---- In the player ---- */

void sound_process_start(sound_process *self)
{
    int sockets[2];
    pid_t player = getpid();
    self->state = SOUND_UNAVAILABLE;
    if (!system_socket_pair(sockets))
        return;
    pid_t id = system_fork();
    if (id == 0)
        become_sound_process(sockets[1], player);
    close(sockets[1]);
    if (id < 0) {
        close(sockets[0]);
        return;
    }
    setsockopt(sockets[0], SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_sec = PATIENCE_SECONDS},
               sizeof(struct timeval));
    *self = (sound_process){SOUND_STARTING, .id = id, .socket = sockets[0]};
}

/* It is given a moment to close a device that is open. */
void sound_process_end(sound_process *self)
{
    if (self->id) {
        shutdown(self->socket, SHUT_WR);
        is_readable(self->socket, self->state == SOUND_READY ? PATIENCE_SECONDS : 0);
        close(self->socket);
        kill(self->id, SIGKILL);
        while (waitpid(self->id, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    buffer_release(&self->replies);
    *self = (sound_process){.state = SOUND_UNAVAILABLE};
}

int sound_process_descriptor(const sound_process *self)
{
    return self->id ? self->socket : -1;
}

void sound_process_poll(sound_process *self, buffer *refusal)
{
    char bytes[1024];
    if (self->id && is_readable(self->socket, 0)) {
        ssize_t got = read(self->socket, bytes, sizeof bytes);
        if (got > 0)
            buffer_add(&self->replies, bytes, (size_t)got);
        else if (got == 0 || errno != EINTR)
            sound_process_end(self);
    }
    for (const char *end; (end = strchr(buffer_text(&self->replies), '\n'));) {
        size_t length = (size_t)(end - self->replies.bytes);
        buffer_clear(refusal);
        buffer_add(refusal, self->replies.bytes, length);
        buffer_drop_front(&self->replies, length + 1);
        self->state = SOUND_READY;
    }
}

/* A process that takes no orders has hung, and the play goes on without it. */
static void send_order(sound_process *self, sound_order order, const char *path)
{
    if (self->state != SOUND_READY)
        return;
    buffer message = {0};
    order.path_size = path ? strlen(path) + 1 : 0;
    buffer_add(&message, &order, sizeof order);
    buffer_add(&message, path ? path : "", order.path_size);
    ssize_t sent;
    do
        sent = system_send(self->socket, message.bytes, message.length);
    while (sent < 0 && errno == EINTR);
    if (message.failed || sent != (ssize_t)message.length)
        sound_process_end(self);
    buffer_release(&message);
}

void sound_process_set(sound_process *self, const sound_voice *voices, size_t count, double speed)
{
    send_order(self, (sound_order){ORDER_CLEAR, .speed = speed}, NULL);
    for (size_t i = 0; i < count; i++)
        send_order(self, (sound_order){ORDER_ADD, .voice = voices[i]}, voices[i].path);
}

void sound_process_play(sound_process *self, const cq_sound_event *event)
{
    send_order(self, (sound_order){ORDER_PLAY, .event = *event}, event->path);
}
