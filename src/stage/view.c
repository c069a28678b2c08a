/* Draws the stage into a view of any size. A small one is cropped around the action. */
#include "box.h"
#include "values.h"

/* Once a scene has used the box, a crop keeps clear of its rows, so as not to jump at each line. */
enum { USUAL_BOX_ROWS = 4 };

void cq_stage_set_focus(cq_stage *stage, int x, int y)
{
    stage->has_focus = true;
    stage->focus_x = cq_nearest_cell(x);
    stage->focus_y = cq_nearest_cell(y);
    cq_stage_changed(stage);
}

/* The part of the stage that it shows on; of no size if there is none. */
static cq_area seen_area(const cq_stage *stage, const cq_object_state *object, cq_point camera)
{
    if (!object || !object->exists || !cq_object_is_visible(object))
        return (cq_area){0};
    cq_area area = cq_object_area(object, camera);
    int left = cq_max(area.x, 0);
    int top = cq_max(area.y, 0);
    int columns = cq_min(area.x + area.columns, stage->columns) - left;
    int rows = cq_min(area.y + area.rows, stage->rows) - top;
    return columns > 0 && rows > 0 ? (cq_area){left, top, columns, rows} : (cq_area){0};
}

static cq_area around_both(cq_area a, cq_area b)
{
    if (!a.rows || !b.rows)
        return a.rows ? a : b;
    int left = cq_min(a.x, b.x);
    int top = cq_min(a.y, b.y);
    return (cq_area){left, top, cq_max(a.x + a.columns, b.x + b.columns) - left,
                     cq_max(a.y + a.rows, b.y + b.rows) - top};
}

static cq_area around_all(const cq_stage *stage, cq_point camera)
{
    cq_area all = {0};
    for (size_t i = 0; i < stage->objects.count; i++)
        all = around_both(all, seen_area(stage, stage->objects.items[i], camera));
    return all;
}

/* Whoever has a bubble, or else is followed, or else last moved. */
static cq_area lead_area(const cq_stage *stage, cq_point camera)
{
    const cq_box *box = cq_array_at(&stage->boxes, stage->boxes.count - 1);
    cq_object leads[] = {box ? box->style.over : CQ_NOBODY, stage->camera.followed,
                         stage->last_moved};
    cq_area area = {0};
    for (size_t i = 0; i < sizeof leads / sizeof leads[0] && !area.rows; i++)
        area = seen_area(stage, cq_object_state_of(leads[i]), camera);
    return area;
}

/* Along one axis: as near to 0 as shows everything, or else the lead in the middle. */
static int scroll(int all_start, int all_size, int lead_start, int lead_size, int room)
{
    int showing_the_end = all_start + all_size - room;
    if (all_size <= room)
        return showing_the_end;
    if (!lead_size)
        return all_start;
    return cq_max(all_start, cq_min(lead_start + (lead_size - room) / 2, showing_the_end));
}

static int clear_rows(const cq_stage *stage, const cq_grid *view)
{
    int hidden = stage->has_used_bottom_box ? USUAL_BOX_ROWS : 0;
    for (size_t i = 0; i < stage->boxes.count && !stage->has_focus; i++)
        hidden = cq_max(hidden, cq_box_rows_hidden(stage->boxes.items[i], view));
    return cq_max(view->rows - (stage->has_focus ? USUAL_BOX_ROWS : hidden), 1);
}

static cq_area crop(const cq_stage *stage, const cq_grid *view)
{
    int rows = clear_rows(stage, view);
    cq_area part = {stage->focus_x - view->columns / 2, stage->focus_y - rows / 2, view->columns,
                    view->rows};
    if (!stage->has_focus) {
        cq_point camera = cq_camera_view(stage);
        cq_area all = around_all(stage, camera);
        cq_area lead = lead_area(stage, camera);
        part.x = scroll(all.x, all.columns, lead.x, lead.columns, view->columns);
        part.y = scroll(all.y, all.rows, lead.y, lead.rows, rows);
    }
    part.x = cq_max(0, cq_min(part.x, stage->columns - view->columns));
    part.y = cq_max(0, cq_min(part.y, stage->rows - view->rows));
    return part;
}

/* NULL if memory ran out. */
static cq_grid *blank_uncropped(cq_stage *stage)
{
    cq_grid *grid = &stage->uncropped;
    if (grid->columns == stage->columns && grid->rows == stage->rows) {
        cq_grid_fill(grid, (cq_pen){0});
        return grid;
    }
    cq_grid_release(grid);
    return cq_grid_init(grid, stage->columns, stage->rows) ? grid : NULL;
}

void cq_stage_draw(cq_stage *stage, cq_cell *cells, int columns, int rows)
{
    if (!cells || columns < 1 || rows < 1)
        return;
    cq_cell blank = cq_cell_blank((cq_pen){0});
    for (size_t i = 0; i < (size_t)columns * (size_t)rows; i++)
        cells[i] = blank;
    cq_grid whole = cq_grid_over(cells, columns, rows);
    cq_grid view = cq_grid_window(&whole, 0, 0, stage->columns, stage->rows);
    cq_area part = {0};

    if (columns == stage->columns && rows >= stage->rows) {
        cq_layers_draw(stage, &view);
    } else {
        cq_grid *uncropped = blank_uncropped(stage);
        part = crop(stage, &view);
        if (uncropped) {
            cq_layers_draw(stage, uncropped);
            cq_grid_copy(&view, -part.x, -part.y, uncropped);
        }
    }
    for (size_t i = 0; i < stage->boxes.count; i++)
        cq_box_draw(stage->boxes.items[i], &view, part.x, part.y);
}
