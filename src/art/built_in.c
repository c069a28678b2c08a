/* The built-in fonts: bitmaps drawn in blocks and lines, and written out as any other font. */
#include "bitmaps.h"
#include "figfont.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    int rows, columns_a_pixel;
    cq_bitmap (*letter)(int character);
    const char *(*cell)(const cq_bitmap *letter, int column, int row);
} face;

static const char *half_blocks(const cq_bitmap *letter, int column, int row)
{
    static const char *const halves[2][2] = {{" ", "▄"}, {"▀", "█"}};
    return halves[cq_bitmap_at(letter, column, row * 2)][cq_bitmap_at(letter, column, row * 2 + 1)];
}

static bool is_solid(const cq_bitmap *letter, int column, int row)
{
    return column >= 0 && cq_bitmap_at(letter, column / 2, row);
}

/* The shadow is the letter's outline, moved half a cell down and to the right. */
static const char *shadowed_blocks(const cq_bitmap *letter, int column, int row)
{
    bool left = is_solid(letter, column - 1, row);
    bool above = is_solid(letter, column, row - 1);
    bool corner = is_solid(letter, column - 1, row - 1);
    if (is_solid(letter, column, row))
        return "█";
    if (left)
        return above ? "╔" : corner ? "║" : "╗";
    if (above)
        return corner ? "═" : "╚";
    return corner ? "╝" : " ";
}

static const face faces[] = {{"pixel", 4, 1, cq_bitmap_tall, half_blocks},
                             {"tiny", 3, 1, cq_bitmap_capital, half_blocks},
                             {"marquee", 6, 2, cq_bitmap_capital, shadowed_blocks}};

static const face *face_named(const char *name)
{
    for (size_t i = 0; i < sizeof faces / sizeof faces[0]; i++)
        if (strcmp(name, faces[i].name) == 0)
            return &faces[i];
    return NULL;
}

bool cq_font_is_built_in(const char *name)
{
    return face_named(name) != NULL;
}

static void write_letter(const face *drawn, int character, cq_art_output *output)
{
    cq_bitmap letter = drawn->letter(character);
    for (int row = 0; row < drawn->rows; row++) {
        for (int column = 0; column <= letter.width * drawn->columns_a_pixel; column++)
            cq_art_output_add(output, drawn->cell(&letter, column, row));
        cq_art_output_add(output, "@\n");
    }
}

bool cq_font_draw_built_in(cq_art_file *file)
{
    const face *drawn = face_named(file->name);
    cq_art_output output = {0};
    char header[64];
    snprintf(header, sizeof header, "tlf2a$ %d %d 16 -1 0\n", drawn->rows, drawn->rows);
    cq_art_output_add(&output, header);
    for (int character = ' '; character <= '~'; character++)
        write_letter(drawn, character, &output);
    return cq_art_file_take_output(file, &output);
}
