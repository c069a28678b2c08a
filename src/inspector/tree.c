/* The viewer's copy of a queue's tasks. It stays a valid tree whatever records arrive. */
#include "tree.h"

#include "index.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How far back to look for a sibling with the same label. */
enum { SIBLINGS_SEARCHED = 32 };

task *task_after_subtree(const task *from, const task *top)
{
    for (; from && from != top; from = from->parent)
        if (from->next)
            return from->next;
    return NULL;
}

task *task_following(const task *from, const task *top)
{
    return from->first_child ? from->first_child : task_after_subtree(from, top);
}

/* A sample may leave a task out, so a timed task is extrapolated from its last description. */
double task_progress(const task *of, double now)
{
    double progress = of->progress;
    if (progress >= 0 && of->duration > 0 && of->speed > 0)
        progress += fmax(now - of->described_at, 0) * of->speed / of->duration;
    return fmin(progress, 1);
}

task_state task_state_of(const task *of, double now)
{
    if (of->finished)
        return of->started ? TASK_ENDED : TASK_NOT_RUN;
    if (of->paused)
        return TASK_PAUSED;
    if (!of->started)
        return of->gone || of->parent->finished ? TASK_NOT_RUN : TASK_QUEUED;
    if (of->overruled)
        return TASK_OVERRULED;
    if (of->pass)
        return TASK_LOOPING;
    if (task_is_group(of))
        return of->traits & CQ_TRAIT_RACE ? TASK_RUNNING : TASK_COUNTING;
    return task_advances(of, now) ? TASK_ADVANCING : TASK_RUNNING;
}

static void leave_list(task *member)
{
    task_list *list = member->list;
    if (!list)
        return;
    *(member->earlier ? &member->earlier->later : &list->first) = member->later;
    *(member->later ? &member->later->earlier : &list->last) = member->earlier;
    list->count--;
    member->list = NULL;
}

static void join_list(task_list *list, task *member)
{
    leave_list(member);
    member->list = list;
    member->earlier = list->last;
    member->later = NULL;
    *(list->last ? &list->last->later : &list->first) = member;
    list->last = member;
    list->count++;
}

/* ---- Arriving ---- */

/* Only siblings with the same label count, so that a key survives the insertion of other tasks. */
static int count_same_label(const task *parent, uint64_t label_hash)
{
    const task *sibling = parent->last_child;
    for (int i = 0; sibling && i < SIBLINGS_SEARCHED; i++, sibling = sibling->previous)
        if (sibling->label_hash == label_hash)
            return sibling->ordinal + 1;
    return sibling ? parent->children : 0;
}

static uint64_t make_key(const task_tree *tree, const task *parent, const task *added)
{
    uint64_t key =
        hash_mix(hash_mix(parent->handles[BY_KEY], added->label_hash), (uint64_t)added->ordinal);
    return tree_find(tree, BY_KEY, key) ? hash_mix(key, added->serial) : key;
}

static void adopt(task *parent, task *child)
{
    child->parent = parent;
    child->previous = parent->last_child;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = child;
    parent->last_child = child;
    parent->children++;
}

void tree_add(task_tree *tree, const task_identity *identity)
{
    task *parent = identity->parent ? tree_find(tree, BY_ID, identity->parent) : tree->root;
    if (!identity->id || !parent || parent->gone || tree_find(tree, BY_ID, identity->id))
        return;

    size_t name_size = strlen(identity->name) + 1;
    task *added = tree->count < MOST_TASKS ? malloc(sizeof *added + name_size) : NULL;
    if (!added) {
        tree->incomplete = true;
        return;
    }
    *added = (task){.kind = index_share(tree, identity->kind),
                    .file = index_share(tree, identity->file),
                    .line = identity->line,
                    .duration = identity->duration,
                    .serial = ++tree->arrivals,
                    .depth = parent->depth + 1,
                    .background = parent->background || identity->traits & CQ_TRAIT_ENDLESS,
                    .traits = identity->traits,
                    .started_at = -1,
                    .ended_at = -1,
                    .progress = -1};
    memcpy(added->name, identity->name, name_size);
    added->label_hash = hash_text(task_label(added));
    added->ordinal = count_same_label(parent, added->label_hash) & 0xFFFFFFF;
    added->handles[BY_ID] = identity->id;
    added->handles[BY_KEY] = make_key(tree, parent, added);
    if (index_insert(tree, added)) {
        adopt(parent, added);
        tree->version++;
    } else {
        tree->incomplete = true;
        free(added);
    }
}

/* ---- Running ---- */

static void sort_into_leaves(task_tree *tree, task *changed)
{
    if (task_running(changed) && !changed->running_children)
        join_list(changed->background ? &tree->background_leaves : &tree->leaves, changed);
    else
        leave_list(changed);
}

static void set_flags(task_tree *tree, task *changed, bool started, bool finished)
{
    bool was_running = task_running(changed);
    changed->parent->finished_children += finished - changed->finished;
    changed->started = started;
    changed->finished = finished;
    if (was_running == task_running(changed))
        return;
    changed->parent->running_children += was_running ? -1 : 1;
    sort_into_leaves(tree, changed);
    if (!changed->parent->gone)
        sort_into_leaves(tree, changed->parent);
}

void tree_start(task_tree *tree, task *starting)
{
    set_flags(tree, starting, true, false);
}

void tree_end(task_tree *tree, task *ending)
{
    set_flags(tree, ending, ending->started, true);
}

/* ---- Leaving ---- */

static void destroy_childless(task_tree *tree, task *leaving)
{
    task *parent = leaving->parent;
    *(leaving->previous ? &leaving->previous->next : &parent->first_child) = leaving->next;
    *(leaving->next ? &leaving->next->previous : &parent->last_child) = leaving->previous;
    parent->children--;
    parent->finished_children -= leaving->finished;
    tree->gone_count -= leaving->gone;
    tree->version++;
    leave_list(leaving);
    index_remove(tree, leaving);
    free(leaving->text);
    free(leaving->waits_for);
    free(leaving);
}

static void destroy(task_tree *tree, task *top)
{
    for (task *at = top;;) {
        while (at->first_child)
            at = at->first_child;
        task *parent = at->parent;
        bool last = at == top;
        destroy_childless(tree, at);
        if (last)
            return;
        at = parent;
    }
}

void tree_reset(task_tree *tree, task *top)
{
    for (task *each = top, *next; each; each = next) {
        if (each->gone) {
            next = task_after_subtree(each, top);
            destroy(tree, each);
            continue;
        }
        set_flags(tree, each, false, false);
        each->overruled = false;
        each->pass = 0;
        next = task_following(each, top);
    }
}

static void mark_gone(task_tree *tree, task *leaving)
{
    if (task_running(leaving))
        tree_end(tree, leaving);
    leaving->gone = true;
    tree->gone_count++;
}

void tree_retire(task_tree *tree, task *top)
{
    mark_gone(tree, top);
    for (task *each = top->first_child; each;) {
        bool left_earlier = each->gone;
        if (!left_earlier)
            mark_gone(tree, each);
        each = left_earlier ? task_after_subtree(each, top) : task_following(each, top);
    }
    join_list(&tree->retired, top);
    while (tree->retired.first != top &&
           (tree->retired.count > KEPT_TREES || tree->gone_count > KEPT_TASKS))
        destroy(tree, tree->retired.first);
}

/* ---- The whole ---- */

bool tree_init(task_tree *tree)
{
    *tree = (task_tree){.root = calloc(1, sizeof(task) + 1)};
    if (tree->root)
        tree->root->depth = -1;
    return tree->root != NULL;
}

void tree_clear(task_tree *tree)
{
    while (tree->root->first_child)
        destroy(tree, tree->root->first_child);
    index_clear(tree);
    tree->root->running_children = 0;
    tree->arrivals = 0;
    tree->incomplete = false;
}

void tree_release(task_tree *tree)
{
    if (tree->root)
        tree_clear(tree);
    free(tree->root);
}
