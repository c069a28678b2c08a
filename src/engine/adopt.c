/* A tree's way into a queue and out of it: checked and reserved for, then discarded and freed. */
#include "queue.h"
#include "walk.h"

typedef struct {
    cq_footprint footprint;
    size_t tasks;
    bool has_names, has_loops;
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
    cq_needs needs = task->type->is_group ? cq_as_group(task)->needs : (cq_needs){0};
    needs.tickets++;
    needs.motions += task->type->forget != NULL;
    if (task->type->aim) {
        cq_span aim = task->type->aim(task), *all = &found->footprint.aim;
        all->begin = aim.begin < all->begin ? aim.begin : all->begin;
        all->end = aim.end > all->end ? aim.end : all->end;
    }
    if (cq_is_invalid(task) && !found->invalid)
        found->invalid = task;
    found->has_names |= task->flags & CQ_HAS_EXTRA;
    found->has_loops |= (task->type->traits & CQ_TRAIT_LOOP) != 0;
    found->tasks++;
    task->flags |= CQ_QUEUED;
    return needs;
}

static survey survey_tree(cq_task *top)
{
    survey found = {.footprint.aim.begin = UINTPTR_MAX};
    cq_task *task = cq_walk_deepest(top, CQ_WAITING, CQ_WAITING);
    for (; task != top; task = cq_walk_up(top, task, CQ_WAITING, CQ_WAITING)) {
        cq_needs needs = survey_task(&found, task);
        cq_needs *sum = &cq_as_group(task->parent)->needs;
        sum->tickets = combine(sum->tickets, needs.tickets, task->parent->type->concurrent);
        sum->motions = combine(sum->motions, needs.motions, task->parent->type->concurrent);
    }
    found.footprint.needs = survey_task(&found, top);
    found.footprint.needs.tickets++; /* for the holder */
    return found;
}

static bool reserve_for(cq_queue *queue, const survey *found)
{
    size_t slots = queue->reserved.slots + found->tasks;
    size_t tickets = queue->reserved.tickets + found->footprint.needs.tickets;
    size_t motions = queue->reserved.motions + found->footprint.needs.motions;
    if (!cq_ids_reserve(&queue->ids, slots) || !cq_tickets_reserve(&queue->tickets, tickets) ||
        !cq_motions_reserve(&queue->motions, motions) || !cq_targets_reserve(queue, motions))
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

static bool accept_tree(cq_queue *queue, cq_task *top, survey *found)
{
    if (queue->busy && ++queue->trees_made > CQ_MOST_IN_AN_UPDATE) {
        cq_fail(queue, cq_source_of(top), "callbacks made over 1,000,000 trees in one update");
        return false;
    }
    *found = survey_tree(top);
    if (found->invalid) {
        report_invalid(queue, found->invalid);
        return false;
    }
    if (!reserve_for(queue, found)) {
        cq_fail_memory(queue);
        return false;
    }
    return true;
}

bool cq_adopt(cq_queue *queue, cq_group *parent, cq_task *top, cq_footprint *footprint)
{
    if (top == cq_out_of_memory() || top == CQ_END) {
        cq_fail_memory(queue);
        return false;
    }
    if (top->parent) {
        cq_fail(queue, cq_source_of(top), "a task is handed over twice; build another");
        return false;
    }
    survey found;
    top->parent = &parent->task; /* a invalid part is reported at the task above it */
    if (!accept_tree(queue, top, &found)) {
        top->parent = NULL;
        cq_task_free(top);
        return false;
    }
    parent->first = top;
    *footprint = found.footprint;
    for (cq_task *task = top; found.has_names && task; task = cq_walk_down(top, task, true))
        cq_name_enlist(queue, task);
    for (cq_task *task = top; found.has_loops && task; task = cq_walk_down(top, task, true))
        if (task->type->traits & CQ_TRAIT_LOOP && cq_is_part(task))
            cq_wrap_note_loop(task);
    return true;
}

void cq_discard(cq_queue *queue, cq_task *top, cq_needs needs)
{
    queue->reserved.tickets -= needs.tickets;
    queue->reserved.motions -= needs.motions;
    top->next = NULL;
    *(queue->first_discarded ? &queue->last_discarded->next : &queue->first_discarded) = top;
    queue->last_discarded = top;
    queue->interrupted = true;
}

void cq_free_discarded(cq_queue *queue)
{
    while (queue->first_discarded) {
        cq_task *top = queue->first_discarded;
        queue->first_discarded = top->next;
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
