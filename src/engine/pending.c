/* Stop hooks and setters are called only once the engine's state is whole, so that they may do
 * anything. Until then their tasks wait on the queue's ring of pending calls. */
#include "queue.h"

void cq_pending_remove(cq_pending *call)
{
    if (!call->next)
        return;
    call->next->previous = call->previous;
    call->previous->next = call->next;
    call->next = NULL;
}

static void insert_before(cq_pending *place, cq_pending *call)
{
    call->next = place;
    call->previous = place->previous;
    place->previous->next = call;
    place->previous = call;
}

void cq_pending_add(cq_queue *queue, cq_pending *call, cq_task *task)
{
    cq_pending_remove(call);
    call->task = task;
    insert_before(&queue->pending, call);
}

/* Calls move to a ring of their own, so that a nested call makes only those that it caused. */
void cq_pending_call_all(cq_queue *queue)
{
    cq_task *caller = queue->current;
    queue->pending_depth++;
    while (cq_has_pending(queue)) {
        cq_pending batch = {0};
        insert_before(&queue->pending, &batch);
        cq_pending_remove(&queue->pending);
        queue->pending.next = queue->pending.previous = &queue->pending;
        while (batch.next != &batch) {
            queue->current = batch.next->task;
            cq_pending_remove(batch.next);
            queue->current->type->call_pending(queue, queue->current);
        }
    }
    queue->pending_depth--;
    queue->current = caller;
}
