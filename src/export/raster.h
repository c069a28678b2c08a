/* Paints cells as RGB pixels, as a terminal would. */
#ifndef CUELINE_EXPORT_RASTER_H
#define CUELINE_EXPORT_RASTER_H

#include "movie.h"

typedef struct rasterizer rasterizer;

/* Sets the size of a cell in pixels. NULL after an error about `path`. */
rasterizer *raster_open(const movie_options *options, int *cell_width, int *cell_height,
                        const char *path, export_error *error);
void raster_free(rasterizer *raster);

/* The cell's pixels, row by row and across both columns if it is wide, until the next call. */
const uint32_t *raster_cell(rasterizer *raster, const cq_cell *cell);

#endif
