/* The surface that ANSI art is typed on: a cursor, and cells that reach as far as it has typed. */
#ifndef CUELINE_ART_SURFACE_H
#define CUELINE_ART_SURFACE_H

#include "escape.h"
#include "file.h"

/* Starts zeroed, but for the first four. */
typedef struct {
    const cq_art_file *file; /* for errors */
    long line;
    long wrap;    /* the column at which lines wrap, or 0 */
    cq_grid *art; /* NULL while measuring */
    bool stays_at_edge;
    long x, y, columns, rows;
    long work; /* cells erased and repeated, which take time without making the art larger */
} cq_surface;

void cq_surface_move(cq_surface *surface, long x, long y);

/* Each of these returns false, having set the error, if the art is past a limit. */
bool cq_surface_grow(cq_surface *surface, long columns, long rows);
bool cq_surface_count_work(cq_surface *surface, long cells);

/* Puts a cell as many times as fills `width`, and moves on. Only one that `counts` makes the art
 * larger. */
bool cq_surface_type(cq_surface *surface, const cq_cell *cell, int width, bool counts);

/* Follows a CSI command that moves the cursor or erases. Erased cells keep that `background`. */
bool cq_surface_follow(cq_surface *surface, const cq_escape *escape, cq_color background);

#endif
