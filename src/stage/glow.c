/* A pool of light, which brightens whatever has been drawn behind it. */
#include "../grid/color.h"
#include "actor.h"
#include "overlay.h"
#include "values.h"

/* Few and steady, so that a terminal has little to redraw. */
enum { RINGS = 5 };

static const double usual_radius = 10;
static const cq_color usual_color = CQ_HEX(0xFFB050);

typedef struct {
    cq_overlay overlay;
    cq_glow_options options;
} light;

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

static void draw(const void *owner, const cq_frame *frame)
{
    const light *state = owner;
    const cq_glow_options *options = &state->options;
    const cq_actor *actor = cq_actor_of(options->on);
    if (actor && !cq_actor_is_visible(actor))
        return;
    cq_point centre = cq_overlay_origin(options->on, options->x, options->y, frame);
    uint32_t color = cq_color_rgb(options->color, 0);
    double left = options->seconds > 0 ? 1 - state->overlay.cue.clock : 1;
    left *= actor ? actor->veil.shown : 1;

    int top = cq_max(cq_nearest_cell(centre.y - options->radius / 2), 0);
    int bottom = cq_min(cq_nearest_cell(centre.y + options->radius / 2), frame->grid->rows - 1);
    int first = cq_max(cq_nearest_cell(centre.x - options->radius), 0);
    int last = cq_min(cq_nearest_cell(centre.x + options->radius), frame->grid->columns - 1);
    for (int y = top; y <= bottom; y++) {
        for (int x = first; x <= last; x++) {
            double across = x - centre.x;
            double down = 2 * (y - centre.y);
            double nearness = 1 - sqrt(across * across + down * down) / options->radius;
            double ring = ceil(nearness * RINGS) / RINGS;
            if (ring > 0)
                light_cell(cq_grid_at(frame->grid, x, y), color, left * ring * ring);
        }
    }
}

static const cq_cue_type glow_type = {CQ_CUE_KIND("glow"), .animates = true,
                                      .start = cq_overlay_start, .stop = cq_overlay_stop,
                                      .describe = cq_overlay_describe};
static const cq_cue_type steady_type = {CQ_CUE_KIND("glow"), .start = cq_overlay_start,
                                        .stop = cq_overlay_stop, .describe = cq_overlay_describe};

cq_task *cq_glow_at(cq_source source, const cq_glow_options *given)
{
    cq_glow_options options;
    cq_read_options(&options, sizeof options, given);
    const char *fault =
        CQ_FIRST_FAULT(cq_bad_position(options.x, options.y), cq_bad_seconds(options.seconds),
                       CQ_BAD_COLOR(options.color, ".color"),
                       cq_is_amount(options.radius) ? NULL : ".radius is negative or NaN");
    if (fault)
        return cq_cue_refuse(&glow_type, source, fault);
    bool fades = options.seconds > 0;
    light *state = cq_cue_new(fades ? &glow_type : &steady_type, sizeof *state, source, options.on);
    if (!state)
        return cq_cue_abandon(NULL);
    options.radius = options.radius > 0 ? options.radius : usual_radius;
    options.color = options.color ? options.color : usual_color;
    state->options = options;
    state->overlay.layer = (cq_layer){.draw = draw, .z = options.z};
    cq_cue_title(&state->overlay.cue, "%g cells around", options.radius);
    return fades ? cq_overlay_task(&state->overlay, options.seconds)
                 : cq_cue_task(&state->overlay.cue, cq_part_until_ended());
}
