/* An animated GIF: each frame holds only the pixels that changed, in colours of its own. */
#include "format.h"
#include "palette.h"
#include "raster.h"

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
    rasterizer *raster;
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
    gif *self = state;
    if (self->encoder)
        cgif_close(self->encoder);
    raster_free(self->raster);
    palette_free(self->colors);
    cq_grid_release(&self->shown);
    cq_grid_release(&self->waiting);
    free(self->canvas);
    free(self->changes);
    free(self->places);
    free(self->indexes);
    free(self);
}

/* A failure shows later in ferror, with its errno. */
static int write_bytes(void *stream, const uint8_t *bytes, const size_t count)
{
    fwrite(bytes, 1, count, stream);
    return 0;
}

static bool allocate(gif *self, const movie_options *options)
{
    size_t pixels = (size_t)self->width * (size_t)self->height;
    self->canvas = malloc(pixels * sizeof *self->canvas);
    self->changes = malloc(pixels * sizeof *self->changes);
    self->places = malloc(pixels * sizeof *self->places);
    self->indexes = malloc(pixels);
    self->colors = palette_new();
    if (!self->canvas || !self->changes || !self->places || !self->indexes || !self->colors ||
        !cq_grid_init(&self->shown, options->columns, options->rows) ||
        !cq_grid_init(&self->waiting, options->columns, options->rows))
        return false;
    /* These match no pixel and no cell, so the first frame is drawn whole. */
    memset(self->canvas, 0xFF, pixels * sizeof *self->canvas);
    cq_grid_fill(&self->shown, (cq_pen){.style = UINT16_MAX});

    CGIF_Config config = {.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                          .width = (uint16_t)self->width,
                          .height = (uint16_t)self->height,
                          .numLoops = CGIF_INFINITE_LOOP,
                          .pWriteFn = write_bytes,
                          .pContext = self->stream};
    self->encoder = cgif_newgif(&config);
    return self->encoder != NULL;
}

static bool prepare(gif *self, const char *path, const movie_options *options, export_error *error)
{
    self->raster = raster_open(options, &self->cell_width, &self->cell_height, path, error);
    if (!self->raster)
        return false;
    long long width = (long long)options->columns * self->cell_width;
    long long height = (long long)options->rows * self->cell_height;
    if (width > LONGEST_SIDE || height > LONGEST_SIDE || width * height > MOST_PIXELS)
        return export_fail(error, path,
                           "%lld by %lld pixels is over the limit of %d a side or %d in all", width,
                           height, LONGEST_SIDE, MOST_PIXELS);
    self->width = (int)width;
    self->height = (int)height;
    return allocate(self, options) || export_fail(error, path, "out of memory");
}

static void *open_gif(const output_file *file, const movie_options *options, export_error *error)
{
    gif *self = calloc(1, sizeof *self);
    if (!self) {
        export_fail(error, file->path, "out of memory");
        return NULL;
    }
    self->stream = file->stream;
    if (prepare(self, file->path, options, error))
        return self;
    free_gif(self);
    return NULL;
}

static void paint_cell(gif *self, int column, int row, const cq_cell *cell)
{
    const uint32_t *pixel = raster_cell(self->raster, cell);
    for (int y = row * self->cell_height; y < (row + 1) * self->cell_height; y++) {
        uint32_t place = (uint32_t)(y * self->width + column * self->cell_width);
        for (int x = 0; x < cell->width * self->cell_width; x++, place++, pixel++) {
            if (self->canvas[place] == *pixel)
                continue;
            self->canvas[place] = self->changes[self->change_count] = *pixel;
            self->places[self->change_count++] = place;
        }
    }
}

static void paint_changes(gif *self)
{
    self->change_count = 0;
    for (int y = 0; y < self->shown.rows; y++) {
        for (int x = 0; x < self->shown.columns; x++) {
            const cq_cell *cell = cq_grid_at(&self->waiting, x, y);
            if (cell->width && !cq_cell_equal(cell, cq_grid_at(&self->shown, x, y)))
                paint_cell(self, x, y, cell);
            *cq_grid_at(&self->shown, x, y) = *cell;
        }
    }
}

static bool encode_frame(gif *self, long long delay)
{
    uint8_t table[3 * (PALETTE_COLORS + 1)] = {0};
    paint_changes(self);
    size_t pixels = (size_t)self->width * (size_t)self->height;
    int unchanged = palette_choose(self->colors, self->changes, self->change_count, table);
    memset(self->indexes, unchanged, pixels);
    for (size_t i = 0; i < self->change_count; i++)
        self->indexes[self->places[i]] = palette_index(self->colors, self->changes[i]);

    CGIF_FrameConfig frame = {.pLocalPalette = table,
                              .numLocalPaletteEntries = (uint16_t)(unchanged + 1),
                              .pImageData = self->indexes,
                              .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE,
                              .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                              .transIndex = (uint8_t)unchanged,
                              .delay = (uint16_t)delay};
    if (self->change_count < pixels)
        frame.attrFlags |= CGIF_FRAME_ATTR_HAS_SET_TRANS;
    self->start += delay;
    return cgif_addframe(self->encoder, &frame) == CGIF_OK && !ferror(self->stream);
}

/* Each frame's end is rounded, not its delay, so that rounding errors never add up. */
static bool show_until(gif *self, long long end)
{
    while (end - self->start >= SHORTEST_DELAY) {
        long long left = end - self->start;
        if (!encode_frame(self, left > UINT16_MAX ? LONGEST_DELAY : left))
            return false;
    }
    return true;
}

static bool add_frame(void *state, double time, const cq_grid *screen)
{
    gif *self = state;
    if (!show_until(self, llround(time * 100)))
        return false;
    cq_grid_copy(&self->waiting, 0, 0, screen);
    return true;
}

static bool finish_gif(void *state, double time)
{
    gif *self = state;
    long long end = llround(time * 100);
    if (!show_until(self, end > self->start + SHORTEST_DELAY ? end : self->start + SHORTEST_DELAY))
        return false;
    int closed = cgif_close(self->encoder);
    self->encoder = NULL;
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
