/* What a game gives to the scripts of a stage: its functions and its commands. */
#include "host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Its address marks the host among a queue's extensions. */
static const char extension_tag = 0;

void cq_script_report(cq_stage *stage, cq_source source, bool fatal, const char *format, ...)
{
    char message[640];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cq_stage_report(stage, source, fatal, message);
}

static void release_host(void *data)
{
    cq_script_host *host = data;
    free(host->errors);
    cq_queue *queue = cq_stage_queue(host->stage);
    if (queue)
        cq_set_extension(queue, &extension_tag, NULL);
}

cq_script_host *cq_script_host_of(cq_stage *stage)
{
    cq_queue *queue = cq_stage_queue(stage);
    cq_script_host *host = cq_extension(queue, &extension_tag);
    if (host || !(host = cq_stage_alloc(stage, sizeof *host)))
        return host;
    host->stage = stage;
    if (cq_stage_defer(stage, release_host, host) && cq_set_extension(queue, &extension_tag, host))
        return host;
    cq_stage_report(stage, (cq_source){0}, true, "out of memory");
    return NULL;
}

const char *cq_script_errors(const cq_stage *stage)
{
    const cq_script_host *host = cq_extension(cq_stage_queue(stage), &extension_tag);
    return host && host->errors ? host->errors : "";
}

/* ---- Commands ---- */

void cq_script_command(cq_script *script, const char *name, cq_command *call, void *data)
{
    if (!script || !name)
        return;
    cq_host_command *command = cq_script_host_command(script, name);
    if (!command) {
        size_t size = strlen(name) + 1;
        if (!(command = cq_stage_alloc(script->stage, sizeof *command + size)))
            return;
        memcpy(command->name, name, size);
        command->next = script->commands;
        script->commands = command;
    }
    command->call = call;
    command->data = data;
}

bool cq_command_restored(const cq_queue *queue)
{
    const cq_script_host *host = cq_extension(queue, &extension_tag);
    return host && host->restores_command;
}

/* ---- Functions ---- */

cq_yarn_type cq_type_named(const char *name, size_t length)
{
    for (cq_yarn_type type = 0; type < CQ_YARN_ANY; type++)
        if (strlen(cq_yarn_type_name(type)) == length &&
            strncmp(name, cq_yarn_type_name(type), length) == 0)
            return type;
    return CQ_YARN_ANY;
}

/* Passes `word` and the blanks after it, if it is next. */
static bool accept(const char **text, const char *word)
{
    if (strncmp(*text, word, strlen(word)) != 0)
        return false;
    *text += strlen(word);
    *text += strspn(*text, " ");
    return true;
}

static bool accept_type(const char **text, cq_yarn_type *type)
{
    *type = cq_type_named(*text, strcspn(*text, " (),."));
    return *type != CQ_YARN_ANY && accept(text, cq_yarn_type_name(*type));
}

static bool read_types(cq_host_function *function, const char *text)
{
    cq_yarn_function *declared = &function->declared;
    if (!accept_type(&text, &declared->result) || !accept(&text, "("))
        return false;
    if (*text != ')') {
        do {
            if (declared->parameter_count == CQ_YARN_MOST_ARGUMENTS ||
                !accept_type(&text, &function->parameters[declared->parameter_count++]))
                return false;
        } while (accept(&text, ","));
        declared->variadic = accept(&text, "...");
    }
    return accept(&text, ")") && !*text;
}

static bool call_function(void *data, const cq_yarn_value *given, size_t count,
                          cq_yarn_value *result)
{
    const cq_host_function *function = data;
    cq_script_value arguments[CQ_YARN_MOST_ARGUMENTS];
    for (size_t i = 0; i < count; i++) {
        if (given[i].type == CQ_YARN_NUMBER)
            arguments[i].number = given[i].number;
        else if (given[i].type == CQ_YARN_STRING)
            arguments[i].string = given[i].string;
        else
            arguments[i].boolean = given[i].truth;
    }
    cq_script_value value = function->call(function->queue, (int)count, arguments, function->data);
    if (result->type == CQ_YARN_NUMBER)
        result->number = (float)value.number;
    else if (result->type == CQ_YARN_STRING)
        result->string = value.string ? value.string : "";
    else
        result->truth = value.boolean;
    return true;
}

bool cq_script_function(cq_stage *stage, const char *name, const char *types, cq_function *call,
                        void *data)
{
    if (!name || !types || !call) {
        cq_stage_report(stage, (cq_source){0}, true, "cq_script_function: an argument is NULL");
        return false;
    }
    size_t size = strlen(name) + 1;
    cq_script_host *host = cq_script_host_of(stage);
    cq_host_function *function = host ? cq_stage_alloc(stage, sizeof *function + size) : NULL;
    if (!function)
        return false;
    function->declared = (cq_yarn_function){.name = memcpy(function->name, name, size),
                                            .parameters = function->parameters,
                                            .call = call_function,
                                            .data = function};
    if (!read_types(function, types)) {
        cq_script_report(stage, (cq_source){0}, true,
                         "cq_script_function: the types of %s are not written as "
                         "\"bool(string, number)\": %s",
                         name, types);
        return false;
    }
    function->queue = cq_stage_queue(stage);
    function->call = call;
    function->data = data;
    function->next = host->functions;
    host->functions = function;
    return true;
}
