/* A pool of light, which brightens whatever has been drawn behind it. */
#include "../grid/color.h"
#include "layer_task.h"
#include "object.h"
#include "resume.h"
#include "values.h"

/* The light has a few fixed levels, so that a terminal has little to redraw. */
enum { RINGS = 5 };

static const double default_radius = 10;
static const cq_color default_color = CQ_HEX(0xFFB050);

typedef struct {
    cq_layer_task layer_task;
    cq_glow_options options;
} glow_task;

/* Bright surfaces give back more of the light than dark ones do. */
static cq_color lit(uint32_t surface, uint32_t color, double strength)
{
    uint32_t result = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
        double level = surface >> shift & 0xFFU;
        level += strength * (color >> shift & 0xFFU) * (0.2 + level / 255);
        result |= (uint32_t)fmin(level, 255) << shift;
    }
    return CQ_HEX(result);
}

static void light_cell(cq_cell *cell, uint32_t color, double strength)
{
    cell->bg = lit(cq_color_rgb(cell->bg, CQ_ASSUMED_BG), color, strength);
    if (cell->fg)
        cell->fg = lit(cq_color_rgb(cell->fg, CQ_ASSUMED_FG), color, strength);
}

static void draw(const void *owner, const cq_drawing *drawing)
{
    const glow_task *state = owner;
    const cq_glow_options *options = &state->options;
    const cq_object_state *object = cq_object_state_of(options->on);
    if (object && !cq_object_is_visible(object))
        return;
    cq_point centre = cq_layer_task_origin(options->on, options->x, options->y, drawing);
    uint32_t color = cq_color_rgb(options->color, 0);
    double left = options->seconds > 0 ? 1 - state->layer_task.task.clock : 1;
    left *= object ? object->transition.shown : 1;

    int top = cq_max(cq_nearest_cell(centre.y - options->radius / 2), 0);
    int bottom = cq_min(cq_nearest_cell(centre.y + options->radius / 2), drawing->grid->rows - 1);
    int first = cq_max(cq_nearest_cell(centre.x - options->radius), 0);
    int last = cq_min(cq_nearest_cell(centre.x + options->radius), drawing->grid->columns - 1);
    for (int y = top; y <= bottom; y++) {
        for (int x = first; x <= last; x++) {
            double across = x - centre.x;
            double down = 2 * (y - centre.y);
            double nearness = 1 - sqrt(across * across + down * down) / options->radius;
            double ring = ceil(nearness * RINGS) / RINGS;
            if (ring > 0)
                light_cell(cq_grid_at(drawing->grid, x, y), color, left * ring * ring);
        }
    }
}

static const cq_stage_task_type glow_type = {
    CQ_STAGE_KIND("glow"),        .scenery = CQ_AN_EFFECT,    .animates = true,
    .start = cq_layer_task_start, .stop = cq_layer_task_stop, .describe = cq_layer_task_describe,
    .save = cq_layer_task_save};
static const cq_stage_task_type steady_type = {CQ_STAGE_KIND("glow"),
                                               .scenery = CQ_AN_EFFECT,
                                               .start = cq_layer_task_start,
                                               .stop = cq_layer_task_stop,
                                               .describe = cq_layer_task_describe,
                                               .save = cq_layer_task_save};

cq_task *cq_glow_at(cq_source source, const cq_glow_options *given)
{
    cq_glow_options options;
    CQ_READ_OPTIONS(&options, given, seconds);
    const char *cause = CQ_FIRST_CAUSE(
        cq_bad_position(options.x, options.y), cq_bad_seconds(options.seconds),
        CQ_BAD_COLOR(options.color, ".color"), CQ_BAD_AMOUNT(options.radius, ".radius"));
    if (cause)
        return cq_stage_task_refuse(&glow_type, source, cause);
    bool fades = options.seconds > 0;
    glow_task *state =
        cq_stage_task_new(fades ? &glow_type : &steady_type, sizeof *state, source, options.on);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    options.radius = options.radius > 0 ? options.radius : default_radius;
    options.color = options.color ? options.color : default_color;
    state->options = options;
    CQ_SIGN(&state->layer_task.task.signature, options.x, options.y, options.z, options.radius,
            options.color, options.seconds);
    state->layer_task.layer = (cq_layer){.draw = draw, .z = options.z};
    cq_stage_task_title(&state->layer_task.task, "%g cells around", options.radius);
    return fades ? cq_layer_task_task(&state->layer_task, options.seconds)
                 : cq_stage_task_wrap(&state->layer_task.task, cq_part_until_ended());
}
