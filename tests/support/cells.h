/* Cells as text, for assertions. */
#ifndef CUELINE_TESTS_CELLS_H
#define CUELINE_TESTS_CELLS_H

#include "../../src/grid/grid.h"

#include <check.h>

/* The rows without trailing blanks, each ending in a newline. Lasts until the next call. */
static inline const char *rows_of(const cq_grid *grid)
{
    static char text[1 << 18];
    size_t length = 0;
    for (int y = 0; y < grid->rows; y++) {
        length += cq_grid_row_text(grid, y, text + length, sizeof text - length);
        ck_assert_uint_lt(length + 1, sizeof text);
        text[length++] = '\n';
    }
    text[length] = '\0';
    return text;
}

#define assert_pen(cell, wanted_fg, wanted_bg, wanted_style)                                       \
    ck_assert_msg((cell)->fg == (wanted_fg) && (cell)->bg == (wanted_bg) &&                        \
                      (cell)->style == (wanted_style),                                             \
                  "the pen is %x on %x in style %d", (cell)->fg, (cell)->bg, (cell)->style)

#endif
