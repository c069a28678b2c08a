/* A grapheme as pixels, before it is given colours. */
#ifndef CUELINE_EXPORT_TILE_H
#define CUELINE_EXPORT_TILE_H

#include <stdbool.h>
#include <stdint.h>

enum { FULL_INK = 255 };

typedef struct {
    int width, height;
    int stroke;    /* the thickness of a light line */
    uint8_t *ink;  /* row by row, from 0 to FULL_INK */
    uint32_t *rgb; /* the ink's own colours, if `colored`: an emoji */
    bool colored;
} tile;

/* Draws box-drawing, block, shade and braille characters, which in a font would leave seams
 * between cells. False for any other. */
bool tile_draw_shape(tile *drawn, int code_point);

/* Sets a rectangle, cut to the tile, up to but without `right` and `bottom`. */
void tile_fill(tile *drawn, int left, int top, int right, int bottom, uint8_t ink);

/* Soft edges get few levels, so that a frame needs few colours and packs well. */
static inline uint8_t tile_soft_ink(int ink)
{
    return (uint8_t)((ink + 25) / 51 * 51);
}

#endif
