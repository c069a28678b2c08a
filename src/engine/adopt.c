/* A tree's way into a queue and out of it: checked and reserved for, then discarded and freed. */
#include "targets.h"
#include "walk.h"

typedef struct {
    cq_tree *tree;
    cq_needs needs;
    size_t tasks;
    bool has_names, has_marks, has_hidden_loops;
    const cq_task *invalid;
} survey;

static CQ_HOT cq_needs combined(cq_needs so_far, cq_needs child, bool concurrent)
{
    if (concurrent)
        return (cq_needs){so_far.tickets + child.tickets, so_far.motions + child.motions};
    return (cq_needs){child.tickets > so_far.tickets ? child.tickets : so_far.tickets,
                      child.motions > so_far.motions ? child.motions : so_far.motions};
}

static CQ_HOT void survey_task(survey *found, cq_task *task, bool is_invalid)
{
    if (is_invalid && !found->invalid)
        found->invalid = task;
    if (task->flags & CQ_HAS_EXTRA) {
        found->has_names |= task->extra->name != NULL;
        found->has_marks |= task->extra->mark_count > 0;
    }
    found->tasks++;
    task->state = CQ_WAITING;
}

static CQ_HOT cq_needs survey_leaf(survey *found, cq_task *task)
{
    const cq_type *type = task->type;
    survey_task(found, task, type->is_invalid);
    if (!type->motion_count)
        return (cq_needs){.tickets = 1, .motions = (type->traits & CQ_TRAIT_TWEEN) != 0};
    uint32_t motions = type->motion_count(task);
    return (cq_needs){.tickets = motions, .motions = motions};
}

static CQ_HOT cq_needs survey_group(survey *found, cq_task *task, cq_needs of_children)
{
    if (task->type->builds_child)
        ((cq_late_adopter *)task)->tree = found->tree;
    if (cq_is_part(task) && task->type->traits & CQ_TRAIT_LOOP)
        found->has_hidden_loops = true;
    survey_task(found, task, task->detail == CQ_LOST_A_CHILD);
    of_children.tickets++;
    return of_children;
}

/* Children first. While the walk is inside a child, its group keeps the sum of those before it. */
static CQ_HOT cq_needs survey_tree(survey *found, cq_task *top)
{
    if (!top->type->is_group)
        return survey_leaf(found, top);
    cq_task *group = top, *task = cq_as_group(top)->first;
    for (cq_needs sum = {0};;) {
        bool concurrent = group->type->concurrent;
        for (; task && !task->type->is_group; task = task->next)
            sum = combined(sum, survey_leaf(found, task), concurrent);
        if (task) {
            cq_as_group(group)->needs = sum;
            sum = (cq_needs){0};
            group = task;
            task = cq_as_group(group)->first;
            continue;
        }
        sum = survey_group(found, group, sum);
        if (group == top)
            return sum;
        task = group->next;
        group = group->parent;
        sum = combined(cq_as_group(group)->needs, sum, group->type->concurrent);
    }
}

static CQ_COLD bool grow_tables(cq_queue *queue, cq_reserved wanted)
{
    cq_reserved *most = &queue->most_reserved;
    if (!cq_ids_reserve(&queue->ids, wanted.slots) ||
        !cq_tickets_reserve(&queue->tickets, wanted.tickets) ||
        !cq_motions_reserve(&queue->motions, wanted.motions) ||
        !cq_targets_reserve(queue, wanted.motions))
        return false;
    most->slots = wanted.slots > most->slots ? wanted.slots : most->slots;
    most->tickets = wanted.tickets > most->tickets ? wanted.tickets : most->tickets;
    most->motions = wanted.motions > most->motions ? wanted.motions : most->motions;
    return true;
}

static CQ_HOT bool reserve_for(cq_queue *queue, cq_adopter *adopter, const cq_task *top,
                               const survey *found)
{
    const cq_reserved *most = &queue->most_reserved;
    cq_reserved wanted = {queue->reserved.slots + found->tasks,
                          queue->reserved.tickets + found->needs.tickets,
                          queue->reserved.motions + found->needs.motions};
    if ((wanted.slots > most->slots || wanted.tickets > most->tickets ||
         wanted.motions > most->motions) &&
        !grow_tables(queue, wanted))
        return false;
    /* A cq_forget follows a binding, and should not then have to index every tree at once. */
    if (found->has_marks && !queue->uses.complete && !cq_uses_complete(queue))
        return false;
    if (queue->uses.complete && !cq_uses_add(&queue->uses, adopter, top))
        return false;
    queue->reserved = wanted;
    return true;
}

static void report_invalid(cq_queue *queue, const cq_task *invalid)
{
    if (invalid->type->is_group)
        cq_fail_memory(queue);
    else
        cq_fail(queue, cq_source_of(invalid), cq_error_of(invalid));
}

static CQ_HOT bool accept_tree(cq_queue *queue, cq_adopter *adopter, cq_task *top, survey *found)
{
    if (queue->busy && ++queue->trees_made > CQ_MOST_IN_AN_UPDATE) {
        cq_fail(queue, cq_source_of(top), "callbacks made over 1,000,000 trees in one update");
        return false;
    }
    found->needs = survey_tree(found, top);
    found->needs.tickets++; /* for the holder */
    if (found->invalid) {
        report_invalid(queue, found->invalid);
        return false;
    }
    if (!reserve_for(queue, adopter, top, found)) {
        cq_fail_memory(queue);
        return false;
    }
    return true;
}

bool cq_adopt(cq_queue *queue, cq_adopter *adopter, cq_task *top)
{
    if (cq_is_marker(top)) {
        cq_fail_memory(queue);
        return false;
    }
    if (top->parent) {
        cq_fail(queue, cq_source_of(top), "a task is handed over twice; build another");
        return false;
    }
    survey found = {.tree = cq_tree_of(adopter)};
    top->parent = &adopter->group.task; /* an invalid part is reported at the task above it */
    if (!accept_tree(queue, adopter, top, &found)) {
        top->parent = NULL;
        cq_task_free(top);
        return false;
    }
    adopter->group.first = top;
    adopter->needs = found.needs;
    adopter->task_count = (uint32_t)found.tasks;
    cq_spares_free_tasks(&queue->spares, found.tasks);
    for (cq_task *task = top; found.has_names && task; task = cq_walk_down(top, task, true))
        cq_name_enlist(queue, task);
    for (cq_task *task = top; found.has_hidden_loops && task; task = cq_walk_down(top, task, true))
        if (task->type->traits & CQ_TRAIT_LOOP && cq_is_part(task))
            cq_wrap_note_loop(task);
    return true;
}

static CQ_HOT void free_task(cq_queue *queue, cq_task *task, bool may_keep)
{
    if (task->slot)
        cq_id_retire(queue, task);
    if (cq_name_of(task))
        cq_name_unlist(queue, task);
    cq_task_clean_up(task);
    if (may_keep)
        cq_spares_keep_task(&queue->spares, task);
    else
        CQ_FREE(task);
}

/* Children first, each unlinked before its destroy hook runs. */
static CQ_HOT void free_subtree(cq_queue *queue, cq_task *top, bool may_keep)
{
    for (cq_task *task = top;;) {
        for (cq_task *child; (child = cq_first_of(task));) {
            cq_as_group(task)->first = child->next;
            CQ_PREFETCH(child->next, 0);
            if (child->type->is_group)
                task = child;
            else
                free_task(queue, child, may_keep);
        }
        cq_task *parent = task->parent;
        bool is_last = task == top;
        free_task(queue, task, may_keep);
        if (is_last)
            return;
        task = parent;
    }
}

void cq_free_discarded(cq_queue *queue)
{
    while (queue->first_discarded) {
        cq_adopter *adopter = queue->first_discarded;
        queue->first_discarded = adopter->next_discarded;
        adopter->is_discarded = false;
        if (adopter->first_use)
            cq_uses_remove(&queue->uses, adopter);
        bool is_holder = !adopter->group.task.parent;
        uint32_t tasks = adopter->task_count;
        bool may_keep =
            is_holder && !adopter->takes_turn && queue->spares.task_count + tasks <= CQ_MOST_SPARES;
        free_subtree(queue, is_holder ? adopter->group.first : adopter->group.discarded, may_keep);
        queue->reserved.slots -= tasks;
        if (is_holder)
            cq_spares_keep_tree(&queue->spares, (cq_tree *)adopter);
    }
}
