/* A cell's grapheme, drawn from a font into a tile. */
#include "glyph.h"

#include "../grid/text.h"
#include "../grid/unicode.h"

#include FT_SYNTHESIS_H
#include <stdlib.h>
#include <string.h>

enum { NON_JOINER = 0x200C, JOINER = 0x200D, KEYCAP = 0x20E3 };
enum { FIRST_SELECTOR = 0xFE00, LAST_SELECTOR = 0xFE0F, FIRST_TAG = 0xE0000, MOST_PARTS = 48 };

/* The part of a tile that a letter or a vowel sign has to itself, in pixels. */
typedef struct {
    int left, width;
    bool prefers_color;
    FT_Face face;                  /* of the letter, once that is drawn */
    int size, left_end, right_end; /* its font size, and the ends of its advance */
} slot;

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

static int within(int value, int most)
{
    return value < 0 || most < 0 ? 0 : value > most ? most : value;
}

/* A glyph from a proportional font is centred, and made smaller if it would not fit. */
static bool draw_outline(FT_Face face, int code_point, unsigned style, const cell_metrics *metrics,
                         slot *place, tile *drawn)
{
    int size = face == place->face ? place->size : metrics->font_size;
    int room = place->width + (FT_IS_FIXED_WIDTH(face) ? place->width / 2 : 1);
    FT_GlyphSlot glyph = face->glyph;
    for (;; size--) {
        if (!render_at(face, code_point, style, size))
            return false;
        /* The hook of a vowel sign is meant to reach over its letter. */
        int ink = (int)glyph->bitmap.width, advance = pixels(glyph->advance.x);
        if (size <= 2 || (place->width < drawn->width && advance < ink ? advance : ink) <= room)
            break;
    }
    int advance = pixels(glyph->advance.x);
    int origin = place->left + (place->width - advance) / 2;
    int left = origin + glyph->bitmap_left;
    /* A font sets a mark from its letter's end, which in Hebrew and Arabic is at the left. */
    if (!advance && face == place->face)
        left = (glyph->bitmap_left < 0 ? place->right_end : place->left_end) + glyph->bitmap_left;
    else if (!advance)
        left = place->left + (place->width - (int)glyph->bitmap.width) / 2;
    int top = metrics->baseline - glyph->bitmap_top;
    if (place->face) { /* a mark would be lost outside its cell */
        left = within(left, drawn->width - (int)glyph->bitmap.width);
        top = within(top, drawn->height - (int)glyph->bitmap.rows);
    }
    lay_ink(&glyph->bitmap, left, top, drawn);
    if (!place->face)
        *place = (slot){place->left, place->width, false, face, size, origin, origin + advance};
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
                           unsigned style, slot *place, tile *drawn)
{
    /* A letter's own font knows best where its marks go. */
    FT_Face face = place->face && FT_Get_Char_Index(place->face, (FT_ULong)code_point)
                       ? place->face
                       : typeface_for(fonts, code_point, style, place->prefers_color);
    return face && ((FT_HAS_COLOR(face) && draw_picture(face, code_point, drawn)) ||
                    draw_outline(face, code_point, style, metrics, place, drawn));
}

static void draw_empty_box(const slot *place, tile *drawn)
{
    int edge = drawn->stroke, left = place->left, right = left + place->width;
    tile_fill(drawn, left + edge, 3 * edge, right - edge, drawn->height - 3 * edge, FULL_INK);
    tile_fill(drawn, left + 2 * edge, 4 * edge, right - 2 * edge, drawn->height - 4 * edge, 0);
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

static bool has_no_glyph(int code_point)
{
    return code_point == NON_JOINER || code_point == JOINER || code_point == KEYCAP ||
           (code_point >= FIRST_SELECTOR && code_point <= LAST_SELECTOR) || code_point >= FIRST_TAG;
}

/* Lists the characters to draw, from the left. Letters are composed, since fonts have "한" and not
 * its parts. A vowel sign that surrounds its letter is taken apart. Returns how many. */
static int list_parts(const char *text, int parts[MOST_PARTS])
{
    int count = 0;
    for (size_t at = 0, length = strlen(text); at < length && count + 4 <= MOST_PARTS;) {
        int code_point;
        at += cq_text_decode(text + at, length - at, &code_point);
        cq_character character = cq_character_of(code_point);
        if (count && character.columns &&
            cq_character_of(parts[0]).cluster == CQ_CLUSTER_PICTOGRAPH)
            break; /* a joined emoji shows only its first member */
        if (has_no_glyph(code_point))
            continue;
        int split[4];
        int pieces = cq_text_decompose(code_point, split);
        if (!(cq_character_of(split[0]).traits & CQ_DRAWN_BEFORE)) {
            parts[count++] = code_point;
            continue;
        }
        memmove(parts + 1, parts, (size_t)count * sizeof *parts);
        parts[0] = split[0];
        memcpy(parts + count + 1, split + 1, (size_t)(pieces - 1) * sizeof *parts);
        count += pieces;
    }
    return count;
}

/* Each letter and each spacing vowel sign gets an equal share of the tile. Marks go over theirs. */
static void draw_parts(typeface *fonts, const cell_metrics *metrics, const cq_cell *cell,
                       const char *text, tile *drawn)
{
    int parts[MOST_PARTS];
    int count = list_parts(text, parts), shares = 1;
    for (int i = 1; i < count; i++)
        shares += cq_character_of(parts[i]).columns > 0;
    slot place = {0};
    for (int i = 0, share = 0; i < count && !drawn->colored; i++) {
        bool is_mark = i && !cq_character_of(parts[i]).columns;
        if (!is_mark)
            place = (slot){.left = share++ * drawn->width / shares,
                           .width = drawn->width / shares,
                           .prefers_color = cell->width == 2 && shares == 1 && parts[i] > '~'};
        if (!draw_character(fonts, metrics, parts[i], cell->style, &place, drawn) && !is_mark)
            draw_empty_box(&place, drawn);
    }
}

void glyph_draw(typeface *fonts, const cell_metrics *metrics, const cq_cell *cell, tile *drawn)
{
    if (!cell->text[0] || tile_draw_shape(drawn, cq_cell_first(cell)) ||
        draw_flag(fonts, metrics, cell, drawn))
        return;
    char *composed = cq_text_composed(cell->text);
    draw_parts(fonts, metrics, cell, composed ? composed : cell->text, drawn);
    free(composed);
}
