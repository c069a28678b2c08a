/* Follows a space's moves backwards: how far each state is from a goal, and which reach no end. */
#include "space.h"

#include <stdlib.h>

void space_list_entries(state_space *self)
{
    uint32_t count = self->states.count;
    uint32_t *first = self->first_entries = must_allocate(count + 1, sizeof *first);
    self->entries = must_allocate(self->edge_count, sizeof *self->entries);
    for (size_t i = 0; i < self->edge_count; i++)
        if (self->edges[i].to < NO_STATE)
            first[self->edges[i].to]++;
    for (uint32_t state = 0; state < count; state++)
        first[state + 1] += first[state];
    for (uint32_t state = 0; state < count; state++) {
        for (const edge *move = first_edge(self, state); move; move = next_edge(move)) {
            unsigned flags = self->trace_flags[move->trace];
            if (move->to < NO_STATE)
                self->entries[--first[move->to]] =
                    (entry){state & 0x3FFFFFFF, (flags & TRACE_DECIDES) != 0,
                            (flags & TRACE_NEEDS_GAME) != 0};
        }
    }
}

static bool *find_wanted_traces(const state_space *self, const bool *marks)
{
    bool *wanted = must_allocate(self->traces.count, sizeof *wanted);
    numbers trace = {0};
    for (uint32_t i = 0; marks && i < self->traces.count; i++) {
        space_get_trace(self, i, &trace);
        for (size_t j = 0; j < trace.count && !(self->trace_flags[i] & TRACE_NEEDS_GAME); j++)
            wanted[i] |= marks[trace.items[j]];
    }
    numbers_release(&trace);
    return wanted;
}

/* Breadth first, with a list for this distance and one for the next. */
void space_measure(const state_space *self, const bool *marks, uint32_t *distances)
{
    bool *wanted = find_wanted_traces(self, marks);
    numbers lists[2] = {0};
    for (uint32_t state = 0; state < self->states.count; state++) {
        uint32_t distance = self->flags[state] & STATE_IS_WANTED ? 0 : NONE;
        for (const edge *move = first_edge(self, state); move && distance; move = next_edge(move))
            if (wanted[move->trace])
                distance = self->trace_flags[move->trace] & TRACE_DECIDES;
        if ((distances[state] = distance) != NONE)
            numbers_add(&lists[distance], state);
    }
    for (uint32_t distance = 0; lists[0].count + lists[1].count > 0; distance++) {
        for (numbers *now = &lists[distance % 2]; now->count > 0;) {
            uint32_t state = now->items[--now->count];
            uint32_t end = distances[state] == distance ? self->first_entries[state + 1] : 0;
            for (uint32_t i = self->first_entries[state]; i < end; i++) {
                entry move = self->entries[i];
                if (move.needs_game || distances[move.from] <= distance + move.decides)
                    continue;
                distances[move.from] = distance + move.decides;
                numbers_add(&lists[distances[move.from] % 2], move.from);
            }
        }
    }
    numbers_release(&lists[0]);
    numbers_release(&lists[1]);
    free(wanted);
}

/* ---- Traps ---- */

/* Takes that state out of the set, and every state that leads to it through the set. */
static void remove_leading_to(const state_space *self, uint32_t state, bool *set, numbers *todo)
{
    set[state] = false;
    for (numbers_add(todo, state); todo->count > 0;) {
        state = todo->items[--todo->count];
        for (uint32_t i = self->first_entries[state]; i < self->first_entries[state + 1]; i++) {
            uint32_t from = self->entries[i].from;
            if (set[from])
                numbers_add(todo, from);
            set[from] = false;
        }
    }
}

static bool leads_out(const state_space *self, uint32_t state)
{
    for (const edge *move = first_edge(self, state); move; move = next_edge(move))
        if (move->to == NO_STATE + MOVE_ENDS || move->to == NO_STATE + MOVE_FAULTS)
            return true;
    return self->flags[state] & STATE_IS_OPEN;
}

/* Takes the trap's states out of `left`. */
static trap describe_trap(const state_space *self, uint32_t state, bool *left, numbers *todo)
{
    trap found = {.is_beside = true};
    uint64_t best = UINT64_MAX;
    left[state] = false;
    for (numbers_add(todo, state); todo->count > 0;) {
        state = todo->items[--todo->count];
        uint32_t at = space_load(self, state);
        const cq_yarn_statement *statement = self->story->script->points[at].statement;
        uint64_t rank = (uint64_t)(!statement || statement->kind != CQ_YARN_OPTIONS) << 32 | at;
        best = rank < best ? rank : best;
        found.is_beside &= (self->flags[state] & STATE_IS_BESIDE) != 0;
        for (const edge *move = first_edge(self, state); move; move = next_edge(move)) {
            if (move->to < NO_STATE && left[move->to]) {
                left[move->to] = false;
                numbers_add(todo, move->to);
            }
        }
    }
    found.point = (uint32_t)best;
    return found;
}

static bool *copy_set(const state_space *self, const bool *set)
{
    return memcpy(must_allocate(self->states.count, sizeof *set), set, self->states.count);
}

/* Each root is a dead state that leads to no earlier root. It is in a trap unless it leads to a
 * later one. */
size_t space_find_traps(const state_space *self, bool *is_dead, trap **traps)
{
    uint32_t count = self->states.count;
    numbers todo = {0}, roots = {0};
    for (uint32_t state = 0; state < count; state++)
        is_dead[state] = !(self->flags[state] & STATE_IS_APART);
    for (uint32_t state = 0; state < count; state++)
        if (is_dead[state] && leads_out(self, state))
            remove_leading_to(self, state, is_dead, &todo);
    bool *left = copy_set(self, is_dead), *undescribed = copy_set(self, is_dead);
    for (uint32_t state = 0; state < count; state++) {
        if (left[state]) {
            numbers_add(&roots, state);
            remove_leading_to(self, state, left, &todo);
        }
    }
    memcpy(left, is_dead, count);
    size_t trap_count = 0, capacity = 0;
    *traps = NULL;
    while (roots.count > 0) {
        uint32_t root = roots.items[--roots.count];
        if (!left[root])
            continue;
        remove_leading_to(self, root, left, &todo);
        trap found = describe_trap(self, root, undescribed, &todo);
        size_t i = 0;
        while (i < trap_count &&
               ((*traps)[i].point != found.point || (*traps)[i].is_beside != found.is_beside))
            i++;
        must_reserve(traps, &capacity, i + 1, sizeof found);
        if (i == trap_count)
            (*traps)[trap_count++] = found;
        numbers_add(&(*traps)[i].states, root);
    }
    numbers_release(&todo);
    numbers_release(&roots);
    free(left);
    free(undescribed);
    return trap_count;
}

void space_want_trap(const state_space *self, const bool *is_dead, const trap *wanted)
{
    bool *left = copy_set(self, is_dead);
    numbers todo = {0};
    for (size_t i = 0; wanted && i < wanted->states.count; i++)
        remove_leading_to(self, wanted->states.items[i], left, &todo);
    for (uint32_t state = 0; state < self->states.count; state++)
        self->flags[state] = (uint8_t)((self->flags[state] & ~STATE_IS_WANTED) |
                                       (is_dead[state] && !left[state] ? STATE_IS_WANTED : 0));
    numbers_release(&todo);
    free(left);
}
