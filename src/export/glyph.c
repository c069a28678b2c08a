/* A cell's grapheme, drawn from a font into a tile. */
#include "glyph.h"

#include "../grid/text.h"

#include FT_SYNTHESIS_H
#include <string.h>

enum { JOINER = 0x200D, KEYCAP = 0x20E3 };
enum { FIRST_SELECTOR = 0xFE00, LAST_SELECTOR = 0xFE0F, FIRST_EMOJI = 0x1F000 };

static int pixels(FT_Pos sixty_fourths)
{
    return (int)((sixty_fourths + 32) / 64);
}

cell_metrics glyph_metrics(const typeface *fonts, int font_size)
{
    FT_Face face = typeface_main(fonts);
    if (FT_Set_Pixel_Sizes(face, 0, (FT_UInt)font_size) != 0 ||
        FT_Load_Char(face, 'M', FT_LOAD_TARGET_LIGHT) != 0)
        return (cell_metrics){0};
    int ascent = pixels(face->size->metrics.ascender);
    int height = ascent + pixels(-face->size->metrics.descender);
    return (cell_metrics){.font_size = font_size,
                          .width = pixels(face->glyph->advance.x),
                          .height = height + height % 2, /* so that half blocks are equal */
                          .baseline = ascent};
}

static bool render_at(FT_Face face, int code_point, unsigned style, int size)
{
    if (FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size) != 0 ||
        FT_Load_Char(face, (FT_ULong)code_point, FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0)
        return false;
    if ((style & CQ_BOLD) && !(face->style_flags & FT_STYLE_FLAG_BOLD))
        FT_GlyphSlot_Embolden(face->glyph);
    if ((style & CQ_ITALIC) && !(face->style_flags & FT_STYLE_FLAG_ITALIC))
        FT_GlyphSlot_Oblique(face->glyph);
    return FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) == 0 &&
           face->glyph->bitmap.pixel_mode == FT_PIXEL_MODE_GRAY;
}

static void lay_ink(const FT_Bitmap *bitmap, int left, int top, tile *drawn)
{
    for (int y = top < 0 ? 0 : top; y < drawn->height && y - top < (int)bitmap->rows; y++) {
        for (int x = left < 0 ? 0 : left; x < drawn->width && x - left < (int)bitmap->width; x++) {
            uint8_t ink = tile_soft_ink(bitmap->buffer[(y - top) * bitmap->pitch + x - left]);
            if (ink > drawn->ink[y * drawn->width + x])
                drawn->ink[y * drawn->width + x] = ink;
        }
    }
}

/* A glyph from a proportional font is centred, and made smaller if it would not fit. */
static bool draw_outline(FT_Face face, int code_point, unsigned style, const cell_metrics *metrics,
                         tile *drawn)
{
    int size = metrics->font_size;
    int room = drawn->width + (FT_IS_FIXED_WIDTH(face) ? drawn->width / 2 : 1);
    do {
        if (!render_at(face, code_point, style, size))
            return false;
    } while ((int)face->glyph->bitmap.width > room && --size > 1);

    FT_GlyphSlot glyph = face->glyph;
    int advance = pixels(glyph->advance.x);
    int left = advance == drawn->width ? glyph->bitmap_left
               : advance               ? (drawn->width - advance) / 2 + glyph->bitmap_left
                                       : (drawn->width - (int)glyph->bitmap.width) / 2;
    lay_ink(&glyph->bitmap, left, metrics->baseline - glyph->bitmap_top, drawn);
    return true;
}

/* The mean of the square of the bitmap that a pixel covers. Its colours are premultiplied. */
static void shrink_pixel(const FT_Bitmap *bitmap, int left, int top, int side, tile *drawn, int at)
{
    unsigned sums[4] = {0};
    for (int y = top < 0 ? 0 : top; y < top + side && y < (int)bitmap->rows; y++)
        for (int x = left < 0 ? 0 : left; x < left + side && x < (int)bitmap->width; x++)
            for (int i = 0; i < 4; i++)
                sums[i] += bitmap->buffer[y * bitmap->pitch + x * 4 + i];
    drawn->ink[at] = tile_soft_ink((int)sums[3] / (side * side));
    drawn->rgb[at] = 0;
    for (int i = 0; i < 3 && sums[3]; i++)
        drawn->rgb[at] |= (sums[i] < sums[3] ? sums[i] * 255 / sums[3] : 255) << 8 * i;
}

static bool draw_picture(FT_Face face, int code_point, tile *drawn)
{
    FT_Error unsized = FT_HAS_FIXED_SIZES(face)
                           ? FT_Select_Size(face, face->num_fixed_sizes - 1)
                           : FT_Set_Pixel_Sizes(face, 0, (FT_UInt)drawn->height * 4);
    if (unsized || FT_Load_Char(face, (FT_ULong)code_point, FT_LOAD_COLOR | FT_LOAD_RENDER) != 0 ||
        face->glyph->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA)
        return false;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    int longest = (int)(bitmap->width > bitmap->rows ? bitmap->width : bitmap->rows);
    int fit = drawn->width < drawn->height ? drawn->width : drawn->height;
    for (int y = 0; y < drawn->height; y++)
        for (int x = 0; x < drawn->width; x++)
            shrink_pixel(bitmap, ((2 * x - drawn->width) * longest / fit + (int)bitmap->width) / 2,
                         ((2 * y - drawn->height) * longest / fit + (int)bitmap->rows) / 2,
                         longest / fit + 1, drawn, y * drawn->width + x);
    drawn->colored = true;
    return true;
}

static bool draw_character(typeface *fonts, const cell_metrics *metrics, int code_point,
                           const cq_cell *cell, tile *drawn)
{
    FT_Face face =
        typeface_for(fonts, code_point, cell->style, cell->width == 2 && code_point > '~');
    return face && ((FT_HAS_COLOR(face) && draw_picture(face, code_point, drawn)) ||
                    draw_outline(face, code_point, cell->style, metrics, drawn));
}

static void draw_empty_box(tile *drawn)
{
    int edge = drawn->stroke;
    tile_fill(drawn, edge, 3 * edge, drawn->width - edge, drawn->height - 3 * edge, FULL_INK);
    tile_fill(drawn, 2 * edge, 4 * edge, drawn->width - 2 * edge, drawn->height - 4 * edge, 0);
}

/* Nothing here shapes text, so a flag is the two letters of its country. */
static bool draw_flag(typeface *fonts, const cell_metrics *metrics, const cq_cell *cell,
                      tile *drawn)
{
    enum { INDICATOR_A = 0x1F1E6, INDICATOR_SIZE = 4 };
    int letters[2];
    for (size_t i = 0; i < 2; i++) {
        cq_text_decode(cell->text + i * INDICATOR_SIZE, INDICATOR_SIZE, &letters[i]);
        letters[i] += 'A' - INDICATOR_A;
        if (letters[i] < 'A' || letters[i] > 'Z')
            return false;
    }
    FT_Face face = typeface_main(fonts);
    for (int i = 0; i < 2 && render_at(face, letters[i], 0, metrics->font_size); i++)
        lay_ink(&face->glyph->bitmap, i * metrics->width + face->glyph->bitmap_left,
                metrics->baseline - face->glyph->bitmap_top, drawn);
    return true;
}

void glyph_draw(typeface *fonts, const cell_metrics *metrics, const cq_cell *cell, tile *drawn)
{
    int code_point;
    size_t length = strlen(cell->text);
    size_t at = cq_text_decode(cell->text, length, &code_point);
    if (!length || tile_draw_shape(drawn, code_point) || draw_flag(fonts, metrics, cell, drawn))
        return;
    if (!draw_character(fonts, metrics, code_point, cell, drawn))
        draw_empty_box(drawn);

    /* Marks go over their letter. A joined emoji shows only its first member. */
    while (at < length && !drawn->colored) {
        at += cq_text_decode(cell->text + at, length - at, &code_point);
        if (code_point == JOINER || code_point == KEYCAP || code_point >= FIRST_EMOJI)
            break;
        if (code_point < FIRST_SELECTOR || code_point > LAST_SELECTOR)
            draw_character(fonts, metrics, code_point, cell, drawn);
    }
}
