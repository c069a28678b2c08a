/* Where an object is on the stage, and drawing it there. */
#include "../art/art.h"
#include "../grid/color.h"
#include "actor.h"
#include "values.h"

static const cq_grid *art_of(const cq_actor *actor)
{
    static const cq_grid nothing;
    const cq_picture *picture = actor->strider ? actor->stride : actor->picture;
    return picture ? &picture->grid : &nothing;
}

static cq_area size_of(const cq_actor *actor)
{
    const cq_grid *art = art_of(actor);
    return (cq_area){.columns = actor->columns ? actor->columns : art->columns,
                     .rows = actor->rows ? actor->rows : art->rows};
}

/* `side` is 0 for the left or top, 1 for the middle and 2 for the right or bottom. */
static double anchored(int side, int size, int within)
{
    return floor(side * (within - size) / 2.0);
}

cq_area cq_actor_area(const cq_actor *actor, cq_point camera)
{
    const cq_stage *stage = actor->self.stage;
    cq_area area = size_of(actor);
    double x = 0;
    double y = 0;
    /* Each is rounded apart, so that attached objects step from cell to cell together. */
    for (; actor; actor = actor->parent) {
        cq_area size = size_of(actor);
        cq_area within = actor->parent ? size_of(actor->parent)
                                       : (cq_area){.columns = stage->columns, .rows = stage->rows};
        x += cq_nearest_cell(cq_value(stage->queue, &actor->xy[0])) +
             anchored((int)actor->anchor % 3, size.columns, within.columns);
        y += cq_nearest_cell(cq_value(stage->queue, &actor->xy[1])) +
             anchored((int)actor->anchor / 3, size.rows, within.rows);
        if (!actor->parent) {
            x -= cq_nearest_cell(camera.x * actor->parallax);
            y -= cq_nearest_cell(camera.y * actor->parallax);
        }
    }
    area.x = cq_nearest_cell(x);
    area.y = cq_nearest_cell(y);
    return area;
}

/* A child fades with its parents, whatever their effect. */
static double inherited_opacity(const cq_actor *actor)
{
    double opacity = 1;
    while ((actor = actor->parent))
        opacity *= cq_clamp(actor->veil.shown, 0, 1);
    return opacity;
}

bool cq_actor_is_visible(const cq_actor *actor)
{
    return actor->veil.shown > 0 && inherited_opacity(actor) > 0;
}

cq_color cq_actor_color(const cq_actor *actor)
{
    double tint = cq_value(actor->self.stage->queue, &actor->tint);
    return cq_blend(actor->tinted_from, actor->pen.fg, tint, CQ_ASSUMED_FG);
}

/* One row of an object, being drawn. */
typedef struct {
    const cq_cell *cells; /* NULL if the object has no art */
    int length;
    int opaque_from, opaque_to; /* where its transparent cells are drawn as blanks */
    cq_pen pen;
} strip;

static strip strip_of(const cq_actor *actor, int y, int rows, cq_color fg)
{
    const cq_grid *art = art_of(actor);
    strip row = {.length = 1, .pen = actor->pen};
    if (art->columns && art->rows) {
        row.cells = cq_grid_at(art, 0, y % art->rows);
        row.length = art->columns;
    }
    row.pen.fg = actor->gradient && rows > 1
                     ? cq_blend(fg, actor->gradient, (double)y / (rows - 1), CQ_ASSUMED_FG)
                     : fg;
    if (actor->solid || actor->pen.bg)
        row.opaque_to = row.length;
    if (!actor->solid || !row.cells)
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
    return cell->width > 0;
}

void cq_actor_draw(const void *owner, const cq_frame *frame)
{
    const cq_actor *actor = owner;
    if (!cq_actor_is_visible(actor))
        return;
    cq_area area = cq_actor_area(actor, frame->camera);
    cq_color fg = cq_actor_color(actor);
    double opacity = inherited_opacity(actor);
    int right = cq_min(area.columns, frame->grid->columns - area.x);
    int bottom = cq_min(area.rows, frame->grid->rows - area.y);

    for (int y = cq_max(0, -area.y); y < bottom; y++) {
        strip row = strip_of(actor, y, area.rows, fg);
        for (int x = cq_max(0, -area.x - 1); x < right; x++) {
            cq_cell cell;
            if (!cell_of(&row, x, &cell))
                continue;
            double veiled = cq_veil_apply(&actor->veil, &cell, x, y, area.columns, area.rows);
            cq_lay_cell(frame->grid, area.x + x, area.y + y, cell, opacity * veiled);
        }
    }
}
