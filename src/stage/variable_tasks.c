/* The tasks that set and test variables. */
#include "task.h"
#include "values.h"

typedef struct {
    cq_stage_task task;
    char *name, *value;
} variable_task;

static void release_variable_task(cq_stage_task *task)
{
    variable_task *pair = (variable_task *)task;
    free(pair->name);
    free(pair->value);
}

static bool start_set(cq_stage_task *task)
{
    const variable_task *pair = (variable_task *)task;
    cq_stage_put(task->stage, task->source, pair->name, pair->value);
    return true;
}

static bool holds(cq_queue *queue, void *data)
{
    (void)queue;
    const variable_task *pair = data;
    const char *value = cq_get(pair->task.stage, pair->name);
    if (!value && pair->value)
        cq_stage_note_unset(pair->task.stage, pair->task.source, pair->name, "tested");
    return cq_is_same_text(value, pair->value);
}

static bool fails(cq_queue *queue, void *data)
{
    return !holds(queue, data);
}

static const cq_stage_task_type set_type = {CQ_STAGE_KIND("set"), .start = start_set,
                                            .release = release_variable_task};
static const cq_stage_task_type when_type = {CQ_STAGE_KIND("when"),
                                             .release = release_variable_task};
static const cq_stage_task_type unless_type = {CQ_STAGE_KIND("unless"),
                                               .release = release_variable_task};

static cq_task *build(const cq_stage_task_type *type, cq_source source, const char *name,
                      const char *value, cq_test *test, cq_task *child)
{
    if (!name || !*name) {
        cq_task_free(child);
        return cq_stage_task_refuse(type, source, "the variable has no name");
    }
    variable_task *pair = cq_stage_task_new(type, sizeof *pair, source, CQ_NOBODY);
    if (!pair || !cq_copy_string(&pair->name, name) || !cq_copy_string(&pair->value, value)) {
        cq_task_free(child);
        return cq_stage_task_out_of_memory((cq_stage_task *)pair);
    }
    if (value)
        cq_stage_task_title(&pair->task, "%s = \"%s\"", name, value);
    else
        cq_stage_task_title(&pair->task, "%s unset", name);
    return cq_stage_task_wrap(&pair->task,
                              test ? cq_if_at(CQ_PART, NULL, test, pair, child, NULL) : NULL);
}

cq_task *cq_set_at(cq_source source, const char *name, const char *value)
{
    return build(&set_type, source, name, value, NULL, NULL);
}

cq_task *cq_when_at(cq_source source, const char *name, const char *value, cq_task *task)
{
    return build(&when_type, source, name, value, holds, task);
}

cq_task *cq_unless_at(cq_source source, const char *name, const char *value, cq_task *task)
{
    return build(&unless_type, source, name, value, fails, task);
}
