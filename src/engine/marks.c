/* cq_named, cq_bind and cq_from: builders that mark a task and return it. */
#include "queue.h"
#include "walk.h"
#include "writer.h"

/* With its old marks and name. `name` and `mark` may be NULL. */
static CQ_HOT bool renew_extra(cq_task *task, const char *name, const cq_mark *mark)
{
    name = name ? name : cq_name_of(task);
    size_t kept = cq_mark_count(task), count = kept + (mark != NULL);
    size_t name_size = name ? strlen(name) + 1 : 0;
    cq_extra *extra = CQ_MALLOC(sizeof *extra + count * sizeof *mark + name_size);
    if (!extra)
        return false;
    *extra = (cq_extra){.file = cq_file_of(task), .speed = 1, .mark_count = (uint32_t)count};
    for (size_t i = 0; i < count; i++) {
        extra->marks[i] = i < kept ? task->extra->marks[i] : *mark;
        extra->has_start |= extra->marks[i].start != NULL;
    }
    if (name)
        extra->name = memcpy(extra->marks + count, name, name_size);
    if (task->flags & CQ_HAS_EXTRA)
        CQ_FREE(task->extra);
    task->extra = extra;
    task->flags |= CQ_HAS_EXTRA;
    return true;
}

bool cq_extra_give(cq_task *task)
{
    return renew_extra(task, NULL, NULL);
}

/* `error` says what is wrong with the builder's own argument, or is NULL. */
static CQ_HOT cq_task *marked(cq_source source, const char *builder, const char *error,
                              cq_task *task, const char *name, const cq_mark *mark)
{
    if (!task)
        task = cq_seq_at(source, NULL);
    if (cq_is_marker(task))
        return task;
    if (cq_is_queued(task))
        return cq_refused(source, builder, "the task is already in a queue");
    if (!error && renew_extra(task, name, mark))
        return task;
    cq_task_free(task);
    return error ? cq_refused(source, builder, error) : cq_out_of_memory();
}

cq_task *cq_named_at(cq_source source, const char *name, cq_task *task)
{
    return marked(source, "cq_named", name ? NULL : "the name is null", task, name, NULL);
}

cq_task *cq_bind_at(cq_source source, const void *entity, cq_task *task)
{
    const cq_mark mark = {.entity = entity};
    return marked(source, "cq_bind", entity ? NULL : "the entity is null", task, NULL, &mark);
}

cq_task *cq_from_at(cq_source source, const char *name, cq_task *task)
{
    if (!name)
        return marked(source, "cq_from", NULL, task, NULL, NULL);
    for (cq_task *inner = task; inner; inner = cq_walk_down(task, inner, true)) {
        /* The tree is refused anyway, and that mistake may be why the name is missing. */
        if (cq_is_invalid(inner))
            return task;
        if (cq_name_of(inner) && strcmp(cq_name_of(inner), name) == 0)
            return marked(source, "cq_from", NULL, task, NULL, &(cq_mark){.start = inner});
    }
    char error[128];
    CQ_WRITE_INTO(error, "no task in it is named \"%s\"", name);
    return marked(source, "cq_from", error, task, NULL, NULL);
}

void cq_enter_at_marks(cq_queue *queue, cq_task *top)
{
    for (size_t i = 0; i < cq_mark_count(top); i++)
        for (cq_task *task = top->extra->marks[i].start; task && task != top; task = task->parent)
            if (task->parent->type->enter_at)
                task->parent->type->enter_at(queue, task->parent, task);
}
