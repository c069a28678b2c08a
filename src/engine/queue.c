/* A queue's life, and the order of an update. */
#include "queue.h"

#include <math.h>

cq_queue *cq_queue_new(void)
{
    cq_queue *queue = cq_zeroed(sizeof *queue);
    if (!queue)
        return NULL;
    queue->top = queue->clocks[0] = &queue->clock;
    queue->pending.next = queue->pending.previous = &queue->pending;
    return queue;
}

void cq_queue_free(cq_queue *queue)
{
    if (!queue)
        return;
    if (queue->busy || queue->observing) {
        cq_fail_call(queue, "cq_queue_free", "called from a callback");
        return;
    }
    queue->closing = true;
    queue->observer_count = 0;
    cq_clear(queue);
    cq_watches_forget(queue, (cq_span){0, UINTPTR_MAX});
    for (int depth = 1; depth <= CQ_DEEPEST_SKIP; depth++)
        CQ_FREE(queue->clocks[depth]);
    cq_spares_free(&queue->spares);
    CQ_FREE(queue->watches);
    CQ_FREE(queue->extensions);
    CQ_FREE(queue->input.posted.bytes);
    CQ_FREE(queue->input.sent.bytes);
    CQ_FREE(queue->uses.all);
    CQ_FREE(queue->uses.buckets);
    CQ_FREE(queue->ids.slots);
    CQ_FREE(queue->targets.buckets);
    CQ_FREE(queue->motions.block_before);
    CQ_FREE(queue->motions.all);
    CQ_FREE(queue->tickets.memory);
    CQ_FREE(queue);
}

bool cq_call_enter(cq_queue *queue)
{
    if (queue->busy)
        return false;
    queue->busy = true;
    queue->epoch = queue->epoch % UINT32_MAX + 1; /* never 0, which a new task holds */
    queue->trees_made = queue->passes = 0;
    return true;
}

void cq_call_leave(cq_queue *queue, bool outermost)
{
    cq_pending_call(queue);
    if (outermost) {
        cq_settle(queue, NULL);
        queue->busy = false;
    }
}

static const char *update_error(const cq_queue *queue, double seconds)
{
    if (queue->busy || queue->observing)
        return "called from a callback";
    const char *error = cq_duration_error(seconds);
    if (!error && cq_units(seconds) > CQ_END_OF_TIME - queue->clock.now)
        return "the queue's time would pass 207 years";
    return error;
}

static void begin_update(cq_queue *queue)
{
    cq_ticket_list *starting = &queue->next_update;
    if (queue->input.posted.length) {
        /* Moved first, so that a task which a press postpones waits for the next update. */
        starting = &queue->this_update;
        cq_tickets_move_all(&queue->tickets, starting, &queue->next_update);
    }
    while (queue->input.posted.length) {
        cq_input_deliver(queue, &queue->input.posted);
        cq_settle(queue, NULL);
    }
    if (starting->first) {
        cq_tickets_move_all(&queue->tickets, &queue->clock.agenda, starting);
        cq_settle(queue, NULL);
    }
}

void cq_update(cq_queue *queue, double seconds)
{
    const char *error = update_error(queue, seconds);
    if (error) {
        cq_fail_call(queue, "cq_update", error);
        return;
    }
    if (queue->held)
        return;
    cq_time end = queue->clock.now + cq_units(seconds);
    cq_call_enter(queue);
    queue->updating = true;

    begin_update(queue);
    cq_run_timers(queue, end);
    cq_motions_write(queue);
    if (cq_has_pending(queue)) { /* setters, which may do anything */
        cq_pending_call(queue);
        cq_settle(queue, NULL);
        cq_run_timers(queue, end);
    }
    cq_poll_all(queue);

    queue->updating = queue->busy = false;
}

double cq_now(const cq_queue *queue)
{
    return cq_seconds(queue->clock.now);
}

double cq_next_due(const cq_queue *queue)
{
    if (cq_any_moving(&queue->motions) || queue->polled[0].first || queue->polled[1].first ||
        queue->next_update.first || queue->input.posted.length)
        return 0;
    /* The heap only refreshes its cached minimum, and no queue is ever defined as const. */
    cq_time due = cq_heap_earliest((cq_heap *)&queue->clock.timers, &queue->tickets);
    return due < 0 ? (double)INFINITY : cq_seconds(due - queue->clock.now);
}

void cq_hold(cq_queue *queue, bool held)
{
    queue->held = held;
}

void cq_set_owner(cq_queue *queue, void *owner)
{
    queue->owner = owner;
}

void *cq_owner(const cq_queue *queue)
{
    return queue->owner;
}

static cq_extension_entry *extension_with(const cq_queue *queue, const void *tag)
{
    for (size_t i = 0; i < queue->extension_count; i++)
        if (queue->extensions[i].tag == tag)
            return &queue->extensions[i];
    return NULL;
}

bool cq_set_extension(cq_queue *queue, const void *tag, void *pointer)
{
    cq_extension_entry *entry = extension_with(queue, tag);
    if (!entry) {
        cq_extension_entry *all = cq_grown(queue->extensions, &queue->extension_capacity,
                                           queue->extension_count + 1, sizeof *all);
        if (!all) {
            cq_fail_memory(queue);
            return false;
        }
        queue->extensions = all;
        entry = &all[queue->extension_count++];
    }
    *entry = (cq_extension_entry){tag, pointer};
    return true;
}

void *cq_extension(const cq_queue *queue, const void *tag)
{
    const cq_extension_entry *entry = extension_with(queue, tag);
    return entry ? entry->pointer : NULL;
}
