/* Moving an object: in a time or at a speed, along a path, with frames that play meanwhile. */
#include "object.h"
#include "resume.h"
#include "values.h"

static const double default_frame_seconds = 0.15;

typedef struct {
    cq_stage_task task;
    double seconds, speed; /* one is given, and the other is 0 */
    cq_tween_options easing;
    cq_object origin;
    cq_point offset; /* of every point: where the origin was as the move started */
    cq_frames frames;
    char *pose;
    int step_milliseconds; /* of the pose's step on show */
    bool repeats_step;     /* it has resumed, and that step begins again */
    size_t next_frame, next_leg;
    size_t point_count;
    cq_point points[]; /* the last is the destination */
} move_task;

/* What a move saves, besides its offset. */
enum { LEGS_BEGUN, FRAMES_SHOWN, SHOWS_FRAMES, STEP_MILLISECONDS };

static void save(const cq_stage_task *task, cq_task_state *state)
{
    const move_task *move = (const move_task *)task;
    const cq_object_state *object = cq_object_state_of(task->object);
    state->counts[LEGS_BEGUN] = move->next_leg;
    state->counts[FRAMES_SHOWN] = move->next_frame;
    state->counts[SHOWS_FRAMES] = object && object->walk_frame_owner == task;
    state->counts[STEP_MILLISECONDS] = (uint64_t)move->step_milliseconds;
    state->numbers[0] = move->offset.x;
    state->numbers[1] = move->offset.y;
}

/* The leg and the frame that were under way begin again. */
static void resume(move_task *move, const cq_task_state *saved)
{
    move->next_leg = cq_saved_count(saved, LEGS_BEGUN, move->point_count);
    move->next_leg -= move->next_leg > 0;
    move->next_frame = (size_t)saved->counts[FRAMES_SHOWN] - 1;
    move->step_milliseconds = (int)cq_saved_count(saved, STEP_MILLISECONDS, INT32_MAX);
    move->offset = (cq_point){saved->numbers[0], saved->numbers[1]};
}

static cq_point point_at(const move_task *move, size_t index, cq_point from)
{
    cq_point point = move->points[index];
    cq_point offset = move->easing.relative ? from : move->offset;
    return (cq_point){offset.x + point.x, offset.y + point.y};
}

static bool has_frames(const move_task *move)
{
    return move->frames.names.count || move->pose;
}

static bool start(cq_stage_task *task)
{
    move_task *move = (move_task *)task;
    const cq_task_state *saved = task->resumed;
    if (!saved && cq_is_missing(task->stage, move->origin))
        return false;
    cq_frames_make(&move->frames, task->stage, task->source);
    cq_object_state *object = cq_object_state_of(task->object);
    cq_stage_task_aim(task, object->xy, 2, (cq_point){0});
    cq_object_moved(object);
    move->next_leg = move->next_frame = 0;
    move->offset = (cq_point){0};
    if (saved)
        resume(move, saved);
    else if (move->origin.stage)
        move->offset = cq_object_position_on(object, cq_object_state_of(move->origin), CQ_TOP_LEFT);
    cq_point to = point_at(move, move->point_count - 1, (cq_point){task->from[0], task->from[1]});
    task->to[0] = (float)to.x;
    task->to[1] = (float)to.y;

    if (!task->overruled)
        object->latest_move = task;
    if (!task->overruled && task->stage->note_placing)
        task->stage->note_placing(object, (cq_placing){task->type->kind.name, task->source,
                                                       move->points[move->point_count - 1],
                                                       move->easing.relative});
    if (has_frames(move) && (!saved || saved->counts[SHOWS_FRAMES])) {
        object->walk_frame_owner = task;
        object->walk_frame = NULL; /* it may be an earlier move's, which frees it */
        object->walk_pose = move->pose;
    }
    move->repeats_step = saved && move->step_milliseconds;
    cq_posed who = cq_object_posed(object, task->source);
    if (move->pose && !saved)
        cq_pose_named(&who, move->pose); /* to warn if there is none */
    if (!saved)
        task->stage->last_moved = task->object;
    return true;
}

static void stop(cq_stage_task *task, cq_ending ending)
{
    (void)ending;
    cq_object_state *object = cq_object_state_of(task->object);
    if (object && object->latest_move == task)
        object->latest_move = NULL;
    if (object && object->walk_frame_owner == task) {
        object->walk_frame_owner = NULL;
        object->walk_frame = NULL;
        object->walk_pose = NULL;
    }
}

static void release(cq_stage_task *task)
{
    cq_frames_release(&((move_task *)task)->frames);
    free(((move_task *)task)->pose);
}

static const cq_stage_task_type move_type = {CQ_STAGE_KIND("move"), .animates = true,
                                             .start = start,        .stop = stop,
                                             .release = release,    .save = save};
static const cq_stage_task_type walk_type = {CQ_STAGE_KIND("walk"), .animates = true,
                                             .start = start,        .stop = stop,
                                             .release = release,    .save = save};

static void show_next_frame(cq_queue *queue, void *data)
{
    (void)queue;
    move_task *move = data;
    cq_object_state *object = cq_object_state_of(move->task.object);
    const cq_array *pictures = &move->frames.pictures;
    if (object && object->walk_frame_owner == &move->task)
        object->walk_frame = pictures->items[move->next_frame++ % pictures->count];
    cq_stage_changed(move->task.stage);
}

/* The pose is looked up for each step, since the object's art may change on the way. */
static cq_task *show_next_step(cq_queue *queue, void *data)
{
    (void)queue;
    move_task *move = data;
    cq_object_state *object = cq_object_state_of(move->task.object);
    const cq_art_pose *pose =
        object && object->picture ? cq_art_find_pose(&object->picture->art, move->pose) : NULL;
    if (!move->repeats_step)
        move->step_milliseconds = pose ? cq_pose_step(pose, move->next_frame).milliseconds : 1000;
    move->repeats_step = false;
    if (object && object->walk_frame_owner == &move->task)
        object->walk_step = move->next_frame;
    move->next_frame++;
    cq_stage_changed(move->task.stage);
    return cq_delay_at(CQ_PART, move->step_milliseconds / 1000.0);
}

/* ---- Paths ---- */

static double leg_length(const move_task *move, size_t index, cq_point from)
{
    cq_point a = index ? point_at(move, index - 1, from) : from;
    cq_point b = point_at(move, index, from);
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

/* False once a later move has taken the object over: this one's remaining legs are mere delays. */
static bool begin_leg(cq_queue *queue, void *data)
{
    (void)queue;
    const cq_stage_task *task = data;
    ((move_task *)data)->next_leg++;
    const cq_object_state *object = cq_object_state_of(task->object);
    cq_stage_changed(task->stage); /* a leg of no length moves the object with no time passing */
    return object && object->latest_move == task;
}

/* Legs last whole milliseconds, which the engine holds exactly, so that their sum is exact. */
static cq_task *build_legs(cq_queue *queue, void *data)
{
    (void)queue;
    move_task *move = data;
    cq_object_state *object = cq_object_state_of(move->task.object);
    cq_point from = {move->task.from[0], move->task.from[1]};
    double length = 0;
    for (size_t i = 0; i < move->point_count; i++)
        length += leg_length(move, i, from);
    double seconds = move->speed > 0 ? fmin(length / move->speed, 1e9) : move->seconds;

    cq_tween_options easing = move->easing;
    easing.relative = false;
    cq_task *legs = CQ_PART_SEQ();
    double covered = 0;
    double elapsed = 0;
    for (size_t i = 0; i < move->point_count; i++) {
        covered += leg_length(move, i, from);
        double arrival = length > 0 ? floor(1000 * seconds * (covered / length)) / 1000 : 0;
        arrival = i + 1 < move->point_count ? fmin(arrival, seconds) : seconds;
        cq_point to = point_at(move, i, from);
        if (i < move->next_leg) { /* it was over before the save */
            if (!move->task.overruled)
                memcpy(object->xy, (float[]){(float)to.x, (float)to.y}, sizeof object->xy);
            elapsed = arrival;
            continue;
        }
        cq_task *leg = cq_tween_xy_at(CQ_PART, object->xy, to.x, to.y, arrival - elapsed, &easing);
        cq_task *idle = cq_delay_at(CQ_PART, arrival - elapsed);
        legs = cq_append_at(CQ_PART, legs, cq_if_at(CQ_PART, NULL, begin_leg, move, leg, idle));
        elapsed = arrival;
    }
    return CQ_PART_PAR(cq_stage_task_clock(&move->task, seconds), legs);
}

/* ---- Builders ---- */

static size_t count_numbers(const double *via)
{
    size_t count = 0;
    while (via && via[count] != CQ_POINTS_END)
        count++;
    return count;
}

static const char *bad_options(const cq_move_options *options)
{
    size_t numbers = count_numbers(options->via);
    if (numbers % 2)
        return ".via needs a y for each x";
    for (size_t i = 0; options->via && i < numbers; i += 2)
        if (!cq_is_position(options->via[i], options->via[i + 1]))
            return cq_bad_position(options->via[i], options->via[i + 1]);
    if (options->relative && options->origin.stage)
        return "it has both .relative and .origin";
    if (options->frames && options->frame_files)
        return "it has both .frames and .frame_files";
    if (options->pose && (options->frames || options->frame_files || options->frame_seconds != 0))
        return "a .pose has its own frames and times";
    if (options->frame_seconds != 0 && options->frame_seconds < 0.001)
        return ".frame_seconds is less than a millisecond";
    return CQ_FIRST_CAUSE(CQ_BAD_AMOUNT(options->frame_seconds, ".frame_seconds"),
                          cq_bad_ease(options->ease));
}

static cq_task *motion(move_task *move)
{
    cq_object_state *object = cq_object_state_of(move->task.object);
    if (!object)
        return CQ_PART_SEQ(); /* it will be cancelled as it starts */
    if (move->speed > 0 || move->point_count > 1 || has_frames(move) || move->origin.stage)
        return CQ_PART_LAZY(build_legs, move);
    cq_task *tween = cq_tween_xy_at(CQ_PART, object->xy, move->points[0].x, move->points[0].y,
                                    move->seconds, &move->easing);
    return cq_unless_overruled(&move->task, tween, move->seconds);
}

static cq_task *with_frames(move_task *move, double frame_seconds)
{
    if (!has_frames(move))
        return motion(move);
    cq_task *frame = move->pose ? CQ_PART_LAZY(show_next_step, move)
                                : CQ_PART_SEQ(CQ_PART_CALL(show_next_frame, move),
                                              cq_delay_at(CQ_PART, frame_seconds));
    return CQ_PART_RACE(motion(move), cq_forever_at(CQ_PART, frame));
}

static cq_task *build(const cq_stage_task_type *type, cq_source source, cq_object object,
                      cq_point to, double pace, const cq_move_options *given)
{
    cq_move_options options;
    CQ_READ_OPTIONS(&options, given, frame_seconds);
    bool walks = type == &walk_type;
    const char *bad_speed =
        pace > 0 ? CQ_BAD_AMOUNT(pace, "the speed") : "the speed is not above 0";
    const char *cause =
        CQ_FIRST_CAUSE(cq_bad_object(object), cq_bad_position(to.x, to.y),
                       walks ? bad_speed : cq_bad_seconds(pace), bad_options(&options));
    if (cause)
        return cq_stage_task_refuse(type, source, cause);

    size_t stops = count_numbers(options.via) / 2;
    move_task *move =
        cq_stage_task_new(type, sizeof *move + (stops + 1) * sizeof to, source, object);
    const char *const *frames = options.frames ? options.frames : options.frame_files;
    if (!move || !cq_frames_init(&move->frames, frames, !options.frames) ||
        !cq_copy_string(&move->pose, options.pose))
        return cq_stage_task_out_of_memory((cq_stage_task *)move);
    for (size_t i = 0; options.via && i < stops; i++)
        move->points[i] = (cq_point){options.via[2 * i], options.via[2 * i + 1]};
    move->origin = options.origin;
    cq_warn_if_unknown(options.origin, source, type->kind.name);
    move->points[stops] = to;
    move->point_count = stops + 1;
    *(walks ? &move->speed : &move->seconds) = pace;
    move->easing = (cq_tween_options){.size = sizeof move->easing,
                                      .ease = options.ease,
                                      .relative = options.relative,
                                      .curve = options.curve,
                                      .curve_data = options.curve_data};
    cq_stage_task_title(&move->task, "%s %g, %g %s %g %s", options.relative ? "by" : "to", to.x,
                        to.y, walks ? "at" : "in", pace, walks ? "a second" : "s");
    double frame_seconds =
        options.frame_seconds > 0 ? options.frame_seconds : default_frame_seconds;
    uint64_t *signature = &move->task.signature;
    CQ_SIGN(signature, pace, options.ease, options.relative, frame_seconds,
            options.origin.stage != NULL);
    for (size_t i = 0; i < move->point_count; i++)
        CQ_SIGN(signature, move->points[i].x, move->points[i].y);
    cq_sign_frames(signature, &move->frames);
    if (move->pose)
        cq_sign_text(signature, move->pose);
    return cq_stage_task_wrap(&move->task, with_frames(move, frame_seconds));
}

cq_task *cq_move_at(cq_source source, cq_object object, double x, double y, double seconds,
                    const cq_move_options *options)
{
    return build(&move_type, source, object, (cq_point){x, y}, seconds, options);
}

cq_task *cq_walk_at(cq_source source, cq_object object, double x, double y, double cells_a_second,
                    const cq_move_options *options)
{
    return build(&walk_type, source, object, (cq_point){x, y}, cells_a_second, options);
}
