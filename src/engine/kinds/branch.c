/* cq_if and cq_if_else: run the branch that a test chooses as they start. */
#include "../writer.h"
#include "condition.h"

typedef struct {
    cq_group group;
    cq_condition condition;
    const cq_task *entered; /* the branch that cq_from chose, or NULL */
    bool has_then;
} branch_task;

static cq_task *branch_start(cq_queue *queue, cq_task *task)
{
    const branch_task *branch = (branch_task *)task;
    cq_task *then = branch->has_then ? branch->group.first : NULL;
    bool is_true = branch->entered == then;
    if (!branch->entered && !cq_condition_ask(queue, task, &branch->condition, &is_true))
        return NULL;
    cq_task *otherwise = then ? then->next : branch->group.first;
    cq_task *taken = is_true ? then : otherwise, *left = is_true ? otherwise : then;
    if (left)
        cq_mark_over(queue, left, CQ_CANCELLED);
    return taken ? taken : cq_complete(queue, task);
}

static cq_task *branch_child_over(cq_queue *queue, cq_task *task, cq_task *child)
{
    (void)child;
    return cq_complete(queue, task);
}

static void branch_enter_at(cq_queue *queue, cq_task *task, cq_task *child)
{
    (void)queue;
    ((branch_task *)task)->entered = child;
}

static void branch_reset(cq_task *task)
{
    ((branch_task *)task)->entered = NULL;
}

static void branch_inspect(const cq_task *task, cq_info *info)
{
    info->borrowed = ((const branch_task *)task)->condition.data;
}

static void branch_describe(cq_queue *queue, cq_task *task, cq_description *description)
{
    (void)queue;
    CQ_WRITE_INTO(description->text, "%s", ((branch_task *)task)->condition.label);
}

static const cq_type branch_type = {
    .name = "if",
    .traits = CQ_TRAIT_CALLBACK,
    .is_group = true,
    .start = branch_start,
    .child_over = branch_child_over,
    .enter_at = branch_enter_at,
    .reset = branch_reset,
    .is_spent = cq_children_are_spent,
    .inspect = branch_inspect,
    .describe = branch_describe,
};

cq_task *cq_if_at(cq_source source, const char *label, cq_test *test, void *data, cq_task *then,
                  cq_task *otherwise)
{
    branch_task *branch = test ? cq_task_new(&branch_type, sizeof *branch, source) : NULL;
    if (!branch) {
        cq_task_free(cq_seq_at(source, CQ_LIST(then, otherwise)));
        return test ? cq_out_of_memory() : cq_refused(source, "cq_if", "the test is null");
    }
    branch->condition = (cq_condition){label, test, data};
    branch->has_then = then != NULL;
    cq_group_add(&branch->group, then, source);
    cq_group_add(&branch->group, otherwise, source);
    return &branch->group.task;
}
