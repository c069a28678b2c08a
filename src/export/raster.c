/* Paints cells as RGB pixels, keeping the tiles of the graphemes that it has seen. */
#include "raster.h"

#include "../grid/color.h"
#include "glyph.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_FONT_SIZE = 15, LEAST_FONT_SIZE = 6, MOST_FONT_SIZE = 96, LARGEST_CELL = 256 };
enum { KEPT_TILES = 2039, SHAPING_STYLES = CQ_BOLD | CQ_ITALIC | CQ_UNDERLINE, DIM_INK = 150 };

struct rasterizer {
    typeface *fonts;
    cell_metrics metrics;
    size_t tile_size; /* pixels in a wide cell */
    uint8_t *inks;
    uint32_t *rgbs, *painted;
    struct {
        cq_cell cell; /* without colours */
        tile drawn;
    } kept[KEPT_TILES];
};

static bool prepare(rasterizer *raster, const movie_options *options, const char *path,
                    export_error *error)
{
    int size = options->font_size ? options->font_size : USUAL_FONT_SIZE;
    if (size < LEAST_FONT_SIZE || size > MOST_FONT_SIZE)
        return export_fail(error, path, "the font size is %d; it must be from %d to %d", size,
                           LEAST_FONT_SIZE, MOST_FONT_SIZE);
    raster->fonts = typeface_open(options->font, path, error);
    if (!raster->fonts)
        return false;
    cell_metrics metrics = raster->metrics = glyph_metrics(raster->fonts, size);
    if (metrics.width < 2 || metrics.height < 2 || metrics.width > LARGEST_CELL ||
        metrics.height > LARGEST_CELL)
        return export_fail(error, path, "the font has no usable size");
    raster->tile_size = 2 * (size_t)metrics.width * (size_t)metrics.height;
    raster->inks = calloc(KEPT_TILES, raster->tile_size);
    raster->rgbs = calloc(KEPT_TILES, raster->tile_size * sizeof *raster->rgbs);
    raster->painted = calloc(raster->tile_size, sizeof *raster->painted);
    return (raster->inks && raster->rgbs && raster->painted) ||
           export_fail(error, path, "out of memory");
}

rasterizer *raster_open(const movie_options *options, int *cell_width, int *cell_height,
                        const char *path, export_error *error)
{
    rasterizer *raster = calloc(1, sizeof *raster);
    if (!raster || !prepare(raster, options, path, error)) {
        if (!raster)
            export_fail(error, path, "out of memory");
        raster_free(raster);
        return NULL;
    }
    *cell_width = raster->metrics.width;
    *cell_height = raster->metrics.height;
    return raster;
}

void raster_free(rasterizer *raster)
{
    if (!raster)
        return;
    typeface_free(raster->fonts);
    free(raster->inks);
    free(raster->rgbs);
    free(raster->painted);
    free(raster);
}

static void draw_tile(rasterizer *raster, size_t slot)
{
    const cq_cell *cell = &raster->kept[slot].cell;
    const cell_metrics *metrics = &raster->metrics;
    tile *drawn = &raster->kept[slot].drawn;
    *drawn = (tile){.width = metrics->width * cell->width,
                    .height = metrics->height,
                    .stroke = (metrics->font_size + 8) / 14,
                    .ink = raster->inks + slot * raster->tile_size,
                    .rgb = raster->rgbs + slot * raster->tile_size};
    memset(drawn->ink, 0, raster->tile_size);
    glyph_draw(raster->fonts, metrics, cell, drawn);
    int below = metrics->baseline + drawn->stroke;
    if (cell->style & CQ_UNDERLINE)
        tile_fill(drawn, 0, below, drawn->width, below + drawn->stroke, FULL_INK);
}

static const tile *tile_of(rasterizer *raster, const cq_cell *cell)
{
    cq_cell shape = *cell;
    shape.fg = shape.bg = CQ_DEFAULT_COLOR;
    shape.style &= SHAPING_STYLES;
    size_t slot = shape.style;
    for (const char *byte = shape.text; *byte; byte++)
        slot = (slot * 131 + (unsigned char)*byte) % KEPT_TILES;
    if (!cq_cell_equal(&shape, &raster->kept[slot].cell)) {
        raster->kept[slot].cell = shape;
        draw_tile(raster, slot);
    }
    return &raster->kept[slot].drawn;
}

/* The sixteen named colours are a terminal's theme: this one reads well on black. */
static uint32_t themed(cq_color color, uint32_t fallback)
{
    static const uint32_t theme[16] = {0x000000, 0xD94A4A, 0x4FBF5F, 0xD9B03C, 0x4678E0, 0xC060D0,
                                       0x3CB9C8, 0xD0D0D0, 0x7A7F88, 0xFF6E6E, 0x78EB87, 0xFFE066,
                                       0x78A5FF, 0xEB8CF5, 0x6EE6F0, 0xFFFFFF};
    bool named = color >= CQ_BLACK && color <= CQ_BRIGHT_WHITE;
    return named ? theme[color - CQ_BLACK] : cq_color_rgb(color, fallback);
}

static uint32_t blend(uint32_t paper, uint32_t color, uint32_t ink)
{
    if (ink == 0 || ink == FULL_INK)
        return ink ? color : paper;
    uint32_t mixed = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
        uint32_t sum = (paper >> shift & 0xFF) * (FULL_INK - ink) + (color >> shift & 0xFF) * ink;
        mixed |= (sum + FULL_INK / 2) / FULL_INK << shift;
    }
    return mixed;
}

const uint32_t *raster_cell(rasterizer *raster, const cq_cell *cell)
{
    uint32_t fg = themed(cell->fg, CQ_ASSUMED_FG);
    uint32_t bg = themed(cell->bg, CQ_ASSUMED_BG);
    if (cell->style & CQ_DIM)
        fg = blend(bg, fg, DIM_INK);
    uint32_t paper = cell->style & CQ_REVERSE ? fg : bg;
    uint32_t color = cell->style & CQ_REVERSE ? bg : fg;
    const tile *drawn = tile_of(raster, cell);
    for (int i = 0; i < drawn->width * drawn->height; i++)
        raster->painted[i] = blend(paper, drawn->colored ? drawn->rgb[i] : color, drawn->ink[i]);
    return raster->painted;
}
