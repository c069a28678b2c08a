/* The drawing calls that all panels share. */
#include "canvas.h"

#include "../grid/text.h"

#include <string.h>

canvas canvas_part(const canvas *whole, int x, int y, int columns, int rows)
{
    canvas part = *whole;
    x = clamped(x, 0, whole->grid.columns);
    y = clamped(y, 0, whole->grid.rows);
    columns = clamped(columns, 0, whole->grid.columns - x);
    rows = clamped(rows, 0, whole->grid.rows - y);
    part.grid = columns && rows ? cq_grid_window(&whole->grid, x, y, columns, rows) : (cq_grid){0};
    part.left += x;
    part.top += y;
    return part;
}

int put_within(canvas *on, int x, int y, int right, cq_pen pen, const char *text)
{
    if (x >= right || !*text)
        return x;
    return cq_grid_print_within(&on->grid, x, y, right - x, pen, text);
}

int put(canvas *on, int x, int y, cq_pen pen, const char *text)
{
    return put_within(on, x, y, on->grid.columns, pen, text);
}

int put_before(canvas *on, int right, int y, cq_pen pen, const char *text)
{
    int x = clamped(right - cq_text_width(text), 0, right);
    put_within(on, x, y, right, pen, text);
    return x;
}

void put_run(canvas *on, int x, int y, int count, cq_pen pen, const char *glyph)
{
    cq_cell cell = cq_cell_blank(pen);
    cq_text_grapheme(glyph, strlen(glyph), &cell);
    for (int i = 0; i < count; i++)
        cq_grid_put(&on->grid, x + i, y, &cell);
}

void highlight_row(canvas *on, int y)
{
    for (int x = 0; y >= 0 && y < on->grid.rows && x < on->grid.columns; x++) {
        cq_cell *cell = cq_grid_at(&on->grid, x, y);
        cell->bg = CQ_INDEXED(237);
        if (cell->fg == CQ_DEFAULT_COLOR)
            cell->fg = CQ_BRIGHT_WHITE;
        else if (cell->fg < CQ_GRAY)
            cell->fg += CQ_GRAY - CQ_BLACK;
    }
}

void add_target(canvas *on, target added)
{
    inspector *self = on->self;
    added.area.x += on->left;
    added.area.y += on->top;
    if (self->target_count < MOST_TARGETS)
        self->targets[self->target_count++] = added;
}

int clamp_scroll(const canvas *on, panel which, int rows)
{
    int *scroll = &on->self->scroll[which];
    *scroll = clamped(*scroll, 0, rows - on->grid.rows);
    return *scroll;
}

cq_pen ending_pen(cq_ending ending)
{
    return ending == CQ_SKIPPED ? WARNING : ending == CQ_CANCELLED ? ALARM : PAST;
}
