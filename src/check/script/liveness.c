/* Finds the slots that still matter at each point, and the counters whose far values are alike.
 * A value matters if it can come to decide a condition, a jump, or whether a command is right. */
#include "model.h"

#include <math.h>
#include <stdlib.h>

static void add_inputs(uint64_t *set, const inputs *read)
{
    for (size_t i = 0; i < read->count; i++)
        set_add(set, read->reads[i].slot);
}

static void unite_at(const model *self, uint64_t *set, const uint64_t *sets, const numbers *points)
{
    for (size_t i = 0; i < points->count; i++)
        set_unite(set, sets + points->items[i] * self->set_size, self->set_size);
}

/* Destroying a parent, or making it anew, takes its children with it. */
static void add_parents(const model *self, uint64_t *set, const point *at)
{
    bool uses_object = at->effect && (at->effect->objects.count > 0 ||
                                      at->effect->computes_object || action_at(at) == DOES_CLEAR);
    for (uint32_t i = 0; uses_object && i < self->first_job - self->first_object; i++)
        if (self->is_parent[i])
            set_add(set, self->first_object + i);
}

/* A job ends when its object goes, so that object matters wherever the job does. */
static void add_objects_of_jobs(const model *self, uint64_t *set)
{
    for (size_t i = 0; i < self->jobs.count; i++) {
        const point *job = &self->points[self->jobs.items[i]];
        if (job->effect->subject != NONE && set_has(set, job->job)) {
            set_add(set, self->first_object + job->effect->subject);
            add_parents(self, set, job);
        }
    }
}

/* With `returns`, a node's end leads to all that may follow it. That pass also marks each <<set>>
 * whose value matters. */
static bool update(model *self, uint64_t *sets, uint64_t *set, uint32_t number, bool returns)
{
    point *at = &self->points[number];
    size_t bytes = self->set_size * sizeof *set;
    memset(set, 0, bytes);
    unite_at(self, set, sets, &at->next);
    if (returns && at->next.count == 0)
        unite_at(self, set, sets, &self->returns[at->node]);
    for (size_t i = 0; action_at(at) == DOES_ASK && i < at->writes.count; i++)
        at->answer_matters |=
            at->writes.items[i] < self->first_record && set_has(set, at->writes.items[i]);
    if (at->replaces != NONE) {
        at->values_matter |= returns && !at->effect && set_has(set, at->replaces);
        if (!at->effect || !at->effect->values_matter)
            set_remove(set, at->replaces);
    }
    unite_at(self, set, sets, &at->calls);
    add_inputs(set, &at->tests);
    add_parents(self, set, at);
    add_objects_of_jobs(self, set);
    if (at->values_matter)
        add_inputs(set, &at->values);
    uint64_t *kept = sets + number * self->set_size;
    bool has_changed = memcmp(kept, set, bytes) != 0;
    memcpy(kept, set, bytes);
    return has_changed;
}

static uint64_t *solve(model *self, bool returns)
{
    uint64_t *sets = must_allocate(self->point_count * self->set_size, sizeof *sets);
    uint64_t *set = must_allocate(self->set_size, sizeof *set);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = self->point_count; i-- > 0;)
            has_changed |= update(self, sets, set, i, returns);
    }
    free(set);
    return sets;
}

/* ---- Counters ---- */

/* Whether it is `<<set $n += 2>>` or the like. */
static bool note_step(model *self, const point *at)
{
    if (at->statement->kind != CQ_YARN_SET)
        return false;
    const cq_yarn_op *op = &self->program->code.items[at->statement->values];
    if (op[0].code != OP_VARIABLE || op[0].index != at->replaces || op[1].code != OP_NUMBER ||
        (op[2].code != OP_ADD && op[2].code != OP_SUBTRACT) || op[3].code < OP_END ||
        !isfinite(op[1].number))
        return false;
    float step = op[2].code == OP_ADD ? op[1].number : -op[1].number;
    self->slots[at->replaces].rises |= step > 0;
    self->slots[at->replaces].falls |= step < 0;
    return true;
}

static void note_reads(model *self, const inputs *read)
{
    for (const slot_read *each = read->reads; each < read->reads + read->count; each++) {
        slot *counter = &self->slots[each->slot];
        counter->is_exact |= !each->is_compared;
        if (!each->is_compared || each->against.type != CQ_YARN_NUMBER)
            continue;
        float bound = each->against.number;
        counter->least = counter->saturates ? fminf(counter->least, bound) : bound;
        counter->most = counter->saturates ? fmaxf(counter->most, bound) : bound;
        counter->is_exact |= !(fabsf(bound) < 1e6F);
        counter->saturates = true;
    }
}

static void find_counters(model *self)
{
    for (const point *at = self->points; at < self->points + self->point_count; at++) {
        note_reads(self, &at->tests);
        if (at->values_matter && !note_step(self, at))
            note_reads(self, &at->values);
    }
    for (slot *each = self->slots; each < self->slots + self->slot_count; each++)
        each->saturates &= !each->is_exact && !(each->rises && each->falls);
}

static bool branches(const inputs *read)
{
    return read->has_chance || read->calls_game;
}

static bool is_stop(const point *at)
{
    cq_yarn_statement_kind kind = at->statement->kind;
    command_action action = action_at(at);
    return kind == CQ_YARN_OPTIONS || kind == CQ_YARN_LINE_GROUP || kind == CQ_YARN_NODE_GROUP ||
           action == DOES_ASK || action == DOES_RUN || branches(&at->tests) ||
           (at->values_matter && branches(&at->values));
}

void find_live_slots(model *self)
{
    uint64_t *anywhere = solve(self, true);
    self->live = solve(self, false);
    find_counters(self);
    find_shared_slots(self, anywhere);
    free(anywhere);
    for (point *at = self->points; at < self->points + self->point_count; at++)
        at->is_stop = at->statement && is_stop(at);
}
