/* cq_repeat, cq_while and cq_forever: run a child again and again, afresh each time. */
#include <math.h>

#include "../walk.h"
#include "../writer.h"
#include "condition.h"

typedef struct {
    cq_group group;
    cq_condition condition; /* of cq_while */
    int64_t passes;         /* of cq_repeat; negative for the others */
    int64_t pass;
    cq_time pass_began;
    uint32_t epoch, passes_in_epoch;
    bool waits_in_skip;     /* at the end of its pass, until no timer is left */
    bool used_input_before; /* in an earlier pass; CQ_USED_INPUT is kept for the present one */
    bool entered;           /* by cq_from, so its first pass is not asked for */
} loop_task;

static void reset_subtree(cq_queue *queue, cq_task *top)
{
    bool any_forgotten = false;
    for (cq_task *task = top; task; task = cq_walk_down(top, task, true)) {
        task->state = CQ_WAITING;
        cq_flags_clear(task, CQ_STARTED | CQ_USED_INPUT | CQ_SKIP_WANTED | CQ_UNDER_PAUSE);
        any_forgotten |= (task->flags & CQ_FORGOTTEN) != 0;
        if (task->type->reset)
            task->type->reset(task);
    }
    cq_announce_tree(queue, CQ_EVENT_RESET, top);
    /* After the event, which tells observers that the whole subtree is waiting. */
    for (cq_task *task = top; any_forgotten && task;
         task = cq_walk_down(top, task, !cq_is_over(task)))
        if (task->flags & CQ_FORGOTTEN)
            cq_mark_over(queue, task, CQ_CANCELLED);
}

static bool loop_is_spent(const cq_task *task)
{
    return cq_first_of(task)->flags & CQ_FORGOTTEN;
}

static cq_task *end_loop(cq_queue *queue, loop_task *loop)
{
    return cq_end_subtree(queue, &loop->group.task, cq_natural_ending(&loop->group.task));
}

/* The count outlives a restart by an outer loop, or nested loops would multiply the limit. */
static bool exceeds_pass_limit(cq_queue *queue, loop_task *loop)
{
    if (loop->epoch != queue->epoch) {
        loop->epoch = queue->epoch;
        loop->passes_in_epoch = 0;
    }
    if (loop->passes_in_epoch < CQ_MOST_IN_AN_UPDATE && queue->passes < CQ_MOST_PASSES) {
        loop->passes_in_epoch++;
        queue->passes++;
        return false;
    }
    cq_fail(queue, cq_source_of(&loop->group.task),
            queue->passes < CQ_MOST_PASSES
                ? "a loop was ended after 1,000,000 passes in one update"
                : "a loop was ended after 50,000,000 passes of all loops in one update");
    return true;
}

static cq_task *begin_pass(cq_queue *queue, loop_task *loop)
{
    cq_task *task = &loop->group.task;
    bool is_true = loop->pass != loop->passes && !loop_is_spent(task);
    bool asks = is_true && loop->condition.test && !loop->entered;
    loop->entered = false;
    if (asks && !cq_condition_ask(queue, task, &loop->condition, &is_true))
        return NULL;
    if (!is_true || exceeds_pass_limit(queue, loop))
        return end_loop(queue, loop);
    if (loop->pass++)
        reset_subtree(queue, loop->group.first);
    loop->pass_began = queue->clock.now;
    loop->used_input_before |= (task->flags & CQ_USED_INPUT) != 0;
    cq_flags_clear(task, CQ_USED_INPUT);
    if (queue->observer_count && cq_shown_as(task) && cq_unwrapped(cq_shown_as(task)) == task)
        cq_announce(queue, (cq_event){.type = CQ_EVENT_CHANGED}, task, NULL);
    return loop->group.first;
}

static cq_task *loop_start(cq_queue *queue, cq_task *task)
{
    loop_task *loop = (loop_task *)task;
    loop->pass = 0;
    loop->waits_in_skip = loop->used_input_before = false;
    return begin_pass(queue, loop);
}

static void loop_place(cq_queue *queue, cq_task *task)
{
    cq_tickets_append(&queue->tickets, &cq_clock_of(queue, task)->untimed, task->ticket);
}

static cq_task *loop_resume(cq_queue *queue, cq_task *task)
{
    loop_task *loop = (loop_task *)task;
    if (!task->clock || loop->passes >= 0)
        return begin_pass(queue, loop);
    if (loop->waits_in_skip)
        return end_loop(queue, loop);
    loop->waits_in_skip = true;
    cq_ticket_give(queue, task);
    loop_place(queue, task);
    return NULL;
}

static cq_task *loop_child_over(cq_queue *queue, cq_task *task, cq_task *child)
{
    (void)child;
    const loop_task *loop = (loop_task *)task;
    if (loop->pass == loop->passes)
        return cq_complete(queue, task);
    bool idle_pass = loop->pass_began == queue->clock.now && !(task->flags & CQ_USED_INPUT);
    if (loop->passes >= 0 || task->clock || !idle_pass || loop_is_spent(task))
        return task;
    cq_schedule(queue, &queue->next_update, task);
    return NULL;
}

static void loop_enter_at(cq_queue *queue, cq_task *task, cq_task *child)
{
    (void)queue;
    (void)child;
    ((loop_task *)task)->entered = true;
}

static void loop_reset(cq_task *task)
{
    ((loop_task *)task)->entered = false;
}

static void loop_stop(cq_queue *queue, cq_task *task)
{
    (void)queue;
    if (((loop_task *)task)->used_input_before)
        task->flags |= CQ_USED_INPUT;
}

static void loop_inspect(const cq_task *task, cq_info *info)
{
    info->borrowed = ((const loop_task *)task)->condition.data;
    info->pass = task->flags & CQ_STARTED ? ((const loop_task *)task)->pass : 0;
}

static void loop_describe(cq_queue *queue, cq_task *task, cq_description *description)
{
    (void)queue;
    const loop_task *loop = (loop_task *)task;
    if (loop->passes < 0) {
        CQ_WRITE_INTO(description->text, "%s", loop->condition.label);
        return;
    }
    CQ_WRITE_INTO(description->text, "%lld time%s", (long long)loop->passes,
                  loop->passes == 1 ? "" : "s");
    if (task->state == CQ_RUNNING && loop->pass)
        description->progress = (double)(loop->pass - 1) / (double)loop->passes;
}

#define LOOP_TYPE(word, more_traits)                                                               \
    {                                                                                              \
        .name = (word), .traits = CQ_TRAIT_LOOP | (more_traits), .is_group = true,                 \
        .start = loop_start, .resume = loop_resume, .child_over = loop_child_over,                 \
        .stop = loop_stop, .enter_at = loop_enter_at, .reset = loop_reset,                         \
        .is_spent = loop_is_spent, .place = loop_place, .inspect = loop_inspect,                   \
        .describe = loop_describe,                                                                 \
    }

static const cq_type repeat_type = LOOP_TYPE("repeat", 0);
static const cq_type while_type = LOOP_TYPE("while", CQ_TRAIT_CALLBACK);
static const cq_type forever_type = LOOP_TYPE("forever", CQ_TRAIT_ENDLESS);

static cq_task *loop_new(const cq_type *type, cq_source source, int64_t passes,
                         cq_condition condition, cq_task *child)
{
    loop_task *loop = cq_task_new(type, sizeof *loop, source);
    if (!loop) {
        cq_task_free(child);
        return cq_out_of_memory();
    }
    loop->passes = passes;
    loop->condition = condition;
    cq_group_add(&loop->group, cq_or_nothing(child), source);
    return &loop->group.task;
}

cq_task *cq_repeat_at(cq_source source, double passes, cq_task *task)
{
    if (passes >= 0 && passes < INFINITY) {
        int64_t whole = passes < (double)INT64_MAX ? (int64_t)passes : INT64_MAX;
        return loop_new(&repeat_type, source, whole, (cq_condition){0}, task);
    }
    cq_task_free(task);
    return cq_refused(source, "cq_repeat", "the count is negative, infinite or NaN");
}

cq_task *cq_while_at(cq_source source, const char *label, cq_test *test, void *data, cq_task *task)
{
    if (test)
        return loop_new(&while_type, source, -1, (cq_condition){label, test, data}, task);
    cq_task_free(task);
    return cq_refused(source, "cq_while", "the test is null");
}

cq_task *cq_forever_at(cq_source source, cq_task *task)
{
    return loop_new(&forever_type, source, -1, (cq_condition){0}, task);
}
