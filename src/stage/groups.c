/* Ways of running tasks together that scenes need: staggered, and in the background. */
#include "task.h"

static void free_all(cq_task *const *tasks)
{
    for (; tasks && *tasks != CQ_END; tasks++)
        cq_task_free(*tasks);
}

static const cq_stage_task_type stagger_type = {CQ_STAGE_KIND("stagger"), .animates = false};

cq_task *cq_stagger_at(cq_source source, double seconds, cq_task *const *tasks)
{
    const char *cause = cq_bad_seconds(seconds);
    cq_stage_task *task =
        cause ? NULL : cq_stage_task_new(&stagger_type, sizeof *task, source, CQ_NOBODY);
    if (!task) {
        free_all(tasks);
        return cause ? cq_stage_task_refuse(&stagger_type, source, cause)
                     : cq_stage_task_out_of_memory(NULL);
    }
    cq_stage_task_title(task, "%g s apart", seconds);

    cq_task *group = CQ_PART_PAR();
    for (int64_t count = 0; tasks && *tasks != CQ_END; tasks++) {
        if (!*tasks)
            continue;
        cq_task *wait = cq_delay_at(CQ_PART, (double)count++ * seconds);
        group = cq_append_at(CQ_PART, group, CQ_PART_SEQ(wait, *tasks));
    }
    return cq_stage_task_wrap(task, group);
}

/* Not a race: a skip passes the oldest wait first, so the background would win it. */
typedef struct {
    cq_stage_task task;
    cq_id background;
} during_task;

static void note_background(cq_queue *queue, void *state)
{
    ((during_task *)state)->background = cq_current(queue);
}

static void end_background(cq_queue *queue, void *data)
{
    cq_cancel(queue, ((during_task *)data)->background);
}

static const cq_kind background_kind = {.start = note_background};
static const cq_stage_task_type during_type = {CQ_STAGE_KIND("during"), .animates = false};

cq_task *cq_during_at(cq_source source, cq_task *task, cq_task *const *background)
{
    during_task *state = cq_stage_task_new(&during_type, sizeof *state, source, CQ_NOBODY);
    if (!state) {
        cq_task_free(task);
        free_all(background);
        return cq_stage_task_out_of_memory(NULL);
    }
    cq_task *behind = cq_wrap_at(CQ_PART, &background_kind, state, cq_par_at(CQ_PART, background));
    cq_task *ahead = CQ_PART_SEQ(task, CQ_PART_CALL(end_background, state));
    return cq_stage_task_wrap(&state->task, CQ_PART_PAR(behind, ahead));
}
