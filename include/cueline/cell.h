/* One character cell of a screen, and its colours. <cueline/scene.h> includes this. */
#ifndef CUELINE_CELL_H
#define CUELINE_CELL_H

#include <stdint.h>

/* The top byte says what the rest is: 0 the terminal's default, 1 a palette index, 2 RGB. */
typedef uint32_t cq_color;

#define CQ_INDEXED(index) ((cq_color)(0x01000000U | ((cq_color)(index)&0xFFU)))
#define CQ_HEX(rgb) ((cq_color)(0x02000000U | ((cq_color)(rgb)&0xFFFFFFU)))
#define CQ_RGB(red, green, blue)                                                                   \
    CQ_HEX(((cq_color)(red)&0xFFU) << 16 | ((cq_color)(green)&0xFFU) << 8 |                        \
           ((cq_color)(blue)&0xFFU))

#define CQ_IS_INDEXED(color) ((color) >> 24 == 1)
#define CQ_IS_RGB(color) ((color) >> 24 == 2)

enum {
    CQ_DEFAULT_COLOR = 0,
    CQ_BLACK = 0x01000000,
    CQ_RED,
    CQ_GREEN,
    CQ_YELLOW,
    CQ_BLUE,
    CQ_MAGENTA,
    CQ_CYAN,
    CQ_WHITE,
    CQ_GRAY,
    CQ_BRIGHT_RED,
    CQ_BRIGHT_GREEN,
    CQ_BRIGHT_YELLOW,
    CQ_BRIGHT_BLUE,
    CQ_BRIGHT_MAGENTA,
    CQ_BRIGHT_CYAN,
    CQ_BRIGHT_WHITE
};

enum { CQ_BOLD = 1, CQ_DIM = 2, CQ_ITALIC = 4, CQ_UNDERLINE = 8, CQ_REVERSE = 16 };

typedef struct {
    char text[36]; /* one UTF-8 grapheme; a space if blank; empty right of a wide one */
    cq_color fg, bg;
    uint16_t style;
    uint16_t width; /* columns: 1 or 2; 0 right of a wide one */
} cq_cell;

#endif
