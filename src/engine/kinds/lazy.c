/* cq_lazy: builds its child as it starts, and keeps it until it ends. */
#include "../queue.h"
#include "../writer.h"

typedef struct {
    cq_group group;
    const char *label;
    cq_builder *builder;
    void *data;
    cq_needs needs;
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
    cq_footprint footprint;
    if (!cq_adopt(queue, &lazy->group, built, &footprint)) {
        /* A destroy hook of the refused tree may have ended this task already. */
        return cq_is_over(task) ? NULL : cq_end_subtree(queue, task, CQ_CANCELLED);
    }
    lazy->needs = footprint.needs;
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
    lazy_task *lazy = (lazy_task *)task;
    cq_task *built = lazy->group.first;
    if (!built)
        return;
    cq_announce_tree(queue, CQ_EVENT_REMOVED, built);
    lazy->group.first = NULL;
    cq_discard(queue, built, lazy->needs);
}

static cq_span lazy_aim(const cq_task *task)
{
    (void)task;
    return (cq_span){0, UINTPTR_MAX};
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
    .aim = lazy_aim,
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
    return &lazy->group.task;
}
