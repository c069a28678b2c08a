/* What each point of a script reads and writes. */
#include "expressions.h"

#include <stdlib.h>

static void read_test(finder *self, point *at, uint32_t condition, uint32_t once)
{
    read_expression(self, condition, &at->tests);
    read_record(self, &at->tests, once);
    if (once != NONE)
        numbers_add(&at->writes, slot_of_record(self, once));
}

static void read_text(finder *self, const cq_yarn_statement *statement, inputs *into)
{
    if (statement->value_count > 0)
        read_expression(self, statement->values, into);
}

/* Tries the markup with a value of each type that no [select] or [plural] is likely to name. */
static bool markup_may_fail(const model *script, const cq_yarn_statement *line)
{
    cq_yarn_text text;
    if ((line->kind != CQ_YARN_LINE && line->kind != CQ_YARN_OPTION) || line->value_count == 0 ||
        !strchr(line->text, '[') || !cq_yarn_evaluate(script->script->story, line, &text))
        return false;
    cq_yarn_value *odd = must_allocate(text.value_count, sizeof *odd);
    for (size_t i = 0; i < text.value_count; i++)
        odd[i] = text.values[i].type == CQ_YARN_NUMBER ? number_value(7.375F) : string_value("?");
    text.values = odd;
    cq_yarn_line *shown = must_have(cq_yarn_render(text, script->script->language, false));
    bool fails = shown->problem != NULL;
    free(shown);
    free(odd);
    return fails;
}

/* Whether playing those points does the same in every state, and changes nothing. */
static bool only_says(const model *script, uint32_t first, uint32_t end)
{
    for (const point *at = script->points + first; at < script->points + end; at++) {
        cq_yarn_statement_kind kind = at->statement->kind;
        if (at->tests.count > 0 || at->writes.count > 0 || at->values_matter ||
            (at->statement->group == NONE && at->statement->condition != NONE) ||
            (kind != CQ_YARN_LINE && kind != CQ_YARN_COMMAND) || action_at(at) != DOES_NOTHING ||
            at->next.count == 0)
            return false;
    }
    return true;
}

typedef struct {
    view_group slots;
    bool only_says, is_even;
} candidates;

static void add_candidate(finder *self, point *at, candidates *all, uint32_t condition,
                          uint32_t once, uint32_t views)
{
    read_test(self, at, condition, once);
    all->is_even &= condition == NONE && once == NONE;
    numbers_add(&all->slots.views, slot_of_record(self, views));
    numbers_add(&all->slots.onces, slot_of_record(self, once));
}

static void list_candidates(finder *self, point *at, candidates *all)
{
    const model *script = self->script;
    const cq_yarn_node *nodes = script->program->nodes.items;
    const cq_yarn_statement *group = at->statement, *lines = group - group->index;
    bool of_nodes = group->kind == CQ_YARN_NODE_GROUP;
    for (uint32_t i = nodes[at->node].next_member; of_nodes && i != NONE;
         i = nodes[i].next_member) {
        add_candidate(self, at, all, nodes[i].condition, nodes[i].once, nodes[i].views);
        all->only_says &= only_says(script, script->node_starts[i], end_of_node(script, i));
    }
    for (uint32_t i = group->other; !of_nodes && i != NONE; i = lines[i].other) {
        add_candidate(self, at, all, lines[i].condition, lines[i].once, lines[i].views);
        uint32_t first = point_of(script, &lines[i]), end = first + 1;
        while (script->points[end].statement &&
               script->points[end].statement->depth > lines[i].depth)
            end++;
        all->only_says &= only_says(script, first, end);
    }
}

/* If the pick changes nothing but what is said, views only decide when a line is first said. And
 * if no condition sets one candidate before another, each can be the first. */
static void read_group(finder *self, point *at)
{
    model *script = self->script;
    candidates all = {.only_says = true, .is_even = true};
    list_candidates(self, at, &all);
    for (size_t i = 0; i < all.slots.views.count && !(all.only_says && all.is_even); i++) {
        add_read(&at->tests, (slot_read){all.slots.views.items[i], all.only_says, number_value(0)});
        if (!all.only_says)
            numbers_add(&at->writes, all.slots.views.items[i]);
    }
    if (all.only_says) {
        numbers_release(&all.slots.views);
        numbers_release(&all.slots.onces);
        return;
    }
    script->groups =
        must_have(realloc(script->groups, (script->group_count + 1) * sizeof *script->groups));
    script->groups[script->group_count++] = all.slots;
}

/* An object is there only while all its parents are. */
static void read_objects(const model *script, point *at)
{
    const command_effect *effect = at->effect;
    uint32_t count = script->first_job - script->first_object;
    for (size_t i = 0; i < effect->objects.count; i++)
        read_slot(&at->tests, script->first_object + effect->objects.items[i]);
    if (effect->has_pose && effect->subject != NONE && effect->art == NONE)
        read_slot(&at->tests, script->first_object + effect->subject);
    bool makes = effect->action == DOES_MAKE || effect->action == DOES_SPAWN;
    bool removes = makes || effect->action == DOES_DESTROY || effect->action == DOES_ATTACH;
    bool changes = removes || (effect->action == DOES_CHANGE_ART && script->has_poses);
    if (changes && effect->subject != NONE)
        numbers_add(&at->writes, script->first_object + effect->subject);
    if (makes && effect->subject != NONE)
        at->replaces = script->first_object + effect->subject;
    for (uint32_t i = 0; i < count && (effect->computes_object || effect->action == DOES_CLEAR);
         i++) {
        if (effect->computes_object && (!makes || effect->parent == NONE))
            read_slot(&at->tests, script->first_object + i);
        if (effect->action == DOES_CLEAR ? script->is_ever_cleared[i]
                                         : changes || effect->computes_command)
            numbers_add(&at->writes, script->first_object + i);
    }
}

static void read_jobs(const model *script, point *at)
{
    const command_effect *effect = at->effect;
    if (at->job != NONE)
        numbers_add(&at->writes, at->job);
    for (size_t i = 0; effect->action >= DOES_JOIN && i < script->jobs.count; i++) {
        const point *job = &script->points[script->jobs.items[i]];
        bool is_bare = effect->labels.count == 0 && !effect->computes_label;
        bool waits = effect->action == DOES_JOIN || effect->action == DOES_RACE;
        if ((is_bare ? !job->effect->is_endless
                     : numbers_have(&effect->labels, job->effect->label)) &&
            (waits || job->effect->action == DOES_SPAWN))
            read_slot(&at->tests, job->job);
    }
}

static uint32_t asked_variable(const model *script, const point *at)
{
    if (action_at(at) != DOES_ASK)
        return NONE;
    return cq_yarn_find_variable(script->program, effect_word(&script->effects, at->effect->name));
}

static void read_point(finder *self, point *at)
{
    const model *script = self->script;
    const cq_yarn_statement *statement = at->statement, *all = statement - statement->index;
    switch (statement->kind) {
    case CQ_YARN_OPTIONS:
        for (uint32_t i = statement->other; i != NONE; i = all[i].other) {
            read_test(self, at, all[i].condition, all[i].once);
            if (at[i - statement->index].values.may_go_wrong)
                read_text(self, &all[i], &at->tests);
        }
        break;
    case CQ_YARN_JUMP:
    case CQ_YARN_DETOUR:
        if (!statement->target_name)
            read_expression(self, statement->values, &at->tests);
        break;
    case CQ_YARN_SET:
        numbers_add(&at->writes, at->replaces = statement->target);
        /* fall through */
    case CQ_YARN_CALL:
        read_expression(self, statement->values, &at->values);
        break;
    case CQ_YARN_COMMAND:
        read_objects(script, at);
        read_jobs(script, at);
        if (asked_variable(script, at) != NONE)
            numbers_add(&at->writes, asked_variable(script, at));
        break;
    case CQ_YARN_IF:
    case CQ_YARN_LINE:
        if (statement->group == NONE)
            read_test(self, at, statement->condition, statement->once);
        break;
    default:
        break;
    }
    if (at->portrait != NONE)
        read_slot(&at->tests, at->portrait);
    at->values_matter = at->values.may_go_wrong || (at->effect && at->effect->values_matter);
}

void find_inputs(model *script)
{
    finder self = {script, .is_written = must_allocate(script->first_record, sizeof(bool))};
    point *end = script->points + script->point_count;
    for (const point *at = script->points; at < end; at++) {
        if (at->statement && at->statement->kind == CQ_YARN_SET)
            self.is_written[at->statement->target] = true;
        if (asked_variable(script, at) != NONE)
            self.is_written[asked_variable(script, at)] = true;
    }
    for (point *at = script->points; at < end; at++)
        if (at->statement) {
            read_text(&self, at->statement, &at->values);
            at->markup_may_fail = markup_may_fail(script, at->statement);
            at->values.may_go_wrong |= at->markup_may_fail;
        }
    for (point *at = script->points; at < end; at++) {
        uint32_t visits = script->program->nodes.items[at->node].visits;
        if (at->statement)
            read_point(&self, at);
        if (visits != NONE && at == &script->points[script->node_starts[at->node]] &&
            script->program->records.items[visits].word < script->program->deciding_words)
            numbers_add(&at->writes, slot_of_record(&self, visits));
    }
    for (point *at = script->points; at < end; at++)
        if (at->statement && (at->statement->kind == CQ_YARN_LINE_GROUP ||
                              at->statement->kind == CQ_YARN_NODE_GROUP))
            read_group(&self, at);
    numbers_release(&self.entered);
    free(self.is_written);
}
