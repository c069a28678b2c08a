/* What the inspector draws over the stage: the selected object's corners, and its move's end. */
#include "canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_TRAIL = 4000 };

static bool is_on(const canvas *on, int x, int y)
{
    return area_has((inspector_area){0, 0, on->grid.columns, on->grid.rows}, x, y);
}

/* It keeps the cell's background, so that it lies on the picture and does not cut a hole in it. */
static void mark(canvas *on, int x, int y, cq_pen pen, const char *glyph, const char *in_ascii)
{
    if (!is_on(on, x, y))
        return;
    pen.bg = cq_grid_at(&on->grid, x, y)->bg;
    put_run(on, x, y, 1, pen, on->status->ascii ? in_ascii : glyph);
}

/* A corner that is just off the view is drawn on its edge, or a backdrop would have none. */
static int just_inside(int position, int room)
{
    return position == -1 ? 0 : position == room ? room - 1 : position;
}

static void draw_corners(canvas *on, inspector_area area, cq_pen pen)
{
    int left = just_inside(area.x - 1, on->grid.columns);
    int right = just_inside(area.x + area.columns, on->grid.columns);
    int top = just_inside(area.y - 1, on->grid.rows);
    int bottom = just_inside(area.y + area.rows, on->grid.rows);
    mark(on, left, top, pen, "┌", "+");
    mark(on, right, top, pen, "┐", "+");
    mark(on, left, bottom, pen, "└", "+");
    mark(on, right, bottom, pen, "┘", "+");
}

/* Blocks are pixels, which a dot may cover. */
static bool has_text(const canvas *on, int x, int y)
{
    if (!is_on(on, x, y))
        return false;
    const char *text = cq_grid_at(&on->grid, x, y)->text;
    return *text != ' ' && strncmp(text, "▀", 2) != 0;
}

static void draw_trail(canvas *on, inspector_area from, inspector_area to, cq_pen pen)
{
    inspector_area a = middle_of(from), b = middle_of(to);
    int across = abs(b.x - a.x) / 2, down = abs(b.y - a.y), dots = across > down ? across : down;
    for (int64_t i = 1; i < dots && dots < LONGEST_TRAIL; i++) {
        int x = b.x + (int)lround((double)((a.x - b.x) * i) / dots);
        int y = b.y + (int)lround((double)((a.y - b.y) * i) / dots);
        if (!area_has(from, x, y) && !has_text(on, x, y))
            mark(on, x, y, pen, "·", ".");
    }
    mark(on, b.x, b.y, styled(pen, CQ_BOLD), "◎", "O");
}

void draw_stage_marks(canvas *on)
{
    const inspector_object *object = on->object;
    if (!object)
        return;
    inspector_area area = object->area, end = end_of_move(object);

    /* Until the scene has been built again, the corners go ahead of it. */
    const grip *held = &on->self->held;
    if (on->status->staging->is_behind && held->key == object->key) {
        inspector_area *moved = on->self->holds_end ? &end : &area;
        moved->x = held->from.x + held->change.x;
        moved->y = held->from.y + held->change.y;
    }
    bool holds_end = on->self->holds_end && object->moving;
    if (object->moving) {
        draw_corners(on, end, styled(WARNING, holds_end ? CQ_BOLD : CQ_DIM));
        draw_trail(on, area, end, WARNING);
    }
    draw_corners(on, area, styled((cq_pen){.fg = CQ_BRIGHT_CYAN}, holds_end ? CQ_DIM : CQ_BOLD));
}
