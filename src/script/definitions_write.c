/* Writes the .ysls.json of the stage's commands. */
#include "commands.h"
#include "definitions.h"

#include <jansson.h>
#include <stdlib.h>

static json_t *describe_argument(const cq_parameter *parameter)
{
    const cq_parameter_type *type = parameter->type;
    json_t *json = json_pack("{ss ss ss}", "name", parameter->name, "type", type->editor_type,
                             "documentation", type->help);
    if (parameter->times == CQ_OPTIONAL)
        json_object_set_new(json, "defaultValue", json_string(""));
    return json;
}

/* The editor counts words, so one last parameter stands for all the options and an &. */
static json_t *describe_rest(const cq_stage_command *command, const cq_parameter *repeated)
{
    cq_buffer help = {0};
    if (repeated)
        cq_buffer_print(&help, "Each is %s. ", repeated->type->help);
    for (const cq_parameter *option = command->options; option && option->name; option++)
        cq_buffer_print(&help, "%s= is %s. ", option->name, option->type->help);
    cq_buffer_print(&help, "A last word & or &LABEL runs it beside the script.");
    char *text = cq_buffer_take(&help);
    json_t *json = json_pack("{ss ss ss sb}", "name", repeated ? repeated->name : "options", "type",
                             "any", "documentation", text, "isParamsArray", 1);
    free(text);
    return json;
}

static json_t *describe_command(const cq_stage_command *command)
{
    json_t *parameters = json_array();
    const cq_parameter *argument = command->arguments;
    int failed = 0;
    for (; argument->name && argument->times < CQ_ANY_NUMBER; argument++)
        failed |= json_array_append_new(parameters, describe_argument(argument));
    failed |=
        json_array_append_new(parameters, describe_rest(command, argument->name ? argument : NULL));
    return json_pack("{ss ss ss so}", "yarnName", failed ? NULL : command->name, "language",
                     CQ_OWN_LANGUAGE, "documentation", command->help, "parameters", parameters);
}

static int add_bytes(const char *bytes, size_t size, void *buffer)
{
    cq_buffer_add(buffer, bytes, size);
    return 0;
}

char *cq_definitions_text(void)
{
    json_t *commands = json_array();
    int failed = 0;
    for (const cq_stage_command *command = cq_stage_commands(); command->name; command++)
        failed |= json_array_append_new(commands, describe_command(command));
    json_t *file = json_pack("{si so s[]}", "version", 1, "commands", commands, "functions");
    cq_buffer text = {.failed = failed};
    text.failed |= json_dump_callback(file, add_bytes, &text, JSON_INDENT(2)) != 0;
    json_decref(file);
    cq_buffer_add(&text, "\n", 1);
    return cq_buffer_take(&text);
}

size_t cq_script_definitions(char *text, size_t size)
{
    char *whole = cq_definitions_text();
    int length = snprintf(text, size, "%s", whole ? whole : "");
    free(whole);
    return length > 0 ? (size_t)length : 0;
}
