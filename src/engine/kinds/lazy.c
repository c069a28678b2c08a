/* cq_lazy: builds its child as it starts, and keeps it until it ends. */
#include "../queue.h"
#include "../writer.h"

typedef struct {
    cq_late_adopter late;
    const char *label;
    cq_builder *builder;
    void *data;
} lazy_task;

static cq_task *lazy_start(cq_queue *queue, cq_task *task)
{
    lazy_task *lazy = (lazy_task *)task;
    cq_callback_enter(queue, task);
    cq_task *built = lazy->builder(queue, lazy->data);
    if (!cq_callback_leave(queue, task)) {
        cq_task_free(built);
        return NULL;
    }
    if (!built)
        return cq_complete(queue, task);
    if (!cq_adopt(queue, &lazy->late.adopter, built)) {
        /* A destroy hook of the refused tree may have ended this task already. */
        return cq_is_over(task) ? NULL : cq_end_subtree(queue, task, CQ_CANCELLED);
    }
    cq_announce_tree(queue, CQ_EVENT_ADDED, built);
    return built;
}

static cq_task *lazy_child_over(cq_queue *queue, cq_task *task, cq_task *child)
{
    (void)child;
    return cq_complete(queue, task);
}

static void lazy_stop(cq_queue *queue, cq_task *task)
{
    cq_group *group = cq_as_group(task);
    cq_task *built = group->first;
    if (!built)
        return;
    cq_announce_tree(queue, CQ_EVENT_REMOVED, built);
    group->first = NULL;
    group->discarded = built;
    cq_discard(queue, (cq_adopter *)task);
}

static void lazy_inspect(const cq_task *task, cq_info *info)
{
    info->borrowed = ((const lazy_task *)task)->data;
}

static void lazy_describe(cq_queue *queue, cq_task *task, cq_description *description)
{
    (void)queue;
    CQ_WRITE_INTO(description->text, "%s", ((lazy_task *)task)->label);
}

static const cq_type lazy_type = {
    .name = "lazy",
    .traits = CQ_TRAIT_CALLBACK,
    .is_group = true,
    .builds_child = true,
    .start = lazy_start,
    .child_over = lazy_child_over,
    .stop = lazy_stop,
    .inspect = lazy_inspect,
    .describe = lazy_describe,
};

cq_task *cq_lazy_at(cq_source source, const char *label, cq_builder *builder, void *data)
{
    if (!builder)
        return cq_refused(source, "cq_lazy", "the builder is null");
    lazy_task *lazy = cq_task_new(&lazy_type, sizeof *lazy, source);
    if (!lazy)
        return cq_out_of_memory();
    lazy->label = label;
    lazy->builder = builder;
    lazy->data = data;
    return &lazy->late.adopter.group.task;
}
