/* A probe that brings each start and end of a task to the parent. */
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
    const probe *this_probe = data;
    const event_listener *listener = this_probe->data;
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
        probe_emit(this_probe, bytes.bytes, bytes.length);
}

static void attach(const probe *this_probe, cq_queue *queue)
{
    cq_observe(queue, observe, (void *)this_probe);
}

static void receive(const probe *this_probe, const char *bytes, size_t size)
{
    static const char *const endings[] = {
        [CQ_FINISHED] = "finished", [CQ_SKIPPED] = "skipped", [CQ_CANCELLED] = "cancelled"};
    (void)size;
    event_header header;
    memcpy(&header, bytes, sizeof header);
    const char *kind = bytes + sizeof header;
    const char *name = kind + strlen(kind) + 1;
    const char *file = name + strlen(name) + 1;
    const event_listener *listener = this_probe->data;
    listener->hear(&(trace_event){.time = header.time,
                                  .event = header.is_start ? "started" : endings[header.ending],
                                  .kind = kind,
                                  .name = header.has_name ? name : NULL,
                                  .file = header.has_file ? file : NULL,
                                  .line = header.line},
                   listener->data);
}

probe events_probe(event_listener *listener)
{
    return (probe){.data = listener, .attach = attach, .receive = receive};
}
