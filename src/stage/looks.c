/* The tasks that alter how an object looks: its frames, art, colour and visibility. */
#include "../grid/color.h"
#include "actor.h"
#include "markup.h"
#include "values.h"

#include <stdio.h>

/* ---- Animate ---- */

typedef struct {
    cq_cue cue;
    cq_frames frames;
    size_t shown;
} animation;

static bool start_animation(cq_cue *cue)
{
    animation *state = (animation *)cue;
    cq_frames_make(&state->frames, cue->stage, cue->source);
    state->shown = 0;
    return true;
}

static void show_next_frame(cq_queue *queue, void *data)
{
    (void)queue;
    animation *state = data;
    cq_actor *actor = cq_actor_of(state->cue.object);
    cq_picture *frame = state->frames.pictures.items[state->shown++];
    if (actor)
        cq_picture_replace(&actor->picture, cq_picture_share(frame));
    cq_stage_touch(state->cue.stage);
}

static void release_animation(cq_cue *cue)
{
    cq_frames_release(&((animation *)cue)->frames);
}

static void describe_animation(const cq_cue *cue, cq_description *description)
{
    const animation *state = (const animation *)cue;
    if (state->shown)
        description->progress = (double)(state->shown - 1) / (double)state->frames.names.count;
    snprintf(description->waits_for, sizeof description->waits_for, "the end of frame %zu of %zu",
             state->shown, state->frames.names.count);
}

static const cq_cue_type animate_type = {CQ_CUE_KIND("animate"), .start = start_animation,
                                         .release = release_animation,
                                         .describe = describe_animation};

static cq_task *animate(cq_source source, cq_object object, double seconds,
                        const char *const *names, bool are_files)
{
    const char *fault = CQ_FIRST_FAULT(cq_bad_object(object), cq_bad_seconds(seconds));
    if (fault)
        return cq_cue_refuse(&animate_type, source, fault);
    animation *state = cq_cue_new(&animate_type, sizeof *state, source, object);
    if (!state || !cq_frames_init(&state->frames, names, are_files))
        return cq_cue_abandon((cq_cue *)state);
    size_t count = state->frames.names.count;
    cq_cue_title(&state->cue, "%zu frame%s of %g s", count, count == 1 ? "" : "s", seconds);
    cq_task *frame =
        CQ_PART_SEQ(CQ_PART_CALL(show_next_frame, state), cq_delay_at(CQ_PART, seconds));
    return cq_cue_task(&state->cue, CQ_PART_SEQ(cq_repeat_at(CQ_PART, (double)count, frame)));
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
    cq_cue cue;
    cq_recipe recipe;
    cq_pen pen;
} change;

static bool start_change(cq_cue *cue)
{
    const change *state = (change *)cue;
    cq_actor *actor = cq_actor_of(cue->object);
    if (state->recipe.text || state->recipe.file)
        cq_picture_replace(&actor->picture,
                           cq_picture_make(cue->stage, cue->source, &state->recipe));
    if (state->pen.fg)
        actor->pen.fg = actor->tinted_from = state->pen.fg;
    if (state->pen.bg)
        actor->pen.bg = state->pen.bg;
    if (state->pen.style)
        actor->pen.style = state->pen.style;
    return true;
}

static void release_change(cq_cue *cue)
{
    cq_recipe_release(&((change *)cue)->recipe);
}

static const cq_cue_type change_type = {CQ_CUE_KIND("change"), .start = start_change,
                                        .release = release_change};

cq_task *cq_change_at(cq_source source, cq_object object, const cq_change_options *given)
{
    cq_change_options options;
    cq_read_options(&options, sizeof options, given);
    cq_recipe recipe = {options.text, options.file, options.font, options.markup};
    const char *fault =
        CQ_FIRST_FAULT(cq_bad_object(object), cq_bad_recipe(&recipe),
                       CQ_BAD_COLOR(options.fg, ".fg"), CQ_BAD_COLOR(options.bg, ".bg"));
    if (fault)
        return cq_cue_refuse(&change_type, source, fault);
    change *state = cq_cue_new(&change_type, sizeof *state, source, object);
    if (!state)
        return cq_cue_abandon(NULL);
    state->recipe = recipe;
    state->pen = (cq_pen){options.fg, options.bg, (uint16_t)options.style};
    if (!cq_recipe_keep(&state->recipe))
        return cq_cue_abandon(&state->cue);
    char bare[2 * sizeof state->cue.text];
    const char *art = recipe.text ? recipe.text : recipe.file;
    art = recipe.text && recipe.markup ? cq_without_tags(art, bare, sizeof bare) : art;
    cq_cue_title(&state->cue, "to %s", art ? art : "another colour or style");
    return cq_cue_task(&state->cue, NULL);
}

/* ---- Tint ---- */

typedef struct {
    cq_cue cue;
    cq_color color;
} tinting;

static bool start_tint(cq_cue *cue)
{
    cq_actor *actor = cq_actor_of(cue->object);
    actor->tinted_from = cq_actor_color(actor);
    actor->pen.fg = ((tinting *)cue)->color;
    return true;
}

static const cq_cue_type tint_type = {CQ_CUE_KIND("tint"), .animates = true, .start = start_tint};

cq_task *cq_tint_at(cq_source source, cq_object object, cq_color fg, double seconds,
                    const cq_tween_options *options)
{
    const char *fault = CQ_FIRST_FAULT(cq_bad_object(object), cq_bad_seconds(seconds),
                                       CQ_BAD_COLOR(fg, "the second argument"));
    if (fault)
        return cq_cue_refuse(&tint_type, source, fault);
    tinting *state = cq_cue_new(&tint_type, sizeof *state, source, object);
    if (!state)
        return cq_cue_abandon(NULL);
    state->color = fg;
    char name[16];
    cq_cue_title(&state->cue, "to %s in %g s", cq_color_name(fg, name), seconds);
    cq_actor *actor = cq_actor_of(object);
    if (!actor)
        return cq_cue_task(&state->cue, NULL);
    cq_task *blend = CQ_PART_SEQ(cq_tween_at(CQ_PART, &actor->tint, 0, 0, NULL),
                                 cq_tween_at(CQ_PART, &actor->tint, 1, seconds, options));
    return cq_cue_task(&state->cue, CQ_PART_PAR(cq_cue_clock(&state->cue, seconds), blend));
}

/* ---- Reveal and conceal ---- */

typedef struct {
    cq_cue cue;
    cq_effect effect;
    bool leaving;
} unveiling;

static bool start_unveiling(cq_cue *cue)
{
    const unveiling *state = (unveiling *)cue;
    cq_veil_begin(&cq_actor_of(cue->object)->veil, cue->stage->queue, state->effect,
                  state->leaving);
    return true;
}

static cq_task *unveil(cq_source source, cq_object object, cq_effect effect, double seconds,
                       bool leaving)
{
    static const cq_cue_type types[2][2] = {
        {{CQ_CUE_KIND("show"), .start = start_unveiling},
         {CQ_CUE_KIND("reveal"), .animates = true, .start = start_unveiling}},
        {{CQ_CUE_KIND("hide"), .start = start_unveiling},
         {CQ_CUE_KIND("conceal"), .animates = true, .start = start_unveiling}}};
    const cq_cue_type *type = &types[leaving][seconds != 0];
    const char *fault =
        CQ_FIRST_FAULT(cq_bad_object(object), cq_bad_effect(effect), cq_bad_seconds(seconds));
    if (fault)
        return cq_cue_refuse(type, source, fault);
    unveiling *state = cq_cue_new(type, sizeof *state, source, object);
    if (!state)
        return cq_cue_abandon(NULL);
    state->effect = effect;
    state->leaving = leaving;
    if (seconds > 0)
        cq_cue_title(&state->cue, "by %s over %g s", cq_effect_name(effect), seconds);
    else
        cq_cue_title(&state->cue, "%s", "");
    cq_actor *actor = cq_actor_of(object);
    return cq_cue_task(&state->cue,
                       actor ? cq_tween_at(CQ_PART, &actor->veil.shown, !leaving, seconds, NULL)
                             : NULL);
}

cq_task *cq_reveal_at(cq_source source, cq_object object, cq_effect effect, double seconds)
{
    return unveil(source, object, effect, seconds, false);
}

cq_task *cq_conceal_at(cq_source source, cq_object object, cq_effect effect, double seconds)
{
    return unveil(source, object, effect, seconds, true);
}
