/* Box-drawing, block, shade and braille characters, drawn to fill their cells exactly. */
#include "tile.h"

#include <math.h>

enum { NONE, LIGHT, HEAVY, DOUBLE };

/* From U+2500, a digit for the weight of each arm: left, right, up, down. */
static const uint16_t box_arms[128] = {
    0x1100, 0x2200, 0x0011, 0x0022, 0x1100, 0x2200, 0x0011, 0x0022, 0x1100, 0x2200, 0x0011, 0x0022,
    0x0101, 0x0201, 0x0102, 0x0202, 0x1001, 0x2001, 0x1002, 0x2002, 0x0110, 0x0210, 0x0120, 0x0220,
    0x1010, 0x2010, 0x1020, 0x2020, 0x0111, 0x0211, 0x0121, 0x0112, 0x0122, 0x0221, 0x0212, 0x0222,
    0x1011, 0x2011, 0x1021, 0x1012, 0x1022, 0x2021, 0x2012, 0x2022, 0x1101, 0x2101, 0x1201, 0x2201,
    0x1102, 0x2102, 0x1202, 0x2202, 0x1110, 0x2110, 0x1210, 0x2210, 0x1120, 0x2120, 0x1220, 0x2220,
    0x1111, 0x2111, 0x1211, 0x2211, 0x1121, 0x1112, 0x1122, 0x2121, 0x1221, 0x2112, 0x1212, 0x2221,
    0x2212, 0x2122, 0x1222, 0x2222, 0x1100, 0x2200, 0x0011, 0x0022, 0x3300, 0x0033, 0x0301, 0x0103,
    0x0303, 0x3001, 0x1003, 0x3003, 0x0310, 0x0130, 0x0330, 0x3010, 0x1030, 0x3030, 0x0311, 0x0133,
    0x0333, 0x3011, 0x1033, 0x3033, 0x3301, 0x1103, 0x3303, 0x3310, 0x1130, 0x3330, 0x3311, 0x1133,
    0x3333, 0x0101, 0x1001, 0x1010, 0x0110, 0x0000, 0x0000, 0x0000, 0x1000, 0x0010, 0x0100, 0x0001,
    0x2000, 0x0020, 0x0200, 0x0002, 0x1200, 0x0012, 0x2100, 0x0021};

void tile_fill(tile *drawn, int left, int top, int right, int bottom, uint8_t ink)
{
    for (int y = top < 0 ? 0 : top; y < bottom && y < drawn->height; y++)
        for (int x = left < 0 ? 0 : left; x < right && x < drawn->width; x++)
            drawn->ink[y * drawn->width + x] = ink;
}

/* Sides are 0 to 3, in the table's order: side ^ 1 is the opposite, and side ^ 2 lies across. */
static int weight_of(unsigned arms, int side)
{
    return (int)(arms >> (12 - 4 * side) & 3);
}

/* From the side's edge to the far side of a central stroke that is `reach` thick; or with a
 * negative reach, to its near side. */
static void fill_arm(tile *drawn, int side, int thickness, int reach, uint8_t ink)
{
    int length = side < 2 ? drawn->width : drawn->height;
    int near = ((side < 2 ? drawn->height : drawn->width) - thickness) / 2;
    int from = side & 1 ? (length - reach) / 2 : 0;
    int to = side & 1 ? length : (length + reach) / 2;
    if (side < 2)
        tile_fill(drawn, from, near, to, near + thickness, ink);
    else
        tile_fill(drawn, near, from, near + thickness, to, ink);
}

static void draw_arm(tile *drawn, unsigned arms, int side)
{
    int first = weight_of(arms, side ^ 2);
    int second = weight_of(arms, side ^ 3);
    int own = weight_of(arms, side);
    int reach = first > second ? first : second ? second : LIGHT;
    if (own != DOUBLE && first == DOUBLE && second == DOUBLE && !weight_of(arms, side ^ 1))
        reach = -LIGHT; /* it stops at the nearer of two lines that pass */
    fill_arm(drawn, side, own * drawn->stroke, reach * drawn->stroke, FULL_INK);
}

/* A double line is a broad one with its middle taken out, which also makes the corners. */
static void draw_arms(tile *drawn, unsigned arms)
{
    for (int side = 0; side < 4; side++)
        if (weight_of(arms, side) == DOUBLE)
            draw_arm(drawn, arms, side);
    for (int side = 0; side < 4; side++)
        if (weight_of(arms, side) == DOUBLE)
            fill_arm(drawn, side, drawn->stroke, drawn->stroke, 0);
    for (int side = 0; side < 4; side++)
        if (weight_of(arms, side) == LIGHT || weight_of(arms, side) == HEAVY)
            draw_arm(drawn, arms, side);
}

static void cut_dashes(tile *drawn, int dashes, bool upright)
{
    for (int i = 1; i <= dashes; i++) {
        int end = (upright ? drawn->height : drawn->width) * i / dashes;
        if (upright)
            tile_fill(drawn, 0, end - 2 * drawn->stroke, drawn->width, end, 0);
        else
            tile_fill(drawn, end - drawn->stroke, 0, end, drawn->height, 0);
    }
}

/* Inks a pixel whose centre lies that far from the middle of a line. */
static void ink_near_line(tile *drawn, int x, int y, double distance)
{
    double cover = fmin(1, fmax(0, (drawn->stroke + 1) / 2.0 - fabs(distance)));
    uint8_t *ink = &drawn->ink[y * drawn->width + x];
    uint8_t added = tile_soft_ink((int)(sqrt(cover) * FULL_INK));
    *ink = added > *ink ? added : *ink;
}

static double middle_of_stroke(int length, int stroke)
{
    return floor((length - stroke) / 2.0) + (stroke - 1) / 2.0;
}

static void draw_arc(tile *drawn, unsigned arms)
{
    double radius = floor((drawn->width - drawn->stroke) / 2.0);
    for (int y = 0; y < drawn->height; y++) {
        for (int x = 0; x < drawn->width; x++) {
            double across = x - middle_of_stroke(drawn->width, drawn->stroke);
            double down = y - middle_of_stroke(drawn->height, drawn->stroke);
            across = radius - (weight_of(arms, 0) ? -across : across);
            down = radius - (weight_of(arms, 2) ? -down : down);
            ink_near_line(drawn, x, y, hypot(fmax(across, 0), fmax(down, 0)) - radius);
        }
    }
}

static void draw_diagonal(tile *drawn, bool rising)
{
    double width = drawn->width;
    double height = drawn->height;
    for (int y = 0; y < drawn->height; y++) {
        for (int x = 0; x < drawn->width; x++) {
            double down = rising ? height - y - 0.5 : y + 0.5;
            ink_near_line(drawn, x, y, ((x + 0.5) * height - down * width) / hypot(width, height));
        }
    }
}

static void draw_box(tile *drawn, int code_point)
{
    unsigned arms = box_arms[code_point - 0x2500];
    if (code_point >= 0x256D && code_point <= 0x2570)
        draw_arc(drawn, arms);
    else
        draw_arms(drawn, arms);
    if (code_point == 0x2571 || code_point == 0x2573)
        draw_diagonal(drawn, true);
    if (code_point == 0x2572 || code_point == 0x2573)
        draw_diagonal(drawn, false);
    if (code_point >= 0x2504 && code_point <= 0x250B)
        cut_dashes(drawn, code_point < 0x2508 ? 3 : 4, weight_of(arms, 2));
    if (code_point >= 0x254C && code_point <= 0x254F)
        cut_dashes(drawn, 2, weight_of(arms, 2));
}

static void fill_eighths(tile *drawn, int left, int top, int right, int bottom)
{
    tile_fill(drawn, (drawn->width * left + 4) / 8, (drawn->height * top + 4) / 8,
              (drawn->width * right + 4) / 8, (drawn->height * bottom + 4) / 8, FULL_INK);
}

static void draw_quadrants(tile *drawn, int code_point)
{
    /* From U+2596: 1 is upper left, 2 upper right, 4 lower left and 8 lower right. */
    static const uint8_t quadrants[] = {4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
    for (int i = 0; i < 4; i++)
        if (quadrants[code_point - 0x2596] >> i & 1)
            fill_eighths(drawn, i % 2 * 4, i / 2 * 4, i % 2 * 4 + 4, i / 2 * 4 + 4);
}

static void draw_block(tile *drawn, int code_point)
{
    if (code_point == 0x2580 || code_point == 0x2594) /* from the top */
        fill_eighths(drawn, 0, 0, 8, code_point == 0x2580 ? 4 : 1);
    else if (code_point <= 0x2588) /* from the bottom */
        fill_eighths(drawn, 0, 0x2588 - code_point, 8, 8);
    else if (code_point <= 0x258F) /* from the left */
        fill_eighths(drawn, 0, 0, 0x2590 - code_point, 8);
    else if (code_point == 0x2590 || code_point == 0x2595) /* from the right */
        fill_eighths(drawn, code_point == 0x2590 ? 4 : 7, 0, 8, 8);
    else if (code_point <= 0x2593) /* shades */
        tile_fill(drawn, 0, 0, drawn->width, drawn->height, (uint8_t)(64 * (code_point - 0x2590)));
    else
        draw_quadrants(drawn, code_point);
}

static void draw_braille(tile *drawn, int dots)
{
    static const int columns[8] = {0, 0, 0, 1, 1, 1, 0, 1};
    static const int rows[8] = {0, 1, 2, 0, 1, 2, 3, 3};
    int size = drawn->width < 4 ? 1 : (drawn->width + 1) / 4;
    for (int dot = 0; dot < 8; dot++) {
        int left = (drawn->width * (2 * columns[dot] + 1) - 2 * size) / 4;
        int top = (drawn->height * (2 * rows[dot] + 1) - 4 * size) / 8;
        if (dots >> dot & 1)
            tile_fill(drawn, left, top, left + size, top + size, FULL_INK);
    }
}

bool tile_draw_shape(tile *drawn, int code_point)
{
    if (code_point >= 0x2500 && code_point <= 0x257F)
        draw_box(drawn, code_point);
    else if (code_point >= 0x2580 && code_point <= 0x259F)
        draw_block(drawn, code_point);
    else if (code_point >= 0x2800 && code_point <= 0x28FF)
        draw_braille(drawn, code_point & 0xFF);
    else
        return false;
    return true;
}
