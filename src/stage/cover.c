/* Fades, wipes and dissolves of the whole stage. */
#include "../grid/color.h"
#include "layer.h"
#include "resume.h"
#include "task.h"
#include "values.h"

void cq_stage_blackout(cq_stage *stage)
{
    stage->cover.shown = 0;
    stage->cover_color = CQ_DEFAULT_COLOR;
    cq_stage_changed(stage);
}

static void cover_cell(cq_grid *grid, int x, int y, const cq_stage *stage)
{
    cq_cell cell = *cq_grid_at(grid, x, y);
    cq_color color = stage->cover_color;
    double opacity = cq_transition_apply(&stage->cover, &cell, x, y, grid->columns, grid->rows);
    if (opacity >= 1 || !cell.width)
        return;
    if (opacity > 0) {
        cell.fg = cq_mix(color, CQ_HEX(cq_color_rgb(cell.fg, CQ_ASSUMED_FG)), opacity);
        cell.bg = cq_mix(color, cell.bg, opacity);
    } else {
        cell = cq_cell_blank((cq_pen){.bg = color});
    }
    cq_grid_put(grid, x, y, &cell);
}

void cq_cover_draw(const cq_stage *stage, cq_grid *grid)
{
    for (int y = 0; y < grid->rows && stage->cover.shown < 1; y++)
        for (int x = 0; x < grid->columns; x++)
            cover_cell(grid, x, y, stage);
}

typedef struct {
    cq_stage_task task;
    cq_effect effect;
    double seconds;
    cq_cover_options options;
} cover_task;

static const cq_stage_task_type cover_type = {CQ_STAGE_KIND("cover"), .animates = true};
static const cq_stage_task_type uncover_type = {CQ_STAGE_KIND("uncover"), .animates = true};

static cq_task *tween_cover(cq_queue *queue, void *data)
{
    cover_task *state = data;
    cq_stage_task *task = &state->task;
    cq_stage *stage = task->stage;
    bool closing = task->type == &cover_type;
    /* Uncovering starts from the colour that covers the stage, unless it names another. */
    if (!task->resumed && (closing || state->options.color ||
                           (!task->replaced && cq_value(queue, &stage->cover.shown) >= 1)))
        stage->cover_color = state->options.color;
    cq_stage_task_begin_transition(task, &stage->cover, state->effect, closing);
    cq_task *tween = cq_tween_at(CQ_PART, &stage->cover.shown, !closing, state->seconds,
                                 CQ_OPTIONS(cq_tween_options, .ease = state->options.ease));
    return cq_unless_overruled(task, tween, state->seconds);
}

static cq_task *build(const cq_stage_task_type *type, cq_source source, cq_effect effect,
                      double seconds, const cq_cover_options *given)
{
    cq_cover_options options;
    CQ_READ_OPTIONS(&options, given, ease);
    const char *cause =
        CQ_FIRST_CAUSE(cq_bad_effect(effect), cq_bad_seconds(seconds), cq_bad_ease(options.ease),
                       CQ_BAD_COLOR(options.color, ".color"));
    if (cause)
        return cq_stage_task_refuse(type, source, cause);
    cover_task *state = cq_stage_task_new(type, sizeof *state, source, CQ_NOBODY);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    state->effect = effect;
    state->seconds = seconds;
    state->options = options;
    CQ_SIGN(&state->task.signature, effect, seconds, options.color, options.ease);
    if (effect == CQ_FADE)
        cq_stage_task_title(&state->task, "fade %s over %g s", type == &cover_type ? "out" : "in",
                            seconds);
    else
        cq_stage_task_title(&state->task, "by %s over %g s", cq_effect_name(effect), seconds);
    return cq_stage_task_wrap(&state->task, CQ_PART_PAR(cq_stage_task_clock(&state->task, seconds),
                                                        CQ_PART_LAZY(tween_cover, state)));
}

cq_task *cq_cover_at(cq_source source, cq_effect effect, double seconds,
                     const cq_cover_options *options)
{
    return build(&cover_type, source, effect, seconds, options);
}

cq_task *cq_uncover_at(cq_source source, cq_effect effect, double seconds,
                       const cq_cover_options *options)
{
    return build(&uncover_type, source, effect, seconds, options);
}
