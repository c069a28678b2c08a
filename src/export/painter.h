/* Paints cells as RGB pixels, as a terminal would. */
#ifndef CUELINE_EXPORT_PAINTER_H
#define CUELINE_EXPORT_PAINTER_H

#include "movie.h"

typedef struct painter painter;

/* Sets the size of a cell in pixels. NULL after an error about `path`. */
painter *painter_open(const movie_options *options, int *cell_width, int *cell_height,
                      const char *path, export_error *error);
void painter_free(painter *brush);

/* The cell's pixels, row by row and across both columns if it is wide, until the next call. */
const uint32_t *painter_paint(painter *brush, const cq_cell *cell);

#endif
