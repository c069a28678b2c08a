/* Reads a curses window into cells. */
#ifndef CUELINE_TERM_WINDOW_H
#define CUELINE_TERM_WINDOW_H

#include "ink.h"

/* Fills a blank grid of the window's size, and moves the window's cursor. It marks each pair that
 * it meets as still wanted, so call it after cq_pairs_begin. */
void cq_window_read(WINDOW *window, const cq_palette *palette, cq_grid *grid);

#endif
