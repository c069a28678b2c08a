/* The order of layers, and laying one cell over another. */
#include "layer.h"

#include "../grid/color.h"
#include "values.h"

static void append(cq_stage *stage, cq_layer *layer)
{
    cq_chain_append(&stage->layers, &layer->link, layer);
    if (layer->is_object)
        cq_chain_append(&stage->object_layers, &layer->object_link, layer->owner);
}

bool cq_layer_add(cq_stage *stage, cq_layer *layer, uint64_t serial)
{
    if (!cq_array_reserve(&stage->sort_space, stage->layers.count + 1))
        return false;
    const cq_layer *front = cq_chain_at(&stage->layers, stage->layers.count - 1);
    stage->layers_unsorted |= front && (front->z > layer->z || serial);
    layer->serial = serial ? serial : ++stage->serials;
    append(stage, layer);
    cq_stage_changed(stage);
    return true;
}

void cq_layer_remove(cq_stage *stage, cq_layer *layer)
{
    cq_chain_remove(&stage->layers, &layer->link);
    cq_chain_remove(&stage->object_layers, &layer->object_link);
    cq_stage_changed(stage);
}

static int by_depth(const void *first, const void *second)
{
    const cq_layer *a = *(void *const *)first;
    const cq_layer *b = *(void *const *)second;
    if (a->z != b->z)
        return a->z < b->z ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

void cq_layers_sort(cq_stage *stage)
{
    if (!stage->layers_unsorted)
        return;
    void **sorted = stage->sort_space.items;
    size_t count = 0;
    for (const cq_link *link = stage->layers.oldest; link; link = link->newer)
        sorted[count++] = link->item;
    qsort(sorted, count, sizeof *sorted, by_depth);
    stage->layers = stage->object_layers = (cq_chain){0};
    for (size_t i = 0; i < count; i++)
        append(stage, sorted[i]);
    stage->layers_unsorted = false;
}

void cq_layers_draw(cq_stage *stage, cq_grid *grid)
{
    cq_layers_sort(stage);
    cq_drawing drawing = {stage, grid, cq_camera_view(stage)};
    size_t next = 0;
    for (const cq_layer *layer; (layer = cq_chain_at(&stage->layers, next)) && layer->z < CQ_FRONT;
         next++)
        if (stage->cover.shown > 0)
            layer->draw(layer->owner, &drawing);
    cq_cover_draw(stage, grid);
    for (const cq_layer *layer; (layer = cq_chain_at(&stage->layers, next)); next++)
        layer->draw(layer->owner, &drawing);
}

/* ---- Cells ---- */

cq_color cq_blend(cq_color from, cq_color to, double amount, uint32_t fallback)
{
    return from == to ? from : cq_color_mix(from, to, amount, fallback);
}

cq_color cq_mix(cq_color from, cq_color to, double amount)
{
    return cq_blend(from, to, amount, CQ_ASSUMED_BG);
}

bool cq_color_from_text(const char *text, cq_color *color)
{
    char name[16];
    size_t length = text ? strlen(text) : sizeof name;
    if (length >= sizeof name)
        return false;
    for (size_t i = 0; i < length; i++)
        name[i] = (char)(text[i] == '_' ? '-' : text[i]);
    return cq_color_parse(name, length, color);
}

uint32_t cq_rgb(cq_color color, uint32_t fallback)
{
    return cq_color_rgb(color, fallback);
}

enum { UPPER = 1, LOWER = 2, WHOLE = UPPER | LOWER };

/* The halves that a block glyph fills. Art made of blocks has its colour in the foreground. */
static int halves_filled(const cq_cell *cell)
{
    if (cell->text[0] != '\xE2' || cell->text[1] != '\x96')
        return 0;
    char last = cell->text[2];
    return last == "█"[2] ? WHOLE : last == "▀"[2] ? UPPER : last == "▄"[2] ? LOWER : 0;
}

bool cq_is_half_block(const cq_grid *grid, int x, int y)
{
    bool inside = x >= 0 && x < grid->columns && y >= 0 && y < grid->rows;
    int filled = inside ? halves_filled(cq_grid_at(grid, x, y)) : 0;
    return filled == UPPER || filled == LOWER;
}

/* The colour that those halves of a cell seem to have. */
static cq_color backdrop(const cq_cell *under, int halves)
{
    int filled = halves_filled(under) & halves;
    if (!filled || !under->fg)
        return under->bg;
    return filled == halves ? under->fg : cq_mix(under->bg, under->fg, 0.5);
}

void cq_lay_cell(cq_grid *grid, int x, int y, cq_cell cell, double opacity)
{
    if (opacity <= 0 || y < 0 || y >= grid->rows || x + cell.width <= 0 || x >= grid->columns)
        return;
    const cq_cell *under = cq_grid_at(grid, cq_max(x, 0), y);
    int filled = halves_filled(&cell);
    cq_color behind = backdrop(under, filled == UPPER ? LOWER : filled == LOWER ? UPPER : WHOLE);
    cell.bg = cell.bg ? cq_mix(behind, cell.bg, opacity) : behind;
    if (opacity < 1) {
        cq_color own = CQ_HEX(cq_color_rgb(cell.fg, CQ_ASSUMED_FG));
        cell.fg = cq_mix(filled ? backdrop(under, filled) : behind, own, opacity);
    }
    cq_grid_put(grid, x, y, &cell);
}
