/* A cell's grapheme, drawn from a font into a tile. */
#ifndef CUELINE_EXPORT_GLYPH_H
#define CUELINE_EXPORT_GLYPH_H

#include "tile.h"
#include "typeface.h"

#include <cueline/cell.h>

/* In pixels. */
typedef struct {
    int font_size;
    int width, height, baseline; /* of a cell */
} cell_metrics;

cell_metrics glyph_metrics(const typeface *fonts, int font_size);

/* A character that no font has is drawn as an empty box. */
void glyph_draw(typeface *fonts, const cell_metrics *metrics, const cq_cell *cell, tile *drawn);

#endif
