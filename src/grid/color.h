/* Colours as numbers: mixing them, naming them, and finding the nearest in a palette. */
#ifndef CUELINE_GRID_COLOR_H
#define CUELINE_GRID_COLOR_H

#include <cueline/cell.h>
#include <stdbool.h>
#include <stddef.h>

/* What the terminal's default colours are taken to be, where a number is needed. */
enum { CQ_ASSUMED_FG = 0xD0D0D0, CQ_ASSUMED_BG = 0x000000 };

/* 0xRRGGBB, by xterm's palette; `fallback` for the default colour. */
uint32_t cq_color_rgb(cq_color color, uint32_t fallback);

/* One of the sixteen colours of a VGA text screen, in ANSI order, as RGB. */
cq_color cq_color_vga(int index);

/* Exactly `from` at 0 and `to` at 1, and RGB between. */
cq_color cq_color_mix(cq_color from, cq_color to, double amount, uint32_t fallback);

/* The nearest index in a palette of 8, 16 or 256; -1 for the default colour. */
int cq_color_nearest(cq_color color, int palette_size);

/* "default", "red", "bright-red", "gray", "color208" or "#ff8800", and back again. */
bool cq_color_parse(const char *text, size_t length, cq_color *color);
const char *cq_color_name(cq_color color, char text[16]);

#endif
