/* Finds what a thread shares with the rest of the story while both may be running. The search
 * knows no time, so it proves something only of threads for which timing decides nothing. */
#include "model.h"

#include <stdlib.h>

/* What some points do, as sets of slots. To spoil is to write, other than by making an object:
 * one that was there for its user is still there when it has been made again. */
typedef struct {
    uint64_t *reads, *writes, *spoils;
} footprint;

static footprint footprint_of(const model *self, const bool *points)
{
    uint64_t *sets = must_allocate(3 * self->set_size, sizeof *sets);
    footprint print = {sets, sets + self->set_size, sets + 2 * self->set_size};
    for (uint32_t i = 0; i < self->point_count; i++) {
        const point *at = &self->points[i];
        if (!points[i])
            continue;
        for (size_t j = 0; j < at->tests.count; j++)
            set_add(print.reads, at->tests.reads[j].slot);
        for (size_t j = 0; at->values_matter && j < at->values.count; j++)
            set_add(print.reads, at->values.reads[j].slot);
        set_add_all(print.writes, &at->writes);
        if (action_at(at) != DOES_MAKE && action_at(at) != DOES_SPAWN)
            set_add_all(print.spoils, &at->writes);
    }
    return print;
}

/* A child goes with its parent, so to spoil a parent is to spoil any object that has one. */
static void add_children(const model *self, const footprint *print)
{
    for (bool grows = true; grows;) {
        grows = false;
        for (const point *at = self->points; at < self->points + self->point_count; at++) {
            if (!at->effect || at->effect->parent == NONE || at->effect->subject == NONE)
                continue;
            uint32_t child = self->first_object + at->effect->subject;
            if (set_has(print->spoils, child) ||
                !set_has(print->spoils, self->first_object + at->effect->parent))
                continue;
            set_add(print->writes, child);
            set_add(print->spoils, child);
            grows = true;
        }
    }
}

typedef enum { GOES_ON, WAITS_FOR_IT, CUTS_IT } job_fate;

static job_fate fate_at(const model *self, const point *run, const point *at, bool is_owner)
{
    command_action action = action_at(at);
    uint32_t with = run->effect->subject;
    if (with != NONE && action == DOES_CLEAR && self->is_ever_cleared[with])
        return CUTS_IT;
    if (with != NONE && (action == DOES_DESTROY || action == DOES_MAKE) &&
        at->effect->subject == with)
        return CUTS_IT;
    if (action < DOES_JOIN || at->effect->computes_label)
        return GOES_ON;
    if (at->effect->labels.count == 0)
        return is_owner ? WAITS_FOR_IT : GOES_ON;
    if (!numbers_have(&at->effect->labels, run->effect->label))
        return GOES_ON;
    return action == DOES_JOIN || action == DOES_SKIP ? WAITS_FOR_IT : CUTS_IT;
}

static bool is_run(const model *self, uint32_t after)
{
    const point *before = &self->points[after - 1];
    return action_at(before) == DOES_RUN && before->effect->is_beside;
}

/* Marks the points that may be played while the thread runs. A point is visited as the thread that
 * started it, and again as another thread, whose bare <<join>> does not wait for it. */
static void mark_meanwhile(const model *self, const point *run, bool *meanwhile)
{
    bool *seen = must_allocate(2 * (size_t)self->point_count, sizeof *seen);
    bool *called = must_allocate(self->point_count, sizeof *called);
    numbers todo = {0};
    numbers_add(&todo, 2 * run->next.items[0] + 1);
    while (todo.count > 0) {
        uint32_t visit = todo.items[--todo.count], is_owner = visit % 2;
        const point *at = &self->points[visit / 2];
        if (seen[visit])
            continue;
        seen[visit] = true;
        if (fate_at(self, run, at, is_owner) != GOES_ON)
            continue;
        meanwhile[visit / 2] = true;
        model_flood(self, &at->calls, true, called);
        for (size_t i = 0; i < at->next.count; i++)
            numbers_add(&todo, 2 * at->next.items[i] + is_owner);
        const numbers *returns = &self->returns[at->node];
        for (size_t i = 0; at->next.count == 0 && i < returns->count; i++)
            numbers_add(&todo,
                        2 * returns->items[i] + (is_owner && !is_run(self, returns->items[i])));
    }
    for (uint32_t i = 0; i < self->point_count; i++)
        meanwhile[i] |= called[i];
    numbers_release(&todo);
    free(called);
    free(seen);
}

/* What matters after the thread may have been cut off in its course. */
static void add_live_after_cuts(const model *self, const point *run, const uint64_t *anywhere,
                                uint64_t *set)
{
    for (const point *at = self->points; at < self->points + self->point_count; at++)
        if (at->effect && at->next.count > 0 && fate_at(self, run, at, false) == CUTS_IT)
            set_unite(set, anywhere + at->next.items[0] * self->set_size, self->set_size);
}

/* Only its own thread can wait for a job with no label. */
static bool is_labelled(const model *self, uint32_t job)
{
    const command_effect *effect = self->points[self->jobs.items[job - self->first_job]].effect;
    return *effect_word(&self->effects, effect->label) != '\0';
}

static void find_shared(model *self, point *run, const uint64_t *anywhere, const uint64_t *matters)
{
    bool *inside = must_allocate(self->point_count, sizeof *inside);
    bool *meanwhile = must_allocate(self->point_count, sizeof *meanwhile);
    model_flood(self, &run->calls, true, inside);
    mark_meanwhile(self, run, meanwhile);
    footprint own = footprint_of(self, inside), rest = footprint_of(self, meanwhile);
    add_children(self, &own);
    add_children(self, &rest);
    add_live_after_cuts(self, run, anywhere, rest.reads);
    if (run->effect->subject != NONE)
        set_remove(rest.spoils, self->first_object + run->effect->subject);
    for (uint32_t i = self->slot_count; i-- > 0;) {
        if (i >= self->first_job && !is_labelled(self, i))
            continue;
        bool both_write = (set_has(own.spoils, i) && set_has(rest.writes, i)) ||
                          (set_has(own.writes, i) && set_has(rest.spoils, i));
        if ((set_has(own.writes, i) && set_has(rest.reads, i)) ||
            (set_has(rest.spoils, i) && set_has(own.reads, i)) ||
            (both_write && set_has(matters, i))) {
            self->slots[i].is_shared = true;
            run->shares = i;
        }
    }
    free(own.reads);
    free(rest.reads);
    free(inside);
    free(meanwhile);
}

void find_shared_slots(model *self, const uint64_t *anywhere)
{
    if (!self->has_threads)
        return;
    uint64_t *matters = must_allocate(self->set_size, sizeof *matters);
    for (uint32_t i = 0; i < self->point_count; i++)
        set_unite(matters, anywhere + i * self->set_size, self->set_size);
    for (point *at = self->points; at < self->points + self->point_count; at++)
        if (action_at(at) == DOES_RUN && at->effect->is_beside)
            find_shared(self, at, anywhere, matters);
    free(matters);
}
