/* A slot's small picture of the stage: each pixel is the mean colour of the cells under it. */
#include "picture.h"

#include "../grid/color.h"

#include <math.h>
#include <string.h>

enum { BRIGHT_ENOUGH = 210, MOST_GAIN = 3 };

/* How much of the upper or lower half of a cell its character covers. Text counts for more than it
 * covers, or line art would fade to nothing. */
static double ink_of(const char *text, bool lower)
{
    static const struct {
        const char *characters;
        double upper, lower;
    } inks[] = {{" ", 0, 0},       {"█▉▊", 1, 1},         {"▀", 1, 0},    {"▄▃▅", 0, 1},
                {"▓", 0.75, 0.75}, {"░", 0.25, 0.25},     {"▆▇", 0.6, 1}, {"._,▁▂", 0, 0.3},
                {"'`\"^", 0.3, 0}, {"·:-~─│", 0.25, 0.25}};
    for (size_t i = 0; *text && i < sizeof inks / sizeof *inks; i++)
        if (strstr(inks[i].characters, text))
            return lower ? inks[i].lower : inks[i].upper;
    return 0.5;
}

/* Light adds up by its square, which keeps a small bright thing in sight. */
static void add_light(const cq_cell *cell, bool lower, double sums[3])
{
    double ink = ink_of(cell->text, lower) * (cell->style & CQ_DIM ? 0.5 : 1);
    ink = cell->style & CQ_REVERSE ? 1 - ink : ink;
    uint32_t fg = cq_color_rgb(cell->fg, CQ_ASSUMED_FG), bg = cq_color_rgb(cell->bg, CQ_ASSUMED_BG);
    for (int i = 0; i < 3; i++) {
        double level = ink * (fg >> 8 * i & 0xFF) + (1 - ink) * (bg >> 8 * i & 0xFF);
        sums[i] += level * level;
    }
}

static uint32_t pixel_at(const cq_grid *stage, int x, int y)
{
    int left = x * stage->columns / PICTURE_WIDTH, right = (x + 1) * stage->columns / PICTURE_WIDTH;
    int top = y * 2 * stage->rows / PICTURE_HEIGHT;
    int bottom = (y + 1) * 2 * stage->rows / PICTURE_HEIGHT;
    double sums[3] = {0};
    int count = 0;
    for (int half = top; half == top || half < bottom; half++)
        for (int column = left; column == left || column < right; column++, count++)
            add_light(cq_grid_at(stage, column, half / 2), half % 2, sums);
    uint32_t rgb = 0;
    for (int i = 0; i < 3; i++)
        rgb |= (uint32_t)lround(sqrt(sums[i] / count)) << 8 * i;
    return rgb;
}

/* Sparse text on black comes out dim, so the picture is brightened until something stands out. */
static void brighten(slot_preview *preview)
{
    uint32_t brightest = BRIGHT_ENOUGH / MOST_GAIN;
    for (int y = 0; y < PICTURE_HEIGHT; y++)
        for (int x = 0; x < PICTURE_WIDTH; x++)
            for (uint32_t rest = preview->pixels[y][x]; rest; rest >>= 8)
                brightest = (rest & 0xFF) > brightest ? rest & 0xFF : brightest;
    for (int y = 0; y < PICTURE_HEIGHT && brightest < BRIGHT_ENOUGH; y++) {
        for (int x = 0; x < PICTURE_WIDTH; x++) {
            uint32_t rgb = 0;
            for (int shift = 0; shift < 24; shift += 8)
                rgb |= (preview->pixels[y][x] >> shift & 0xFF) * BRIGHT_ENOUGH / brightest << shift;
            preview->pixels[y][x] = rgb;
        }
    }
}

void picture_take(const cq_grid *stage, slot_preview *preview)
{
    for (int y = 0; y < PICTURE_HEIGHT && stage->columns > 0 && stage->rows > 0; y++)
        for (int x = 0; x < PICTURE_WIDTH; x++)
            preview->pixels[y][x] = pixel_at(stage, x, y);
    brighten(preview);
}

/* Black is left to the terminal's own background, as it is on the stage. */
void picture_draw(const slot_preview *preview, cq_grid *grid)
{
    for (int y = 0; y < PICTURE_ROWS; y++) {
        for (int x = 0; x < PICTURE_WIDTH; x++) {
            uint32_t upper = preview->pixels[y + y][x], lower = preview->pixels[y + y + 1][x];
            if (upper)
                cq_grid_print(grid, x, y, (cq_pen){CQ_HEX(upper), lower ? CQ_HEX(lower) : 0, 0},
                              "▀");
            else if (lower)
                cq_grid_print(grid, x, y, (cq_pen){.fg = CQ_HEX(lower)}, "▄");
        }
    }
}
