/* cq_call: calls an action, and finishes at once. */
#include "../queue.h"
#include "../writer.h"

typedef struct {
    cq_task task;
    const char *label;
    cq_action *action;
    void *data;
} call_task;

static cq_task *call_start(cq_queue *queue, cq_task *task)
{
    const call_task *call = (call_task *)task;
    cq_callback_enter(queue, task);
    call->action(queue, call->data);
    return cq_callback_leave(queue, task) ? cq_complete(queue, task) : NULL;
}

static void call_inspect(const cq_task *task, cq_info *info)
{
    info->borrowed = ((const call_task *)task)->data;
}

static void call_describe(cq_queue *queue, cq_task *task, cq_description *description)
{
    (void)queue;
    CQ_WRITE_INTO(description->text, "%s", ((call_task *)task)->label);
}

static const cq_type call_type = {
    .name = "call",
    .traits = CQ_TRAIT_CALLBACK,
    .start = call_start,
    .inspect = call_inspect,
    .describe = call_describe,
};

cq_task *cq_call_at(cq_source source, const char *label, cq_action *action, void *data)
{
    if (!action)
        return cq_refused(source, "cq_call", "the action is null");
    call_task *call = cq_task_new(&call_type, sizeof *call, source);
    if (!call)
        return cq_out_of_memory();
    call->label = label;
    call->action = action;
    call->data = data;
    return &call->task;
}
