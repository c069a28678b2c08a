/* Making and freeing tasks before a queue has them. A mistake becomes a task too. */
#include <stdlib.h>
#include <string.h>

#include "task.h"
#include "walk.h"
#include "writer.h"

typedef struct {
    cq_task task;
    char cause[];
} invalid_task;

static const cq_type invalid_type = {.name = "invalid", .is_invalid = true};
static const cq_type marker_type = {.name = "marker", .is_invalid = true};
const cq_task cq_markers[2] = {{.type = &marker_type, .line = -1},
                               {.type = &marker_type, .line = -1}};

cq_task *cq_out_of_memory(void)
{
    return (cq_task *)&cq_markers[0];
}

cq_task *cq_list_end(void)
{
    return (cq_task *)&cq_markers[1];
}

cq_task *cq_invalid_at(cq_source source, const char *cause)
{
    if (!cause)
        return cq_out_of_memory();
    size_t size = strlen(cause) + 1;
    invalid_task *invalid = cq_task_allocate(&invalid_type, sizeof *invalid + size, source);
    if (!invalid)
        return cq_out_of_memory();
    memcpy(invalid->cause, cause, size);
    return &invalid->task;
}

cq_task *cq_refused(cq_source source, const char *builder, const char *cause)
{
    char text[192];
    cq_writer writer = cq_writer_on(text, sizeof text);
    /* The user never called the builder of a part, so its name would mislead. */
    if (source.line >= 0)
        cq_write(&writer, "%s: ", builder);
    cq_write(&writer, "%s", cause);
    return cq_invalid_at(source, text);
}

const char *cq_error_of(const cq_task *task)
{
    return task->type == &invalid_type ? ((const invalid_task *)task)->cause : "out of memory";
}

/* Climbs from the group and walks the child's tasks in step, stopping when either runs out. The
 * cost is thus the lesser of the group's depth and the child's size. */
static bool would_hold_itself(const cq_task *group, const cq_task *child)
{
    for (const cq_task *counted = child; group && counted; group = group->parent) {
        if (group == child)
            return true;
        counted = cq_walk_down(child, counted, true);
    }
    return false;
}

void cq_group_add(cq_group *group, cq_task *child, cq_source source)
{
    if (!child)
        return;
    if (child->parent)
        child = cq_invalid_at(source, "a task is handed over twice; build another");
    else if (child->type->is_group && would_hold_itself(&group->task, child))
        child = cq_invalid_at(source, "a group is put inside itself");
    if (child->type == &marker_type) {
        group->task.detail = CQ_LOST_A_CHILD;
        return;
    }
    cq_group_link(group, child);
}

cq_task *cq_or_nothing(cq_task *task)
{
    return task ? task : cq_seq_at(CQ_PART, NULL);
}

cq_source cq_source_of(const cq_task *task)
{
    while (task && cq_is_part(task))
        task = task->parent;
    return task ? (cq_source){cq_file_of(task), task->line} : (cq_source){NULL, 0};
}

void cq_task_free(cq_task *task)
{
    /* A task with a parent belongs to that parent. */
    if (!task || task->type == &marker_type || task->parent)
        return;
    for (cq_task *from = task; from;) {
        cq_task *leaf = cq_walk_prune(task, &from);
        cq_task_clean_up(leaf);
        CQ_FREE(leaf);
    }
}
