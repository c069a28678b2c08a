/* REXPaint's .xp: gzipped layers of CP437 cells, column by column. */
#include "reading.h"

#include "../grid/text.h"

enum { CELL_SIZE = 10, MOST_LAYERS = 64, SEE_THROUGH = 0xFF00FF };

typedef struct {
    long columns, rows;
    const unsigned char *cells;
} layer;

static bool fail_as_cut(const cq_input *input)
{
    return cq_input_fail(input, 0, "is cut short: a layer ends early");
}

static bool next_number(cq_input *input, long *number)
{
    if (input->size < 4)
        return fail_as_cut(input);
    *number = (int32_t)(uint32_t)cq_little_endian(input->bytes, 4);
    input->bytes += 4;
    input->size -= 4;
    return true;
}

static bool next_layer(cq_input *input, layer *next)
{
    if (!next_number(input, &next->columns) || !next_number(input, &next->rows))
        return false;
    next->cells = input->bytes;
    if (next->columns < 1 || next->rows < 1)
        return cq_input_fail(input, 0, "is damaged: a layer is %ld by %ld", next->columns,
                             next->rows);
    if (!cq_input_allows(input, 0, next->columns, next->rows))
        return false;
    size_t size = (size_t)(next->columns * next->rows) * CELL_SIZE;
    if (size > input->size)
        return fail_as_cut(input);
    input->bytes += size;
    input->size -= size;
    return true;
}

static void draw_layer(const layer *drawn, cq_grid *art)
{
    const unsigned char *bytes = drawn->cells;
    for (int x = 0; x < drawn->columns; x++) {
        for (int y = 0; y < drawn->rows; y++, bytes += CELL_SIZE) {
            cq_pen pen = {.fg = CQ_RGB(bytes[4], bytes[5], bytes[6]),
                          .bg = CQ_RGB(bytes[7], bytes[8], bytes[9])};
            if (pen.bg == CQ_HEX(SEE_THROUGH))
                continue;
            /* Past 255 are the glyphs of a font that only the artist has. */
            uint64_t index = cq_little_endian(bytes, 4);
            cq_cell *cell = cq_grid_at(art, x, y);
            *cell = cq_cell_blank(pen);
            cq_text_encode(index < 256 ? cq_from_cp437(bytes[0]) : 0xFFFD, cell->text);
        }
    }
}

bool cq_art_read_xp(cq_input *input, cq_grid *art)
{
    if (input->size >= 2 && !cq_input_starts_with(input, "\x1F\x8B"))
        return cq_input_fail(input, 0, "is not a REXPaint file: those are gzipped");
    long count = 0;
    if (!cq_input_gunzip(input) || !next_number(input, &count))
        return false;
    if (count < 0 && !next_number(input, &count)) /* that was the version, which old files lack */
        return false;
    if (count < 1 || count > MOST_LAYERS)
        return cq_input_fail(input, 0, "is not a REXPaint file of 1 to %d layers", MOST_LAYERS);

    layer layers[MOST_LAYERS] = {0};
    long columns = 0;
    long rows = 0;
    for (long i = 0; i < count; i++) {
        if (!next_layer(input, &layers[i]))
            return false;
        columns = layers[i].columns > columns ? layers[i].columns : columns;
        rows = layers[i].rows > rows ? layers[i].rows : rows;
    }
    if (!cq_art_make(input, art, columns, rows))
        return false;
    for (long i = 0; i < count; i++)
        draw_layer(&layers[i], art);
    return true;
}
