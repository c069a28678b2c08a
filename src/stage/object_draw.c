/* Draws an object's cells. */
#include "../art/art.h"
#include "../grid/color.h"
#include "object.h"
#include "values.h"

cq_color cq_object_color(const cq_object_state *object)
{
    double tint = cq_value(object->self.stage->queue, &object->tint);
    return cq_blend(object->tinted_from, object->pen.fg, tint, CQ_ASSUMED_FG);
}

/* One row of an object, being drawn. */
typedef struct {
    const cq_cell *cells; /* NULL if the object has no art */
    int length;
    int opaque_from, opaque_to; /* where its transparent cells are drawn as blanks */
    cq_pen pen;
    bool backdrop;
} strip;

static strip strip_of(const cq_object_state *object, const cq_grid *art, int y, int rows,
                      cq_color fg)
{
    strip row = {.length = 1, .pen = object->pen, .backdrop = object->backdrop};
    if (art->columns && art->rows) {
        row.cells = cq_grid_at(art, 0, y % art->rows);
        row.length = art->columns;
    }
    row.pen.fg = object->gradient && rows > 1
                     ? cq_blend(fg, object->gradient, (double)y / (rows - 1), CQ_ASSUMED_FG)
                     : fg;
    if (object->solid || object->pen.bg)
        row.opaque_to = row.length;
    if (!object->solid || !row.cells)
        return row;
    while (row.opaque_to > 0 && cq_art_is_transparent(&row.cells[row.opaque_to - 1]))
        row.opaque_to--;
    while (row.opaque_from < row.opaque_to && cq_art_is_transparent(&row.cells[row.opaque_from]))
        row.opaque_from++;
    return row;
}

/* False where the row shows nothing. */
static bool cell_of(const strip *row, int x, cq_cell *cell)
{
    x %= row->length;
    if (!row->cells || cq_art_is_transparent(&row->cells[x])) {
        *cell = cq_cell_blank(row->pen);
        return x >= row->opaque_from && x < row->opaque_to;
    }
    *cell = row->cells[x];
    cell->fg = cell->fg ? cell->fg : row->pen.fg;
    cell->bg = cell->bg ? cell->bg : row->pen.bg;
    cell->style |= row->pen.style;
    if (row->backdrop && cell->fg && strcmp(cell->text, "█") == 0)
        *cell = cq_cell_blank((cq_pen){.bg = cell->fg});
    return cell->width > 0;
}

void cq_object_draw(const void *owner, const cq_drawing *drawing)
{
    const cq_object_state *object = owner;
    double opacity = cq_object_placement(object)->parent_opacity;
    if (object->transition.shown <= 0 || opacity <= 0)
        return;
    cq_area area = cq_object_area(object, drawing->camera);
    cq_color fg = cq_object_color(object);
    cq_grid art = cq_object_frame(object).cells;
    int right = cq_min(area.columns, drawing->grid->columns - area.x);
    int bottom = cq_min(area.rows, drawing->grid->rows - area.y);

    for (int y = cq_max(0, -area.y); y < bottom; y++) {
        strip row = strip_of(object, &art, y, area.rows, fg);
        for (int x = cq_max(0, -area.x - 1); x < right; x++) {
            cq_cell cell;
            if (!cell_of(&row, x, &cell))
                continue;
            double shown =
                cq_transition_apply(&object->transition, &cell, x, y, area.columns, area.rows);
            cq_lay_cell(drawing->grid, area.x + x, area.y + y, cell, opacity * shown);
        }
    }
}
