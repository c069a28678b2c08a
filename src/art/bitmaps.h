/* The pixels of the built-in fonts. */
#ifndef CUELINE_ART_BITMAPS_H
#define CUELINE_ART_BITMAPS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *const *rows;
    int left, width, height;
} cq_bitmap;

/* Of printable ASCII: eight pixels high in both cases, or five high in capitals alone. */
cq_bitmap cq_bitmap_tall(int character);
cq_bitmap cq_bitmap_capital(int character);

/* False outside the letter. */
bool cq_bitmap_at(const cq_bitmap *letter, int x, int y);

#endif
