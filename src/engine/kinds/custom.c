/* cq_custom and cq_wrap: tasks with a user's hooks. A wrap is a custom task with a child. */
#include <string.h>

#include "../queue.h"
#include "../walk.h"
#include "../writer.h"

typedef struct {
    cq_group group;
    cq_kind kind; /* a copy: `destroy` may run long after the user's is gone */
    void *state;
    cq_pending stop;
    cq_time counted_to;
    double unreported; /* units of its own time since it was last stepped */
    uint32_t asked_in;
    bool in_hook, owes_stop;
    bool restarts_children; /* by a loop among its parts */
    char name[];
} custom_task;

static void custom_unplace(cq_queue *queue, cq_task *task)
{
    custom_task *custom = (custom_task *)task;
    custom->unreported += (double)(queue->clock.now - custom->counted_to) * cq_pace_of(task);
    custom->counted_to = queue->clock.now;
}

/* A skip steps nothing: a custom task ends once no timer is left, and a wrap ends with its child.
 */
static void custom_place(cq_queue *queue, cq_task *task)
{
    const custom_task *custom = (custom_task *)task;
    if (task->clock ? !custom->group.first : custom->kind.step != NULL)
        cq_poll_place(queue, task);
}

static void add_stop_if_owed(cq_queue *queue, cq_task *task)
{
    custom_task *custom = (custom_task *)task;
    if (custom->owes_stop)
        cq_pending_add(queue, &custom->stop, task);
}

/* A task that ends itself from `start` or `step` is stopped when that returns, unless it is bound
 * and cq_forget stops it sooner. */
static void custom_stop(cq_queue *queue, cq_task *task)
{
    custom_task *custom = (custom_task *)task;
    custom->owes_stop = custom->kind.stop != NULL;
    if (!custom->in_hook)
        add_stop_if_owed(queue, task);
}

static void call_stop_hook(cq_queue *queue, cq_task *task)
{
    custom_task *custom = (custom_task *)task;
    custom->owes_stop = false;
    custom->kind.stop(queue, custom->state, cq_ending_of(task));
}

static bool is_bare_wrap(const custom_task *custom)
{
    return custom->group.first && !custom->kind.start && !custom->kind.step && !custom->kind.stop;
}

static bool custom_is_spent(const cq_task *task)
{
    return is_bare_wrap((const custom_task *)task) && cq_children_are_spent(task);
}

static void enter_hook(cq_queue *queue, custom_task *custom)
{
    custom->in_hook = true;
    cq_callback_enter(queue, &custom->group.task);
}

/* False if the hook ended its task. */
static bool leave_hook(cq_queue *queue, custom_task *custom)
{
    custom->in_hook = false;
    if (cq_callback_leave(queue, &custom->group.task))
        return true;
    add_stop_if_owed(queue, &custom->group.task);
    cq_pending_call(queue);
    return false;
}

static cq_task *custom_start(cq_queue *queue, cq_task *task)
{
    custom_task *custom = (custom_task *)task;
    custom->counted_to = queue->clock.now;
    custom->unreported = 0;
    if (custom->kind.step || !custom->group.first)
        cq_poll_start(queue, task, custom->asked_in);
    if (custom->kind.start) {
        enter_hook(queue, custom);
        custom->kind.start(queue, custom->state);
        if (!leave_hook(queue, custom))
            return NULL;
    }
    return custom->group.first;
}

static cq_task *custom_finish(cq_queue *queue, cq_task *task)
{
    return cq_end_subtree(queue, task, cq_natural_ending(task));
}

static cq_task *custom_poll(cq_queue *queue, cq_task *task)
{
    custom_task *custom = (custom_task *)task;
    custom_unplace(queue, task);
    double elapsed = custom->unreported / CQ_UNITS_A_SECOND;
    custom->unreported = 0;
    custom->asked_in = queue->epoch;
    enter_hook(queue, custom);
    bool done = custom->kind.step(queue, custom->state, elapsed);
    return leave_hook(queue, custom) && done ? custom_finish(queue, task) : NULL;
}

static cq_task *custom_child_over(cq_queue *queue, cq_task *task, cq_task *child)
{
    return cq_end_subtree(queue, task, cq_ending_of(child));
}

static void custom_inspect(const cq_task *task, cq_info *info)
{
    const custom_task *custom = (const custom_task *)task;
    info->kind = custom->name;
    if (custom->restarts_children)
        info->traits |= CQ_TRAIT_LOOP;
    if (custom->state)
        info->borrowed = custom->state;
}

static void custom_describe(cq_queue *queue, cq_task *task, cq_description *description)
{
    const custom_task *custom = (custom_task *)task;
    if (!custom->group.first)
        CQ_WRITE_INTO(description->waits_for, "%s",
                      custom->kind.step ? "its step to return true" : "something to end it");
    /* State that the task does not own was only borrowed until it was over. A forgotten task's
     * state may point into a freed entity. */
    bool state_is_gone = task->flags & CQ_FORGOTTEN || (cq_is_over(task) && !custom->kind.destroy);
    if (!custom->kind.describe || state_is_gone)
        return;
    custom->kind.describe(queue, custom->state, description);
}

static void custom_destroy(cq_task *task)
{
    const custom_task *custom = (custom_task *)task;
    if (custom->kind.destroy)
        custom->kind.destroy(custom->state);
}

static const cq_type custom_type = {
    .name = "custom",
    .traits = CQ_TRAIT_CUSTOM,
    .is_group = true,
    .start = custom_start,
    .resume = custom_finish,
    .poll = custom_poll,
    .child_over = custom_child_over,
    .stop = custom_stop,
    .call_pending = call_stop_hook,
    .forget = add_stop_if_owed,
    .is_spent = custom_is_spent,
    .unplace = custom_unplace,
    .place = custom_place,
    .inspect = custom_inspect,
    .describe = custom_describe,
    .destroy = custom_destroy,
};

cq_task *cq_unwrapped(cq_task *task)
{
    while (task->type == &custom_type && cq_first_of(task) && cq_is_part(cq_first_of(task)))
        task = cq_first_of(task);
    return task;
}

const cq_task *cq_inside_bare_wraps(const cq_task *task)
{
    while (task->type == &custom_type && is_bare_wrap((const custom_task *)task))
        task = cq_first_of(task);
    return task;
}

void cq_wrap_note_loop(cq_task *loop)
{
    /* A lazy task counts as visible, since what it builds may be. */
    cq_task *inner = loop;
    while (inner && cq_is_part(inner) && !inner->type->builds_child)
        inner = cq_walk_down(loop, inner, true);
    cq_task *wrap = inner ? cq_shown_as(loop) : NULL;
    if (wrap && wrap->type == &custom_type)
        ((custom_task *)wrap)->restarts_children = true;
}

/* NULL if memory ran out, and then the state has been destroyed. */
static custom_task *custom_new(cq_source source, const cq_kind *kind, void *state,
                               const char *default_name)
{
    const char *name = kind->name ? kind->name : default_name;
    size_t name_size = strlen(name) + 1;
    custom_task *custom = cq_task_new(&custom_type, sizeof *custom + name_size, source);
    if (!custom) {
        if (kind->destroy)
            kind->destroy(state);
        return NULL;
    }
    custom->kind = *kind;
    custom->state = state;
    memcpy(custom->name, name, name_size);
    return custom;
}

cq_task *cq_custom_at(cq_source source, const cq_kind *kind, void *state)
{
    if (!kind)
        return cq_refused(source, "cq_custom", "the kind is null");
    custom_task *custom = custom_new(source, kind, state, "custom");
    return custom ? &custom->group.task : cq_out_of_memory();
}

/* The wrap gets the task's name and marks, and the task becomes its part. */
static void replace_in_inspection(cq_task *wrap, cq_task *task)
{
    if (task->flags & CQ_HAS_EXTRA) {
        cq_extra *extra = task->extra;
        extra->file = wrap->file;
        wrap->extra = extra;
        wrap->flags |= CQ_HAS_EXTRA;
        cq_flags_clear(task, CQ_HAS_EXTRA);
    }
    task->file = NULL;
    task->line = -1;
}

cq_task *cq_wrap_at(cq_source source, const cq_kind *kind, void *state, cq_task *task)
{
    task = cq_or_nothing(task);
    const char *own_name = task->type == &custom_type ? ((custom_task *)task)->name : NULL;
    custom_task *wrap =
        kind ? custom_new(source, kind, state, own_name ? own_name : task->type->name) : NULL;
    if (!wrap) {
        cq_task_free(task);
        return kind ? cq_out_of_memory() : cq_refused(source, "cq_wrap", "the kind is null");
    }
    cq_group_add(&wrap->group, task, source);
    if (wrap->group.first == task && source.line >= 0 && !cq_is_invalid(task))
        replace_in_inspection(&wrap->group.task, task);
    return &wrap->group.task;
}
