/* Reads the first frame of an art file, without a stage. The caller releases the grid. */
#ifndef CUELINE_TESTS_FIRST_FRAME_H
#define CUELINE_TESTS_FIRST_FRAME_H

#include "../../src/art/frames.h"

static inline bool open_picture_on_disk(void *data, const char *name, cq_art_file *file)
{
    (void)data;
    (void)name;
    return cq_art_file_read(file);
}

/* Releases the file. */
static inline bool take_first_frame(cq_art_file *file, bool has_bytes, cq_grid *grid)
{
    cq_art art = {0};
    bool read = has_bytes && cq_art_read(&art, file, open_picture_on_disk, NULL);
    *grid = art.grid;
    art.grid = (cq_grid){0};
    cq_art_release(&art);
    cq_art_file_release(file);
    return read;
}

static inline bool load_first_frame(cq_grid *grid, const char *path, cq_art_error *error)
{
    cq_art_file file = {.name = path, .error = error};
    return take_first_frame(&file, cq_art_file_read(&file), grid);
}

static inline bool decode_first_frame(cq_grid *grid, const char *name, const void *bytes,
                                      size_t size, cq_art_error *error)
{
    cq_art_file file = {.name = name ? name : "art", .error = error};
    return take_first_frame(&file, cq_art_file_borrow(&file, bytes, size), grid);
}

#endif
