/* Cells onto a curses window. */
#ifndef CUELINE_TERM_PAINT_H
#define CUELINE_TERM_PAINT_H

#include "ink.h"

bool cq_locale_is_utf8(void);

/* Paints every cell. */
void cq_paint_all(WINDOW *window, const cq_palette *palette, const cq_grid *grid);

/* Paints the cells that differ from `shown`, and brings that up to date. False if none did. */
bool cq_paint_changes(WINDOW *window, const cq_palette *palette, const cq_grid *grid,
                      cq_grid *shown);

#endif
