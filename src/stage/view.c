/* Draws the stage into a view of any size. A small view crops it around the objects. */
#include "box.h"
#include "values.h"

/* Once a scene has used the box, a crop leaves these rows free, so as not to jump at each line. */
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

/* Of the object that has a bubble, or else is followed, or else moved last. */
static cq_area lead_area(const cq_stage *stage, cq_point camera)
{
    const cq_box *box = cq_chain_at(&stage->boxes, stage->boxes.count - 1);
    cq_object leads[] = {box ? box->style.over : CQ_NOBODY, stage->camera.followed,
                         stage->last_moved};
    cq_area area = {0};
    for (size_t i = 0; i < sizeof leads / sizeof leads[0] && !area.rows; i++)
        area = seen_area(stage, cq_object_state_of(leads[i]), camera);
    return area;
}

/* Along one axis: the least scroll that shows all objects, or else one that centres the lead. */
static int scroll(int all_start, int all_size, int lead_start, int lead_size, int room)
{
    int showing_the_end = all_start + all_size - room;
    if (all_size <= room)
        return showing_the_end;
    if (!lead_size)
        return all_start;
    return cq_max(all_start, cq_min(lead_start + (lead_size - room) / 2, showing_the_end));
}

/* The rows of the view that no box hides. */
static int clear_rows(const cq_stage *stage, const cq_grid *view)
{
    if (stage->own_dialogue)
        return view->rows;
    int hidden = stage->has_used_bottom_box || stage->has_focus ? USUAL_BOX_ROWS : 0;
    for (const cq_link *link = stage->boxes.oldest; link && !stage->has_focus; link = link->newer)
        hidden = cq_max(hidden, cq_box_rows_hidden(link->item, view));
    return cq_max(view->rows - hidden, 1);
}

static cq_area crop(const cq_stage *stage, const cq_grid *view)
{
    int rows = clear_rows(stage, view);
    cq_area part = {stage->focus_x - view->columns / 2, stage->focus_y - rows / 2, view->columns,
                    view->rows};
    if (stage->holds_crop) {
        part.x = (int)stage->crop.x;
        part.y = (int)stage->crop.y;
    } else if (!stage->has_focus) {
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

/* Makes a scratch grid blank, at that size. A lack of memory is a problem. */
static bool prepare(cq_stage *stage, cq_grid *grid, int columns, int rows)
{
    if (grid->columns == columns && grid->rows == rows) {
        cq_grid_fill(grid, (cq_pen){0});
        return true;
    }
    cq_grid_release(grid);
    if (cq_grid_init(grid, columns, rows))
        return true;
    cq_stage_out_of_memory(stage, (cq_source){0});
    return false;
}

/* Copies the stage's `part` to the top left of `whole`. A host's wide cell may lie across the
 * stage's right edge, where it was copied in as a blank; it stays unless that was drawn on. */
static void copy_back(cq_grid *whole, cq_area part, const cq_grid *uncropped)
{
    for (int y = 0; y < part.rows; y++) {
        cq_cell edge = *cq_grid_at(whole, part.columns - 1, y);
        cq_cell blank = cq_cell_blank(cq_cell_pen(&edge));
        cq_grid row = cq_grid_window(uncropped, part.x, part.y + y, part.columns, 1);
        cq_grid_copy(whole, 0, y, &row);
        if (edge.width == 2 && cq_cell_equal(cq_grid_at(whole, part.columns - 1, y), &blank))
            cq_grid_put(whole, part.columns - 1, y, &edge);
    }
}

static void draw_over(cq_stage *stage, cq_grid *whole, bool is_blank)
{
    cq_grid view = cq_grid_window(whole, 0, 0, stage->columns, stage->rows);
    cq_area part = {0};
    if (whole->columns == stage->columns && whole->rows >= stage->rows) {
        cq_layers_draw(stage, &view);
    } else if (prepare(stage, &stage->uncropped, stage->columns, stage->rows)) {
        part = crop(stage, &view);
        stage->crop = (cq_point){part.x, part.y};
        if (!is_blank)
            cq_grid_copy(&stage->uncropped, part.x, part.y, &view);
        cq_layers_draw(stage, &stage->uncropped);
        copy_back(whole, part, &stage->uncropped);
    }
    cq_point camera = cq_camera_view(stage);
    for (const cq_link *link = stage->boxes.oldest; link && !stage->own_dialogue;
         link = link->newer)
        cq_box_draw(link->item, &view, camera, part);
}

void cq_stage_draw(cq_stage *stage, cq_cell *cells, int columns, int rows)
{
    if (!cells || columns < 1 || rows < 1)
        return;
    cq_cell blank = cq_cell_blank((cq_pen){0});
    for (size_t i = 0; i < (size_t)columns * (size_t)rows; i++)
        cells[i] = blank;
    cq_grid whole = cq_grid_over(cells, columns, rows);
    draw_over(stage, &whole, true);
}

/* A host's cell as drawing needs it: a host may leave cells zeroed, or their widths unset. */
static cq_cell well_formed(const cq_cell *row, int x, int columns, bool follows_wide)
{
    cq_cell cell = row[x];
    cell.text[sizeof cell.text - 1] = '\0';
    if (follows_wide)
        return (cq_cell){.fg = cell.fg, .bg = cell.bg, .style = cell.style};
    if (!cell.text[0] || (cell.width == 2 && x + 1 == columns))
        return cq_cell_blank(cq_cell_pen(&cell));
    cell.width = cell.width == 2 ? 2 : 1;
    return cell;
}

/* Draws on a copy and writes back only what changed, so that other cells stay as they are. */
void cq_stage_overlay(cq_stage *stage, cq_cell *cells, int columns, int rows)
{
    cq_grid *copy = &stage->overlaid;
    if (!cells || columns < 1 || rows < 1 || !prepare(stage, copy, columns, rows))
        return;
    cq_grid host = cq_grid_over(cells, columns, rows);
    for (int y = 0; y < rows; y++) {
        cq_cell *row = cq_grid_at(copy, 0, y);
        for (int x = 0; x < columns; x++)
            row[x] = well_formed(cq_grid_at(&host, 0, y), x, columns, x && row[x - 1].width == 2);
    }
    draw_over(stage, copy, false);
    for (int y = 0; y < rows; y++) {
        cq_cell before = {0};
        for (int x = 0; x < columns; x++) {
            before = well_formed(cq_grid_at(&host, 0, y), x, columns, before.width == 2);
            if (!cq_cell_equal(&before, cq_grid_at(copy, x, y)))
                *cq_grid_at(&host, x, y) = *cq_grid_at(copy, x, y);
        }
    }
}
