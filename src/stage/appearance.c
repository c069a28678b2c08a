/* The tasks that alter how an object looks: its frames, art, colour and visibility. */
#include "../grid/color.h"
#include "object.h"
#include "resume.h"
#include "rich_text.h"
#include "values.h"

#include <stdio.h>

/* ---- Animate ---- */

typedef struct {
    cq_stage_task task;
    cq_frames frames;
    size_t shown;
    double seconds; /* a frame */
} animation;

static bool start_animation(cq_stage_task *task)
{
    animation *state = (animation *)task;
    cq_frames_make(&state->frames, task->stage, task->source);
    state->shown = task->resumed ? cq_saved_count(task->resumed, 0, state->frames.names.count) : 0;
    state->shown -= state->shown > 0;
    return true;
}

static void save_animation(const cq_stage_task *task, cq_task_state *state)
{
    state->counts[0] = ((const animation *)task)->shown;
}

static void show_next_frame(cq_queue *queue, void *data)
{
    (void)queue;
    animation *state = data;
    cq_object_state *object = cq_object_state_of(state->task.object);
    cq_picture *frame = state->frames.pictures.items[state->shown++];
    /* A restored object already has that frame, or whatever replaced it. */
    if (object && !state->task.resumed)
        cq_object_set_picture(object, cq_picture_share(frame));
    state->task.resumed = NULL;
}

static cq_task *frames_left(cq_queue *queue, void *data)
{
    (void)queue;
    animation *state = data;
    cq_task *frame =
        CQ_PART_SEQ(CQ_PART_CALL(show_next_frame, state), cq_delay_at(CQ_PART, state->seconds));
    return cq_repeat_at(CQ_PART, (double)(state->frames.names.count - state->shown), frame);
}

static void release_animation(cq_stage_task *task)
{
    cq_frames_release(&((animation *)task)->frames);
}

static void describe_animation(const cq_stage_task *task, cq_description *description)
{
    const animation *state = (const animation *)task;
    if (state->shown)
        description->progress = (double)(state->shown - 1) / (double)state->frames.names.count;
    snprintf(description->waits_for, sizeof description->waits_for, "the end of frame %zu of %zu",
             state->shown, state->frames.names.count);
}

static const cq_stage_task_type animate_type = {
    CQ_STAGE_KIND("animate"), .start = start_animation, .release = release_animation,
    .describe = describe_animation, .save = save_animation};

static cq_task *animate(cq_source source, cq_object object, double seconds,
                        const char *const *names, bool are_files)
{
    const char *cause = CQ_FIRST_CAUSE(cq_bad_object(object), cq_bad_seconds(seconds));
    if (cause)
        return cq_stage_task_refuse(&animate_type, source, cause);
    animation *state = cq_stage_task_new(&animate_type, sizeof *state, source, object);
    if (!state || !cq_frames_init(&state->frames, names, are_files))
        return cq_stage_task_out_of_memory((cq_stage_task *)state);
    size_t count = state->frames.names.count;
    cq_stage_task_title(&state->task, "%zu frame%s of %g s", count, count == 1 ? "" : "s", seconds);
    CQ_SIGN(&state->task.signature, seconds);
    cq_sign_frames(&state->task.signature, &state->frames);
    state->seconds = seconds;
    return cq_stage_task_wrap(&state->task, CQ_PART_SEQ(CQ_PART_LAZY(frames_left, state)));
}

cq_task *cq_animate_at(cq_source source, cq_object object, double seconds_a_frame,
                       const char *const *frames)
{
    return animate(source, object, seconds_a_frame, frames, false);
}

cq_task *cq_animate_files_at(cq_source source, cq_object object, double seconds_a_frame,
                             const char *const *files)
{
    return animate(source, object, seconds_a_frame, files, true);
}

/* ---- Change ---- */

typedef struct {
    cq_stage_task task;
    cq_art_source art_source;
    cq_pen pen;
} change;

static bool start_change(cq_stage_task *task)
{
    const change *state = (change *)task;
    cq_object_state *object = cq_object_state_of(task->object);
    if (state->art_source.text || state->art_source.file)
        cq_object_set_art(object, task->source, &state->art_source, NULL);
    if (state->pen.fg)
        object->pen.fg = object->tinted_from = state->pen.fg;
    if (state->pen.bg)
        object->pen.bg = state->pen.bg;
    if (state->pen.style)
        object->pen.style = state->pen.style;
    return true;
}

static void release_change(cq_stage_task *task)
{
    cq_art_source_release(&((change *)task)->art_source);
}

static const cq_stage_task_type change_type = {CQ_STAGE_KIND("change"), .start = start_change,
                                               .release = release_change};

cq_task *cq_change_at(cq_source source, cq_object object, const cq_change_options *given)
{
    cq_change_options options;
    CQ_READ_OPTIONS(&options, given, style);
    cq_art_source art_source = CQ_ART_SOURCE(&options);
    const char *cause =
        CQ_FIRST_CAUSE(cq_bad_object(object), cq_bad_art_source(&art_source),
                       CQ_BAD_COLOR(options.fg, ".fg"), CQ_BAD_COLOR(options.bg, ".bg"));
    if (cause)
        return cq_stage_task_refuse(&change_type, source, cause);
    change *state = cq_stage_task_new(&change_type, sizeof *state, source, object);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    state->art_source = art_source;
    state->pen = (cq_pen){options.fg, options.bg, (uint16_t)options.style};
    if (!cq_art_source_keep(&state->art_source))
        return cq_stage_task_out_of_memory(&state->task);
    char bare[2 * sizeof state->task.text];
    const char *art = art_source.text ? art_source.text : art_source.file;
    art = art_source.text && art_source.markup ? cq_without_tags(art, bare, sizeof bare) : art;
    cq_stage_task_title(&state->task, "to %s", art ? art : "another colour or style");
    return cq_stage_task_wrap(&state->task, NULL);
}

/* ---- Tint ---- */

typedef struct {
    cq_stage_task task;
    cq_color color;
} tint_task;

static bool start_tint(cq_stage_task *task)
{
    cq_object_state *object = cq_object_state_of(task->object);
    cq_stage_task_aim(task, &object->tint, 1, (cq_point){.x = 1});
    task->from[0] = 0;
    if (task->resumed)
        return true;
    object->tinted_from = cq_object_color(object);
    object->pen.fg = ((tint_task *)task)->color;
    return true;
}

static const cq_stage_task_type tint_type = {CQ_STAGE_KIND("tint"), .animates = true,
                                             .start = start_tint};

cq_task *cq_tint_at(cq_source source, cq_object object, cq_color fg, double seconds,
                    const cq_tween_options *options)
{
    const char *cause = CQ_FIRST_CAUSE(cq_bad_object(object), cq_bad_seconds(seconds),
                                       CQ_BAD_COLOR(fg, "the second argument"));
    if (cause)
        return cq_stage_task_refuse(&tint_type, source, cause);
    tint_task *state = cq_stage_task_new(&tint_type, sizeof *state, source, object);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    state->color = fg;
    char name[16];
    cq_stage_task_title(&state->task, "to %s in %g s", cq_color_name(fg, name), seconds);
    cq_object_state *target = cq_object_state_of(object);
    if (!target)
        return cq_stage_task_wrap(&state->task, NULL);
    cq_tween_options easing = cq_read_easing(options);
    CQ_SIGN(&state->task.signature, fg, seconds, easing.ease);
    cq_task *blend = CQ_PART_SEQ(cq_tween_at(CQ_PART, &target->tint, 0, 0, NULL),
                                 cq_tween_at(CQ_PART, &target->tint, 1, seconds, &easing));
    return cq_stage_task_wrap(&state->task,
                              CQ_PART_PAR(cq_stage_task_clock(&state->task, seconds),
                                          cq_unless_overruled(&state->task, blend, seconds)));
}

/* ---- Reveal and conceal ---- */

typedef struct {
    cq_stage_task task;
    cq_effect effect;
    bool leaving;
} reveal_task;

static bool start_reveal(cq_stage_task *task)
{
    const reveal_task *state = (reveal_task *)task;
    cq_stage_task_begin_transition(task, &cq_object_state_of(task->object)->transition,
                                   state->effect, state->leaving);
    return true;
}

static cq_task *build_reveal(cq_source source, cq_object object, cq_effect effect, double seconds,
                             bool leaving)
{
    static const cq_stage_task_type types[2][2] = {
        {{CQ_STAGE_KIND("show"), .start = start_reveal},
         {CQ_STAGE_KIND("reveal"), .animates = true, .start = start_reveal}},
        {{CQ_STAGE_KIND("hide"), .start = start_reveal},
         {CQ_STAGE_KIND("conceal"), .animates = true, .start = start_reveal}}};
    const cq_stage_task_type *type = &types[leaving][seconds != 0];
    const char *cause =
        CQ_FIRST_CAUSE(cq_bad_object(object), cq_bad_effect(effect), cq_bad_seconds(seconds));
    if (cause)
        return cq_stage_task_refuse(type, source, cause);
    reveal_task *state = cq_stage_task_new(type, sizeof *state, source, object);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    state->effect = effect;
    state->leaving = leaving;
    if (seconds > 0)
        cq_stage_task_title(&state->task, "by %s over %g s", cq_effect_name(effect), seconds);
    else
        cq_stage_task_title(&state->task, "%s", "");
    cq_object_state *target = cq_object_state_of(object);
    if (!target)
        return cq_stage_task_wrap(&state->task, NULL);
    CQ_SIGN(&state->task.signature, effect, seconds);
    cq_task *tween = cq_tween_at(CQ_PART, &target->transition.shown, !leaving, seconds, NULL);
    return cq_stage_task_wrap(&state->task, cq_unless_overruled(&state->task, tween, seconds));
}

cq_task *cq_reveal_at(cq_source source, cq_object object, cq_effect effect, double seconds)
{
    return build_reveal(source, object, effect, seconds, false);
}

cq_task *cq_conceal_at(cq_source source, cq_object object, cq_effect effect, double seconds)
{
    return build_reveal(source, object, effect, seconds, true);
}
