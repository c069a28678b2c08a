/* A story's state: its variables, their strings, and its records. */
#include "story.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_BYTES_TO_SWEEP = 64 << 10 };

static void release_strings(cq_yarn_strings *strings)
{
    cq_yarn_pool_release(&strings->pool);
    free(strings->indexes.entries);
    free(strings->texts.items);
}

cq_yarn_story *cq_yarn_story_new(const cq_yarn_program *program, const cq_yarn_host *host)
{
    cq_yarn_story *story = calloc(1, sizeof *story);
    if (!story)
        return NULL;
    story->program = program;
    if (host)
        story->host = *host;
    if (!story->host.most_silent_statements)
        story->host.most_silent_statements = CQ_YARN_MOST_SILENT_STATEMENTS;
    story->step = (cq_yarn_run){.story = story, .pool = &story->step_pool};
    story->words = calloc(program->first_state.count + 1, sizeof *story->words);
    story->functions = calloc(program->functions.count, sizeof *story->functions);
    if (!story->words || !story->functions) {
        cq_yarn_story_free(story);
        return NULL;
    }
    for (uint32_t i = 0; i < program->functions.count; i++)
        story->functions[i] = program->functions.items[i].function;
    cq_yarn_story_reset(story);
    return story;
}

void cq_yarn_story_free(cq_yarn_story *story)
{
    if (!story)
        return;
    release_strings(&story->strings);
    cq_yarn_pool_release(&story->bindings);
    cq_yarn_pool_release(&story->step_pool);
    cq_yarn_pool_release(&story->host_pool);
    free(story->words);
    free(story->functions);
    free(story->stack.items);
    free(story->options.items);
    free(story->ties.items);
    free(story);
}

void cq_yarn_story_reset(cq_yarn_story *story)
{
    for (uint32_t i = 0; i < story->program->first_state.count; i++)
        story->words[i] = story->program->first_state.items[i];
    story->silent_statements = 0;
    story->step.work = 0;
}

void cq_yarn_set_saliency(cq_yarn_story *story, cq_yarn_saliency saliency)
{
    story->saliency = saliency;
}

cq_yarn_state cq_yarn_story_state(cq_yarn_story *story)
{
    return (cq_yarn_state){story->words, story->program->first_state.count,
                           story->program->deciding_words};
}

/* ---- Functions ---- */

static bool may_agree(cq_yarn_type a, cq_yarn_type b)
{
    return a == b || a == CQ_YARN_ANY || b == CQ_YARN_ANY;
}

bool cq_yarn_bind(cq_yarn_story *story, const cq_yarn_function *function)
{
    uint32_t index = cq_yarn_find_name(story->program, SCOPE_FUNCTIONS, function->name);
    if (index == CQ_YARN_NONE)
        return true;
    const cq_yarn_function *called = &story->program->functions.items[index].function;
    if (!may_agree(called->result, function->result) ||
        !takes_count(function, called->parameter_count))
        return false;
    for (size_t i = 0; i < called->parameter_count; i++)
        if (!may_agree(called->parameters[i], parameter_type(function, i)))
            return false;
    cq_yarn_function bound = *function;
    bound.name = called->name;
    bound.parameters = cq_yarn_duplicate(&story->bindings, function->parameters,
                                         function->parameter_count * sizeof *function->parameters);
    if (bound.parameters)
        story->functions[index] = bound;
    return bound.parameters != NULL;
}

/* ---- Records ---- */

uint32_t cq_yarn_get_record(const cq_yarn_story *story, uint32_t record)
{
    if (record >= story->program->records.count)
        return 0;
    const cq_yarn_record *place = &story->program->records.items[record];
    uint32_t bits = story->words[place->word] & place->mask;
    return place->kind == CQ_YARN_ONCE ? bits != 0 : bits;
}

void cq_yarn_set_record(cq_yarn_story *story, uint32_t record, uint32_t count)
{
    if (record >= story->program->records.count)
        return;
    const cq_yarn_record *place = &story->program->records.items[record];
    uint32_t bits = place->kind == CQ_YARN_ONCE && count ? place->mask : count;
    story->words[place->word] = (story->words[place->word] & ~place->mask) | bits;
}

void cq_yarn_count(cq_yarn_story *story, uint32_t record)
{
    uint32_t count = cq_yarn_get_record(story, record);
    cq_yarn_set_record(story, record, count + (count < UINT32_MAX));
}

/* ---- Strings ---- */

/* Returns its word, or none if memory ran out. */
static uint32_t intern(const cq_yarn_program *program, cq_yarn_strings *strings, const char *text)
{
    size_t length = strlen(text);
    uint32_t word = cq_yarn_look_up(&program->names, SCOPE_STRINGS, text, length);
    if (word == CQ_YARN_NONE)
        word = cq_yarn_look_up(&strings->indexes, 0, text, length);
    if (word != CQ_YARN_NONE)
        return word;
    bool *failed = &strings->pool.failed;
    *failed = false;
    word = program->strings.count + strings->texts.count;
    const char *copy = cq_yarn_copy(&strings->pool, text, length);
    if (!*failed && PUSH(failed, strings->texts, copy))
        cq_yarn_enter(&strings->indexes, 0, copy, word, failed);
    return *failed ? CQ_YARN_NONE : word;
}

static bool holds_string(const cq_yarn_variable *variable)
{
    return variable->type == CQ_YARN_STRING && !variable->is_smart;
}

void cq_yarn_sweep_strings(cq_yarn_story *story)
{
    const cq_yarn_program *program = story->program;
    if (story->host.keeps_states ||
        story->strings.pool.bytes < 2 * story->strings.bytes_in_use + LEAST_BYTES_TO_SWEEP)
        return;
    /* The first round may fail and changes nothing. The second only finds what the first added. */
    cq_yarn_strings kept = {0};
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < program->variables.count; i++) {
            const cq_yarn_variable *variable = &program->variables.items[i];
            if (!holds_string(variable))
                continue;
            uint32_t word = intern(program, &kept, cq_yarn_stored_value(story, variable).string);
            if (word == CQ_YARN_NONE) {
                release_strings(&kept);
                return;
            }
            if (round == 1)
                story->words[variable->word] = word;
        }
    }
    release_strings(&story->strings);
    kept.bytes_in_use = kept.pool.bytes;
    story->strings = kept;
}

/* ---- Variables ---- */

cq_yarn_value cq_yarn_stored_value(const cq_yarn_story *story, const cq_yarn_variable *variable)
{
    uint32_t word = story->words[variable->word], programs = story->program->strings.count;
    if (variable->type == CQ_YARN_BOOL)
        return bool_value(word);
    if (variable->type == CQ_YARN_STRING)
        return string_value(word < programs ? story->program->strings.items[word]
                                            : story->strings.texts.items[word - programs]);
    float number;
    memcpy(&number, &word, sizeof number);
    return number_value(number);
}

bool cq_yarn_store(cq_yarn_story *story, uint32_t variable, cq_yarn_value value)
{
    uint32_t *place = &story->words[story->program->variables.items[variable].word];
    bool is_string = value.type == CQ_YARN_STRING;
    uint32_t word = is_string ? intern(story->program, &story->strings, value.string)
                              : cq_yarn_plain_word(value);
    if (is_string && word == CQ_YARN_NONE)
        return false;
    bool has_changed = *place != word;
    *place = word;
    if (has_changed && story->host.changed)
        story->host.changed(story->host.data, variable);
    return true;
}

static bool is_a_case(const cq_yarn_program *program, uint32_t enumeration, cq_yarn_value value)
{
    const cq_yarn_enum *owner = &program->enums.items[enumeration];
    for (uint32_t i = 0; i < owner->case_count; i++)
        if (cq_yarn_values_equal(program->cases.items[owner->first_case + i].value, value))
            return true;
    return false;
}

cq_yarn_status cq_yarn_set(cq_yarn_story *story, uint32_t variable, cq_yarn_value value)
{
    const cq_yarn_program *program = story->program;
    uint32_t enumeration = program->definitions.items[variable].enumeration;
    if (program->variables.items[variable].is_smart)
        return CQ_YARN_READ_ONLY;
    if (value.type != program->variables.items[variable].type ||
        (enumeration != CQ_YARN_NONE && !is_a_case(program, enumeration, value)))
        return CQ_YARN_WRONG_TYPE;
    if (value.type == CQ_YARN_STRING && strlen(value.string) > CQ_YARN_MOST_TEXT_BYTES)
        return CQ_YARN_TOO_LONG;
    return cq_yarn_store(story, variable, value) ? CQ_YARN_OK : CQ_YARN_NO_MEMORY;
}

cq_yarn_status cq_yarn_set_text(cq_yarn_story *story, uint32_t variable, const char *text)
{
    const cq_yarn_program *program = story->program;
    const cq_yarn_variable *target = &program->variables.items[variable];
    cq_yarn_status status = target->is_smart ? CQ_YARN_READ_ONLY : CQ_YARN_WRONG_TYPE;
    cq_yarn_value value;
    if (cq_yarn_value_parse(text, target->type, &value))
        status = cq_yarn_set(story, variable, value);
    if (status != CQ_YARN_WRONG_TYPE || !target->enum_name)
        return status;

    size_t enum_length = strlen(target->enum_name);
    if (starts_with(text, target->enum_name) && text[enum_length] == '.')
        text += enum_length;
    uint32_t scope = SCOPE_CASES + program->definitions.items[variable].enumeration;
    text += *text == '.';
    uint32_t found = *text == '=' ? CQ_YARN_NONE : cq_yarn_find_name(program, scope, text);
    return found == CQ_YARN_NONE ? status
                                 : cq_yarn_set(story, variable, program->cases.items[found].value);
}
