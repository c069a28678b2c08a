/* The ways through a scene's menus: those that have been played, and those still to play. */
#include "branches.h"

#include "../base/array.h"
#include "../base/hash.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct branch {
    size_t parent, depth, option;
    uint64_t plain, with_variables; /* hashes of the option */
    bool played;
} branch;

static uint64_t hash_pairs(uint64_t hash, const runner_item *pairs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = hash_bytes(hash, pairs[i].name, strlen(pairs[i].name) + 1);
        hash = hash_bytes(hash, pairs[i].value, strlen(pairs[i].value) + 1);
    }
    return hash;
}

static int by_hash(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(uint64_t));
}

static bool was_tried(const branches *self, uint64_t hash)
{
    return tfind(&hash, &self->tried, by_hash) != NULL;
}

/* If memory runs out, the option will be tried again. */
static void mark_tried(branches *self, uint64_t hash)
{
    uint64_t *kept = was_tried(self, hash) ? NULL : malloc(sizeof *kept);
    if (!kept)
        return;
    *kept = hash;
    if (!tsearch(kept, &self->tried, by_hash))
        free(kept);
}

/* 0 for an option never tried, 1 if only with other variables, and otherwise 2. */
static size_t familiarity(const branches *self, const branch *way)
{
    return (size_t)was_tried(self, way->plain) + was_tried(self, way->with_variables);
}

static branch branch_at(const branches *self, const open_menu *menu, size_t option)
{
    branch way = {.depth = self->depth, .option = option};
    way.parent = self->depth > 0 ? self->route[self->depth - 1] : 0;
    way.plain =
        hash_pairs(hash_bytes(HASH_START, &option, sizeof option), &menu->options[option], 1);
    way.with_variables = hash_pairs(way.plain + 1, menu->variables, menu->variable_count);
    return way;
}

static size_t count_in_play(const branches *self, const uint64_t *hashes, uint64_t hash)
{
    size_t count = 0;
    for (size_t i = 0; i < self->depth; i++)
        count += hashes[i] == hash;
    return count;
}

/* An option that this play has used least is the likeliest way out of a menu that loops. */
static size_t least_tried(const branches *self, const open_menu *menu)
{
    size_t best = 0, best_score = SIZE_MAX;
    for (size_t option = 0; option < menu->option_count; option++) {
        branch way = branch_at(self, menu, option);
        size_t score = 3 * count_in_play(self, self->picks, way.plain) + familiarity(self, &way);
        if (score < best_score) {
            best = option;
            best_score = score;
        }
    }
    return best;
}

static void note_branches(branches *self, const open_menu *menu, uint64_t state, size_t chosen)
{
    bool loops = count_in_play(self, self->menus, state) >= MOST_VISITS;
    if (self->unbranched || self->count >= MOST_BRANCHES ||
        !array_reserve(&self->all, &self->capacity, self->count + menu->option_count,
                       sizeof *self->all)) {
        self->hit_branches = self->unbranched = true;
        return;
    }
    for (size_t option = 0; option < menu->option_count; option++) {
        if (option != chosen && loops) {
            self->hit_visits = true;
            continue;
        }
        if (option == chosen)
            self->route[self->depth] = self->count;
        self->all[self->count] = branch_at(self, menu, option);
        self->all[self->count++].played = option == chosen;
    }
}

size_t branches_choose(branches *self, const open_menu *menu)
{
    uint64_t state = hash_pairs(hash_pairs(1, menu->options, menu->option_count), menu->variables,
                                menu->variable_count);
    size_t option;
    if (self->depth < self->planned) {
        /* The remainder is for a scene that reads a clock, and so differs from play to play. */
        option = self->all[self->route[self->depth]].option % menu->option_count;
    } else {
        option = least_tried(self, menu);
        note_branches(self, menu, state, option);
    }
    branch way = branch_at(self, menu, option);
    mark_tried(self, way.plain);
    mark_tried(self, way.with_variables);
    self->menus[self->depth] = state;
    self->picks[self->depth++] = way.plain;
    return option;
}

bool branches_next(branches *self, bool untried_only)
{
    size_t best = 0, best_score = SIZE_MAX;
    for (size_t i = 0; i < self->count; i++) {
        const branch *way = &self->all[i];
        size_t score = way->played ? SIZE_MAX : familiarity(self, way) * MOST_CHOICES + way->depth;
        if (score < best_score) {
            best = i;
            best_score = score;
        }
    }
    if (best_score >= (untried_only ? MOST_CHOICES : SIZE_MAX))
        return false;
    self->all[best].played = true;
    self->planned = self->all[best].depth + 1;
    for (size_t depth = self->planned; depth-- > 0; best = self->all[best].parent)
        self->route[depth] = best;
    self->depth = 0;
    self->unbranched = false;
    return true;
}

size_t branches_left(const branches *self)
{
    size_t left = self->abandoned;
    for (size_t i = 0; i < self->count; i++)
        left += !self->all[i].played;
    return left;
}

void branches_start_over(branches *self)
{
    self->abandoned = branches_left(self);
    self->count = self->planned = self->depth = 0;
    self->unbranched = false;
}

void branches_release(branches *self)
{
    free(self->all);
    while (self->tried) {
        uint64_t *hash = *(uint64_t **)self->tried;
        tdelete(hash, &self->tried, by_hash);
        free(hash);
    }
}
