/* A probe that brings a scene's sound events to the parent. */
#include "sound_probe.h"

#include "../base/buffer.h"

#include <string.h>

/* The file, the path and the caption follow it, each with its terminator. */
typedef struct {
    double time;
    cq_sound_event event;
} sound_message;

static const probe *attached; /* in the child */

static void attach(const probe *self, cq_queue *queue)
{
    (void)queue;
    attached = self;
}

void sound_probe_send(double time, const cq_sound_event *event)
{
    if (!attached)
        return;
    buffer message = {0};
    buffer_add(&message, &(sound_message){time, *event}, sizeof(sound_message));
    buffer_print(&message, "%s%c%s%c%s%c", event->file ? event->file : "", '\0',
                 event->path ? event->path : "", '\0', event->caption, '\0');
    if (!message.failed)
        probe_emit(attached, message.bytes, message.length);
    buffer_release(&message);
}

static void receive(const probe *self, const char *bytes, size_t size)
{
    (void)size;
    sound_message message;
    memcpy(&message, bytes, sizeof message);
    const char *file = bytes + sizeof message, *path = file + strlen(file) + 1;
    message.event.file = *file ? file : NULL;
    message.event.path = *path ? path : NULL;
    message.event.caption = path + strlen(path) + 1;
    const sound_listener *listener = self->data;
    listener->hear(listener->data, message.time, &message.event);
}

static void restart(const probe *self)
{
    const sound_listener *listener = self->data;
    if (listener->restart)
        listener->restart(listener->data);
}

probe sound_probe(sound_listener *listener)
{
    return (probe){.data = listener, .attach = attach, .restart = restart, .receive = receive};
}
