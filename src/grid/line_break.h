/* Where Unicode allows a line to break (UAX #14). */
#ifndef CUELINE_GRID_LINE_BREAK_H
#define CUELINE_GRID_LINE_BREAK_H

#include <cueline/cell.h>
#include <stdbool.h>
#include <stddef.h>

/* Whether a line may start at `cells[at]`, for `at` from 1 to `count` - 1. Thai, Lao, Khmer and
 * Burmese words are not looked up, so they part only at spaces and zero-width spaces. */
bool cq_may_break_before(const cq_cell *cells, size_t count, size_t at);

static inline bool cq_cell_is(const cq_cell *cell, char character)
{
    return cell->text[0] == character && !cell->text[1];
}

#endif
