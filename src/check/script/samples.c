/* The values that a machine tries for chance, for typed answers and for a game's functions. */
#include "../../yarn/story.h"
#include "expressions.h"
#include "machine.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SIDES = 10000, SIDES_TRIED = 101, FRACTIONS_TRIED = 21, MOST_SAMPLES = 32 };

static const point *point_now(const machine *self)
{
    return &self->script->points[self->at];
}

static bool matters_now(const machine *self)
{
    return point_now(self)->is_stop || point_now(self)->values_matter;
}

/* ---- Chance ---- */

void machine_set_seed(machine *self, cq_stage *dice, uint64_t seed)
{
    self->dice = dice;
    self->drawn = self->draw_count = 0;
    if (dice)
        cq_stage_set_seed(dice, seed);
}

/* Draws are kept, since each way from a state draws the same ones. */
static double draw(machine *self)
{
    if (self->drawn == self->draw_count) {
        must_reserve(&self->draws, &self->draw_capacity, self->drawn + 1, sizeof *self->draws);
        self->draws[self->draw_count++] = cq_random(self->dice);
    }
    return self->draws[self->drawn++];
}

/* One of `count` even steps from 0 to 1. A draw takes the nearest, which leads to a known state. */
static double even_step(machine *self, uint32_t count)
{
    self->is_open = true;
    double step = self->dice ? rint(draw(self) * (count - 1)) : machine_branch(self, count);
    return fmin(step / (count - 1), nextafter(1, 0));
}

static uint32_t pick(void *data, uint32_t count)
{
    machine *self = data;
    if (count > MOST_SIDES && matters_now(self)) {
        machine_say(self, NOTE_DOUBT, 1, "a roll of more than %d sides was tried at %d even steps",
                    MOST_SIDES, SIDES_TRIED);
        return (uint32_t)(even_step(self, SIDES_TRIED) * count);
    }
    if (self->dice)
        return (uint32_t)(draw(self) * count);
    return matters_now(self) ? machine_branch(self, count) : 0;
}

/* If it is only compared with a constant, its two ends give both results. */
static double fraction(void *data)
{
    machine *self = data;
    const point *at = point_now(self);
    if (at->tests.keeps_fraction || (at->values_matter && at->values.keeps_fraction)) {
        machine_say(self, NOTE_DOUBT, 2, "a random fraction was tried at %d even steps",
                    FRACTIONS_TRIED);
        return even_step(self, FRACTIONS_TRIED);
    }
    if (self->dice)
        return draw(self);
    return matters_now(self) && machine_branch(self, 2) ? nextafter(1, 0) : 0;
}

void machine_take_chance(machine *self, cq_yarn_host *host)
{
    host->data = self;
    host->pick = pick;
    host->fraction = fraction;
}

/* ---- Lists of values ---- */

static void add_sample(sample_list *list, cq_yarn_value value)
{
    for (size_t i = 0; i < list->count; i++)
        if (cq_yarn_values_equal(list->values[i], value))
            return;
    must_reserve(&list->values, &list->capacity, list->count + 1, sizeof value);
    if (value.type == CQ_YARN_STRING)
        value.string = must_have(strdup(value.string));
    list->values[list->count++] = value;
}

static void add_as(sample_list *list, cq_yarn_value value, cq_yarn_type type, bool as_text)
{
    char digits[CQ_YARN_NUMBER_SIZE];
    if (as_text && (type == CQ_YARN_STRING || value.type == type))
        add_sample(list, string_value(cq_yarn_value_text(value, digits)));
    else if (value.type == type)
        add_sample(list, value);
}

/* The constants that it is used with, and their neighbours. If it is used in further ways, those
 * of other conditions too. */
static void add_samples(const model *script, sample_list *list, cq_yarn_type type,
                        cq_yarn_opcode code, uint32_t index)
{
    bool as_text = code == OP_VARIABLE;
    numbers ops = {0};
    find_constants(script, code, index, &ops);
    size_t direct = ops.count;
    if (as_text ? script->slots[index].is_exact : direct == 0)
        find_constants(script, OP_END, 0, &ops);
    add_as(list, type == CQ_YARN_STRING ? string_value("other") : zero_value(type), type, as_text);
    add_as(list, type == CQ_YARN_BOOL ? bool_value(true) : number_value(1), type,
           as_text && type != CQ_YARN_STRING);
    for (size_t i = 0; i < ops.count && (i < direct || list->count < MOST_SAMPLES); i++) {
        const cq_yarn_op *op = &script->program->code.items[ops.items[i]];
        if (op->code == OP_STRING)
            add_as(list, string_value(op->string), type, as_text);
        for (int step = -1; op->code == OP_NUMBER && step <= 1; step++)
            add_as(list, number_value(op->number + (float)step), type, as_text);
    }
    numbers_release(&ops);
}

static void describe_samples(const sample_list *list, buffer *text)
{
    enum { MOST_SHOWN = 8 };
    char digits[CQ_YARN_NUMBER_SIZE];
    for (size_t i = 0; i < list->count && i < MOST_SHOWN; i++) {
        const char *quote = list->values[i].type == CQ_YARN_STRING ? "\"" : "";
        buffer_print(text, "%s%s%.40s%s", i ? ", " : "", quote,
                     cq_yarn_value_text(list->values[i], digits), quote);
    }
    if (list->count > MOST_SHOWN)
        buffer_print(text, " and %zu more", list->count - MOST_SHOWN);
}

static void doubt_samples(machine *self, uint32_t detail, const char *what, const char *name,
                          const sample_list *list)
{
    buffer text = {0};
    describe_samples(list, &text);
    machine_say(self, NOTE_DOUBT, detail, "%s %s was tried only as %s", what, name,
                buffer_text(&text));
    buffer_release(&text);
}

/* ---- Questions ---- */

static size_t count_characters(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += (*text & 0xC0) != 0x80;
    return count;
}

void machine_ask(machine *self, const command_effect *effect)
{
    const model *script = self->script;
    uint32_t index =
        cq_yarn_find_variable(script->program, effect_word(&script->effects, effect->name));
    self->decided = (decision){.kind = DECIDES_ANSWER, .answer = ""};
    if (index == NONE)
        return;
    if (effect->fallback != NONE && !*cq_yarn_get_text(self->story, index))
        cq_yarn_set_text(self->story, index, effect_word(&script->effects, effect->fallback));
    if (!point_now(self)->answer_matters)
        return;
    sample_list *list = &self->answers[index];
    cq_yarn_type type = script->program->variables.items[index].type;
    if (list->count == 0) {
        add_sample(list, string_value(""));
        add_samples(script, list, type, OP_VARIABLE, index);
    }
    doubt_samples(self, 3, "the typed answer for", script->program->variables.items[index].name,
                  list);
    self->is_open |= script->slots[index].is_exact || type == CQ_YARN_NUMBER;
    const char *answer = list->values[machine_branch(self, (uint32_t)list->count)].string;
    bool fits = effect->limit == 0 || count_characters(answer) <= (size_t)effect->limit;
    answer = fits ? answer : "?";
    if (*answer && cq_yarn_set_text(self->story, index, answer) == CQ_YARN_OK)
        self->decided.answer = answer;
}

/* ---- A game's functions ---- */

/* In the player such a function gives its type's zero, which is the first of its samples. */
static bool call_game(void *data, const cq_yarn_value *arguments, size_t count,
                      cq_yarn_value *result)
{
    (void)arguments, (void)count;
    sample_list *list = data;
    machine *self = list->owner;
    const cq_yarn_callee *callee = &self->script->program->functions.items[list->function];
    if (callee->is_inferred)
        machine_say(self, NOTE_FAULT, 0, "there is no function %.60s", callee->function.name);
    if (!matters_now(self) || result->type == CQ_YARN_ANY)
        return true;
    if (list->count == 0) {
        add_sample(list, *result);
        add_samples(self->script, list, result->type, OP_CALL, list->function);
    }
    doubt_samples(self, 4 + list->function, "the game's function", callee->function.name, list);
    self->is_open |= result->type != CQ_YARN_BOOL;
    uint32_t way = self->dice ? 0 : machine_branch(self, (uint32_t)list->count);
    if (way > 0 && list->values[way].type == result->type) {
        machine_note(self, NOTE_FROM_GAME, 0);
        *result = list->values[way];
    }
    return true;
}

void machine_take_functions(machine *self)
{
    const cq_yarn_program *program = self->script->program;
    self->answers = must_allocate(program->variables.count, sizeof *self->answers);
    self->results = must_allocate(program->functions.count, sizeof *self->results);
    for (uint32_t i = 0; i < program->functions.count; i++) {
        if (program->functions.items[i].builtin)
            continue;
        self->results[i] = (sample_list){.owner = self, .function = i};
        self->story->functions[i].call = call_game;
        self->story->functions[i].data = &self->results[i];
    }
}

static void release_lists(sample_list *lists, size_t count)
{
    for (const sample_list *list = lists; list < lists + count; list++) {
        for (size_t i = 0; i < list->count; i++)
            if (list->values[i].type == CQ_YARN_STRING)
                free((char *)list->values[i].string);
        free(list->values);
    }
    free(lists);
}

void machine_release_samples(machine *self)
{
    release_lists(self->answers, self->script->program->variables.count);
    release_lists(self->results, self->script->program->functions.count);
    free(self->draws);
}
