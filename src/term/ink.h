/* A pen, in the colours and attributes that the current terminal has. */
#ifndef CUELINE_TERM_INK_H
#define CUELINE_TERM_INK_H

#include "../grid/grid.h"

#include <curses.h>

typedef struct {
    int size;    /* 0, 8, 16, 256, or CQ_DIRECT_COLORS */
    int indexed; /* with direct colour: values below this are still palette indexes */
    int default_fg, default_bg;

    /* If set, gives a pair that stands for the cell's whole pen, in place of all the above. */
    int (*pair_of)(void *data, const cq_cell *cell);
    void *data;
} cq_palette;

enum { CQ_DIRECT_COLORS = 1 << 24 };

typedef struct {
    int fg, bg; /* curses colours */
    attr_t attributes;
    bool invisible; /* with no colours: the text is the colour of its background */
} cq_ink;

/* Has no colours before start_color, or under NO_COLOR. */
cq_palette cq_palette_of_screen(void);

/* Text is kept readable on its background. A `block` is a picture's pixel, and need not be. */
cq_ink cq_ink_of(const cq_palette *palette, cq_pen pen, bool block);

/* The other way: the pen that gives this ink. */
cq_pen cq_pen_of(const cq_palette *palette, cq_ink ink);

/* A curses colour as 0xRRGGBB. */
unsigned cq_ink_rgb(int color, bool background);

#endif
