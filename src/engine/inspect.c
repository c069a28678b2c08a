/* The tree as the outside sees it: without parts and holders. */
#include "inspect.h"

#include <string.h>

#include "queue.h"
#include "walk.h"

static cq_time started_at(const cq_queue *queue, cq_task *task)
{
    if (task->type->is_group)
        return cq_as_group(task)->started_at;
    return task->ticket ? cq_ticket_of(queue, task)->since : queue->clock.now;
}

cq_info cq_info_of(const cq_queue *queue, cq_task *task)
{
    bool running = task->state == CQ_RUNNING;
    cq_info info = {
        .kind = task->type->name,
        .name = cq_name_of(task),
        .source = cq_source_of(task),
        .started = task->flags & CQ_STARTED,
        .finished = cq_is_over(task),
        .paused = task->flags & CQ_PAUSED,
        .ending = cq_is_over(task) ? cq_ending_of(task) : CQ_FINISHED,
        .started_at = running ? cq_seconds(started_at(queue, task)) : -1,
        .duration = -1,
        .speed = task->flags & CQ_HAS_EXTRA ? task->extra->speed : 1,
    };
    if (running && task->parent->state == CQ_RUNNING)
        info.speed = cq_pace_of(task);
    const cq_task *inner = cq_unwrapped(task);
    info.traits = task->type->traits | inner->type->traits;
    if (inner != task && inner->type->inspect)
        inner->type->inspect(inner, &info);
    if (task->type->inspect)
        task->type->inspect(task, &info);
    cq_inspect_wait(queue, task, &info);
    return info;
}

bool cq_inspect(cq_queue *queue, cq_id id, cq_info *info)
{
    cq_task *task = cq_task_of(queue, id);
    if (!task)
        return false;
    cq_info whole = cq_info_of(queue, task);
    whole.size = info->size;
    whole.parent = cq_id_of(queue, cq_shown_as(task->parent));
    size_t size = info->size ? info->size : offsetof(cq_info, traits); /* the first release's */
    memcpy(info, &whole, size < sizeof whole ? size : sizeof whole);
    return true;
}

void cq_description_of(cq_queue *queue, cq_task *task, cq_description *description)
{
    description->text[0] = description->waits_for[0] = '\0';
    description->progress = task->state == CQ_WAITING ? 0 : -1;
    cq_task *inner = cq_unwrapped(task);
    if (inner != task && inner->type->describe)
        inner->type->describe(queue, inner, description);
    if (task->type->describe)
        task->type->describe(queue, task, description);
    description->text[sizeof description->text - 1] = '\0';
    description->waits_for[sizeof description->waits_for - 1] = '\0';
    if (task->state != CQ_RUNNING)
        description->waits_for[0] = '\0';
    if (cq_is_over(task) && cq_ending_of(task) != CQ_CANCELLED)
        description->progress = 1;
}

bool cq_describe(cq_queue *queue, cq_id id, cq_description *description)
{
    cq_task *task = cq_task_of(queue, id);
    if (task)
        cq_description_of(queue, task, description);
    return task != NULL;
}

/* Holders are parts with no parent, so a walk under NULL covers the whole queue. */
cq_id cq_first_child(cq_queue *queue, cq_id id)
{
    cq_task *parent = cq_task_of(queue, id);
    if (id.bits && !parent)
        return (cq_id){0};
    cq_task *first = parent ? cq_first_of(parent) : cq_first_holder(queue);
    return cq_id_of(queue, cq_walk_to_shown(parent, first));
}

cq_id cq_next_sibling(cq_queue *queue, cq_id id)
{
    cq_task *task = cq_task_of(queue, id);
    if (!task)
        return (cq_id){0};
    const cq_task *parent = cq_shown_as(task->parent);
    return cq_id_of(queue, cq_walk_to_shown(parent, cq_walk_past(parent, task)));
}
