/* A tap that brings each start and end of a task to the parent. */
#include "events.h"

#include "../base/buffer.h"
#include "../runner/child/address.h"

#include <string.h>

/* Then the kind, the name and the file, each with its terminator. */
typedef struct {
    double time;
    int line;
    uint8_t ending;
    bool is_start, has_name, has_file;
} event_header;

static void add_string(buffer *bytes, const char *text)
{
    buffer_add(bytes, text ? text : "", text ? strlen(text) + 1 : 1);
}

/* A task that never started, such as a branch not taken, has no end to report. */
static void observe(cq_queue *queue, const cq_event *event, void *data)
{
    const tap *link = data;
    const event_listener *listener = link->data;
    bool is_start = event->type == CQ_EVENT_STARTED;
    if (!is_start && (event->type != CQ_EVENT_ENDED || listener->named_starts_only))
        return;
    cq_info info = task_info(queue, event->task);
    if (!info.started || (listener->named_starts_only && !info.name))
        return;
    static buffer bytes;
    event_header header = {event->time, info.source.line,  (uint8_t)info.ending,
                           is_start,    info.name != NULL, info.source.file != NULL};
    buffer_clear(&bytes);
    buffer_add(&bytes, &header, sizeof header);
    add_string(&bytes, info.kind);
    add_string(&bytes, info.name);
    add_string(&bytes, info.source.file);
    if (!bytes.failed)
        tap_emit(link, bytes.bytes, bytes.length);
}

static void attach(const tap *link, cq_queue *queue)
{
    cq_observe(queue, observe, (void *)link);
}

static void receive(const tap *link, const char *bytes, size_t size)
{
    static const char *const endings[] = {
        [CQ_FINISHED] = "finished", [CQ_SKIPPED] = "skipped", [CQ_CANCELLED] = "cancelled"};
    (void)size;
    event_header header;
    memcpy(&header, bytes, sizeof header);
    const char *kind = bytes + sizeof header;
    const char *name = kind + strlen(kind) + 1;
    const char *file = name + strlen(name) + 1;
    const event_listener *listener = link->data;
    listener->hear(&(trace_event){.time = header.time,
                                  .event = header.is_start ? "started" : endings[header.ending],
                                  .kind = kind,
                                  .name = header.has_name ? name : NULL,
                                  .file = header.has_file ? file : NULL,
                                  .line = header.line},
                   listener->data);
}

tap events_tap(event_listener *listener)
{
    return (tap){.data = listener, .attach = attach, .receive = receive};
}
