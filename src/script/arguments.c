/* Reads a command's words by its entry in the table. */
#include "names.h"
#include "parameters.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cq_command_words cq_command_split(cq_yarn_text text)
{
    cq_command_words words = {.split = cq_yarn_split(text)};
    if (!words.split)
        return words;
    words.words = words.split->words;
    words.count = words.split->count;
    const cq_yarn_word *last = words.count > 1 ? &words.words[words.count - 1] : NULL;
    if (last && last->bare && last->text[0] == '&') {
        words.label = last->text + 1;
        words.count--;
    }
    return words;
}

void cq_arguments_release(cq_arguments *arguments)
{
    cq_strings_release(&arguments->items);
    cq_strings_release(&arguments->memory);
    free(arguments->points.text);
}

static bool ran_out_of_memory(const cq_arguments *arguments)
{
    return arguments->items.failed || arguments->memory.failed || arguments->points.failed;
}

static bool read_parameter(cq_arguments *arguments, const cq_parameter *parameter,
                           const cq_yarn_word *word)
{
    const cq_parameter_type *type = parameter->type;
    void *member = (char *)arguments + parameter->offset;
    bool is_list = parameter->times >= CQ_ANY_NUMBER;
    const char *item = "";
    if (arguments->note)
        arguments->note(arguments->note_data, parameter, word);
    if (!arguments->phrase && word->value_at != CQ_YARN_NONE && type != &cq_variable_type) {
        if (type == &cq_art_type || type == &cq_file_type)
            *(is_list ? &item : (const char **)member) = ""; /* for the command's `mistake` */
    } else if (!type->read(arguments, type, word, is_list ? &item : member)) {
        if (!arguments->cause[0])
            cq_arguments_refuse(arguments, "%s is \"%.60s\", but must be %s", parameter->name,
                                word->text, type->help);
        return false;
    }
    if (is_list && cq_strings_take(&arguments->items, cq_duplicate(item)))
        *(char ***)member = arguments->items.items;
    return !arguments->items.failed;
}

/* The length of the name in name=value; 0 if the word is no option. */
static size_t option_name_length(const cq_yarn_word *word)
{
    size_t length = strspn(word->text, "abcdefghijklmnopqrstuvwxyz_");
    return length < word->bare && word->text[length] == '=' ? length : 0;
}

static bool read_option(cq_arguments *arguments, const cq_stage_command *command,
                        const cq_yarn_word *word)
{
    size_t length = option_name_length(word);
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)length, word->text);
    cq_yarn_word value = *word;
    value.text += length + 1;
    value.unfilled += length + 1;
    value.bare -= length + 1;

    cq_yarn_guess guess = {.typed = name};
    for (const cq_parameter *option = command->options; option && option->name; option++) {
        if (strcmp(option->name, name) == 0)
            return read_parameter(arguments, option, &value);
        cq_yarn_guess_offer(&guess, option->name);
    }
    return cq_arguments_refuse_name(arguments, "option", guess);
}

static bool refuse_count(cq_arguments *arguments, const cq_stage_command *command, const char *what,
                         const char *cause)
{
    char usage[120];
    size_t used = (size_t)snprintf(usage, sizeof usage, "%s", command->name);
    for (const cq_parameter *argument = command->arguments; argument->name; argument++)
        used += (size_t)snprintf(usage + used, sizeof usage - used, " %s", argument->name);
    return cq_arguments_refuse(arguments, "%.60s %s: write <<%s>>", what, cause, usage);
}

/* A word too many is often an option without its value, or a file without its option. */
static bool refuse_extra_word(cq_arguments *arguments, const cq_stage_command *command,
                              const char *word)
{
    const char *dot = strrchr(word, '.');
    bool is_file = dot && dot[1] >= 'a' && dot[1] <= 'z';
    for (const cq_parameter *option = command->options; option && option->name; option++) {
        if (strcmp(option->name, word) == 0)
            return cq_arguments_refuse(arguments, "%s is an option: write %s=%s", word, word,
                                       option->type == &cq_flag_type ? "true" : "VALUE");
        if (is_file && option->type == &cq_file_type && option->times == CQ_OPTIONAL)
            return cq_arguments_refuse(arguments,
                                       "%.60s is a word too many; did you mean %s=%.60s?", word,
                                       option->name, word);
    }
    return refuse_count(arguments, command, word, "is a word too many");
}

static bool read_words(cq_arguments *arguments, const cq_stage_command *command,
                       const cq_command_words *words)
{
    const cq_parameter *next = command->arguments;
    if (words->label && command->flow > CQ_FLOW_RUN)
        return cq_arguments_refuse(arguments, "it cannot run beside the script: leave out the &");
    for (const cq_yarn_word *word = words->words + 1; word < words->words + words->count; word++) {
        if (command->options && option_name_length(word)) {
            if (!read_option(arguments, command, word))
                return false;
        } else if (!next->name) {
            return refuse_extra_word(arguments, command, word->text);
        } else if (!read_parameter(arguments, next, word)) {
            return false;
        } else if (next->times < CQ_ANY_NUMBER) {
            next++;
        }
    }
    if (next->name &&
        (next->times == CQ_ONCE || (next->times == CQ_AT_LEAST_ONCE && !arguments->list)))
        return refuse_count(arguments, command, next->name, "is missing");
    const char *mistake = command->mistake ? command->mistake(arguments) : NULL;
    return !mistake || cq_arguments_refuse(arguments, "%s", mistake);
}

static void refuse_unknown(cq_arguments *arguments, const char *name)
{
    static const char *const of_the_language[] = {"if",     "elseif", "else",    "endif",
                                                  "once",   "set",    "declare", "jump",
                                                  "detour", "return", "stop",    "endonce"};
    cq_yarn_guess guess = cq_names_guess(&arguments->script->game_commands, name);
    for (const cq_stage_command *command = cq_stage_commands(); command->name; command++)
        cq_yarn_guess_offer(&guess, command->name);
    for (const cq_host_command *command = arguments->script->commands; command;
         command = command->next)
        if (command->call)
            cq_yarn_guess_offer(&guess, command->name);
    for (size_t i = 0; i < CQ_COUNT(of_the_language); i++)
        cq_yarn_guess_offer(&guess, of_the_language[i]);
    cq_arguments_refuse_name(arguments, "command", guess);
}

const cq_stage_command *cq_command_read(cq_arguments *arguments, const cq_command_words *words)
{
    const char *name = words->count ? words->words[0].text : "";
    const cq_stage_command *command = cq_stage_command_named(name);
    if (!command) {
        refuse_unknown(arguments, name);
        return NULL;
    }
    memset(&arguments->options, 0, sizeof arguments->options);
    arguments->flag = true;
    arguments->options.object.size = command->options_size; /* each struct starts with its size */
    if (read_words(arguments, command, words))
        return command;
    char cause[sizeof arguments->cause];
    memcpy(cause, arguments->cause, sizeof cause);
    cq_arguments_refuse(arguments, "%s: %s", name, cause);
    if (ran_out_of_memory(arguments))
        arguments->cause[0] = '\0';
    return NULL;
}

bool cq_command_check(cq_script *script, const cq_yarn_statement *command, char *cause, size_t size)
{
    cq_command_words words = cq_names_split(command);
    const cq_yarn_word *name = words.words;
    cq_arguments arguments = {.script = script, .source = cq_script_source(script, command)};
    bool is_right = words.count > 0 && (name->value_at != CQ_YARN_NONE ||
                                        cq_strings_has(&script->game_commands, name->text) ||
                                        cq_script_host_command(script, name->text));
    is_right = is_right || (words.split && cq_command_read(&arguments, &words));
    snprintf(cause, size, "%s",
             is_right             ? ""
             : arguments.cause[0] ? arguments.cause
                                  : "out of memory");
    cq_arguments_release(&arguments);
    free(words.split);
    return is_right;
}

const cq_command_reader *cq_the_command_reader(void)
{
    static const cq_command_reader reader = {cq_command_split, cq_names_split, cq_command_read,
                                             cq_arguments_release};
    return &reader;
}

bool cq_script_check(cq_script *script)
{
    bool all_right = script != NULL;
    for (size_t node = 0; script && node < script->node_count; node++)
        for (uint32_t i = 0; i < script->nodes[node].statement_count; i++) {
            const cq_yarn_statement *statement = &script->nodes[node].statements[i];
            char cause[400];
            if (statement->kind != CQ_YARN_COMMAND ||
                cq_command_check(script, statement, cause, sizeof cause))
                continue;
            cq_stage_report(script->stage, cq_script_source(script, statement), false, cause);
            all_right = false;
        }
    return all_right;
}
