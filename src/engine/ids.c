/* Finding tasks by id and by name. An id is a slot and that slot's generation, so an old one
 * never reaches the slot's next task. A task gets a slot only when its id is first asked for. */
#include <string.h>

#include "queue.h"

bool cq_ids_reserve(cq_ids *ids, size_t count)
{
    cq_slot *slots = cq_grown(ids->slots, &ids->capacity, count + 1, sizeof *slots);
    if (slots)
        ids->slots = slots;
    return slots != NULL;
}

cq_id cq_id_of(cq_queue *queue, cq_task *task)
{
    if (!task)
        return (cq_id){0};
    cq_ids *ids = &queue->ids;
    if (!task->slot) {
        task->slot = ids->free;
        if (task->slot) {
            ids->free = ids->slots[task->slot].next_free;
        } else {
            task->slot = ++ids->used;
            ids->slots[task->slot].generation = 0;
        }
        ids->slots[task->slot].task = task;
    }
    return (cq_id){(uint64_t)ids->slots[task->slot].generation << 32 | task->slot};
}

void cq_id_retire(cq_queue *queue, const cq_task *task)
{
    cq_slot *slot = &queue->ids.slots[task->slot];
    slot->task = NULL;
    if (++slot->generation == UINT32_MAX) {
        queue->reserved.slots++; /* its generations are used up, so the slot is never used again */
        return;
    }
    slot->next_free = queue->ids.free;
    queue->ids.free = task->slot;
}

cq_task *cq_task_of(const cq_queue *queue, cq_id id)
{
    uint32_t index = (uint32_t)id.bits;
    if (!index || index > queue->ids.used)
        return NULL;
    const cq_slot *slot = &queue->ids.slots[index];
    return slot->generation == id.bits >> 32 ? slot->task : NULL;
}

cq_task *cq_task_to_change(cq_queue *queue, cq_id id, const char *function)
{
    cq_task *task = cq_task_of(queue, id);
    return task && !cq_is_over(task) && cq_may_change(queue, function) ? task : NULL;
}

bool cq_started(const cq_queue *queue, cq_id id)
{
    const cq_task *task = cq_task_of(queue, id);
    return !task || task->flags & CQ_STARTED;
}

bool cq_finished(const cq_queue *queue, cq_id id)
{
    const cq_task *task = cq_task_of(queue, id);
    return !task || cq_is_over(task);
}

cq_id cq_current(cq_queue *queue)
{
    return cq_id_of(queue, queue->current);
}

static cq_names *names_like(cq_queue *queue, const char *name)
{
    return &queue->names[cq_name_hash(name) % CQ_NAME_LISTS];
}

void cq_name_enlist(cq_queue *queue, cq_task *task)
{
    if (!cq_name_of(task))
        return;
    cq_extra *extra = task->extra;
    cq_names *names = names_like(queue, extra->name);
    extra->task = task;
    extra->earlier = names->last;
    *(extra->earlier ? &extra->earlier->later : &names->first) = extra;
    names->last = extra;
}

void cq_name_unlist(cq_queue *queue, const cq_task *task)
{
    const cq_extra *extra = task->extra;
    cq_names *names = names_like(queue, extra->name);
    *(extra->earlier ? &extra->earlier->later : &names->first) = extra->later;
    *(extra->later ? &extra->later->earlier : &names->last) = extra->earlier;
}

cq_id cq_find(cq_queue *queue, const char *name)
{
    cq_task *found = NULL;
    const cq_extra *extra = name ? names_like(queue, name)->first : NULL;
    for (; extra; extra = extra->later) {
        if (strcmp(extra->name, name) != 0)
            continue;
        if (extra->task->state == CQ_RUNNING)
            return cq_id_of(queue, extra->task);
        if (!found || (cq_is_over(found) && !cq_is_over(extra->task)))
            found = extra->task;
    }
    return cq_id_of(queue, found);
}
