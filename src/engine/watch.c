/* A host's values, on show in the inspector and in dumps. */
#include <string.h>

#include "queue.h"
#include "writer.h"

static cq_watch_entry *watch_named(cq_queue *queue, const char *name)
{
    for (size_t i = 0; i < queue->watch_count; i++)
        if (strcmp(queue->watches[i].name, name) == 0)
            return &queue->watches[i];

    cq_watch_entry *watches =
        cq_grown(queue->watches, &queue->watch_capacity, queue->watch_count + 1, sizeof *watches);
    if (!watches)
        return NULL;
    queue->watches = watches;
    size_t size = strlen(name) + 1;
    char *copy = CQ_MALLOC(size);
    if (!copy)
        return NULL;
    watches[queue->watch_count].name = memcpy(copy, name, size);
    return &watches[queue->watch_count++];
}

void cq_watch_as(cq_queue *queue, const char *name, cq_watch_type type, const void *value)
{
    if (!name || !value || (unsigned)type > CQ_WATCH_TEXT_POINTER) {
        cq_fail_call(queue, "cq_watch", "the name or the value is null, or the type is unknown");
        return;
    }
    cq_watch_entry *watch = watch_named(queue, name);
    if (!watch) {
        cq_fail_memory(queue);
        return;
    }
    watch->type = type;
    watch->value = value;
}

void cq_watches_forget(cq_queue *queue, cq_span memory)
{
    size_t kept = 0;
    for (size_t i = 0; i < queue->watch_count; i++) {
        uintptr_t address = (uintptr_t)queue->watches[i].value;
        if (cq_spans_meet((cq_span){address, address + 1}, memory))
            CQ_FREE(queue->watches[i].name);
        else
            queue->watches[kept++] = queue->watches[i];
    }
    queue->watch_count = kept;
}

const char *cq_watched(const cq_queue *queue, size_t index, char *text, size_t size)
{
    cq_writer writer = cq_writer_on(text, size);
    if (index >= queue->watch_count)
        return NULL;
    const void *value = queue->watches[index].value;
    switch (queue->watches[index].type) {
    case CQ_WATCH_BOOL:
        cq_write(&writer, "%s", *(const bool *)value ? "true" : "false");
        break;
    case CQ_WATCH_INT:
        cq_write(&writer, "%d", cq_value_int(queue, value));
        break;
    case CQ_WATCH_UNSIGNED:
        cq_write(&writer, "%llu", (unsigned long long)*(const unsigned *)value);
        break;
    case CQ_WATCH_LONG:
        cq_write(&writer, "%lld", (long long)*(const long *)value);
        break;
    case CQ_WATCH_UNSIGNED_LONG:
        cq_write(&writer, "%llu", (unsigned long long)*(const unsigned long *)value);
        break;
    case CQ_WATCH_FLOAT:
        cq_write(&writer, "%g", (double)cq_value(queue, value));
        break;
    case CQ_WATCH_DOUBLE:
        cq_write(&writer, "%g", cq_value_double(queue, value));
        break;
    case CQ_WATCH_TEXT:
        cq_write(&writer, "%s", (const char *)value);
        break;
    case CQ_WATCH_TEXT_POINTER:
        cq_write(&writer, "%s", *(const char *const *)value);
        break;
    }
    return queue->watches[index].name;
}
