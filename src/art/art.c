/* Tells which format art is in, and hands it to that format's reader. */
#include "ansi.h"
#include "frames.h"

#include <stdlib.h>
#include <string.h>

bool cq_art_read_cells(cq_art_file *file, cq_grid *grid)
{
    if (cq_art_file_has_extension(file, "xp") || cq_art_file_starts_with(file, "\x1F\x8B"))
        return cq_art_read_xp(file, grid);
    bool is_gif =
        cq_art_file_starts_with(file, "GIF87a") || cq_art_file_starts_with(file, "GIF89a");
    if (is_gif || cq_art_file_starts_with(file, "\xFF\xD8\xFF\xE0") ||
        cq_art_file_starts_with(file, "\xFF\xD8\xFF\xE1"))
        return cq_art_file_fail(file, 0, "is a %s picture; save it as PNG",
                                is_gif ? "GIF" : "JPEG");
    if (cq_art_file_starts_with(file, "flf2a") || cq_art_file_starts_with(file, "tlf2a"))
        return cq_art_file_fail(file, 0, "is a font; give it as .font, with a .text");
    return cq_art_read_text(file, grid);
}

static bool read_png(const cq_art_file *file, cq_art *art)
{
    cq_image image;
    bool read = cq_art_read_png(file, &image) &&
                cq_art_make_frames(file, art, image.width, cq_rows_of_pixels(image.height), 1);
    if (read)
        cq_art_set_frame(art, 0, &image);
    free(image.pixels);
    return read;
}

bool cq_art_read(cq_art *art, cq_art_file *file, cq_art_opener *open, void *data)
{
    *art = (cq_art){.frame_count = 1};
    bool read = cq_art_is_png(file)        ? read_png(file, art)
                : cq_art_is_aseprite(file) ? cq_art_read_aseprite(file, art)
                : cq_art_file_has_extension(file, "sheet")
                    ? cq_art_read_sheet(file, art, open, data)
                    : cq_art_read_cells(file, &art->grid);
    if (!read)
        cq_art_release(art);
    return read;
}

bool cq_art_from_text(cq_grid *art, const char *text, cq_art_error *error)
{
    cq_art_file file = {.name = "text", .error = error};
    *art = (cq_grid){0};
    return cq_art_file_borrow(&file, text, strlen(text)) &&
           cq_art_from_ansi(&file, (cq_dialect){.literal = true}, art);
}
