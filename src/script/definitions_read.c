/* Reads another game's commands and functions from its .ysls.json. */
#include "definitions.h"
#include "host.h"
#include "project.h"

#include <stdlib.h>

void cq_function_list_add(cq_function_list *list, const cq_yarn_function *function)
{
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, function->name) == 0)
            return;
    cq_yarn_function *items = realloc(list->items, (list->count + 1) * sizeof *items);
    list->memory.failed |= !items;
    if (items) {
        list->items = items;
        items[list->count++] = *function;
    }
}

/* Before Yarn 3, each key began with a capital. */
static const json_t *member(const json_t *json, const char *key, const char *older_key)
{
    const json_t *found = json_object_get(json, key);
    return found ? found : json_object_get(json, older_key);
}

static cq_yarn_type type_of(const json_t *json)
{
    const char *name = json_is_string(json) ? json_string_value(json) : "";
    return strcmp(name, "boolean") == 0 ? CQ_YARN_BOOL : cq_type_named(name, strlen(name));
}

/* One whose types are not all plain is left for the compiler to infer. */
static void read_function(const json_t *json, cq_function_list *list)
{
    const char *name = json_string_value(member(json, "yarnName", "YarnName"));
    const json_t *parameters = member(json, "parameters", "Parameters");
    const json_t *result = member(json, "return", "ReturnType");
    cq_yarn_type types[CQ_YARN_MOST_ARGUMENTS];
    cq_yarn_function function = {
        .result = type_of(json_is_object(result) ? json_object_get(result, "type") : result),
        .parameter_count = json_array_size(parameters)};
    if (!name || function.result == CQ_YARN_ANY || function.parameter_count > CQ_COUNT(types))
        return;
    for (size_t i = 0; i < function.parameter_count; i++) {
        const json_t *parameter = json_array_get(parameters, i);
        types[i] = type_of(member(parameter, "type", "Type"));
        function.variadic = json_is_true(member(parameter, "isParamsArray", "IsParamsArray"));
        if (types[i] == CQ_YARN_ANY || member(parameter, "defaultValue", "DefaultValue"))
            return;
    }
    void *kept =
        cq_strings_take(&list->memory, malloc(function.parameter_count * sizeof *types + 1));
    function.name = cq_strings_take(&list->memory, cq_duplicate(name));
    if (kept && function.name) {
        function.parameters = memcpy(kept, types, function.parameter_count * sizeof *types);
        cq_function_list_add(list, &function);
    }
}

void cq_definitions_read(cq_script *script, const char *name, cq_function_list *functions)
{
    cq_buffer error = {0};
    json_t *file = cq_project_read_json(script->stage, name, &error);
    if (error.length)
        cq_script_report(script->stage, (cq_source){0}, false, "%.*s", (int)error.length - 1,
                         error.text);
    free(error.text);

    const json_t *list = member(file, "commands", "Commands");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *json = json_array_get(list, i);
        const char *command = json_string_value(member(json, "yarnName", "YarnName"));
        const char *language = json_string_value(json_object_get(json, "language"));
        if (command && !(language && strcmp(language, CQ_OWN_LANGUAGE) == 0))
            cq_strings_take(&script->game_commands, cq_duplicate(command));
    }
    list = member(file, "functions", "Functions");
    for (size_t i = 0; i < json_array_size(list); i++)
        read_function(json_array_get(list, i), functions);
    json_decref(file);
}
