/* The clock of an overlay, and the simplest one: a painter of the scene's own. */
#include "layer_task.h"

#include "../grid/text.h"
#include "object.h"
#include "values.h"

#include <stdio.h>

/* An endless clock counts laps, since one float would lose its precision within hours. */
static const double lap_seconds = 1;

bool cq_layer_task_start(cq_stage_task *task)
{
    cq_layer_task *layer_task = (cq_layer_task *)task;
    layer_task->laps = 0;
    layer_task->layer.owner = layer_task;
    if (cq_layer_add(task->stage, &layer_task->layer))
        return true;
    cq_stage_out_of_memory(task->stage, task->source);
    return false;
}

void cq_layer_task_stop(cq_stage_task *task, cq_ending ending)
{
    (void)ending;
    cq_layer_remove(task->stage, &((cq_layer_task *)task)->layer);
}

static void count_lap(cq_queue *queue, void *data)
{
    (void)queue;
    cq_layer_task *layer_task = data;
    layer_task->laps++;
    layer_task->task.clock = 0;
}

/* One that runs until it is ended is meant to, and waits for nothing. */
void cq_layer_task_describe(const cq_stage_task *task, cq_description *description)
{
    if (((const cq_layer_task *)task)->seconds == 0)
        description->waits_for[0] = '\0';
}

cq_task *cq_layer_task_task(cq_layer_task *layer_task, double seconds)
{
    cq_stage_task *task = &layer_task->task;
    layer_task->seconds = seconds;
    if (seconds > 0)
        return cq_stage_task_wrap(task, cq_stage_task_clock(task, seconds));
    cq_task *lap = CQ_PART_SEQ(cq_tween_at(CQ_PART, &task->clock, 1, lap_seconds, NULL),
                               CQ_PART_CALL(count_lap, layer_task));
    return cq_stage_task_wrap(task, CQ_PART_SEQ(cq_forever_at(CQ_PART, lap)));
}

double cq_layer_task_time(const cq_layer_task *layer_task)
{
    if (layer_task->seconds > 0)
        return layer_task->seconds * layer_task->task.clock;
    return ((double)layer_task->laps + layer_task->task.clock) * lap_seconds;
}

cq_point cq_layer_task_origin(cq_object on, double x, double y, const cq_drawing *drawing)
{
    const cq_object_state *object = cq_object_state_of(on);
    if (!object)
        return (cq_point){x - cq_nearest_cell(drawing->camera.x),
                          y - cq_nearest_cell(drawing->camera.y)};
    cq_area area = cq_object_area(object, drawing->camera);
    return (cq_point){x + area.x, y + area.y};
}

/* ---- Painters ---- */

typedef struct {
    cq_layer_task layer_task;
    cq_painter *painter;
    void *data;
} paint_task;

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

static void draw(const void *owner, const cq_drawing *drawing)
{
    const paint_task *state = owner;
    cq_grid *grid = drawing->grid;
    cq_canvas canvas = {.cells = grid->cells,
                        .columns = grid->columns,
                        .rows = grid->rows,
                        .camera_x = cq_nearest_cell(drawing->camera.x),
                        .camera_y = cq_nearest_cell(drawing->camera.y),
                        .time = cq_layer_task_time(&state->layer_task),
                        .progress =
                            state->layer_task.seconds > 0 ? state->layer_task.task.clock : 0};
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

static const cq_stage_task_type paint_type = {
    CQ_STAGE_KIND("paint"), .animates = true, .start = cq_layer_task_start,
    .stop = cq_layer_task_stop, .describe = cq_layer_task_describe};

cq_task *cq_paint_at(cq_source source, const char *label, cq_painter *painter, void *data,
                     const cq_paint_options *given)
{
    cq_paint_options options;
    CQ_READ_OPTIONS(&options, given, z);
    const char *cause = painter ? cq_bad_seconds(options.seconds) : "the painter is NULL";
    if (cause)
        return cq_stage_task_refuse(&paint_type, source, cause);
    paint_task *state = cq_stage_task_new(&paint_type, sizeof *state, source, CQ_NOBODY);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    state->layer_task.layer = (cq_layer){.draw = draw, .z = options.z};
    state->painter = painter;
    state->data = data;
    cq_stage_task_title(&state->layer_task.task, "%s", label ? label : "");
    return cq_layer_task_task(&state->layer_task, options.seconds);
}
