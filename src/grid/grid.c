/* A rectangle of cells, and drawing into it. */
#include "grid.h"

#include "text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool cq_grid_init(cq_grid *grid, int columns, int rows)
{
    *grid = (cq_grid){0};
    if (columns < 0 || rows < 0 || (rows && columns > INT_MAX / rows))
        return false;
    size_t count = (size_t)columns * (size_t)rows;
    cq_cell *cells = calloc(count ? count : 1, sizeof *cells);
    if (!cells)
        return false;
    *grid = cq_grid_over(cells, columns, rows);
    cq_grid_fill(grid, (cq_pen){0});
    return true;
}

void cq_grid_release(cq_grid *grid)
{
    free(grid->cells);
    *grid = (cq_grid){0};
}

static int clamp(long long value, int low, int high)
{
    return value < low ? low : value > high ? high : (int)value;
}

cq_grid cq_grid_window(const cq_grid *grid, int x, int y, int columns, int rows)
{
    int left = clamp(x, 0, grid->columns);
    int top = clamp(y, 0, grid->rows);
    int right = clamp((long long)x + columns, left, grid->columns);
    int bottom = clamp((long long)y + rows, top, grid->rows);
    if (left == right || top == bottom)
        return (cq_grid){.cells = grid->cells, .stride = grid->stride};
    return (cq_grid){.cells = cq_grid_at(grid, left, top),
                     .columns = right - left,
                     .rows = bottom - top,
                     .stride = grid->stride,
                     .more_left = left > 0 || grid->more_left,
                     .more_right = right < grid->columns || grid->more_right};
}

static void blank(cq_cell *cell)
{
    *cell = cq_cell_blank(cq_cell_pen(cell));
}

/* Before `count` cells are overwritten: blanks the halves of wide cells that would be left. */
static cq_cell *make_room(cq_grid *grid, int x, int y, int count)
{
    cq_cell *first = cq_grid_at(grid, x, y);
    if ((x > 0 || grid->more_left) && first->width == 0)
        blank(first - 1);
    if ((x + count < grid->columns || grid->more_right) && first[count - 1].width == 2)
        blank(first + count);
    return first;
}

void cq_grid_fill(cq_grid *grid, cq_pen pen)
{
    if (!grid->columns)
        return;
    cq_cell space = cq_cell_blank(pen);
    for (int y = 0; y < grid->rows; y++) {
        cq_cell *row = make_room(grid, 0, y, grid->columns);
        for (int x = 0; x < grid->columns; x++)
            row[x] = space;
    }
}

static void put_wide(cq_grid *grid, int x, int y, cq_cell cell)
{
    if (x == -1 || x == grid->columns - 1) {
        *make_room(grid, x < 0 ? 0 : x, y, 1) = cq_cell_blank(cq_cell_pen(&cell));
        return;
    }
    cq_cell *place = make_room(grid, x, y, 2);
    place[0] = cell;
    place[1] = (cq_cell){.fg = cell.fg, .bg = cell.bg, .style = cell.style};
}

void cq_grid_put(cq_grid *grid, int x, int y, const cq_cell *cell)
{
    if (y < 0 || y >= grid->rows || x >= grid->columns || !grid->columns)
        return;
    if (cell->width == 1 && x >= 0)
        *make_room(grid, x, y, 1) = *cell;
    else if (cell->width == 2 && x >= -1)
        put_wide(grid, x, y, *cell);
}

void cq_grid_copy(cq_grid *grid, int x, int y, const cq_grid *from)
{
    cq_grid to = cq_grid_window(grid, x, y, from->columns, from->rows);
    for (int row = 0; row < to.rows; row++) {
        cq_cell *cells = make_room(&to, 0, row, to.columns);
        memmove(cells, cq_grid_at(from, x < 0 ? -x : 0, y < 0 ? row - y : row),
                (size_t)to.columns * sizeof *cells);
        if (cells[0].width == 0)
            blank(&cells[0]);
        if (cells[to.columns - 1].width == 2)
            blank(&cells[to.columns - 1]);
    }
}

/* Prints the graphemes that fit in `columns`. */
static int print_some(cq_grid *grid, int x, int y, long long columns, cq_pen pen, const char *text)
{
    cq_cell cell = cq_cell_blank(pen);
    for (size_t left = strlen(text); left && x < INT_MAX - 2;) {
        size_t used = cq_text_grapheme(text, left, &cell);
        columns -= cell.width;
        if (columns < 0)
            break;
        cq_grid_put(grid, x, y, &cell);
        x += cell.width;
        text += used;
        left -= used;
    }
    return x;
}

int cq_grid_print(cq_grid *grid, int x, int y, cq_pen pen, const char *text)
{
    return print_some(grid, x, y, LLONG_MAX, pen, text);
}

int cq_grid_print_within(cq_grid *grid, int x, int y, int columns, cq_pen pen, const char *text)
{
    if (columns <= 0)
        return x;
    if (cq_text_width(text) <= columns)
        return cq_grid_print(grid, x, y, pen, text);
    return cq_grid_print(grid, print_some(grid, x, y, columns - 1, pen, text), y, pen, "…");
}

void cq_grid_border(cq_grid *grid, cq_pen pen)
{
    int right = grid->columns - 1;
    int bottom = grid->rows - 1;
    cq_cell across = {.text = "─", .fg = pen.fg, .bg = pen.bg, .style = pen.style, .width = 1};
    cq_cell down = {.text = "│", .fg = pen.fg, .bg = pen.bg, .style = pen.style, .width = 1};
    for (int x = 0; x <= right; x++) {
        cq_grid_put(grid, x, 0, &across);
        cq_grid_put(grid, x, bottom, &across);
    }
    for (int y = 0; y <= bottom && bottom > 0; y++) {
        cq_grid_put(grid, 0, y, &down);
        cq_grid_put(grid, right, y, &down);
    }
    if (right < 1 || bottom < 1)
        return;
    cq_grid_print(grid, 0, 0, pen, "╭");
    cq_grid_print(grid, right, 0, pen, "╮");
    cq_grid_print(grid, 0, bottom, pen, "╰");
    cq_grid_print(grid, right, bottom, pen, "╯");
}

static const char *text_within(const cq_grid *grid, int x, int y)
{
    const cq_cell *cell = cq_grid_at(grid, x, y);
    if (cell->width == 0)
        return x ? "" : " ";
    return cell->text[0] && x + cell->width <= grid->columns ? cell->text : " ";
}

size_t cq_grid_row_text(const cq_grid *grid, int y, char *text, size_t size)
{
    int end = y >= 0 && y < grid->rows ? grid->columns : 0;
    while (end > 0 && strcmp(text_within(grid, end - 1, y), " ") == 0)
        end--;
    size_t needed = 0;
    size_t written = 0;
    for (int x = 0; x < end; x++) {
        const char *piece = text_within(grid, x, y);
        size_t length = strlen(piece);
        needed += length;
        if (needed < size) {
            memcpy(text + written, piece, length + 1);
            written = needed;
        }
    }
    if (size)
        text[written] = '\0';
    return needed;
}

bool cq_cell_equal(const cq_cell *a, const cq_cell *b)
{
    if (a->fg != b->fg || a->bg != b->bg || a->style != b->style || a->width != b->width ||
        a->text[0] != b->text[0])
        return false;
    return !a->text[0] || (!a->text[1] && !b->text[1]) || strcmp(a->text, b->text) == 0;
}
