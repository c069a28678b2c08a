/* Tells which format art is in, and hands it to that format's reader. */
#include "reading.h"
#include "typist.h"

#include <string.h>

static bool read_by_format(cq_input *input, cq_grid *art)
{
    if (cq_input_has_extension(input, "xp") || cq_input_starts_with(input, "\x1F\x8B"))
        return cq_art_read_xp(input, art);
    if (cq_input_starts_with(input, "\x89PNG") || cq_input_starts_with(input, "\xFF\xD8\xFF\xE0") ||
        cq_input_starts_with(input, "GIF87a") || cq_input_starts_with(input, "GIF89a"))
        return cq_input_fail(input, 0, "is a picture; art is text, .ans or .xp");
    if (cq_input_starts_with(input, "flf2a") || cq_input_starts_with(input, "tlf2a"))
        return cq_input_fail(input, 0, "is a font; give it as .font, with a .text");
    return cq_art_read_text(input, art);
}

static bool finish(cq_input *input, cq_grid *art, bool read)
{
    cq_input_release(input);
    if (!read)
        cq_grid_release(art);
    return read;
}

bool cq_art_load(cq_grid *art, const char *path, cq_art_error *error)
{
    cq_input input = {.name = path, .error = error};
    *art = (cq_grid){0};
    return finish(&input, art, cq_input_read_file(&input) && read_by_format(&input, art));
}

bool cq_art_decode(cq_grid *art, const char *name, const void *bytes, size_t size,
                   cq_art_error *error)
{
    cq_input input = {.name = name ? name : "art", .error = error};
    *art = (cq_grid){0};
    return finish(&input, art, cq_input_borrow(&input, bytes, size) && read_by_format(&input, art));
}

bool cq_art_from_text(cq_grid *art, const char *text, cq_art_error *error)
{
    cq_input input = {.name = "text", .error = error};
    *art = (cq_grid){0};
    return cq_input_borrow(&input, text, strlen(text)) &&
           cq_art_type(&input, (cq_dialect){.literal = true}, art);
}
