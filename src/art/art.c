/* Tells which format art is in, and hands it to that format's reader. */
#include "ansi.h"
#include "file.h"

#include <string.h>

static bool read_by_format(cq_art_file *file, cq_grid *art)
{
    if (cq_art_file_has_extension(file, "xp") || cq_art_file_starts_with(file, "\x1F\x8B"))
        return cq_art_read_xp(file, art);
    if (cq_art_file_starts_with(file, "\x89PNG") ||
        cq_art_file_starts_with(file, "\xFF\xD8\xFF\xE0") ||
        cq_art_file_starts_with(file, "GIF87a") || cq_art_file_starts_with(file, "GIF89a"))
        return cq_art_file_fail(file, 0, "is a picture; art is text, .ans or .xp");
    if (cq_art_file_starts_with(file, "flf2a") || cq_art_file_starts_with(file, "tlf2a"))
        return cq_art_file_fail(file, 0, "is a font; give it as .font, with a .text");
    return cq_art_read_text(file, art);
}

static bool finish(cq_art_file *file, cq_grid *art, bool read)
{
    cq_art_file_release(file);
    if (!read)
        cq_grid_release(art);
    return read;
}

bool cq_art_load(cq_grid *art, const char *path, cq_art_error *error)
{
    cq_art_file file = {.name = path, .error = error};
    *art = (cq_grid){0};
    return finish(&file, art, cq_art_file_read(&file) && read_by_format(&file, art));
}

bool cq_art_decode(cq_grid *art, const char *name, const void *bytes, size_t size,
                   cq_art_error *error)
{
    cq_art_file file = {.name = name ? name : "art", .error = error};
    *art = (cq_grid){0};
    return finish(&file, art, cq_art_file_borrow(&file, bytes, size) && read_by_format(&file, art));
}

bool cq_art_from_text(cq_grid *art, const char *text, cq_art_error *error)
{
    cq_art_file file = {.name = "text", .error = error};
    *art = (cq_grid){0};
    return cq_art_file_borrow(&file, text, strlen(text)) &&
           cq_art_from_ansi(&file, (cq_dialect){.literal = true}, art);
}
