/* A script's variables, as the stage's. */
#include "variables.h"

#include "host.h"
#include "live.h"

#include <stdlib.h>
#include <string.h>

static const cq_yarn_variable *variable_at(const cq_script *script, size_t index)
{
    uint32_t count;
    const cq_yarn_variable *variables = cq_yarn_variables(script->program, &count);
    return index < count ? &variables[index] : NULL;
}

/* The story's text lasts only until its next call, and cq_get promises more. */
static const char *get(void *data, const char *name)
{
    cq_script *script = data;
    uint32_t index = cq_yarn_find_variable(script->program, name);
    if (index == CQ_YARN_NONE)
        return NULL;
    bool was_reading = script->is_reading;
    script->is_reading = true;
    const char *text = cq_yarn_get_text(script->story, index);
    script->is_reading = was_reading;

    char **kept = &script->variable_texts[index];
    if (*kept && strcmp(*kept, text) == 0)
        return *kept;
    free(*kept);
    if (!(*kept = cq_duplicate(text)))
        cq_stage_report(script->stage, (cq_source){0}, true, "out of memory");
    return *kept ? *kept : "";
}

static void report_refusal(const cq_script *script, const cq_yarn_variable *variable,
                           const char *value, cq_yarn_status status)
{
    cq_source source = {variable->file, (int)variable->line};
    if (status == CQ_YARN_WRONG_TYPE)
        cq_script_report(
            script->stage, source, false, "%s is a %s, so it cannot be set to \"%.80s\"",
            variable->name,
            variable->enum_name ? variable->enum_name : cq_yarn_type_name(variable->type), value);
    else
        cq_script_report(script->stage, source, status == CQ_YARN_NO_MEMORY, "%s cannot be set: %s",
                         variable->name,
                         status == CQ_YARN_READ_ONLY  ? "it is computed from other variables"
                         : status == CQ_YARN_TOO_LONG ? "the text is longer than 1 MiB"
                                                      : "out of memory");
}

/* A variable of a script always has a value, so unsetting it gives it its first. */
static bool put(void *data, const char *name, const char *value)
{
    cq_script *script = data;
    uint32_t index = cq_yarn_find_variable(script->program, name);
    const cq_yarn_variable *variable = variable_at(script, index);
    cq_yarn_status status = value ? cq_yarn_set_text(script->story, index, value)
                                  : cq_yarn_set(script->story, index, variable->initial);
    if (status != CQ_YARN_OK)
        report_refusal(script, variable, value ? value : "", status);
    cq_live_refresh(script);
    return status == CQ_YARN_OK;
}

static const char *name_at(void *data, size_t index)
{
    const cq_yarn_variable *variable = variable_at(data, index);
    return variable ? variable->name + 1 : NULL;
}

bool cq_variables_share(cq_script *script)
{
    uint32_t count;
    cq_yarn_variables(script->program, &count);
    script->variable_texts = calloc((size_t)count + 1, sizeof *script->variable_texts);
    cq_variable_owner owner = {sizeof owner, script, get, put, name_at};
    return script->variable_texts && cq_stage_own_variables(script->stage, &owner);
}

void cq_variables_release(cq_script *script)
{
    for (size_t i = 0; script->variable_texts && variable_at(script, i); i++)
        free(script->variable_texts[i]);
    free(script->variable_texts);
}
