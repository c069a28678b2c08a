/* cq_paint: a function of the scene's own that draws on the stage. */
#include "../grid/text.h"
#include "layer_task.h"
#include "values.h"

typedef struct {
    cq_layer_task layer_task;
    cq_painter *painter;
    void *data;
} paint_task;

static bool is_plain(const cq_cell *cell)
{
    return cell->width == 1 && cell->text[0] >= ' ' && cell->text[0] <= '~' && !cell->text[1];
}

/* A painter may write any bytes. Makes each cell one safe grapheme, and keeps wide ones whole. */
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
    CQ_STAGE_KIND("paint"),       .scenery = CQ_AN_EFFECT,    .animates = true,
    .start = cq_layer_task_start, .stop = cq_layer_task_stop, .describe = cq_layer_task_describe};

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
