/* A task's start or end as a line of JSON. */
#include "trace.h"

#include "../base/buffer.h"
#include "json.h"

static json_t *source_of(const trace_event *event)
{
    if (!event->file)
        return json_null();
    buffer text = {0};
    buffer_print(&text, "%s:%d", event->file, event->line);
    json_t *source = text.failed ? NULL : safe_json_text(buffer_text(&text));
    buffer_release(&text);
    return source;
}

bool trace_write(FILE *stream, const trace_event *event)
{
    return write_json_line(stream,
                           json_pack("{sfsssososo}", "time", event->time, "event", event->event,
                                     "kind", safe_json_text(event->kind), "name",
                                     safe_json_text(event->name), "source", source_of(event)));
}
