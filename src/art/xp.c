/* REXPaint's .xp: gzipped layers of CP437 cells, column by column. */
#include "file.h"

#include "../grid/text.h"

enum { CELL_SIZE = 10, MOST_LAYERS = 64, SEE_THROUGH = 0xFF00FF };

typedef struct {
    long columns, rows;
    const unsigned char *cells;
} layer;

static bool fail_as_cut(const cq_art_file *file)
{
    return cq_art_file_fail(file, 0, "is cut short: a layer ends early");
}

static bool next_number(cq_art_file *file, long *number)
{
    if (file->size < 4)
        return fail_as_cut(file);
    *number = (int32_t)(uint32_t)cq_little_endian(file->bytes, 4);
    file->bytes += 4;
    file->size -= 4;
    return true;
}

static bool next_layer(cq_art_file *file, layer *next)
{
    if (!next_number(file, &next->columns) || !next_number(file, &next->rows))
        return false;
    next->cells = file->bytes;
    if (next->columns < 1 || next->rows < 1)
        return cq_art_file_fail(file, 0, "is damaged: a layer is %ld by %ld", next->columns,
                                next->rows);
    if (!cq_art_file_check_size(file, 0, next->columns, next->rows))
        return false;
    size_t size = (size_t)(next->columns * next->rows) * CELL_SIZE;
    if (size > file->size)
        return fail_as_cut(file);
    file->bytes += size;
    file->size -= size;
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

bool cq_art_read_xp(cq_art_file *file, cq_grid *art)
{
    if (file->size >= 2 && !cq_art_file_starts_with(file, "\x1F\x8B"))
        return cq_art_file_fail(file, 0, "is not a REXPaint file: those are gzipped");
    long count = 0;
    if (!cq_art_file_gunzip(file) || !next_number(file, &count))
        return false;
    if (count < 0 && !next_number(file, &count)) /* that was the version, which old files lack */
        return false;
    if (count < 1 || count > MOST_LAYERS)
        return cq_art_file_fail(file, 0, "is not a REXPaint file of 1 to %d layers", MOST_LAYERS);

    layer layers[MOST_LAYERS] = {0};
    long columns = 0;
    long rows = 0;
    for (long i = 0; i < count; i++) {
        if (!next_layer(file, &layers[i]))
            return false;
        columns = layers[i].columns > columns ? layers[i].columns : columns;
        rows = layers[i].rows > rows ? layers[i].rows : rows;
    }
    if (!cq_art_make(file, art, columns, rows))
        return false;
    for (long i = 0; i < count; i++)
        draw_layer(&layers[i], art);
    return true;
}
