/* The camera, and the tasks that pan it, shake it and make it follow. */
#include "object.h"
#include "resume.h"
#include "task.h"
#include "values.h"

enum { OFFSETS_A_SECOND = 24 };

typedef struct {
    cq_stage_task task;
    cq_point to;
    double seconds, cells;
    cq_tween_options options;
    uint64_t seed;
    cq_link link; /* among the camera's shakes */
} camera_task;

void cq_stage_set_world(cq_stage *stage, int columns, int rows)
{
    stage->camera.world_columns = columns;
    stage->camera.world_rows = rows;
    cq_stage_changed(stage);
}

static double inside(double position, int world, int stage)
{
    return world > 0 ? cq_clamp(position, 0, cq_max(world - stage, 0)) : position;
}

static cq_point inside_world(const cq_stage *stage, double x, double y)
{
    return (cq_point){inside(x, stage->camera.world_columns, stage->columns),
                      inside(y, stage->camera.world_rows, stage->rows)};
}

static cq_point steady_view(const cq_stage *stage)
{
    const cq_camera *camera = &stage->camera;
    cq_point at = inside_world(stage, cq_value(stage->queue, &camera->xy[0]),
                               cq_value(stage->queue, &camera->xy[1]));
    const cq_object_state *followed = cq_object_state_of(camera->followed);
    if (!followed)
        return at;
    cq_area area = cq_object_area(followed, (cq_point){0});
    int left = area.x + area.columns / 2 - stage->columns / 2;
    int top = area.y + area.rows / 2 - stage->rows / 2;
    cq_point to = inside_world(stage, left + camera->ahead.x, top + camera->ahead.y);
    double follow_amount = cq_value(stage->queue, &camera->follow_amount);
    return (cq_point){at.x + (to.x - at.x) * follow_amount, at.y + (to.y - at.y) * follow_amount};
}

cq_point cq_camera_view(const cq_stage *stage)
{
    cq_point view = steady_view(stage);
    for (const cq_link *link = stage->camera.shakes.oldest; link; link = link->newer) {
        const camera_task *shake = link->item;
        uint64_t jolt = (uint64_t)(shake->task.clock * shake->seconds * OFFSETS_A_SECOND);
        double reach = shake->cells * (1 - shake->task.clock);
        /* From side to side, and less up and down, since cells are tall. */
        view.x += reach * (jolt % 2 ? -1 : 1) * (0.5 + cq_random_unit(shake->seed, 2 * jolt) / 2);
        view.y += reach * (cq_random_unit(shake->seed, 2 * jolt + 1) - 0.5);
    }
    /* A shake stays inside the world, except along an axis where it would have no room at all. */
    cq_point kept = inside_world(stage, view.x, view.y);
    return (cq_point){stage->camera.world_columns > stage->columns ? kept.x : view.x,
                      stage->camera.world_rows > stage->rows ? kept.y : view.y};
}

void cq_camera_stop_following(cq_stage *stage, cq_object object)
{
    if (!cq_is_same_object(stage->camera.followed, object))
        return;
    cq_point view = steady_view(stage);
    stage->camera.xy[0] = (float)view.x;
    stage->camera.xy[1] = (float)view.y;
    stage->camera.followed = CQ_NOBODY;
}

/* Sets the camera with tweens of no length, since these take over from any that are running. */
static cq_task *take_over(cq_stage *stage, cq_object followed, cq_point ahead)
{
    cq_camera *camera = &stage->camera;
    cq_point view = steady_view(stage);
    camera->followed = followed;
    camera->ahead = ahead;
    return CQ_PART_SEQ(cq_tween_xy_at(CQ_PART, camera->xy, view.x, view.y, 0, NULL),
                       cq_tween_at(CQ_PART, &camera->follow_amount, 0, 0, NULL));
}

static cq_task *pan(cq_queue *queue, void *data)
{
    (void)queue;
    camera_task *state = data;
    cq_stage_task *task = &state->task;
    cq_stage *stage = task->stage;
    cq_stage_task_aim(task, stage->camera.xy, 2, state->to);
    if (!task->resumed) {
        cq_point view = steady_view(stage);
        task->from[0] = (float)view.x;
        task->from[1] = (float)view.y;
    }
    for (int axis = 0; axis < 2 && state->options.relative; axis++)
        task->to[axis] += task->from[axis];
    cq_task *tween = cq_tween_xy_at(CQ_PART, stage->camera.xy, state->to.x, state->to.y,
                                    state->seconds, &state->options);
    return task->resumed ? cq_unless_overruled(task, tween, state->seconds)
                         : CQ_PART_SEQ(take_over(stage, CQ_NOBODY, (cq_point){0}), tween);
}

static cq_task *follow(cq_queue *queue, void *data)
{
    (void)queue;
    camera_task *state = data;
    cq_stage_task *task = &state->task;
    cq_stage *stage = task->stage;
    cq_stage_task_aim(task, &stage->camera.follow_amount, 1, (cq_point){.x = 1});
    task->from[0] = 0;
    cq_task *tween = cq_tween_at(CQ_PART, &stage->camera.follow_amount, 1, state->seconds,
                                 CQ_OPTIONS(cq_tween_options, .ease = CQ_IN_OUT_SINE));
    return task->resumed ? cq_unless_overruled(task, tween, state->seconds)
                         : CQ_PART_SEQ(take_over(stage, task->object, state->to), tween);
}

static void stop_following(cq_stage_task *task, cq_ending ending)
{
    if (ending == CQ_CANCELLED)
        cq_camera_stop_following(task->stage, task->object);
}

static bool start_shake(cq_stage_task *task)
{
    ((camera_task *)task)->seed = cq_stage_task_seed(task);
    cq_stage_task_enlist(task, &task->stage->camera.shakes, &((camera_task *)task)->link);
    return true;
}

static void save_shake(const cq_stage_task *task, cq_task_state *state)
{
    state->counts[0] = ((const camera_task *)task)->seed;
}

static void stop_shake(cq_stage_task *task, cq_ending ending)
{
    (void)ending;
    cq_chain_remove(&task->stage->camera.shakes, &((camera_task *)task)->link);
}

static const cq_stage_task_type pan_type = {CQ_STAGE_KIND("pan"), .scenery = CQ_A_CAMERA_MOVE,
                                            .animates = true};
static const cq_stage_task_type follow_type = {CQ_STAGE_KIND("follow"), .scenery = CQ_A_CAMERA_MOVE,
                                               .animates = true, .stop = stop_following};
static const cq_stage_task_type shake_type = {CQ_STAGE_KIND("shake"), .scenery = CQ_A_CAMERA_MOVE,
                                              .animates = true,       .start = start_shake,
                                              .stop = stop_shake,     .save = save_shake};

static cq_task *timed(camera_task *state, double seconds, cq_builder *builder)
{
    state->seconds = seconds;
    CQ_SIGN(&state->task.signature, seconds, state->to.x, state->to.y, state->cells,
            state->options.ease, state->options.relative);
    return cq_stage_task_wrap(&state->task,
                              CQ_PART_PAR(cq_stage_task_clock(&state->task, seconds),
                                          builder ? CQ_PART_LAZY(builder, state) : NULL));
}

cq_task *cq_pan_at(cq_source source, double x, double y, double seconds,
                   const cq_tween_options *given)
{
    cq_tween_options options = cq_read_easing(given);
    const char *cause =
        CQ_FIRST_CAUSE(cq_bad_position(x, y), cq_bad_seconds(seconds), cq_bad_ease(options.ease));
    if (cause)
        return cq_stage_task_refuse(&pan_type, source, cause);
    camera_task *state = cq_stage_task_new(&pan_type, sizeof *state, source, CQ_NOBODY);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    state->to = (cq_point){x, y};
    state->options = options;
    cq_stage_task_title(&state->task, "%s %g, %g in %g s", options.relative ? "by" : "to", x, y,
                        seconds);
    return timed(state, seconds, pan);
}

cq_task *cq_follow_at(cq_source source, cq_object object, double seconds,
                      const cq_follow_options *given)
{
    cq_follow_options options;
    CQ_READ_OPTIONS(&options, given, y);
    const char *cause = CQ_FIRST_CAUSE(cq_bad_object(object), cq_bad_seconds(seconds));
    if (cause)
        return cq_stage_task_refuse(&follow_type, source, cause);
    camera_task *state = cq_stage_task_new(&follow_type, sizeof *state, source, object);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    state->to = (cq_point){options.x, options.y};
    cq_stage_task_title(&state->task, "within %g s", seconds);
    return timed(state, seconds, follow);
}

cq_task *cq_shake_at(cq_source source, double cells, double seconds)
{
    const char *cause = CQ_FIRST_CAUSE(CQ_BAD_AMOUNT(cells, "the reach"), cq_bad_seconds(seconds));
    if (cause)
        return cq_stage_task_refuse(&shake_type, source, cause);
    camera_task *state = cq_stage_task_new(&shake_type, sizeof *state, source, CQ_NOBODY);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    state->cells = cells;
    cq_stage_task_title(&state->task, "%g cells for %g s", cells, seconds);
    return timed(state, seconds, NULL);
}
