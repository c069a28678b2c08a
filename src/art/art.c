/* Tells which format art is in, and hands it to that format's reader. */
#include "ansi.h"
#include "frames.h"

#include <stdlib.h>
#include <string.h>

/* The name of a format that paint programs write and that has no reader here; or else NULL. */
static const char *other_picture_format(const cq_art_file *file)
{
    enum { HEADER = 16 };
    static const char *const starts[][2] = {
        {"BM", "BMP"},         {"II*", "TIFF"},      {"MM", "TIFF"},
        {"8BPS", "Photoshop"}, {"gimp xcf", "GIMP"}, {"\xFF\xD8\xFF", "JPEG"},
    };
    if (cq_art_file_starts_with(file, "GIF87a") || cq_art_file_starts_with(file, "GIF89a"))
        return "GIF";
    /* Text may start with the same letters, but has no NUL. */
    if (file->size < HEADER || !memchr(file->bytes, '\0', HEADER))
        return NULL;
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (cq_art_file_starts_with(file, starts[i][0]))
            return starts[i][1];
    return memcmp(file->bytes + 8, "WEBP", 4) == 0 ? "WebP" : NULL;
}

bool cq_art_read_cells(cq_art_file *file, cq_grid *grid)
{
    if (cq_art_file_has_extension(file, "xp") || cq_art_file_starts_with(file, "\x1F\x8B"))
        return cq_art_read_xp(file, grid);
    const char *format = other_picture_format(file);
    if (format)
        return cq_art_file_fail(file, 0, "is a %s picture; save it as PNG", format);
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
