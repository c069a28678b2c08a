/* A tree's way into a queue and out of it: checked and reserved for, then discarded and freed. */
#include "queue.h"
#include "walk.h"

typedef struct {
    cq_tree *tree;
    cq_needs needs;
    size_t tasks;
    bool has_names, has_marks, has_hidden_loops;
    const cq_task *invalid;
} survey;

static uint32_t combine(uint32_t so_far, uint32_t child, bool concurrent)
{
    if (concurrent)
        return so_far + child;
    return child > so_far ? child : so_far;
}

/* A task's children have been surveyed, and have left their needs in it. */
static inline cq_needs survey_task(survey *found, cq_task *task)
{
    const cq_type *type = task->type;
    cq_needs needs = {.tickets = 1, .motions = (type->traits & CQ_TRAIT_TWEEN) != 0};
    if (type->is_group) {
        needs = cq_as_group(task)->needs;
        needs.tickets++;
        if (type->builds_child)
            ((cq_late_adopter *)task)->tree = found->tree;
        found->has_hidden_loops |= type->traits & CQ_TRAIT_LOOP && cq_is_part(task);
    } else if (type->motion_count) {
        needs.tickets = needs.motions = type->motion_count(task);
    }
    if (cq_is_invalid(task) && !found->invalid)
        found->invalid = task;
    if (task->flags & CQ_HAS_EXTRA) {
        found->has_names |= task->extra->name != NULL;
        found->has_marks |= task->extra->mark_count > 0;
    }
    found->tasks++;
    task->state = CQ_WAITING;
    return needs;
}

static void survey_tree(survey *found, cq_task *top)
{
    cq_task *task = cq_walk_deepest(top, 0, UINT8_MAX);
    for (; task != top; task = cq_walk_up(top, task, 0, UINT8_MAX)) {
        cq_needs needs = survey_task(found, task);
        cq_needs *sum = &cq_as_group(task->parent)->needs;
        sum->tickets = combine(sum->tickets, needs.tickets, task->parent->type->concurrent);
        sum->motions = combine(sum->motions, needs.motions, task->parent->type->concurrent);
    }
    found->needs = survey_task(found, top);
    found->needs.tickets++; /* for the holder */
}

static bool reserve_for(cq_queue *queue, cq_adopter *adopter, const cq_task *top,
                        const survey *found)
{
    size_t slots = queue->reserved.slots + found->tasks;
    size_t tickets = queue->reserved.tickets + found->needs.tickets;
    size_t motions = queue->reserved.motions + found->needs.motions;
    if (!cq_ids_reserve(&queue->ids, slots) || !cq_tickets_reserve(&queue->tickets, tickets) ||
        !cq_motions_reserve(&queue->motions, motions) || !cq_targets_reserve(queue, motions))
        return false;
    /* A binding promises a cq_forget, which should not then have to index every tree at once. */
    if (found->has_marks && !cq_uses_complete(queue))
        return false;
    if (queue->uses.complete && !cq_uses_add(&queue->uses, adopter, top))
        return false;
    queue->reserved.slots = slots;
    queue->reserved.tickets = tickets;
    queue->reserved.motions = motions;
    return true;
}

static void report_invalid(cq_queue *queue, const cq_task *invalid)
{
    if (invalid->type->is_group)
        cq_fail_memory(queue);
    else
        cq_fail(queue, cq_source_of(invalid), cq_error_of(invalid));
}

static bool accept_tree(cq_queue *queue, cq_adopter *adopter, cq_task *top, survey *found)
{
    if (queue->busy && ++queue->trees_made > CQ_MOST_IN_AN_UPDATE) {
        cq_fail(queue, cq_source_of(top), "callbacks made over 1,000,000 trees in one update");
        return false;
    }
    survey_tree(found, top);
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
    for (cq_task *task = top; found.has_names && task; task = cq_walk_down(top, task, true))
        cq_name_enlist(queue, task);
    for (cq_task *task = top; found.has_hidden_loops && task; task = cq_walk_down(top, task, true))
        if (task->type->traits & CQ_TRAIT_LOOP && cq_is_part(task))
            cq_wrap_note_loop(task);
    return true;
}

void cq_discard(cq_queue *queue, cq_adopter *adopter)
{
    queue->reserved.tickets -= adopter->needs.tickets;
    queue->reserved.motions -= adopter->needs.motions;
    adopter->is_discarded = true;
    adopter->next_discarded = NULL;
    *(queue->first_discarded ? &queue->last_discarded->next_discarded : &queue->first_discarded) =
        adopter;
    queue->last_discarded = adopter;
    queue->interrupted = true;
}

void cq_free_discarded(cq_queue *queue)
{
    while (queue->first_discarded) {
        cq_adopter *adopter = queue->first_discarded;
        queue->first_discarded = adopter->next_discarded;
        adopter->is_discarded = false;
        if (adopter->first_use)
            cq_uses_remove(&queue->uses, adopter);
        cq_task *top = adopter->group.task.parent ? adopter->group.discarded : &adopter->group.task;
        for (cq_task *from = top; from;) {
            cq_task *task = cq_walk_prune(top, &from);
            queue->reserved.slots--;
            if (task->slot)
                cq_id_retire(queue, task);
            if (task->flags & CQ_HAS_EXTRA)
                cq_name_unlist(queue, task);
            cq_task_destroy(task);
        }
    }
}
