/* Makes, restarts and frees an inspector, and passes the stream to its model. */
#include "view.h"

#include <stdlib.h>

inspector *inspector_new(void)
{
    inspector *self = calloc(1, sizeof *self);
    if (!self || !tree_init(&self->known.tree)) {
        free(self);
        return NULL;
    }
    model_restart(&self->known);
    self->page_rows = 8;
    return self;
}

void inspector_free(inspector *self)
{
    if (!self)
        return;
    tree_release(&self->known.tree);
    source_forget(&self->source);
    free(self->breakpoint_text);
    free(self);
}

void inspector_restart(inspector *self)
{
    /* "Previous event" may be pressed again before the replay has got there. */
    if (self->known.stream.samples)
        self->events_before_seek = self->known.past.events;
    model_restart(&self->known);
    source_forget(&self->source);
}

const char *inspector_read(inspector *self, const char *bytes, size_t size)
{
    uint64_t hits = self->known.hit_count;
    const char *failure = model_read(&self->known, bytes, size);

    /* A breakpoint takes the selection. */
    if (self->known.hit_count != hits)
        self->selected = 0;
    return failure;
}

bool inspector_lists_objects(const inspector *self)
{
    return self->shown == OBJECTS_PANEL || self->object;
}

inspector_stream inspector_stream_state(const inspector *self)
{
    return self->known.stream;
}
