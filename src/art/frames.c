/* The frames and poses of art, and pixels as cells. */
#include "frames.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_OPAQUE_ALPHA = 128 };

void cq_art_release(cq_art *art)
{
    for (size_t i = 0; i < art->pose_count; i++) {
        free(art->poses[i].name);
        free(art->poses[i].steps);
    }
    free(art->poses);
    cq_grid_release(&art->grid);
    *art = (cq_art){0};
}

/* ---- Frames ---- */

bool cq_image_check_size(const cq_art_file *file, long width, long height)
{
    if (width <= CQ_ART_MAX_SIDE && height <= 2L * CQ_ART_MAX_SIDE &&
        width * cq_rows_of_pixels(height) <= CQ_ART_MAX_CELLS)
        return true;
    return cq_art_file_fail(
        file, 0, "at %ld by %ld pixels, is over the limit of %d across, %d down or %d in all",
        width, height, CQ_ART_MAX_SIDE, 2 * CQ_ART_MAX_SIDE, 2 * CQ_ART_MAX_CELLS);
}

bool cq_art_check_frames(const cq_art_file *file, long columns, long rows, long count)
{
    if (count > CQ_ART_MAX_FRAMES)
        return cq_art_file_fail(file, 0, "has %ld frames, over the limit of %d", count,
                                CQ_ART_MAX_FRAMES);
    if (columns * rows > CQ_ART_MAX_FRAME_CELLS / count)
        return cq_art_file_fail(file, 0, "has %ld frames of %ld cells, over the limit of %d in all",
                                count, columns * rows, CQ_ART_MAX_FRAME_CELLS);
    return true;
}

bool cq_art_make_frames(const cq_art_file *file, cq_art *art, long columns, long rows, long count)
{
    if (!cq_art_check_frames(file, columns, rows, count))
        return false;
    if (!cq_grid_init(&art->grid, (int)columns, (int)(rows * count)))
        return cq_art_file_out_of_memory(file);
    for (long i = 0; i < columns * rows * count; i++)
        art->grid.cells[i].text[0] = '\0';
    art->grid.rows = (int)rows;
    art->frame_count = (int)count;
    return true;
}

/* The default colour stands for a transparent pixel. */
static cq_color color_at(const cq_image *image, long x, long y)
{
    const uint8_t *pixel = y < image->height ? cq_image_at(image, x, y) : NULL;
    return pixel && pixel[3] >= LEAST_OPAQUE_ALPHA ? CQ_RGB(pixel[0], pixel[1], pixel[2])
                                                   : CQ_DEFAULT_COLOR;
}

static cq_cell cell_of_pixels(cq_color upper, cq_color lower)
{
    if (!lower)
        return upper ? (cq_cell){.text = "▀", .fg = upper, .width = 1} : (cq_cell){.width = 1};
    return upper == lower ? (cq_cell){.text = "█", .fg = lower, .width = 1}
                          : (cq_cell){.text = "▄", .fg = lower, .bg = upper, .width = 1};
}

void cq_art_set_frame(cq_art *art, int frame, const cq_image *image)
{
    cq_grid cells = cq_art_frame(&art->grid, frame);
    for (int y = 0; y < cells.rows; y++)
        for (int x = 0; x < cells.columns; x++)
            *cq_grid_at(&cells, x, y) =
                cell_of_pixels(color_at(image, x, 2L * y), color_at(image, x, 2L * y + 1));
}

/* ---- Poses ---- */

const cq_art_pose *cq_art_find_pose(const cq_art *art, const char *name)
{
    for (size_t i = 0; i < art->pose_count; i++)
        if (strcmp(art->poses[i].name, name) == 0)
            return &art->poses[i];
    return NULL;
}

cq_art_pose *cq_art_add_pose(const cq_art_file *file, cq_art *art, const char *name, size_t length,
                             size_t most_steps)
{
    if (art->pose_count == CQ_ART_MAX_POSES) {
        cq_art_file_fail(file, 0, "has more poses than the limit of %d", CQ_ART_MAX_POSES);
        return NULL;
    }
    cq_art_pose *poses = realloc(art->poses, (art->pose_count + 1) * sizeof *poses);
    if (poses) {
        art->poses = poses;
        cq_art_pose *pose = &poses[art->pose_count++];
        *pose = (cq_art_pose){.name = calloc(length + 1, 1),
                              .steps = calloc(most_steps, sizeof *pose->steps)};
        if (pose->name && pose->steps) {
            memcpy(pose->name, name, length);
            return pose;
        }
    }
    cq_art_file_out_of_memory(file);
    return NULL;
}
