/* An animated GIF: each frame holds only the pixels that changed, in colours of its own. */
#include "format.h"
#include "painter.h"
#include "palette.h"

#include <cgif.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Delays are hundredths of a second. Browsers slow a delay of less than two down to ten. */
enum { SHORTEST_DELAY = 2, LONGEST_DELAY = 60000, LONGEST_SIDE = 65535, MOST_PIXELS = 32000000 };

typedef struct {
    FILE *stream;
    CGIF *encoder;
    painter *brush;
    palette *colors;
    int cell_width, cell_height, width, height;
    cq_grid shown;   /* what the frames so far add up to */
    cq_grid waiting; /* the next frame, whose delay is not known until the one after */
    long long start; /* of the waiting frame */
    uint32_t *canvas;
    uint32_t *changes, *places; /* the pixels that this frame changes, and where they are */
    size_t change_count;
    uint8_t *indexes;
} gif;

static void free_gif(void *state)
{
    gif *film = state;
    if (film->encoder)
        cgif_close(film->encoder);
    painter_free(film->brush);
    palette_free(film->colors);
    cq_grid_release(&film->shown);
    cq_grid_release(&film->waiting);
    free(film->canvas);
    free(film->changes);
    free(film->places);
    free(film->indexes);
    free(film);
}

/* A failure is left for ferror to tell, along with its errno. */
static int write_bytes(void *stream, const uint8_t *bytes, const size_t count)
{
    fwrite(bytes, 1, count, stream);
    return 0;
}

static bool allocate(gif *film, const movie_options *options)
{
    size_t pixels = (size_t)film->width * (size_t)film->height;
    film->canvas = malloc(pixels * sizeof *film->canvas);
    film->changes = malloc(pixels * sizeof *film->changes);
    film->places = malloc(pixels * sizeof *film->places);
    film->indexes = malloc(pixels);
    film->colors = palette_new();
    if (!film->canvas || !film->changes || !film->places || !film->indexes || !film->colors ||
        !cq_grid_init(&film->shown, options->columns, options->rows) ||
        !cq_grid_init(&film->waiting, options->columns, options->rows))
        return false;
    /* No pixel and no cell is like these, so that the first frame is whole. */
    memset(film->canvas, 0xFF, pixels * sizeof *film->canvas);
    cq_grid_fill(&film->shown, (cq_pen){.style = UINT16_MAX});

    CGIF_Config config = {.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                          .width = (uint16_t)film->width,
                          .height = (uint16_t)film->height,
                          .numLoops = CGIF_INFINITE_LOOP,
                          .pWriteFn = write_bytes,
                          .pContext = film->stream};
    film->encoder = cgif_newgif(&config);
    return film->encoder != NULL;
}

static bool prepare(gif *film, const char *path, const movie_options *options, export_error *error)
{
    film->brush = painter_open(options, &film->cell_width, &film->cell_height, path, error);
    if (!film->brush)
        return false;
    long long width = (long long)options->columns * film->cell_width;
    long long height = (long long)options->rows * film->cell_height;
    if (width > LONGEST_SIDE || height > LONGEST_SIDE || width * height > MOST_PIXELS)
        return export_fail(error, path,
                           "%lld by %lld pixels is over the limit of %d a side or %d in all", width,
                           height, LONGEST_SIDE, MOST_PIXELS);
    film->width = (int)width;
    film->height = (int)height;
    return allocate(film, options) || export_fail(error, path, "out of memory");
}

static void *open_gif(const output_file *file, const movie_options *options, export_error *error)
{
    gif *film = calloc(1, sizeof *film);
    if (!film) {
        export_fail(error, file->path, "out of memory");
        return NULL;
    }
    film->stream = file->stream;
    if (prepare(film, file->path, options, error))
        return film;
    free_gif(film);
    return NULL;
}

static void paint_cell(gif *film, int column, int row, const cq_cell *cell)
{
    const uint32_t *pixel = painter_paint(film->brush, cell);
    for (int y = row * film->cell_height; y < (row + 1) * film->cell_height; y++) {
        uint32_t place = (uint32_t)(y * film->width + column * film->cell_width);
        for (int x = 0; x < cell->width * film->cell_width; x++, place++, pixel++) {
            if (film->canvas[place] == *pixel)
                continue;
            film->canvas[place] = film->changes[film->change_count] = *pixel;
            film->places[film->change_count++] = place;
        }
    }
}

static void paint_changes(gif *film)
{
    film->change_count = 0;
    for (int y = 0; y < film->shown.rows; y++) {
        for (int x = 0; x < film->shown.columns; x++) {
            const cq_cell *cell = cq_grid_at(&film->waiting, x, y);
            if (cell->width && !cq_cell_equal(cell, cq_grid_at(&film->shown, x, y)))
                paint_cell(film, x, y, cell);
            *cq_grid_at(&film->shown, x, y) = *cell;
        }
    }
}

static bool encode_frame(gif *film, long long delay)
{
    uint8_t table[3 * (PALETTE_COLORS + 1)] = {0};
    paint_changes(film);
    size_t pixels = (size_t)film->width * (size_t)film->height;
    int unchanged = palette_choose(film->colors, film->changes, film->change_count, table);
    memset(film->indexes, unchanged, pixels);
    for (size_t i = 0; i < film->change_count; i++)
        film->indexes[film->places[i]] = palette_index(film->colors, film->changes[i]);

    CGIF_FrameConfig frame = {.pLocalPalette = table,
                              .numLocalPaletteEntries = (uint16_t)(unchanged + 1),
                              .pImageData = film->indexes,
                              .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE,
                              .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                              .transIndex = (uint8_t)unchanged,
                              .delay = (uint16_t)delay};
    if (film->change_count < pixels)
        frame.attrFlags |= CGIF_FRAME_ATTR_HAS_SET_TRANS;
    film->start += delay;
    return cgif_addframe(film->encoder, &frame) == CGIF_OK && !ferror(film->stream);
}

/* Each delay runs to a time rounded on its own, so that rounding never adds up. */
static bool show_until(gif *film, long long end)
{
    while (end - film->start >= SHORTEST_DELAY) {
        long long left = end - film->start;
        if (!encode_frame(film, left > UINT16_MAX ? LONGEST_DELAY : left))
            return false;
    }
    return true;
}

static bool add_frame(void *state, double time, const cq_grid *screen)
{
    gif *film = state;
    if (!show_until(film, llround(time * 100)))
        return false;
    cq_grid_copy(&film->waiting, 0, 0, screen);
    return true;
}

static bool finish_gif(void *state, double time)
{
    gif *film = state;
    long long end = llround(time * 100);
    if (!show_until(film, end > film->start + SHORTEST_DELAY ? end : film->start + SHORTEST_DELAY))
        return false;
    int closed = cgif_close(film->encoder);
    film->encoder = NULL;
    if (closed != CGIF_OK)
        errno = ENOMEM;
    return closed == CGIF_OK;
}

const movie_format gif_format = {.usual_fps = 25,
                                 .most_fps = 100 / SHORTEST_DELAY,
                                 .shortest_frame = SHORTEST_DELAY / 100.0,
                                 .open = open_gif,
                                 .frame = add_frame,
                                 .finish = finish_gif,
                                 .free = free_gif};
