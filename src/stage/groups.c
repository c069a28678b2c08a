/* Ways of running tasks together that scenes need: staggered, and in the background. */
#include "cue.h"

static void free_all(cq_task *const *tasks)
{
    for (; tasks && *tasks != CQ_END; tasks++)
        cq_task_free(*tasks);
}

static const cq_cue_type stagger_type = {CQ_CUE_KIND("stagger"), .animates = false};

cq_task *cq_stagger_at(cq_source source, double seconds, cq_task *const *tasks)
{
    const char *fault = cq_bad_seconds(seconds);
    cq_cue *cue = fault ? NULL : cq_cue_new(&stagger_type, sizeof *cue, source, CQ_NOBODY);
    if (!cue) {
        free_all(tasks);
        return fault ? cq_cue_refuse(&stagger_type, source, fault) : cq_cue_abandon(NULL);
    }
    cq_cue_title(cue, "%g s apart", seconds);

    cq_task *group = CQ_PART_PAR();
    for (int64_t count = 0; tasks && *tasks != CQ_END; tasks++) {
        if (!*tasks)
            continue;
        cq_task *wait = cq_delay_at(CQ_PART, (double)count++ * seconds);
        group = cq_append_at(CQ_PART, group, CQ_PART_SEQ(wait, *tasks));
    }
    return cq_cue_task(cue, group);
}

/* Not a race, which the background would win in a skip by being the oldest wait. */
typedef struct {
    cq_cue cue;
    cq_id background;
} backing;

static void note_background(cq_queue *queue, void *state)
{
    ((backing *)state)->background = cq_current(queue);
}

static void end_background(cq_queue *queue, void *data)
{
    cq_cancel(queue, ((backing *)data)->background);
}

static const cq_kind background_kind = {.start = note_background};
static const cq_cue_type during_type = {CQ_CUE_KIND("during"), .animates = false};

cq_task *cq_during_at(cq_source source, cq_task *task, cq_task *const *background)
{
    backing *state = cq_cue_new(&during_type, sizeof *state, source, CQ_NOBODY);
    if (!state) {
        cq_task_free(task);
        free_all(background);
        return cq_cue_abandon(NULL);
    }
    cq_task *behind = cq_wrap_at(CQ_PART, &background_kind, state, cq_par_at(CQ_PART, background));
    cq_task *ahead = CQ_PART_SEQ(task, CQ_PART_CALL(end_background, state));
    return cq_cue_task(&state->cue, CQ_PART_PAR(behind, ahead));
}
