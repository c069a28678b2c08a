/* Variables, and the tasks that set and test them. */
#include "task.h"
#include "values.h"

typedef struct {
    char *name, *value;
} variable;

static variable *find(const cq_stage *stage, const char *name)
{
    for (size_t i = 0; name && i < stage->variables.count; i++) {
        variable *known = stage->variables.items[i];
        if (strcmp(known->name, name) == 0)
            return known;
    }
    return NULL;
}

static void free_variable(void *item)
{
    variable *gone = item;
    if (!gone)
        return;
    free(gone->name);
    free(gone->value);
    free(gone);
}

static variable *declare(cq_stage *stage, const char *name)
{
    variable *added = calloc(1, sizeof *added);
    if (added && cq_copy_string(&added->name, name) && cq_array_push(&stage->variables, added))
        return added;
    free_variable(added);
    return NULL;
}

const char *cq_get(const cq_stage *stage, const char *name)
{
    const variable *known = find(stage, name);
    return known ? known->value : NULL;
}

bool cq_put(cq_stage *stage, const char *name, const char *value)
{
    variable *known = find(stage, name);
    if (!value) {
        cq_array_remove(&stage->variables, known);
        free_variable(known);
        return true;
    }
    char *copy;
    if (!name || !cq_copy_string(&copy, value))
        return false;
    if (!known && !(known = declare(stage, name))) {
        free(copy);
        return false;
    }
    free(known->value);
    known->value = copy;
    return true;
}

const char *cq_stage_variable(const cq_stage *stage, size_t index)
{
    const variable *known = cq_array_at(&stage->variables, index);
    return known ? known->name : NULL;
}

void cq_stage_free_variables(cq_stage *stage)
{
    cq_array_release(&stage->variables, free_variable);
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
