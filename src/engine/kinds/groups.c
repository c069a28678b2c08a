/* cq_seq, cq_par and cq_race: lists of children, in turn or side by side. */
#include "../queue.h"
#include "../writer.h"

typedef struct {
    cq_group group;
    cq_task *unstarted;
    size_t running;
} parallel_task;

static cq_task *seq_start(cq_queue *queue, cq_task *task)
{
    cq_task *first = cq_as_group(task)->first;
    return first ? first : cq_complete(queue, task);
}

static cq_task *seq_child_over(cq_queue *queue, cq_task *task, cq_task *child)
{
    return child->next ? child->next : cq_complete(queue, task);
}

static void seq_enter_at(cq_queue *queue, cq_task *task, cq_task *child)
{
    for (cq_task *earlier = cq_first_of(task); earlier != child; earlier = earlier->next)
        cq_mark_over(queue, earlier, CQ_CANCELLED);
}

/* Starts one child, and comes back for the next once this one has nothing more to do at this
 * instant. */
static cq_task *parallel_resume(cq_queue *queue, cq_task *task)
{
    parallel_task *parallel = (parallel_task *)task;
    cq_task *child = parallel->unstarted;
    parallel->unstarted = child->next;
    parallel->running++;
    if (parallel->unstarted)
        cq_schedule_first(queue, cq_clock_of(queue, task), task);
    return child;
}

static cq_task *parallel_start(cq_queue *queue, cq_task *task)
{
    parallel_task *parallel = (parallel_task *)task;
    parallel->unstarted = parallel->group.first;
    parallel->running = 0;
    return parallel->unstarted ? parallel_resume(queue, task) : cq_complete(queue, task);
}

static cq_task *par_child_over(cq_queue *queue, cq_task *task, cq_task *child)
{
    (void)child;
    parallel_task *parallel = (parallel_task *)task;
    return --parallel->running || parallel->unstarted ? NULL : cq_complete(queue, task);
}

static cq_task *race_child_over(cq_queue *queue, cq_task *task, cq_task *child)
{
    (void)child;
    return cq_end_subtree(queue, task, cq_natural_ending(task));
}

static bool is_empty_list(const cq_task *task)
{
    return task->type->traits & CQ_TRAIT_GROUP && !cq_first_of(task);
}

bool cq_children_are_spent(const cq_task *task)
{
    bool any_forgotten = false;
    for (const cq_task *child = cq_first_of(task); child; child = child->next) {
        if (child->flags & CQ_FORGOTTEN)
            any_forgotten = true;
        else if (!is_empty_list(child))
            return false;
    }
    return any_forgotten;
}

/* A forgotten child wins as the race starts. So the race has no effect if starting the children
 * before that one has none. */
static bool race_is_spent(const cq_task *task)
{
    for (const cq_task *child = cq_first_of(task); child; child = child->next) {
        if (child->flags & CQ_FORGOTTEN)
            return true;
        if (!cq_inside_bare_wraps(child)->type->starts_quietly && !is_empty_list(child))
            return false;
    }
    return false;
}

/* Counting is bounded, so that describing any task costs about the same. */
static void list_describe(cq_queue *queue, cq_task *task, cq_description *description)
{
    enum { MOST_COUNTED = 200 };
    (void)queue;
    int count = 0, over = 0;
    const cq_task *child = cq_as_group(task)->first;
    for (; child && count < MOST_COUNTED; child = child->next, count++)
        over += cq_is_over(child);
    CQ_WRITE_INTO(description->text, "%s%d task%s", child ? "over " : "", count,
                  count == 1 ? "" : "s");
    if (task->state == CQ_RUNNING && count && !child)
        description->progress = (double)over / count;
}

static const cq_type seq_type = {
    .name = "seq",
    .is_group = true,
    .traits = CQ_TRAIT_GROUP,
    .start = seq_start,
    .child_over = seq_child_over,
    .enter_at = seq_enter_at,
    .is_spent = cq_children_are_spent,
    .describe = list_describe,
};

static const cq_type par_type = {
    .name = "par",
    .is_group = true,
    .traits = CQ_TRAIT_GROUP,
    .concurrent = true,
    .start = parallel_start,
    .resume = parallel_resume,
    .child_over = par_child_over,
    .is_spent = cq_children_are_spent,
    .describe = list_describe,
};

static const cq_type race_type = {
    .name = "race",
    .is_group = true,
    .traits = CQ_TRAIT_GROUP | CQ_TRAIT_RACE,
    .concurrent = true,
    .start = parallel_start,
    .resume = parallel_resume,
    .child_over = race_child_over,
    .is_spent = race_is_spent,
    .describe = list_describe,
};

/* A task listed twice must be freed only once, so a group on the stack gathers them. */
static CQ_COLD cq_task *free_list(cq_source source, cq_task *const *tasks)
{
    cq_group gathered = {.task.type = &seq_type};
    for (; tasks && *tasks != CQ_END; tasks++)
        cq_group_add(&gathered, *tasks, source);
    for (cq_task *child = gathered.first, *next; child; child = next) {
        next = child->next;
        child->parent = NULL;
        cq_task_free(child);
    }
    return cq_out_of_memory();
}

static CQ_COLD cq_task *add_the_rest(cq_group *group, cq_source source, cq_task *const *tasks)
{
    for (; *tasks != &cq_markers[1]; tasks++)
        cq_group_add(group, *tasks, source);
    return &group->task;
}

static CQ_HOT cq_task *list_new(const cq_type *type, size_t size, cq_source source,
                                cq_task *const *tasks)
{
    cq_group *group = cq_task_new(type, size, source);
    if (!group)
        return free_list(source, tasks);
    if (!tasks)
        return &group->task;
    for (; cq_is_free_leaf(*tasks); tasks++)
        cq_group_link(group, *tasks);
    return *tasks == &cq_markers[1] ? &group->task : add_the_rest(group, source, tasks);
}

cq_task *cq_seq_at(cq_source source, cq_task *const *tasks)
{
    return list_new(&seq_type, sizeof(cq_group), source, tasks);
}

cq_task *cq_par_at(cq_source source, cq_task *const *tasks)
{
    return list_new(&par_type, sizeof(parallel_task), source, tasks);
}

cq_task *cq_race_at(cq_source source, cq_task *const *tasks)
{
    return list_new(&race_type, sizeof(parallel_task), source, tasks);
}

cq_task *cq_append_at(cq_source source, cq_task *group, cq_task *task)
{
    if (group && group->type->traits & CQ_TRAIT_GROUP && !cq_is_queued(group)) {
        if (cq_is_free_leaf(task))
            cq_group_link(cq_as_group(group), task);
        else
            cq_group_add(cq_as_group(group), task, source);
        return group;
    }
    /* Either may be inside the other, so both are looked at before either is freed. */
    bool queued = group && cq_is_queued(group);
    bool owns_group = group && !group->parent;
    bool keeps_error = owns_group && cq_is_invalid(group);
    if (task != group)
        cq_task_free(task);
    if (keeps_error)
        return group;
    if (owns_group)
        cq_task_free(group);
    return cq_refused(source, "cq_append",
                      queued ? "the group is already in a queue"
                             : "the group is not a cq_seq, cq_par or cq_race");
}
