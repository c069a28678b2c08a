/* Cells onto a curses window. */
#ifndef CUELINE_TERM_PAINT_H
#define CUELINE_TERM_PAINT_H

#include "ink.h"

bool cq_locale_is_utf8(void);

/* Paints every cell. */
void cq_paint_all(WINDOW *window, const cq_palette *palette, const cq_grid *grid);

/* Marks the pairs that the grid will need, so that painting it does not redefine them. */
void cq_paint_keep_pairs(const cq_palette *palette, const cq_grid *grid);

typedef enum { CQ_UNCHANGED, CQ_CHANGED, CQ_SHORT_OF_PAIRS } cq_painted;

/* Paints the cells of row `y` that differ from `shown`, and brings that up to date. If it is short
 * of pairs, paint all of `shown`: only a whole pass can tell which have left the screen. */
cq_painted cq_paint_changes(WINDOW *window, const cq_palette *palette, const cq_grid *grid, int y,
                            cq_grid *shown);

#endif
