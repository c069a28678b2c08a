/* The clock of an overlay, and the simplest one: a painter of the scene's own. */
#include "overlay.h"

#include "../grid/text.h"
#include "actor.h"
#include "values.h"

#include <stdio.h>

/* An endless clock counts laps, since one float would lose its precision within hours. */
static const double lap_seconds = 1;

bool cq_overlay_start(cq_cue *cue)
{
    cq_overlay *overlay = (cq_overlay *)cue;
    overlay->laps = 0;
    overlay->layer.owner = overlay;
    if (cq_layer_add(cue->stage, &overlay->layer))
        return true;
    cq_stage_starve(cue->stage, cue->source);
    return false;
}

void cq_overlay_stop(cq_cue *cue, cq_ending ending)
{
    (void)ending;
    cq_layer_remove(cue->stage, &((cq_overlay *)cue)->layer);
}

static void count_lap(cq_queue *queue, void *data)
{
    (void)queue;
    cq_overlay *overlay = data;
    overlay->laps++;
    overlay->cue.clock = 0;
}

/* One that runs until it is ended is meant to, and waits for nothing. */
void cq_overlay_describe(const cq_cue *cue, cq_description *description)
{
    if (((const cq_overlay *)cue)->seconds == 0)
        description->waits_for[0] = '\0';
}

cq_task *cq_overlay_task(cq_overlay *overlay, double seconds)
{
    cq_cue *cue = &overlay->cue;
    overlay->seconds = seconds;
    if (seconds > 0)
        return cq_cue_task(cue, cq_cue_clock(cue, seconds));
    cq_task *lap = CQ_PART_SEQ(cq_tween_at(CQ_PART, &cue->clock, 1, lap_seconds, NULL),
                               CQ_PART_CALL(count_lap, overlay));
    return cq_cue_task(cue, CQ_PART_SEQ(cq_forever_at(CQ_PART, lap)));
}

double cq_overlay_time(const cq_overlay *overlay)
{
    if (overlay->seconds > 0)
        return overlay->seconds * overlay->cue.clock;
    return ((double)overlay->laps + overlay->cue.clock) * lap_seconds;
}

cq_point cq_overlay_origin(cq_object on, double x, double y, const cq_frame *frame)
{
    const cq_actor *actor = cq_actor_of(on);
    if (!actor)
        return (cq_point){x - cq_nearest_cell(frame->camera.x),
                          y - cq_nearest_cell(frame->camera.y)};
    cq_area area = cq_actor_area(actor, frame->camera);
    return (cq_point){x + area.x, y + area.y};
}

/* ---- Painters ---- */

typedef struct {
    cq_overlay overlay;
    cq_painter *painter;
    void *data;
} painting;

static bool is_plain(const cq_cell *cell)
{
    return cell->width == 1 && cell->text[0] >= ' ' && cell->text[0] <= '~' && !cell->text[1];
}

/* Whatever a painter wrote, a row ends up as safe graphemes, with wide ones whole. */
static void tidy_row(cq_cell *cells, int columns)
{
    for (int x = 0; x < columns; x++) {
        cq_cell *cell = &cells[x];
        if (is_plain(cell))
            continue;
        char text[sizeof cell->text];
        memcpy(text, cell->text, sizeof text);
        text[sizeof text - 1] = '\0';
        cq_text_grapheme(text, strlen(text), cell);
        if (cell->width == 2 && x + 1 < columns)
            cells[++x] = (cq_cell){.fg = cell->fg, .bg = cell->bg, .style = cell->style};
        else if (cell->width != 1)
            *cell = cq_cell_blank(cq_cell_pen(cell));
    }
}

static void draw(const void *owner, const cq_frame *frame)
{
    const painting *state = owner;
    cq_grid *grid = frame->grid;
    cq_canvas canvas = {.cells = grid->cells,
                        .columns = grid->columns,
                        .rows = grid->rows,
                        .camera_x = cq_nearest_cell(frame->camera.x),
                        .camera_y = cq_nearest_cell(frame->camera.y),
                        .time = cq_overlay_time(&state->overlay),
                        .progress = state->overlay.seconds > 0 ? state->overlay.cue.clock : 0};
    state->painter(&canvas, state->data);
    for (int y = 0; y < grid->rows; y++)
        tidy_row(cq_grid_at(grid, 0, y), grid->columns);
}

void cq_canvas_print(cq_canvas *canvas, int x, int y, cq_color fg, const char *text)
{
    cq_grid grid = cq_grid_over(canvas->cells, canvas->columns, canvas->rows);
    for (size_t left = text ? strlen(text) : 0; left && x < grid.columns;) {
        cq_cell cell = {.fg = fg};
        size_t used = cq_text_grapheme(text, left, &cell);
        cq_lay_cell(&grid, x, y, cell, 1);
        x += cell.width;
        text += used;
        left -= used;
    }
}

static const cq_cue_type paint_type = {CQ_CUE_KIND("paint"), .animates = true,
                                       .start = cq_overlay_start, .stop = cq_overlay_stop,
                                       .describe = cq_overlay_describe};

cq_task *cq_paint_at(cq_source source, const char *label, cq_painter *painter, void *data,
                     const cq_paint_options *given)
{
    cq_paint_options options;
    cq_read_options(&options, sizeof options, given);
    const char *fault = painter ? cq_bad_seconds(options.seconds) : "the painter is NULL";
    if (fault)
        return cq_cue_refuse(&paint_type, source, fault);
    painting *state = cq_cue_new(&paint_type, sizeof *state, source, CQ_NOBODY);
    if (!state)
        return cq_cue_abandon(NULL);
    state->overlay.layer = (cq_layer){.draw = draw, .z = options.z};
    state->painter = painter;
    state->data = data;
    cq_cue_title(&state->overlay.cue, "%s", label ? label : "");
    return cq_overlay_task(&state->overlay, options.seconds);
}
