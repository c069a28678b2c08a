/* A script's points and slots, and where each point can lead. */
#include "model.h"

#include <stdlib.h>

/* ---- Points ---- */

static void add_points(model *self)
{
    const cq_yarn_program *program = self->program;
    self->point_count = program->statements.count + program->nodes.count;
    self->points = must_allocate(self->point_count, sizeof *self->points);
    self->node_starts = must_allocate(program->nodes.count + 1, sizeof *self->node_starts);
    point *at = self->points;
    for (uint32_t node = 0; node < program->nodes.count; node++) {
        const cq_yarn_node *its = &program->nodes.items[node];
        for (uint32_t i = 0; i <= its->statement_count; i++, at++) {
            *at = (point){.statement = i < its->statement_count ? &its->statements[i] : NULL,
                          .node = node,
                          .replaces = NONE,
                          .job = NONE,
                          .portrait = NONE,
                          .shares = NONE};
            if (at->statement && at->statement->kind == CQ_YARN_COMMAND)
                at->effect = effect_of(&self->effects, at->statement, NULL);
        }
        self->node_starts[node + 1] = (uint32_t)(at - self->points);
    }
}

static void add_node(const model *self, numbers *list, uint32_t node, bool is_computed)
{
    if (node != NONE)
        numbers_add(list, self->node_starts[node]);
    for (uint32_t i = 0; is_computed && i < self->program->nodes.count; i++)
        numbers_add(list, self->node_starts[i]);
}

static void link_point(model *self, point *at)
{
    const cq_yarn_statement *statement = at->statement;
    const cq_yarn_node *nodes = self->program->nodes.items, *node = &nodes[at->node];
    const command_effect *effect = at->effect;
    uint32_t start = self->node_starts[at->node];
    switch (statement->kind) {
    case CQ_YARN_JUMP:
        add_node(self, &at->next, statement->target, !statement->target_name);
        return;
    case CQ_YARN_RETURN:
        numbers_add(&at->next, end_of_node(self, at->node));
        return;
    case CQ_YARN_STOP:
        return;
    case CQ_YARN_DETOUR:
        add_node(self, &at->calls, statement->target, !statement->target_name);
        break;
    case CQ_YARN_NODE_GROUP:
        for (uint32_t i = node->next_member; i != NONE; i = nodes[i].next_member)
            add_node(self, &at->calls, i, false);
        break;
    case CQ_YARN_OPTIONS:
    case CQ_YARN_LINE_GROUP:
        for (uint32_t i = statement->other; i != NONE; i = node->statements[i].other)
            numbers_add(&at->next, start + i);
        break;
    case CQ_YARN_IF:
        numbers_add(&at->next, start + statement->other);
        break;
    case CQ_YARN_COMMAND:
        if (effect->is_endless && !effect->is_beside && !effect->values_matter)
            return;
        if (effect->action == DOES_RUN && effect->name != NONE)
            add_node(self, &at->calls,
                     cq_yarn_find_node(self->program, effect_word(&self->effects, effect->name)),
                     false);
        else if (effect->action == DOES_RUN)
            add_node(self, &at->calls, NONE, true);
        break;
    default:
        break;
    }
    numbers_add(&at->next, start + statement->next);
}

void model_flood(const model *self, const numbers *from, bool enters, bool *reached)
{
    numbers todo = {0};
    for (size_t i = 0; i < from->count; i++)
        numbers_add(&todo, from->items[i]);
    while (todo.count > 0) {
        uint32_t number = todo.items[--todo.count];
        if (reached[number])
            continue;
        reached[number] = true;
        const point *at = &self->points[number];
        for (size_t i = 0; i < at->next.count; i++)
            numbers_add(&todo, at->next.items[i]);
        for (size_t i = 0; i < at->calls.count && (enters || action_at(at) != DOES_RUN); i++)
            numbers_add(&todo, at->calls.items[i]);
    }
    numbers_release(&todo);
}

static bool is_stop_statement(const point *at)
{
    return at->statement && at->statement->kind == CQ_YARN_STOP;
}

/* A thread ends at a <<stop>>, or at the end of a node that it did not detour to. */
static bool can_end(const model *self, const point *run, const bool *in_thread)
{
    bool *seen = must_allocate(self->point_count, sizeof *seen), ends = false;
    numbers todo = {0};
    for (size_t i = 0; i < run->calls.count; i++)
        numbers_add(&todo, run->calls.items[i]);
    for (uint32_t i = 0; i < self->point_count; i++) {
        const point *at = &self->points[i];
        ends |= in_thread[i] && is_stop_statement(at);
        if (in_thread[i] && at->statement && at->statement->kind == CQ_YARN_JUMP)
            for (size_t j = 0; j < at->next.count; j++)
                numbers_add(&todo, at->next.items[j]);
    }
    while (todo.count > 0 && !ends) {
        uint32_t number = todo.items[--todo.count];
        const point *at = &self->points[number];
        ends = !at->statement;
        for (size_t i = 0; !seen[number] && i < at->next.count; i++)
            numbers_add(&todo, at->next.items[i]);
        seen[number] = true;
    }
    numbers_release(&todo);
    free(seen);
    return ends;
}

static void link_returns(model *self, point *call)
{
    if (call->calls.count == 0 || call->next.count == 0)
        return;
    uint32_t after = call->next.items[0];
    if (action_at(call) != DOES_RUN) {
        for (size_t i = 0; i < call->calls.count; i++)
            numbers_add(&self->returns[self->points[call->calls.items[i]].node], after);
        return;
    }
    bool *in_thread = must_allocate(self->point_count, sizeof *in_thread);
    model_flood(self, &call->calls, false, in_thread);
    for (uint32_t node = 0; node < self->program->nodes.count; node++)
        if (in_thread[self->node_starts[node]])
            numbers_add(&self->returns[node], after);
    call->thread_can_end = can_end(self, call, in_thread);
    self->has_threads |= call->effect->is_beside;
    free(in_thread);
}

/* ---- Slots ---- */

static void find_portrait(model *self, point *at)
{
    const cq_yarn_statement *line = at->statement;
    for (uint32_t i = 0; line && line->kind == CQ_YARN_LINE && i < line->tag_count; i++) {
        if (strncmp(line->tags[i], "pose:", strlen("pose:")) != 0)
            continue;
        cq_yarn_line *said =
            must_have(cq_yarn_render((cq_yarn_text){.text = line->text}, NULL, true));
        at->portrait = effect_speaker(&self->effects, said->speaker ? said->speaker : "");
        free(said);
    }
}

static bool may_not_end(const command_effect *effect)
{
    return effect->is_beside && (effect->is_endless || effect->action == DOES_RUN ||
                                 effect->action == DOES_SPAWN || effect->action == DOES_AWAIT);
}

static void count_slots(model *self)
{
    bool computes_objects = false;
    for (point *at = self->points; at < self->points + self->point_count; at++) {
        find_portrait(self, at);
        self->has_poses |= at->portrait != NONE || (at->effect && at->effect->has_pose);
        computes_objects |= at->effect && at->effect->computes_object;
        if (at->effect && may_not_end(at->effect))
            numbers_add(&self->jobs, (uint32_t)(at - self->points));
    }
    self->first_record = self->program->variables.count;
    self->first_object = self->first_record + self->program->records.count;
    self->first_job = self->first_object + self->effects.objects.count +
                      (computes_objects ? MOST_COMPUTED_OBJECTS : 0);
    self->slot_count = self->first_job + (uint32_t)self->jobs.count;
    self->set_size = set_words(self->slot_count);
    for (uint32_t i = 0; i < self->jobs.count; i++)
        self->points[self->jobs.items[i]].job = self->first_job + i;
    for (point *at = self->points; at < self->points + self->point_count; at++)
        at->portrait += at->portrait == NONE ? 0 : self->first_object;
}

/* Objects and jobs get words after the story's own. */
static void add_slots(model *self)
{
    cq_yarn_state state = cq_yarn_story_state(self->script->story);
    self->word_count = (uint32_t)state.count;
    self->slots = must_allocate(self->slot_count, sizeof *self->slots);
    for (uint32_t i = 0; i < self->slot_count; i++) {
        slot *each = &self->slots[i];
        each->mask = UINT32_MAX;
        if (i >= self->first_object) {
            each->word = self->word_count++;
        } else if (i >= self->first_record) {
            each->word = self->program->records.items[i - self->first_record].word;
            each->mask = self->program->records.items[i - self->first_record].mask;
        } else {
            each->word = self->program->variables.items[i].word;
        }
        each->first = each->word < state.count ? state.words[each->word] & each->mask : 0;
    }
}

static void describe_objects(model *self)
{
    uint32_t count = self->first_job - self->first_object, named = self->effects.objects.count;
    self->is_parent = must_allocate(count, sizeof(bool));
    self->is_ever_cleared = must_allocate(count, sizeof(bool));
    for (const point *at = self->points; at < self->points + self->point_count; at++) {
        const command_effect *effect = at->effect;
        bool makes = action_at(at) == DOES_MAKE || action_at(at) == DOES_SPAWN;
        if (effect && effect->parent != NONE)
            self->is_parent[effect->parent] = true;
        if (makes && !effect->keeps && effect->subject != NONE)
            self->is_ever_cleared[effect->subject] = true;
        for (uint32_t i = 0; effect && effect->computes_object && i < count; i++)
            self->is_parent[i] = self->is_ever_cleared[i] =
                i >= named || !is_speaker(&self->effects, i);
    }
}

bool model_open(model *self, cq_script *script, size_t most_bytes)
{
    *self = (model){.script = script, .program = script->program, .effects = {.script = script}};
    add_points(self);
    self->returns = must_allocate(self->program->nodes.count, sizeof *self->returns);
    for (point *at = self->points; at < self->points + self->point_count; at++)
        if (at->statement)
            link_point(self, at);
    for (point *at = self->points; at < self->points + self->point_count; at++)
        link_returns(self, at);
    count_slots(self);
    if (self->set_size * self->point_count * sizeof *self->live > most_bytes / 2)
        return false;
    add_slots(self);
    describe_objects(self);
    find_inputs(self);
    find_live_slots(self);
    return true;
}

void model_release(model *self)
{
    for (point *at = self->points; at < self->points + self->point_count; at++) {
        numbers_release(&at->next);
        numbers_release(&at->calls);
        numbers_release(&at->writes);
        free(at->tests.reads);
        free(at->values.reads);
    }
    for (uint32_t i = 0; i < self->program->nodes.count; i++)
        numbers_release(&self->returns[i]);
    for (size_t i = 0; i < self->group_count; i++) {
        numbers_release(&self->groups[i].views);
        numbers_release(&self->groups[i].onces);
    }
    numbers_release(&self->jobs);
    effects_release(&self->effects);
    free(self->points);
    free(self->node_starts);
    free(self->returns);
    free(self->slots);
    free(self->groups);
    free(self->is_parent);
    free(self->is_ever_cleared);
    free(self->live);
}

/* ---- Words for messages ---- */

void model_locate(const model *self, uint32_t at, bool at_title, buffer *text)
{
    const cq_yarn_statement *statement = self->points[at].statement;
    const cq_yarn_node *node = &self->program->nodes.items[self->points[at].node];
    buffer_print(text, "%s:%u: ", node->file,
                 statement  ? statement->line
                 : at_title ? node->line
                            : node->end_line);
}

void model_name_slot(const model *self, uint32_t which, buffer *text)
{
    static const char *const records[] = {"the count of visits to", "a once in",
                                          "saliency's history in"};
    uint32_t object = which - self->first_object;
    if (which < self->first_record) {
        buffer_print(text, "%s", self->program->variables.items[which].name);
    } else if (which < self->first_object) {
        const cq_yarn_record *record = &self->program->records.items[which - self->first_record];
        buffer_print(text, "%s %s", records[record->kind],
                     self->program->nodes.items[record->node].title);
    } else if (which >= self->first_job) {
        buffer_print(text, "<<%s>>",
                     self->points[self->jobs.items[which - self->first_job]].statement->text);
    } else if (object >= self->effects.objects.count) {
        buffer_print(text, "an object whose name is computed");
    } else if (is_speaker(&self->effects, object)) {
        buffer_print(text, "the portrait of %s", effect_object(&self->effects, object) + 1);
    } else {
        buffer_print(text, "the object %s", effect_object(&self->effects, object));
    }
}
