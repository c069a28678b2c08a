/* What a command does that a search must know, as read by the one table of commands. */
#include "effects.h"

#include "../../script/commands.h"

#include <stdlib.h>

typedef struct {
    effect_reader *reader;
    command_effect *effect;
    bool is_filled;
} reading;

static uint32_t name_in(name_table *table, const char *text)
{
    return must_name(table, text, strlen(text) + 1);
}

uint32_t effect_speaker(effect_reader *self, const char *name)
{
    buffer text = {0};
    buffer_print(&text, "\n%s", name);
    uint32_t object = name_in(&self->objects, must_have(text.bytes));
    buffer_release(&text);
    return object;
}

const char *effect_object(const effect_reader *self, uint32_t object)
{
    return names_get(&self->objects, object, NULL);
}

const char *effect_word(const effect_reader *self, uint32_t word)
{
    return names_get(&self->words, word, NULL);
}

static bool is(const char *name, const char *wanted)
{
    return strcmp(name, wanted) == 0;
}

static void note_word(void *data, const cq_parameter *parameter, const cq_yarn_word *word)
{
    const reading *self = data;
    command_effect *effect = self->effect;
    name_table *words = &self->reader->words;
    const char *type = parameter->type->name, *name = parameter->name;
    effect->has_pose |= is(name, "pose") || is(name, "POSE");
    effect->is_live |= is(name, "live") && !is(word->text, "false");
    if (!self->is_filled && word->value_at != CQ_YARN_NONE) {
        effect->values_matter |= !is(type, "art") && !is(type, "dialogue") && !is(type, "speaker");
        effect->computes_object |= is(type, "object");
        effect->computes_label |= is(type, "label");
        effect->computes_name |= is(type, "node") || is(name, "NAME");
    } else if (is(type, "object")) {
        uint32_t object = name_in(&self->reader->objects, word->text);
        numbers_add(&effect->objects, object);
        if (is(name, "parent") || is(name, "PARENT"))
            effect->parent = object;
        else if (is(name, "OBJECT") || is(name, "with") || is(name, "on"))
            effect->subject = object;
    } else if (is(type, "label")) {
        numbers_add(&effect->labels, name_in(words, word->text + (word->text[0] == '&')));
    } else if (is(type, "file") && !is(name, "font")) {
        numbers_add(&effect->files, name_in(words, word->text));
        effect->art = is(name, "frame_files") ? effect->art : name_in(words, word->text);
    } else if (is(name, "text") || is(name, "FRAME")) {
        effect->art = name_in(words, "");
    } else if (is(name, "SPEAKER")) {
        effect->subject = effect_speaker(self->reader, word->text);
    } else if (is(name, "fallback")) {
        effect->fallback = name_in(words, word->text);
    }
}

static command_action action_of(const cq_stage_command *command, const command_effect *effect)
{
    static const command_action of_flow[] = {
        [CQ_FLOW_RUN] = DOES_RUN,   [CQ_FLOW_CANCEL] = DOES_CANCEL, [CQ_FLOW_SKIP] = DOES_SKIP,
        [CQ_FLOW_JOIN] = DOES_JOIN, [CQ_FLOW_RACE] = DOES_RACE,     [CQ_FLOW_MENU] = DOES_MENU};
    static const struct {
        const char *name;
        command_action action;
    } by_name[] = {{"spawn", DOES_SPAWN},       {"destroy", DOES_DESTROY},
                   {"clear_stage", DOES_CLEAR}, {"attach", DOES_ATTACH},
                   {"ask", DOES_ASK},           {"key", DOES_KEY},
                   {"signal", DOES_SIGNAL},     {"await", DOES_AWAIT},
                   {"say", DOES_NOTHING},       {"speaker", DOES_CHANGE_ART}};
    if (command->flow != CQ_FLOW_NONE)
        return of_flow[command->flow];
    for (size_t i = 0; i < sizeof by_name / sizeof *by_name; i++)
        if (is(command->name, by_name[i].name))
            return by_name[i].action;
    if (command->makes_object)
        return DOES_MAKE;
    bool names_object = command->arguments[0].name && is(command->arguments[0].name, "OBJECT");
    return names_object && effect->art != NONE ? DOES_CHANGE_ART : DOES_NOTHING;
}

static void note_command(const reading *self, const cq_stage_command *command,
                         const cq_arguments *arguments)
{
    command_effect *effect = self->effect;
    effect->action = action_of(command, effect);
    effect->is_endless = command->is_endless && command->is_endless(arguments);
    if (command->makes_object) {
        effect->computes_object |= effect->computes_name;
        effect->subject = arguments->name ? name_in(&self->reader->objects, arguments->name) : NONE;
        effect->keeps = arguments->options.object.keep;
    } else if (arguments->name) {
        effect->name = name_in(&self->reader->words, arguments->name);
    }
    if (effect->action == DOES_MENU)
        effect->seconds = arguments->options.menu.seconds;
    if (effect->action == DOES_ASK)
        effect->limit = arguments->options.ask.limit;
}

static bool is_the_games(const cq_script *script, const char *name)
{
    for (size_t i = 0; i < script->game_commands.count; i++)
        if (is(script->game_commands.items[i], name))
            return true;
    return false;
}

static void read_effect(reading *self, const cq_yarn_statement *statement, const cq_yarn_text *text)
{
    cq_script *script = self->reader->script;
    command_effect *effect = self->effect;
    cq_command_words words =
        text ? script->reader->split(*text) : script->reader->split_unfilled(statement);
    must_have(words.split);
    cq_phrase phrase = {statement, text ? (cq_yarn_value *)text->values : NULL};
    cq_arguments arguments = {.script = script,
                              .source = cq_script_source(script, statement),
                              .phrase = text ? &phrase : NULL,
                              .note = note_word,
                              .note_data = self};
    if ((effect->is_beside = words.label != NULL)) {
        effect->label = name_in(&self->reader->words, words.label);
        if (!text && words.words[words.count].value_at != CQ_YARN_NONE)
            effect->computes_label = effect->values_matter = true;
    }
    if (!text && words.count > 0 && words.words[0].value_at != CQ_YARN_NONE) {
        effect->computes_command = effect->computes_object = effect->values_matter = true;
    } else {
        const cq_stage_command *command = script->reader->read(&arguments, &words);
        if (command)
            note_command(self, command, &arguments);
        else if (words.count == 0 || !is_the_games(script, words.words[0].text))
            effect->mistake = must_have(arguments.cause[0] ? strdup(arguments.cause) : NULL);
        if (!command)
            effect->objects.count = effect->files.count = 0;
    }
    script->reader->release(&arguments);
    free(words.split);
}

const command_effect *effect_of(effect_reader *self, const cq_yarn_statement *command,
                                const cq_yarn_text *filled)
{
    buffer_clear(&self->key);
    buffer_add(&self->key, &(uint32_t[]){command->node, command->index}, 2 * sizeof(uint32_t));
    for (size_t i = 0; filled && i < filled->value_count; i++) {
        const cq_yarn_value *value = &filled->values[i];
        if (value->type == CQ_YARN_STRING)
            buffer_add(&self->key, value->string, strlen(value->string) + 1);
        else if (value->type == CQ_YARN_NUMBER)
            buffer_add(&self->key, &value->number, sizeof value->number);
        else
            buffer_add(&self->key, &value->truth, sizeof value->truth);
    }
    must_have(self->key.failed ? NULL : self);
    uint32_t count = self->filled.count;
    uint32_t number = must_name(&self->filled, self->key.bytes, self->key.length);
    if (number == count) {
        must_reserve(&self->effects, &self->capacity, count + 1, sizeof(command_effect *));
        command_effect *effect = self->effects[number] = must_allocate(0, sizeof *effect);
        effect->label = effect->name = effect->fallback = NONE;
        effect->subject = effect->parent = effect->art = NONE;
        read_effect(&(reading){self, effect, filled != NULL}, command, filled);
    }
    return self->effects[number];
}

size_t effects_memory(const effect_reader *self)
{
    return names_memory(&self->filled) + 2 * sizeof(command_effect) * self->filled.count;
}

void effects_release(effect_reader *self)
{
    for (uint32_t i = 0; i < self->filled.count; i++) {
        command_effect *effect = self->effects[i];
        free(effect->mistake);
        numbers_release(&effect->objects);
        numbers_release(&effect->labels);
        numbers_release(&effect->files);
        free(effect);
    }
    free(self->effects);
    names_release(&self->objects);
    names_release(&self->words);
    names_release(&self->filled);
    buffer_release(&self->key);
}
