/* Reduces colours to what the terminal has, and keeps readable what was readable. */
#include "ink.h"

#include "../grid/color.h"

#include <stdlib.h>

/* Differences of brightness, out of 255. */
enum { BARELY_VISIBLE = 12, READABLE = 48, BRIGHT = 128 };

cq_palette cq_palette_of_screen(void)
{
    const char *no_color = getenv("NO_COLOR");
    cq_palette palette = {0};
    if ((no_color && *no_color) || !has_colors() || COLORS < 8 || COLOR_PAIRS < 2)
        return palette;
    extended_pair_content(0, &palette.default_fg, &palette.default_bg);
    palette.size = COLORS >= 256 ? 256 : COLORS >= 16 ? 16 : 8;
    if (COLORS >= CQ_DIRECT_COLORS) {
        int indexed = tigetnum("CO");
        palette.size = CQ_DIRECT_COLORS;
        palette.indexed = indexed > 0 ? indexed : 8;
    }
    return palette;
}

unsigned cq_ink_rgb(int color, bool background)
{
    if (color < 0)
        return background ? CQ_ASSUMED_BG : CQ_ASSUMED_FG;
    return color >= 256 ? (unsigned)color : cq_color_rgb(CQ_INDEXED(color), 0);
}

static int reduce(const cq_palette *palette, cq_color color, int default_color)
{
    if (color == CQ_DEFAULT_COLOR)
        return default_color;
    if (palette->size != CQ_DIRECT_COLORS)
        return cq_color_nearest(color, palette->size);
    if (CQ_IS_INDEXED(color) && (int)(color & 0xFF) < palette->indexed)
        return (int)(color & 0xFF);
    int rgb = (int)cq_color_rgb(color, 0);
    return rgb < palette->indexed ? rgb + 0x010000 : rgb;
}

static int brightness(cq_color color, uint32_t fallback)
{
    uint32_t rgb = cq_color_rgb(color, fallback);
    return (int)(3 * (rgb >> 16) + 6 * (rgb >> 8 & 0xFF) + (rgb & 0xFF)) / 10;
}

static const struct {
    uint16_t style;
    attr_t attribute;
} styles[] = {{CQ_BOLD, A_BOLD},
              {CQ_DIM, A_DIM},
              {CQ_ITALIC, A_ITALIC},
              {CQ_UNDERLINE, A_UNDERLINE},
              {CQ_REVERSE, A_REVERSE}};

static attr_t attributes_of(unsigned style)
{
    attr_t attributes = A_NORMAL;
    for (size_t i = 0; i < sizeof styles / sizeof styles[0]; i++)
        attributes |= style & styles[i].style ? styles[i].attribute : 0;
    return attributes;
}

cq_ink cq_ink_of(const cq_palette *palette, cq_pen pen, bool block)
{
    cq_ink ink = {.attributes = attributes_of(pen.style)};
    int paper = brightness(pen.bg, CQ_ASSUMED_BG);
    int contrast = abs(brightness(pen.fg, CQ_ASSUMED_FG) - paper);
    if (!palette->size) {
        ink.attributes ^= paper >= BRIGHT ? A_REVERSE : 0;
        ink.invisible = contrast < BARELY_VISIBLE && pen.fg != CQ_DEFAULT_COLOR;
        return ink;
    }
    ink.fg = reduce(palette, pen.fg, palette->default_fg);
    ink.bg = reduce(palette, pen.bg, palette->default_bg);
    if (!block && palette->size <= 16 && contrast >= READABLE &&
        cq_ink_rgb(ink.fg, false) == cq_ink_rgb(ink.bg, true)) {
        ink.fg = paper >= BRIGHT ? COLOR_BLACK : COLOR_WHITE;
        ink.attributes |= paper >= BRIGHT ? 0 : A_DIM;
    }
    return ink;
}

static cq_color color_of(const cq_palette *palette, int color, int default_color)
{
    if (!palette->size || color < 0 || color == default_color)
        return CQ_DEFAULT_COLOR;
    bool is_direct = palette->size == CQ_DIRECT_COLORS && color >= palette->indexed;
    return is_direct ? CQ_HEX(color) : CQ_INDEXED(color);
}

cq_pen cq_pen_of(const cq_palette *palette, cq_ink ink)
{
    cq_pen pen = {color_of(palette, ink.fg, palette->default_fg),
                  color_of(palette, ink.bg, palette->default_bg),
                  ink.attributes & A_STANDOUT ? CQ_REVERSE : 0};
    for (size_t i = 0; i < sizeof styles / sizeof styles[0]; i++)
        if (ink.attributes & styles[i].attribute)
            pen.style |= styles[i].style;
    return pen;
}
