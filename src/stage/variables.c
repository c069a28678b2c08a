/* Variables, and the tasks that set and test them. */
#include "task.h"
#include "values.h"

const char *cq_get(const cq_stage *stage, const char *name)
{
    return cq_table_get(&stage->variables, name);
}

bool cq_put(cq_stage *stage, const char *name, const char *value)
{
    char *copy;
    if ((value && !name) || !cq_copy_string(&copy, value))
        return false;
    cq_entry *entry =
        value ? cq_table_add(&stage->variables, name) : cq_table_find(&stage->variables, name);
    if (!entry) {
        free(copy);
        return !value;
    }
    free(entry->value);
    entry->value = copy;
    if (!value)
        cq_table_remove(&stage->variables, entry);
    return true;
}

const char *cq_stage_variable(const cq_stage *stage, size_t index)
{
    const cq_entry *entry = cq_chain_at(&stage->variables.entries, index);
    return entry ? entry->name : NULL;
}

/* ---- Tasks ---- */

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
    if (!cq_put(task->stage, pair->name, pair->value))
        cq_stage_out_of_memory(task->stage, task->source);
    return true;
}

static bool holds(cq_queue *queue, void *data)
{
    (void)queue;
    const variable_task *pair = data;
    const char *value = cq_get(pair->task.stage, pair->name);
    if (!value && pair->value)
        cq_stage_note_unset(pair->task.stage, pair->task.source, pair->name, "tested");
    return value && pair->value ? strcmp(value, pair->value) == 0 : value == pair->value;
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
