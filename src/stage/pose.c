/* The tasks that pose an object and that flip it. */
#include "object.h"
#include "values.h"

typedef struct {
    cq_stage_task task;
    char *name;
    bool flipped;
} pose_task;

/* ---- Pose ---- */

static bool start_pose(cq_stage_task *task)
{
    cq_object_set_pose(cq_object_state_of(task->object), task->source, ((pose_task *)task)->name);
    return true;
}

static void release_pose(cq_stage_task *task)
{
    free(((pose_task *)task)->name);
}

static const cq_stage_task_type pose_type = {CQ_STAGE_KIND("pose"), .keeps_placements = true,
                                             .start = start_pose, .release = release_pose};

cq_task *cq_pose_at(cq_source source, cq_object object, const char *name)
{
    const char *cause = cq_bad_object(object);
    if (cause)
        return cq_stage_task_refuse(&pose_type, source, cause);
    pose_task *state = cq_stage_task_new(&pose_type, sizeof *state, source, object);
    if (!state || !cq_copy_string(&state->name, name))
        return cq_stage_task_out_of_memory((cq_stage_task *)state);
    cq_stage_task_title(&state->task, "%s", name && *name ? name : "as at first");
    return cq_stage_task_wrap(&state->task, NULL);
}

/* ---- Flip ---- */

static bool start_flip(cq_stage_task *task)
{
    cq_object_state_of(task->object)->flipped = ((pose_task *)task)->flipped;
    return true;
}

static const cq_stage_task_type flip_type = {CQ_STAGE_KIND("flip"), .keeps_placements = true,
                                             .start = start_flip};

cq_task *cq_flip_at(cq_source source, cq_object object, bool flipped)
{
    const char *cause = cq_bad_object(object);
    if (cause)
        return cq_stage_task_refuse(&flip_type, source, cause);
    pose_task *state = cq_stage_task_new(&flip_type, sizeof *state, source, object);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    state->flipped = flipped;
    cq_stage_task_title(&state->task, "%s", flipped ? "to its mirror image" : "back");
    return cq_stage_task_wrap(&state->task, NULL);
}
