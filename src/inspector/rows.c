/* The tree as rows: folds, the selection and scrolling. The cost follows the rows on show. */
#include "view.h"

#include <stdlib.h>
#include <string.h>

enum { SHORT_WALK = 32 }; /* levels */

/* How many of the background loops' leaves to consider when nothing else runs. */
enum { BACKGROUND_LEAVES_SEARCHED = 64 };

static size_t fold_index(const inspector *self, const task *of)
{
    size_t i = 0;
    while (i < self->fold_count && self->folds[i] != of->handles[BY_KEY])
        i++;
    return i;
}

bool is_folded(const inspector *self, const task *of)
{
    return of->first_child && fold_index(self, of) < self->fold_count;
}

static void forget_fold(inspector *self, size_t i)
{
    self->fold_count--;
    memmove(&self->folds[i], &self->folds[i + 1], (self->fold_count - i) * sizeof self->folds[0]);
}

void set_folded(inspector *self, const task *of, bool folded)
{
    size_t i = fold_index(self, of);
    self->walk_after.from = self->walk_before.from = self->walk_to_fold.from = NULL;
    if (i < self->fold_count)
        forget_fold(self, i);
    if (!folded || !of->first_child)
        return;
    if (self->fold_count == MOST_FOLDS)
        forget_fold(self, 0);
    self->folds[self->fold_count++] = of->handles[BY_KEY];
}

static bool is_cached(const inspector *self, const cached_walk *walk, const task *from)
{
    return walk->from == from && walk->tree_version == self->known.tree.version;
}

/* Most walks are a step or two, and must not push a long one out of its cache. */
static task *cache_if_long(inspector *self, cached_walk *walk, const task *from, task *to)
{
    if (abs(from->depth - (to ? to->depth : 0)) > SHORT_WALK)
        *walk = (cached_walk){from, to, self->known.tree.version};
    return to;
}

task *row_after(inspector *self, const task *row)
{
    if (is_cached(self, &self->walk_after, row))
        return self->walk_after.to;
    task *after = is_folded(self, row) ? task_after_subtree(row, NULL) : task_following(row, NULL);
    return cache_if_long(self, &self->walk_after, row, after);
}

task *row_before(inspector *self, const task *row)
{
    task *before = row->previous;
    if (!before)
        return task_is_top_level(row) ? NULL : row->parent;
    if (is_cached(self, &self->walk_before, row))
        return self->walk_before.to;
    while (before->last_child && !is_folded(self, before))
        before = before->last_child;
    return cache_if_long(self, &self->walk_before, row, before);
}

/* The task's outermost folded ancestor, or else itself. */
static task *row_of(inspector *self, task *of)
{
    cached_walk *walk = &self->walk_to_fold;
    if (!is_cached(self, walk, of)) {
        *walk = (cached_walk){of, of, self->known.tree.version};
        for (task *above = of; above->parent; above = above->parent)
            if (is_folded(self, above))
                walk->to = above;
    }
    return walk->to;
}

/* The newest background leaf keeps changing, so the first in the tree is chosen. */
static task *first_background_leaf(const task_tree *tree)
{
    task *first = tree->background_leaves.first;
    task *leaf = first;
    for (int i = 0; leaf && i < BACKGROUND_LEAVES_SEARCHED; i++, leaf = leaf->later)
        if (leaf->serial < first->serial)
            first = leaf;
    return first;
}

/* The task that the selection follows. It depends on the model alone, so that a seek selects what
 * playing to that tick would. */
static task *action(const model *known, const inspector_status *status)
{
    const task_tree *tree = &known->tree;
    task *choices[] = {tree_find(tree, BY_ID, status->problem_task.bits),
                       tree_find(tree, BY_ID, known->hit), tree->leaves.last,
                       first_background_leaf(tree), tree_find(tree, BY_ID, known->last_ended)};
    for (size_t i = 0; i < sizeof choices / sizeof choices[0]; i++)
        if (choices[i])
            return choices[i];
    return tree->root->first_child;
}

task *selected_task(inspector *self, const inspector_status *status)
{
    task *chosen = self->selected ? tree_find(&self->known.tree, BY_KEY, self->selected) : NULL;
    if (!chosen)
        chosen = action(&self->known, status);
    return chosen && self->fold_count ? row_of(self, chosen) : chosen;
}

const task *first_row(inspector *self, const task *selected, int count, int *place)
{
    int wanted = self->selected ? clamped(self->selected_row, 0, count - 1) : (count - 1) * 2 / 3;

    /* Rows that would be blank at the bottom go to the top. */
    int below = 0;
    const task *row = selected;
    while (below < count - 1 - wanted && (row = row_after(self, row)))
        below++;

    const task *first = selected, *before;
    for (*place = 0; *place < count - 1 - below && (before = row_before(self, first)); ++*place)
        first = before;
    return first;
}

void select_task(inspector *self, const task *chosen, int row)
{
    for (const task *above = chosen->parent; self->fold_count && above; above = above->parent)
        set_folded(self, above, false);
    self->selected = chosen->handles[BY_KEY];
    self->selected_row = row;
}
