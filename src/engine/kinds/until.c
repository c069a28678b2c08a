/* cq_until: finishes when a test, asked once an update, is true. */
#include "../writer.h"
#include "condition.h"

typedef struct {
    cq_task task;
    cq_condition condition;
    uint32_t asked_in;
} until_task;

static cq_task *until_start(cq_queue *queue, cq_task *task)
{
    cq_poll_start(queue, task, ((until_task *)task)->asked_in);
    return NULL;
}

static cq_task *until_poll(cq_queue *queue, cq_task *task)
{
    until_task *until = (until_task *)task;
    until->asked_in = queue->epoch;
    bool is_true;
    bool running = cq_condition_ask(queue, task, &until->condition, &is_true);
    return running && is_true ? cq_complete(queue, task) : NULL;
}

static void until_inspect(const cq_task *task, cq_info *info)
{
    info->borrowed = ((const until_task *)task)->condition.data;
}

static void until_describe(cq_queue *queue, cq_task *task, cq_description *description)
{
    (void)queue;
    const char *label = ((until_task *)task)->condition.label;
    CQ_WRITE_INTO(description->text, "%s", label);
    CQ_WRITE_INTO(description->waits_for, "%s to be true", label ? label : "its test");
}

static const cq_type until_type = {
    .name = "until",
    .traits = CQ_TRAIT_TEST | CQ_TRAIT_CALLBACK,
    .still_waiting = "false",
    .starts_quietly = true,
    .start = until_start,
    .resume = cq_complete,
    .poll = until_poll,
    .place = cq_poll_place,
    .inspect = until_inspect,
    .describe = until_describe,
};

cq_task *cq_until_at(cq_source source, const char *label, cq_test *test, void *data)
{
    if (!test)
        return cq_refused(source, "cq_until", "the test is null");
    until_task *until = cq_task_new(&until_type, sizeof *until, source);
    if (!until)
        return cq_out_of_memory();
    until->condition = (cq_condition){label, test, data};
    return &until->task;
}
