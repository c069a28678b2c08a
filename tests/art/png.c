/* PNG: every colour type and depth, pixels as half cells, and damage. */
#include "samples.h"

#include <png.h>
#include <zlib.h>

static unsigned char file[4096];
static size_t size;

static void append(png_structp png, png_bytep bytes, size_t count)
{
    (void)png;
    ck_assert_uint_le(size + count, sizeof file);
    memcpy(file + size, bytes, count);
    size += count;
}

/* Ink is white, or as near to a known colour as the type allows. Paper is black. */
static const char *const drawing[] = {"##  .#. #", "# # #.. #", "## #.   ."};
enum { WIDTH = 9, HEIGHT = 3, INK = 0xC08040 };

static const struct {
    int type, depth;
} kinds[] = {
    {PNG_COLOR_TYPE_GRAY, 1},        {PNG_COLOR_TYPE_GRAY, 2},    {PNG_COLOR_TYPE_GRAY, 4},
    {PNG_COLOR_TYPE_GRAY, 8},        {PNG_COLOR_TYPE_GRAY, 16},   {PNG_COLOR_TYPE_PALETTE, 1},
    {PNG_COLOR_TYPE_PALETTE, 2},     {PNG_COLOR_TYPE_PALETTE, 4}, {PNG_COLOR_TYPE_PALETTE, 8},
    {PNG_COLOR_TYPE_RGB, 8},         {PNG_COLOR_TYPE_RGB, 16},    {PNG_COLOR_TYPE_GRAY_ALPHA, 8},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 16}, {PNG_COLOR_TYPE_RGBA, 8},    {PNG_COLOR_TYPE_RGBA, 16}};

/* With alpha, "#" has 128 and "." 127. Without it, "." is paper, and tRNS makes paper clear. */
static void fill_row(png_bytep row, const char *marks, int type, int depth)
{
    for (; *marks; marks++) {
        int samples[4], count = 0;
        bool is_ink = *marks == '#' || (*marks == '.' && (type & PNG_COLOR_MASK_ALPHA));
        if (type == PNG_COLOR_TYPE_PALETTE)
            samples[count++] = is_ink;
        else if (!(type & PNG_COLOR_MASK_COLOR))
            samples[count++] = is_ink ? (depth < 8 ? (1 << depth) - 1 : 255) : 0;
        else
            for (int shift = 16; shift >= 0; shift -= 8)
                samples[count++] = is_ink ? INK >> shift & 255 : 0;
        if (type & PNG_COLOR_MASK_ALPHA)
            samples[count++] = *marks == '#' ? 128 : *marks == '.' ? 127 : 0;
        for (int i = 0; i < count * (depth == 16 ? 2 : 1); i++)
            *row++ = (png_byte)samples[depth == 16 ? i / 2 : i];
    }
}

static void write_png(int type, int depth, bool interlaced, bool has_trns)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    size = 0;
    png_set_write_fn(png, NULL, append, NULL);
    png_set_IHDR(png, info, WIDTH, HEIGHT, depth, type, interlaced, 0, 0);
    png_set_gAMA(png, info, 1.0); /* which must change no colour */
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (png_color[]){{0, 0, 0}, {0xC0, 0x80, 0x40}}, 2);
    if (has_trns && !(type & PNG_COLOR_MASK_ALPHA))
        png_set_tRNS(png, info, (png_byte[]){127, 128}, type == PNG_COLOR_TYPE_PALETTE ? 2 : 1,
                     &(png_color_16){0});
    png_write_info(png, info);
    png_set_packing(png);
    png_byte rows[HEIGHT][8 * WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        fill_row(rows[y], drawing[y], type, depth);
    png_write_image(png, (png_bytep[]){rows[0], rows[1], rows[2]});
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}

static const char *glyphs_of(const cq_grid *art)
{
    static char text[256];
    char *end = text;
    for (int i = 0; i < art->columns * art->rows; i++)
        end = stpcpy(end, cq_art_is_transparent(&art->cells[i]) ? "_" : art->cells[i].text);
    return text;
}

TEST(every_colour_type_and_depth_is_read_interlaced_or_not)
{
    for (size_t i = 0; i < 2 * COUNT(kinds); i++) {
        int type = kinds[i / 2].type;
        write_png(type, kinds[i / 2].depth, i % 2, true);
        const cq_grid *art = art_from("no extension", file, size);
        ck_assert_str_eq(glyphs_of(art), "█▀▄_▄▀__█▀▀_▀_____");
        for (int x = 0; x < 3; x++)
            assert_pen(&art->cells[x], CQ_HEX(type & PNG_COLOR_MASK_COLOR ? INK : 0xFFFFFF), 0, 0);
    }
}
END_TEST

TEST(two_colours_in_a_cell_are_its_background_above_and_its_glyph_below)
{
    write_png(PNG_COLOR_TYPE_RGB, 8, false, false);
    const cq_grid *art = art_from("a.png", file, size);
    ck_assert_str_eq(glyphs_of(art), "█▄▄█▄▄███▀▀▀▀▀▀▀▀▀");
    assert_pen(&art->cells[1], CQ_HEX(0), CQ_HEX(INK), 0);
    assert_pen(&art->cells[3], CQ_HEX(0), 0, 0);
}
END_TEST

TEST(a_png_that_is_cut_anywhere_or_damaged_is_refused_by_name)
{
    write_png(PNG_COLOR_TYPE_RGBA, 8, true, false);
    for (size_t cut = 0; cut < size; cut++)
        ck_assert_str_eq(refusal_of("a.PNG", file, cut),
                         "a.PNG: is cut short: the image ends early");
    file[size - 20] ^= 1;
    assert_contains(refusal_of("a.png", file, size), "a.png: is damaged: IDAT");
    assert_contains(refusal_of("a.png", BYTES("version 1")), "a.png: is not a PNG file");
}
END_TEST

TEST(a_huge_png_is_refused_by_its_header)
{
    static const png_uint_32 sizes[][2] = {
        {10001, 1}, {1, 20001}, {2000, 1001}, {PNG_UINT_31_MAX, PNG_UINT_31_MAX}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        write_png(PNG_COLOR_TYPE_GRAY, 1, false, false);
        png_save_uint_32(file + 16, sizes[i][0]);
        png_save_uint_32(file + 20, sizes[i][1]);
        png_save_uint_32(file + 29, (png_uint_32)crc32(0, file + 12, 17));
        assert_contains(
            refusal_of("a.png", file, size),
            format_text("a.png: at %u by %u pixels, is over the limit", sizes[i][0], sizes[i][1]));
    }
}
END_TEST

TEST(a_sheet_cuts_pixels_even_at_an_odd_height)
{
    write_png(PNG_COLOR_TYPE_RGBA, 8, false, false);
    enter_scratch_folder();
    write_bytes("hero.png", file, size);
    const cq_art *art = frames_from("hero.sheet", BYTES("frame 3 1"));
    ck_assert_int_eq(art->frame_count, 9);
    cq_grid fourth = cq_art_frame(&art->grid, 3);
    ck_assert_str_eq(glyphs_of(&fourth), "▀_▀");
    ck_assert_str_eq(
        refusal_of("hero.sheet", BYTES("frame 4 3")),
        "hero.sheet: its picture is 9 by 3 pixels, which frames of 4 by 3 do not divide");
}
END_TEST
