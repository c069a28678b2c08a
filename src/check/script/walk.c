/* Walks a story with a seed's own rolls, and at each decision takes the way nearest to the goal. */
#include "walk.h"

#include <stdlib.h>

enum { MOST_SEEDS = 200000, SEEDS_AFTER_A_FIND = 300, MOST_WORK = 1500000, SPARE_MOVES = 3000 };

void walker_open(walker *self)
{
    self->wanted = must_allocate(self->space->marks_known, sizeof *self->wanted);
    self->distances = must_allocate(self->space->states.count, sizeof *self->distances);
    self->words = must_allocate(self->space->story->script->word_count, sizeof *self->words);
    self->threads = must_allocate(MOST_THREADS, sizeof *self->threads);
}

void walker_release(walker *self)
{
    free(self->wanted);
    free(self->distances);
    free(self->words);
    free(self->threads);
}

void script_route_release(script_route *route)
{
    free(route->decisions);
    numbers_release(&route->marks);
}

bool walker_aim(walker *self)
{
    space_measure(self->space, self->wanted, self->distances);
    return self->distances[0] != NONE;
}

void walker_start(walker *self, script_route *route, uint64_t seed)
{
    machine *story = self->space->story;
    machine_start(story, self->node);
    machine_set_seed(story, story->script->script->stage, seed);
    route->seed = seed;
    route->count = route->marks.count = route->state = 0;
    route->end = MOVE_GOES_ON;
    route->draws = route->is_apart = false;
}

static void copy_threads(machine_thread *to, const machine_thread *from, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        memcpy(&to[i], &from[i],
               offsetof(machine_thread, place) + cq_yarn_thread_size(&from[i].place));
}

typedef struct {
    uint32_t thread_count;
    size_t drawn;
} moment;

static moment keep_moment(const walker *self)
{
    const machine *story = self->space->story;
    memcpy(self->words, story->words, story->script->word_count * sizeof *self->words);
    copy_threads(self->threads, story->threads, story->thread_count);
    return (moment){story->thread_count, story->drawn};
}

typedef struct {
    move_end end;
    uint32_t state;
    uint64_t cost; /* 0 for a move that reaches the goal, and UINT64_MAX if it leads away */
} outcome;

/* Among equals a thread that is apart wins, or the story could go round and round past it. */
static outcome move_from(walker *self, moment kept, const uint32_t *distances, const bool *wanted)
{
    const state_space *space = self->space;
    machine *story = space->story;
    memcpy(story->words, self->words, story->script->word_count * sizeof *self->words);
    copy_threads(story->threads, self->threads, story->thread_count = kept.thread_count);
    story->drawn = kept.drawn;
    self->work++;
    outcome result = {machine_move(story), NONE, UINT64_MAX};
    if (result.end == MOVE_GOES_ON) {
        machine_save(story);
        result.state = names_find(&space->states, story->key, story->key_size);
    }
    if (result.state != NONE && distances[result.state] != NONE)
        result.cost = space->flags[result.state] & STATE_IS_WANTED
                          ? 0
                          : 2 * (uint64_t)distances[result.state] + 2 -
                                (story->threads[0].kind == THREAD_APART);
    if (result.end == MOVE_ENDS && distances != self->distances)
        result.cost = 1;
    for (size_t i = 0; i < story->trace.count; i++)
        if (story->trace.items[i] < space->marks_known && wanted[story->trace.items[i]])
            result.cost = 0;
    return result;
}

static outcome take_best_way(walker *self, const uint32_t *distances, const bool *wanted)
{
    machine *story = self->space->story;
    moment kept = keep_moment(self);
    size_t best = 0, way = 0;
    uint64_t least = UINT64_MAX;
    machine_first_way(story);
    do {
        outcome result = move_from(self, kept, distances, wanted);
        if (result.cost == 0 || story->ways.count == 0)
            return result;
        best = result.cost < least ? way : best;
        least = result.cost < least ? result.cost : least;
        way++;
    } while (machine_next_way(story));
    outcome result = move_from(self, kept, distances, wanted);
    for (; best > 0 && machine_next_way(story); best--)
        result = move_from(self, kept, distances, wanted);
    return result;
}

bool walker_go(walker *self, script_route *route, const uint32_t *distances, const bool *wanted)
{
    const state_space *space = self->space;
    const machine *story = space->story;
    if (route->state != NONE && space->flags[route->state] & STATE_IS_WANTED)
        return true;
    uint32_t nearest = NONE;
    for (size_t spare = SPARE_MOVES; spare > 0 && route->state != NONE;) {
        uint32_t distance = distances[route->state];
        if (distance == NONE)
            return false;
        spare = distance < nearest ? SPARE_MOVES : spare;
        nearest = distance < nearest ? distance : nearest;
        size_t drawn = story->drawn;
        outcome taken = take_best_way(self, distances, wanted);
        spare -= story->drawn > drawn || story->decided.kind != DECIDES_NOTHING ||
                 taken.state == route->state;
        route->end = taken.end;
        route->state = taken.state;
        route->draws = story->drawn > 0;
        route->is_apart = story->threads[0].kind == THREAD_APART;
        for (size_t i = 0; i < story->trace.count; i++)
            numbers_add(&route->marks, story->trace.items[i]);
        must_reserve(&route->decisions, &route->capacity, route->count + 1, sizeof(decision));
        if (story->decided.kind != DECIDES_NOTHING)
            route->decisions[route->count++] = story->decided;
        if (taken.cost == 0)
            return true;
        if (route->marks.count > 64 * (size_t)space->states.count + MOST_WORK)
            return false;
    }
    return false;
}

bool walker_find(walker *self, script_route *route, uint64_t seed)
{
    size_t fewest = SIZE_MAX, most_work = self->work + MOST_WORK;
    uint64_t best = seed;
    for (size_t left = MOST_SEEDS; left > 0 && self->work < most_work; left--, seed++) {
        walker_start(self, route, seed);
        if (walker_go(self, route, self->distances, self->wanted) && route->count < fewest) {
            if (route->count <= self->distances[0])
                return true;
            left = fewest == SIZE_MAX ? SEEDS_AFTER_A_FIND : left;
            fewest = route->count;
            best = seed;
        }
        if (!route->draws)
            break;
    }
    walker_start(self, route, best);
    return fewest != SIZE_MAX && walker_go(self, route, self->distances, self->wanted);
}
