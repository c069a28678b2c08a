/* Keeping the index of uses, and listing trees from it. */
#include "queue.h"
#include "walk.h"

enum { CHUNK = 64 };

static uint32_t *bucket_of_chunk(const cq_uses *uses, uintptr_t chunk)
{
    return &uses->buckets[cq_hash_address(chunk, uses->bits)];
}

static inline void file_use(cq_uses *uses, uint32_t index)
{
    cq_use *use = &uses->all[index];
    uint32_t *bucket = bucket_of_chunk(uses, use->span.begin / CHUNK);
    use->earlier = 0;
    use->later = *bucket;
    if (*bucket)
        uses->all[*bucket].earlier = index;
    *bucket = index;
}

/* Called only when no entry is free. There are four buckets to an entry. */
static bool grow_uses(cq_uses *uses)
{
    unsigned bits = uses->bits ? uses->bits + 1 : CQ_RUN_BITS;
    cq_use *all = cq_grown(uses->all, &uses->capacity, ((size_t)1 << bits) / 4, sizeof *all);
    if (!all)
        return false;
    uses->all = all;
    uint32_t *buckets = cq_zeroed(sizeof *buckets << bits);
    if (!buckets)
        return false;
    CQ_FREE(uses->buckets);
    uses->buckets = buckets;
    uses->bits = bits;
    for (uint32_t index = 1; index <= uses->used; index++)
        file_use(uses, index);
    return true;
}

/* The span lies within one chunk. */
static bool add_use(cq_uses *uses, cq_adopter *adopter, cq_span span)
{
    uint32_t index = uses->free;
    if (index)
        uses->free = uses->all[index].next;
    else if (uses->used + 1 < ((size_t)1 << uses->bits) / 4 || grow_uses(uses))
        index = ++uses->used;
    else
        return false;
    cq_use *use = &uses->all[index];
    use->span = span;
    use->tree = cq_tree_of(adopter);
    use->next = adopter->first_use;
    adopter->first_use = index;
    file_use(uses, index);
    return true;
}

static bool add_span(cq_uses *uses, cq_adopter *adopter, cq_span span)
{
    while (span.begin < span.end) {
        uintptr_t room = CHUNK - span.begin % CHUNK;
        uintptr_t end = span.end - span.begin < room ? span.end : span.begin + room;
        if (!add_use(uses, adopter, (cq_span){span.begin, end}))
            return false;
        span.begin = end;
    }
    return true;
}

/* An entity's tweens mostly lie close together, and then share an entry. So a span widens the
 * `open` one if both begin in the same chunk. Otherwise that one is added, and this one is open. */
static CQ_HOT bool gather(cq_uses *uses, cq_adopter *adopter, cq_span *open, cq_span span)
{
    if (open->end && open->begin / CHUNK == span.begin / CHUNK) {
        open->begin = span.begin < open->begin ? span.begin : open->begin;
        open->end = span.end > open->end ? span.end : open->end;
        return true;
    }
    bool added = !open->end || add_span(uses, adopter, *open);
    *open = span;
    return added;
}

bool cq_uses_add(cq_uses *uses, cq_adopter *adopter, const cq_task *top)
{
    cq_span open = {0}, spans[CQ_MOST_SPANS];
    bool added = true;
    for (const cq_task *task = top; task;
         task = cq_walk_down(top, task, !task->type->builds_child)) {
        for (size_t i = cq_mark_count(task); i > 0; i--)
            if (task->extra->marks[i - 1].entity)
                added &=
                    gather(uses, adopter, &open, cq_span_at(task->extra->marks[i - 1].entity, 1));
        for (size_t i = task->type->spans ? task->type->spans(task, spans) : 0; i > 0; i--)
            added &= gather(uses, adopter, &open, spans[i - 1]);
    }
    if (added && add_span(uses, adopter, open))
        return true;
    cq_uses_remove(uses, adopter);
    return false;
}

void cq_uses_remove(cq_uses *uses, cq_adopter *adopter)
{
    while (adopter->first_use) {
        uint32_t index = adopter->first_use;
        cq_use *use = &uses->all[index];
        if (use->earlier)
            uses->all[use->earlier].later = use->later;
        else
            *bucket_of_chunk(uses, use->span.begin / CHUNK) = use->later;
        if (use->later)
            uses->all[use->later].earlier = use->earlier;
        adopter->first_use = use->next;
        use->tree = NULL;
        use->next = uses->free;
        uses->free = index;
    }
}

static void list_tree(cq_tree **list, cq_tree *tree)
{
    if (tree->holder.is_listed)
        return;
    CQ_FETCH_TASK(tree->holder.group.first);
    tree->holder.is_listed = true;
    tree->next_listed = *list;
    *list = tree;
}

/* Merge sort, which recurses 32 deep at most. Takes `count` trees off the front of `*list`. */
static cq_tree *oldest_first(cq_tree **list, size_t count)
{
    cq_tree *first = *list;
    if (count == 1) {
        *list = first->next_listed;
        first->next_listed = NULL;
        return first;
    }
    cq_tree *left = oldest_first(list, count / 2);
    cq_tree *right = oldest_first(list, count - count / 2);
    cq_tree **end = &first;
    while (left && right) {
        cq_tree **older = left->order < right->order ? &left : &right;
        *end = *older;
        end = &(*older)->next_listed;
        *older = *end;
    }
    *end = left ? left : right;
    return first;
}

static cq_tree *finish_list(cq_tree *list)
{
    size_t count = 0;
    for (cq_tree *tree = list; tree; tree = tree->next_listed, count++)
        tree->holder.is_listed = false;
    return count > 1 ? oldest_first(&list, count) : list;
}

/* Discarded trees too, since their stop hooks may be pending. */
static cq_tree *all_trees(const cq_queue *queue)
{
    cq_tree *list = NULL;
    for (cq_tree *tree = queue->newest_tree; tree; tree = tree->older)
        list_tree(&list, tree);
    for (cq_adopter *adopter = queue->first_discarded; adopter; adopter = adopter->next_discarded)
        list_tree(&list, cq_tree_of(adopter));
    return finish_list(list);
}

bool cq_uses_complete(cq_queue *queue)
{
    cq_uses *uses = &queue->uses;
    if (uses->complete)
        return true;
    for (cq_tree *tree = all_trees(queue); tree; tree = tree->next_listed) {
        cq_task *top = &tree->holder.group.task;
        for (cq_task *task = top; task; task = cq_walk_kept(top, task)) {
            if (task != top && !task->type->builds_child)
                continue;
            cq_uses_remove(uses, (cq_adopter *)task); /* left by an attempt that failed */
            if (!cq_uses_add(uses, (cq_adopter *)task, cq_first_kept(task)))
                return false;
        }
    }
    return uses->complete = true;
}

cq_tree *cq_trees_using(cq_queue *queue, cq_span memory)
{
    if (!queue->uses.complete && !cq_uses_complete(queue))
        return all_trees(queue);
    const cq_uses *uses = &queue->uses;
    cq_tree *list = NULL;
    uintptr_t first = memory.begin / CHUNK, last = (memory.end - 1) / CHUNK;
    if (last - first >= uses->used) {
        /* The range has more chunks than the index has entries. */
        for (uint32_t index = 1; index <= uses->used; index++)
            if (uses->all[index].tree && cq_spans_meet(uses->all[index].span, memory))
                list_tree(&list, uses->all[index].tree);
        return finish_list(list);
    }
    for (uintptr_t chunk = first; chunk <= last; chunk++)
        for (uint32_t index = *bucket_of_chunk(uses, chunk); index; index = uses->all[index].later)
            if (cq_spans_meet(uses->all[index].span, memory))
                list_tree(&list, uses->all[index].tree);
    return finish_list(list);
}
