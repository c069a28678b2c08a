/* Art with several frames, and the poses that play them. See docs/art.md. */
#ifndef CUELINE_ART_FRAMES_H
#define CUELINE_ART_FRAMES_H

#include "file.h"

enum {
    CQ_ART_MAX_FRAMES = 2000, /* of a file, and of one pose */
    CQ_ART_MAX_POSES = 500,
    CQ_ART_MAX_FRAME_CELLS = 2000000 /* of all of a file's frames */
};

typedef struct {
    int frame, milliseconds;
} cq_art_step;

/* Its steps play in a loop. */
typedef struct {
    char *name; /* empty for the pose that plays every frame of a file that names none */
    cq_art_step *steps;
    size_t step_count;
    uint64_t length; /* after this many steps it stays on the last; 0 if it never stops */
} cq_art_pose;

typedef struct {
    cq_grid grid; /* the first frame. The cells of each other frame follow, in one allocation */
    int frame_count;
    cq_art_pose *poses;
    size_t pose_count;
} cq_art;

/* Lends `file` the bytes of a sheet's picture, whose `name` is relative to the sheet. False, with
 * the file's error, if there are none. */
typedef bool cq_art_opener(void *data, const char *name, cq_art_file *file);

/* The format is told by the bytes and by the name's extension. The art is empty after a failure.
 * Where it has no colour of its own, a cell has the default. */
bool cq_art_read(cq_art *art, cq_art_file *file, cq_art_opener *open, void *data);
void cq_art_release(cq_art *art);

/* Of `grid`, or of a mirror image of all its frames. Never released. */
static inline cq_grid cq_art_frame(const cq_grid *grid, int frame)
{
    cq_grid shown = *grid;
    if (frame)
        shown.cells = cq_grid_at(grid, 0, frame * grid->rows);
    return shown;
}

/* NULL if it has none of that name. */
const cq_art_pose *cq_art_find_pose(const cq_art *art, const char *name);

/* Every frame, mirrored from left to right, laid out as `art->grid` is. False if memory ran out. */
bool cq_art_mirror(const cq_art *art, cq_grid *mirrored);

/* ---- For the readers ---- */

/* Red, green, blue and alpha, row by row. */
typedef struct {
    uint8_t *pixels;
    long width, height, stride; /* in pixels */
} cq_image;

static inline uint8_t *cq_image_at(const cq_image *image, long x, long y)
{
    return image->pixels + 4 * (y * image->stride + x);
}

static inline long cq_rows_of_pixels(long height)
{
    return (height + 1) / 2;
}

/* Whether an image, or that many frames, are within the limits; the error says which is passed. */
bool cq_image_check_size(const cq_art_file *file, long width, long height);
bool cq_art_check_frames(const cq_art_file *file, long columns, long rows, long count);

/* Wholly transparent frames. */
bool cq_art_make_frames(const cq_art_file *file, cq_art *art, long columns, long rows, long count);

/* Fills a frame from an image of its size. */
void cq_art_set_frame(cq_art *art, int frame, const cq_image *image);

/* Returns a pose with room for that many steps, and none yet; NULL after an error. */
cq_art_pose *cq_art_add_pose(const cq_art_file *file, cq_art *art, const char *name, size_t length,
                             size_t most_steps);

bool cq_art_is_png(const cq_art_file *file);
bool cq_art_is_aseprite(const cq_art_file *file);

/* The caller frees the pixels, whatever this returns. */
bool cq_art_read_png(const cq_art_file *file, cq_image *image);
bool cq_art_read_aseprite(const cq_art_file *file, cq_art *art);
bool cq_art_read_sheet(cq_art_file *file, cq_art *art, cq_art_opener *open, void *data);

/* Any format that is made of cells, not pixels. */
bool cq_art_read_cells(cq_art_file *file, cq_grid *grid);

#endif
