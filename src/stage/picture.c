/* Pictures: from a scene's text, a banner, marked-up text or a file. */
#include "picture.h"

#include "../grid/text.h"
#include "files.h"
#include "rich_text.h"
#include "slips.h"
#include "values.h"

cq_picture *cq_picture_adopt(cq_art *art, const cq_art_source *made_from)
{
    cq_picture *picture = malloc(sizeof *picture);
    if (!picture) {
        cq_art_release(art);
        return NULL;
    }
    *picture = (cq_picture){.art = *art, .users = 1, .made_from = *made_from};
    if (cq_art_source_keep(&picture->made_from))
        return picture;
    cq_picture_drop(picture);
    return NULL;
}

cq_picture *cq_picture_share(cq_picture *picture)
{
    if (picture)
        picture->users++;
    return picture;
}

void cq_picture_drop(cq_picture *picture)
{
    if (!picture || --picture->users)
        return;
    cq_art_release(&picture->art);
    cq_grid_release(&picture->mirrored);
    cq_art_source_release(&picture->made_from);
    cq_table_release(&picture->values, free);
    free(picture);
}

void cq_picture_replace(cq_picture **place, cq_picture *picture)
{
    cq_picture_drop(*place);
    *place = picture;
}

/* ---- Sources of art ---- */

const char *cq_bad_art_source(const cq_art_source *art_source)
{
    if (art_source->text && art_source->file)
        return "it has both .text and .file";
    return art_source->font && !art_source->text ? ".font needs .text" : NULL;
}

static bool keep(const char **text)
{
    char *copy;
    bool kept = cq_copy_string(&copy, *text);
    *text = copy;
    return kept;
}

bool cq_art_source_keep(cq_art_source *art_source)
{
    bool text = keep(&art_source->text);
    bool file = keep(&art_source->file);
    return keep(&art_source->font) && text && file;
}

void cq_art_source_release(cq_art_source *art_source)
{
    free((char *)art_source->text);
    free((char *)art_source->file);
    free((char *)art_source->font);
}

static bool set_plain(cq_stage *stage, cq_source source, const char *text, const char *font_name,
                      cq_grid *grid)
{
    const cq_font *font = font_name ? cq_stage_font(stage, source, font_name) : NULL;
    cq_art_error error;
    if (font)
        cq_advise_on_banner(stage, source, font, font_name, text);
    if (font ? cq_font_render(font, text, grid, &error) : cq_art_from_text(grid, text, &error))
        return true;
    cq_stage_fail(stage, source, "%s", error.text);
    return false;
}

/* Copies the rich text's colours to the art that was made from its plain text. */
static void color_in(cq_grid *grid, const cq_rich_text *rich)
{
    int x = 0;
    int y = 0;
    for (size_t i = 0; i < rich->count && y < grid->rows; i++) {
        const cq_cell *glyph = &rich->glyphs[i];
        if (cq_is_break(glyph)) {
            x = 0;
            y++;
            continue;
        }
        if (x < grid->columns && !cq_art_is_transparent(cq_grid_at(grid, x, y)))
            cq_grid_put(grid, x, y, glyph);
        x += glyph->width;
    }
}

static bool set_marked_up(cq_stage *stage, cq_source source, const cq_art_source *art_source,
                          cq_table *values, cq_grid *grid)
{
    cq_rich_text rich = {0};
    bool read = cq_rich_text_read(&rich, stage, source, art_source->text, 1, values);
    char *plain = read ? cq_rich_text_plain(&rich, 0, rich.count) : NULL;
    bool made = plain && set_plain(stage, source, plain, art_source->font, grid);
    if (!plain)
        cq_stage_out_of_memory(stage, source);
    if (made && !art_source->font)
        color_in(grid, &rich);
    free(plain);
    cq_rich_text_release(&rich);
    return made;
}

static cq_picture *from_text(cq_stage *stage, cq_source source, const cq_art_source *art_source,
                             cq_table *values)
{
    cq_grid grid;
    if (art_source->markup ? !set_marked_up(stage, source, art_source, values, &grid)
                           : !set_plain(stage, source, art_source->text, art_source->font, &grid))
        return NULL;
    cq_picture *picture = cq_picture_adopt(&(cq_art){.grid = grid, .frame_count = 1}, art_source);
    if (!picture) {
        cq_stage_out_of_memory(stage, source);
        return NULL;
    }
    picture->values = *values;
    *values = (cq_table){0};
    return picture;
}

cq_picture *cq_picture_make_with(cq_stage *stage, cq_source source, const cq_art_source *art_source,
                                 cq_table *values)
{
    cq_picture *picture = NULL;
    if (art_source->file)
        picture = cq_picture_share(cq_stage_art(stage, source, art_source->file));
    else if (art_source->text)
        picture = from_text(stage, source, art_source, values);
    cq_table_release(values, free);
    return picture;
}

cq_picture *cq_picture_make(cq_stage *stage, cq_source source, const cq_art_source *art_source)
{
    return cq_picture_make_with(stage, source, art_source, &(cq_table){0});
}

/* ---- Frames ---- */

bool cq_frames_init(cq_frames *frames, const char *const *names, bool are_files)
{
    *frames = (cq_frames){.are_files = are_files};
    return cq_array_copy_strings(&frames->names, names) &&
           cq_array_reserve(&frames->pictures, frames->names.count);
}

void cq_frames_make(cq_frames *frames, cq_stage *stage, cq_source source)
{
    for (cq_array *made = &frames->pictures; made->count < frames->names.count; made->count++) {
        const char *name = frames->names.items[made->count];
        cq_art_source art_source =
            frames->are_files ? (cq_art_source){.file = name} : (cq_art_source){.text = name};
        made->items[made->count] = cq_picture_make(stage, source, &art_source);
    }
}

static void drop_item(void *item)
{
    cq_picture_drop(item);
}

void cq_frames_release(cq_frames *frames)
{
    cq_array_release(&frames->names, free);
    cq_array_release(&frames->pictures, drop_item);
}
