/* The search: expands each state once, nearest first. */
#include "space.h"

#include "../../yarn/story.h"

#include <stdlib.h>

enum {
    MOST_WAYS = 100000, /* from one state */
    MOST_STATES = 1 << 29,
    STATES_BEFORE_CUTTING = 200000,
    MOST_GROWTH = 250, /* new extremes of a value that changes in a loop, past so many states */
    STATES_A_REVIEW = 512,
    BYTES_A_STATE = 28, /* beside its key: here, and in the measures that follow the search */
};

typedef struct growth {
    double least, most;
    uint32_t extremes;
    enum { MAY_BE_BOUNDED, IS_BOUNDED, IS_CUT_OFF } verdict;
} growth;

size_t space_memory(const state_space *self)
{
    const model *script = self->story->script;
    return names_memory(&self->states) + (size_t)self->states.count * BYTES_A_STATE +
           self->edge_count * (sizeof(edge) + sizeof(entry)) + names_memory(&self->traces) +
           effects_memory(&script->effects) + 2 * self->story->story->strings.pool.bytes +
           script->set_size * script->point_count * sizeof *script->live;
}

uint32_t space_load(const state_space *self, uint32_t state)
{
    size_t size;
    const char *key = names_get(&self->states, state, &size);
    machine *story = self->story;
    machine_load(story, key, size);
    return thread_point(story, &story->threads[story->thread_count - 1]);
}

void space_get_trace(const state_space *self, uint32_t trace, numbers *marks)
{
    size_t size;
    const char *bytes = names_get(&self->traces, trace, &size);
    must_reserve(&marks->items, &marks->capacity, size / sizeof(uint32_t), sizeof(uint32_t));
    memcpy(marks->items, bytes, size);
    marks->count = size / sizeof(uint32_t) - 1;
}

/* ---- Adding what a move came to ---- */

static uint32_t add_state(state_space *self)
{
    machine *story = self->story;
    machine_save(story);
    uint32_t count = self->states.count;
    uint32_t state = must_name(&self->states, story->key, story->key_size);
    if (state < count)
        return state;
    must_reserve(&self->flags, &self->flag_capacity, count + 1, sizeof *self->flags);
    must_reserve(&self->first_edges, &self->first_capacity, count + 1, sizeof *self->first_edges);
    self->first_edges[state] = NONE;
    unsigned flags = 0;
    for (uint32_t i = 0; i < story->thread_count; i++)
        flags |= story->threads[i].kind == THREAD_APART    ? STATE_IS_APART
                 : story->threads[i].kind == THREAD_BESIDE ? STATE_IS_BESIDE
                                                           : 0;
    for (size_t i = 0; i < story->script->set_size; i++)
        flags |= story->live[i] & self->shared[i] ? STATE_IS_OPEN : 0;
    self->flags[state] = (uint8_t)flags;
    return state;
}

static void know_marks(state_space *self)
{
    uint32_t count = mark_count(self->story);
    must_reserve(&self->marks, &self->mark_capacity, count, sizeof *self->marks);
    memset(self->marks + self->marks_known, 0, count - self->marks_known);
    self->marks_known = count;
}

static uint32_t add_trace(state_space *self)
{
    machine *story = self->story;
    numbers *marks = &story->trace;
    bool decides = story->decided.kind != DECIDES_NOTHING;
    bool is_apart = story->threads[0].kind == THREAD_APART;
    numbers_add(marks, 2U * is_apart + decides);
    uint32_t count = self->traces.count;
    uint32_t trace = must_name(&self->traces, marks->items, marks->count-- * sizeof(uint32_t));
    if (trace < count)
        return trace;
    know_marks(self);
    must_reserve(&self->trace_flags, &self->trace_capacity, count + 1, sizeof *self->trace_flags);
    self->trace_flags[trace] = decides ? TRACE_DECIDES : 0;
    for (size_t i = 0; i < marks->count; i++) {
        const note *noted = note_of(story, marks->items[i]);
        self->marks[marks->items[i]] |= MARK_IS_REACHED | (is_apart ? 0 : MARK_IS_IN_STORY);
        self->trace_flags[trace] |= noted && noted->kind == NOTE_FROM_GAME ? TRACE_NEEDS_GAME : 0;
    }
    return trace;
}

static void add_edge(state_space *self, uint32_t state, move_end end)
{
    edge move = {end == MOVE_GOES_ON ? add_state(self) : NO_STATE + end,
                 add_trace(self) & INT32_MAX, false};
    if (self->story->is_open || end == MOVE_IS_LOST)
        self->flags[state] |= STATE_IS_OPEN;
    const edge *last =
        self->edge_count > self->first_edges[state] ? &self->edges[self->edge_count - 1] : NULL;
    if (last && last->to == move.to && last->trace == move.trace)
        return;
    must_reserve(&self->edges, &self->edge_capacity, self->edge_count + 1, sizeof move);
    self->edges[self->edge_count++] = move;
}

/* ---- Values without bound ---- */

static bool changes_in_a_loop(const model *script, uint32_t which)
{
    bool loops = false;
    numbers todo = {0};
    for (uint32_t writer = 0; writer < script->point_count && !loops; writer++) {
        if (!numbers_have(&script->points[writer].writes, which))
            continue;
        bool *seen = must_allocate(script->point_count, sizeof *seen);
        for (numbers_add(&todo, writer); todo.count > 0;) {
            const point *at = &script->points[todo.items[--todo.count]];
            const numbers *lists[] = {at->next.count ? &at->next : &script->returns[at->node],
                                      &at->calls};
            for (int list = 0; list < 2; list++)
                for (size_t i = 0; i < lists[list]->count; i++)
                    if (!seen[lists[list]->items[i]]) {
                        seen[lists[list]->items[i]] = true;
                        numbers_add(&todo, lists[list]->items[i]);
                    }
        }
        loops = seen[writer];
        free(seen);
    }
    numbers_release(&todo);
    return loops;
}

static void cut_off(state_space *self, uint32_t which, bool is_string)
{
    const model *script = self->story->script;
    growth *seen = &self->growth[which];
    seen->verdict = changes_in_a_loop(script, which) ? IS_CUT_OFF : IS_BOUNDED;
    if (seen->verdict == IS_BOUNDED)
        return;
    buffer text = {0};
    buffer_print(&text, "A limit cut the search short: ");
    model_name_slot(script, which, &text);
    if (is_string)
        buffer_print(&text, " keeps taking new values, and only its first were followed.");
    else
        buffer_print(&text, " seems to have no bound, and was followed only from %g to %g.",
                     seen->least, seen->most);
    findings_add(self->found, FINDING_DOUBT, NULL, buffer_text(&text), NULL);
    buffer_release(&text);
    self->is_cut_short = true;
}

/* For the state that has just been loaded. A string counts by the order in which it was met. */
static bool is_out_of_bounds(state_space *self)
{
    const machine *story = self->story;
    const model *script = story->script;
    for (size_t i = 0; i < story->loaded.count; i++) {
        uint32_t which = story->loaded.items[i];
        bool is_variable = which < script->first_record;
        cq_yarn_type type =
            is_variable ? script->program->variables.items[which].type : CQ_YARN_ANY;
        float number;
        memcpy(&number, slot_word(story, which), sizeof number);
        double value = type == CQ_YARN_NUMBER ? (double)number : *slot_word(story, which);
        growth *seen = &self->growth[which];
        if (!(value < seen->least || value > seen->most) || which >= script->first_object)
            continue;
        if (++seen->extremes > MOST_GROWTH && self->states.count > STATES_BEFORE_CUTTING &&
            seen->verdict == MAY_BE_BOUNDED)
            cut_off(self, which, type == CQ_YARN_STRING);
        if (seen->verdict == IS_CUT_OFF)
            return true;
        *(value < seen->least ? &seen->least : &seen->most) = value;
    }
    return false;
}

/* ---- The search ---- */

static void expand(state_space *self, uint32_t state)
{
    machine *story = self->story;
    uint32_t at = space_load(self, state);
    if (is_out_of_bounds(self))
        return;
    self->first_edges[state] = (uint32_t)self->edge_count;
    machine_first_way(story);
    for (size_t ways = 1;; ways++) {
        add_edge(self, state, machine_move(story));
        if (!machine_next_way(story))
            break;
        if (ways == MOST_WAYS) {
            buffer place = {0};
            model_locate(story->script, at, false, &place);
            findings_print(self->found, FINDING_DOUBT,
                           "%sonly the first %d of the outcomes here were tried",
                           buffer_text(&place), MOST_WAYS);
            buffer_release(&place);
            self->flags[state] |= STATE_IS_OPEN;
            self->is_cut_short = true;
            break;
        }
        space_load(self, state);
    }
    self->edges[self->edge_count - 1].is_last = true;
}

static uint32_t draw_below(uint64_t *random, uint32_t count)
{
    *random = *random * UINT64_C(6364136223846793005) + 1442695040888963407U;
    return (uint32_t)((*random >> 32) * count >> 32);
}

/* A state that this one leads to and that has not been expanded; or NONE. */
static uint32_t draw_next(const state_space *self, uint32_t state, uint64_t *random)
{
    uint32_t drawn = NONE, count = 0;
    for (const edge *move = first_edge(self, state); move; move = next_edge(move))
        if (move->to < NO_STATE && !first_edge(self, move->to) && draw_below(random, ++count) == 0)
            drawn = move->to;
    return drawn;
}

static bool must_stop(state_space *self, uint32_t waiting)
{
    findings_progress(self->found, "%u states, %u to go, %zu MiB", self->states.count, waiting,
                      space_memory(self) >> 20);
    if (space_memory(self) < self->most_bytes && self->states.count < MOST_STATES &&
        self->edge_count < INT32_MAX)
        return findings_interrupted(self->found);
    findings_print(self->found, FINDING_DOUBT,
                   "A limit cut the search short: its states filled %zu MiB of memory (see "
                   "--memory).",
                   self->most_bytes >> 20);
    return true;
}

/* The last tenth of the memory goes to random routes, so that late parts are at least sampled. */
static void search(state_space *self)
{
    uint64_t random = 0;
    size_t next_review = 0;
    bool dives = false;
    for (uint32_t nearest = 0, deeper = NONE; nearest < self->states.count;) {
        if (self->edge_count + nearest >= next_review || space_memory(self) > self->most_bytes) {
            next_review = self->edge_count + nearest + STATES_A_REVIEW;
            dives = space_memory(self) > self->most_bytes / 10 * 9;
            if (must_stop(self, self->states.count - nearest)) {
                self->is_cut_short = true;
                return;
            }
        }
        if (is_reached(self, self->stop_at))
            return;
        uint32_t state = deeper != NONE ? deeper : nearest++;
        if (!first_edge(self, state))
            expand(self, state);
        deeper = dives ? draw_next(self, state, &random) : NONE;
    }
}

void space_explore(state_space *self)
{
    const model *script = self->story->script;
    self->growth = must_allocate(script->slot_count, sizeof *self->growth);
    self->shared = must_allocate(script->set_size, sizeof *self->shared);
    for (uint32_t i = 0; i < script->slot_count; i++)
        if (script->slots[i].is_shared)
            set_add(self->shared, i);
    know_marks(self);
    add_state(self);
    search(self);
    for (uint32_t i = 0; i < self->states.count; i++)
        self->flags[i] |= first_edge(self, i) ? 0 : STATE_IS_OPEN;
    space_list_entries(self);
}

void space_release(state_space *self)
{
    names_release(&self->states);
    names_release(&self->traces);
    free(self->flags);
    free(self->first_edges);
    free(self->edges);
    free(self->trace_flags);
    free(self->marks);
    free(self->growth);
    free(self->shared);
    free(self->first_entries);
    free(self->entries);
}
