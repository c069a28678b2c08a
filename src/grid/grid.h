/* A rectangle of cells, and drawing into it. All drawing clips, and keeps wide cells whole. */
#ifndef CUELINE_GRID_GRID_H
#define CUELINE_GRID_GRID_H

#include <cueline/cell.h>
#include <stdbool.h>
#include <stddef.h>

/* Also a window onto another grid's cells, which is why it has a stride. */
typedef struct {
    cq_cell *cells;
    int columns, rows, stride;
    bool more_left, more_right; /* a window's edges, which a wide cell may lie across */
} cq_grid;

typedef struct {
    cq_color fg, bg;
    uint16_t style;
} cq_pen;

/* Starts blank. False if memory ran out. */
bool cq_grid_init(cq_grid *grid, int columns, int rows);
void cq_grid_release(cq_grid *grid);

/* A grid over cells that somebody else owns, row by row. Never released. */
static inline cq_grid cq_grid_over(cq_cell *cells, int columns, int rows)
{
    return (cq_grid){.cells = cells, .columns = columns, .rows = rows, .stride = columns};
}

/* Shares the cells of that rectangle, cut to the grid. Never released. */
cq_grid cq_grid_window(const cq_grid *grid, int x, int y, int columns, int rows);

static inline cq_cell *cq_grid_at(const cq_grid *grid, int x, int y)
{
    return &grid->cells[(ptrdiff_t)y * grid->stride + x];
}

static inline cq_pen cq_cell_pen(const cq_cell *cell)
{
    return (cq_pen){cell->fg, cell->bg, cell->style};
}

static inline cq_cell cq_cell_blank(cq_pen pen)
{
    return (cq_cell){.text = " ", .fg = pen.fg, .bg = pen.bg, .style = pen.style, .width = 1};
}

void cq_grid_fill(cq_grid *grid, cq_pen pen);

/* A wide cell brings its right half, so a cell of no width is ignored. */
void cq_grid_put(cq_grid *grid, int x, int y, const cq_cell *cell);
void cq_grid_copy(cq_grid *grid, int x, int y, const cq_grid *from);

/* One line of anybody's text: controls and bad UTF-8 become placeholders. Returns the next x. */
int cq_grid_print(cq_grid *grid, int x, int y, cq_pen pen, const char *text);

/* The same within `columns`, ending with an ellipsis if it was cut. */
int cq_grid_print_within(cq_grid *grid, int x, int y, int columns, cq_pen pen, const char *text);

/* A rounded border along the grid's edge. */
void cq_grid_border(cq_grid *grid, cq_pen pen);

/* A row as UTF-8 without trailing blanks. Returns the length that it needs, as snprintf does. */
size_t cq_grid_row_text(const cq_grid *grid, int y, char *text, size_t size);

bool cq_cell_equal(const cq_cell *a, const cq_cell *b);

#endif
