/* Chooses the colours of one GIF frame. */
#ifndef CUELINE_EXPORT_PALETTE_H
#define CUELINE_EXPORT_PALETTE_H

#include <stddef.h>
#include <stdint.h>

/* One short of a GIF's 256: the last index means "as in the frame before". */
enum { PALETTE_COLORS = 255 };

typedef struct palette palette;

palette *palette_new(void);
void palette_free(palette *colors);

/* Writes a table of red, green and blue for these pixels, and returns how many colours it has.
 * If there are too many, the most used stay exact and the rest take the nearest. */
int palette_choose(palette *colors, const uint32_t *pixels, size_t count,
                   uint8_t table[3 * PALETTE_COLORS]);

/* The index in that table for one of those pixels. */
uint8_t palette_index(palette *colors, uint32_t pixel);

#endif
