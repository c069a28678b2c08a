/* A task's start or end as a line of JSON. */
#include "trace.h"

#include "json.h"

#include <stdlib.h>

static json_t *source_of(const trace_event *event)
{
    if (!event->file)
        return json_null();
    char *text;
    if (asprintf(&text, "%s:%d", event->file, event->line) < 0)
        return NULL;
    json_t *source = safe_json_text(text);
    free(text);
    return source;
}

bool trace_write(FILE *stream, const trace_event *event)
{
    return write_json_line(stream,
                           json_pack("{sfsssososo}", "time", event->time, "event", event->event,
                                     "kind", safe_json_text(event->kind), "name",
                                     safe_json_text(event->name), "source", source_of(event)));
}
