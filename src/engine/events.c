/* Telling the outside what happens: events for observers, and the last error. */
#include "queue.h"
#include "walk.h"
#include "writer.h"

bool cq_observe(cq_queue *queue, cq_observer *observer, void *data)
{
    if (!observer || queue->observer_count == CQ_MOST_OBSERVERS ||
        !cq_may_change(queue, "cq_observe"))
        return false;
    queue->observers[queue->observer_count].notify = observer;
    queue->observers[queue->observer_count++].data = data;
    return true;
}

void cq_unobserve(cq_queue *queue, cq_observer *observer, void *data)
{
    if (!cq_may_change(queue, "cq_unobserve"))
        return;
    unsigned kept = 0;
    for (unsigned i = 0; i < queue->observer_count; i++)
        if (queue->observers[i].notify != observer || queue->observers[i].data != data)
            queue->observers[kept++] = queue->observers[i];
    queue->observer_count = kept;
}

void cq_announce(cq_queue *queue, cq_event event, cq_task *task, cq_task *other)
{
    if (!queue->observer_count || queue->observing)
        return;
    event.time = cq_now(queue);
    event.task = cq_id_of(queue, cq_shown_as(task));
    event.other = cq_id_of(queue, cq_shown_as(other));
    queue->observing = true;
    for (unsigned i = 0; i < queue->observer_count; i++)
        queue->observers[i].notify(queue, &event, queue->observers[i].data);
    queue->observing = false;
}

void cq_announce_outermost(cq_queue *queue, cq_event_type type, cq_task *top)
{
    for (cq_task *task = top; (task = cq_walk_to_shown(top, task)); task = cq_walk_past(top, task))
        cq_announce(queue, (cq_event){.type = type}, task, NULL);
}

static void announce_error(cq_queue *queue)
{
    cq_announce(queue, (cq_event){.type = CQ_EVENT_ERROR, .text = queue->error}, NULL, NULL);
}

void cq_fail(cq_queue *queue, cq_source source, const char *cause)
{
    cq_writer writer = cq_writer_on(queue->error, sizeof queue->error);
    if (source.file) {
        /* A very long path must not crowd out the line and the cause. */
        const char *file = source.file;
        for (const char *end = file; *end; end++)
            file += end - file >= (ptrdiff_t)sizeof queue->error / 2;
        cq_write(&writer, "%s%s:%d: ", file == source.file ? "" : "...", file, source.line);
    }
    cq_write(&writer, "%s", cause);
    announce_error(queue);
}

void cq_fail_call(cq_queue *queue, const char *function, const char *cause)
{
    char text[160];
    CQ_WRITE_INTO(text, "%s: %s", function, cause);
    cq_fail(queue, cq_source_of(queue->current), text);
}

void cq_fail_memory(cq_queue *queue)
{
    cq_fail(queue, (cq_source){NULL, 0}, "out of memory");
}

const char *cq_error(const cq_queue *queue)
{
    return queue->error[0] ? queue->error : NULL;
}

void cq_clear_error(cq_queue *queue)
{
    if (cq_may_change(queue, "cq_clear_error"))
        queue->error[0] = '\0';
}
