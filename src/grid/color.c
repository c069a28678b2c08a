/* Colours as numbers: mixing them, naming them, and finding the nearest in a palette. */
#include "color.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { CUBE = 16, GRAYS = 232 };

static const struct {
    const char *name;
    uint32_t xterm, vga;
} sixteen[16] = {
    {"black", 0x000000, 0x000000},        {"red", 0xCD0000, 0xAA0000},
    {"green", 0x00CD00, 0x00AA00},        {"yellow", 0xCDCD00, 0xAA5500},
    {"blue", 0x0000EE, 0x0000AA},         {"magenta", 0xCD00CD, 0xAA00AA},
    {"cyan", 0x00CDCD, 0x00AAAA},         {"white", 0xE5E5E5, 0xAAAAAA},
    {"gray", 0x7F7F7F, 0x555555},         {"bright-red", 0xFF0000, 0xFF5555},
    {"bright-green", 0x00FF00, 0x55FF55}, {"bright-yellow", 0xFFFF00, 0xFFFF55},
    {"bright-blue", 0x5C5CFF, 0x5555FF},  {"bright-magenta", 0xFF00FF, 0xFF55FF},
    {"bright-cyan", 0x00FFFF, 0x55FFFF},  {"bright-white", 0xFFFFFF, 0xFFFFFF},
};

static uint32_t cube_level(int step)
{
    return step ? (uint32_t)(55 + 40 * step) : 0;
}

static uint32_t palette_rgb(int index)
{
    if (index < CUBE)
        return sixteen[index].xterm;
    if (index >= GRAYS)
        return (uint32_t)(8 + 10 * (index - GRAYS)) * 0x010101U;
    index -= CUBE;
    return cube_level(index / 36) << 16 | cube_level(index / 6 % 6) << 8 | cube_level(index % 6);
}

uint32_t cq_color_rgb(cq_color color, uint32_t fallback)
{
    if (CQ_IS_RGB(color))
        return color & 0xFFFFFFU;
    return CQ_IS_INDEXED(color) ? palette_rgb((int)(color & 0xFFU)) : fallback;
}

cq_color cq_color_vga(int index)
{
    return CQ_HEX(sixteen[index & 15].vga);
}

static int channel(uint32_t rgb, int shift)
{
    return (int)(rgb >> shift & 0xFFU);
}

cq_color cq_color_mix(cq_color from, cq_color to, double amount, uint32_t fallback)
{
    if (!(amount > 0))
        return from;
    if (amount >= 1)
        return to;
    uint32_t a = cq_color_rgb(from, fallback);
    uint32_t b = cq_color_rgb(to, fallback);
    uint32_t mixed = 0;
    for (int shift = 0; shift <= 16; shift += 8) {
        double level = channel(a, shift) + (channel(b, shift) - channel(a, shift)) * amount;
        mixed |= (uint32_t)(level + 0.5) << shift;
    }
    return CQ_HEX(mixed);
}

static int rgb_distance(uint32_t a, uint32_t b)
{
    int sum = 0;
    for (int shift = 0; shift <= 16; shift += 8)
        sum += (channel(a, shift) - channel(b, shift)) * (channel(a, shift) - channel(b, shift));
    return sum;
}

/* Only the cube and the grays: people change the first sixteen. */
static int nearest_of_256(uint32_t rgb)
{
    int in_cube = 0;
    int sum = 0;
    for (int shift = 16; shift >= 0; shift -= 8) {
        int level = channel(rgb, shift);
        in_cube = in_cube * 6 + (level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40);
        sum += level;
    }
    in_cube += CUBE;
    int step = (sum - 9) / 30;
    int gray = GRAYS + (step > 23 ? 23 : step);
    bool grayer = rgb_distance(rgb, palette_rgb(gray)) < rgb_distance(rgb, palette_rgb(in_cube));
    return grayer ? gray : in_cube;
}

/* With few colours, hue counts for more than brightness: a gray stays gray and a blue, blue. */
static int seen_distance(uint32_t a, uint32_t b)
{
    int red = channel(a, 16) - channel(b, 16);
    int blue = channel(a, 0) - channel(b, 0);
    int luma = (77 * red + 150 * (channel(a, 8) - channel(b, 8)) + 29 * blue) / 256;
    return 2 * luma * luma + 2 * (blue - luma) * (blue - luma) + 3 * (red - luma) * (red - luma);
}

static int nearest_of_few(uint32_t rgb, int count)
{
    int best = 0;
    int least = INT_MAX;
    for (int index = 0; index < count; index++) {
        int distance = rgb == sixteen[index].vga ? 0 : seen_distance(rgb, sixteen[index].xterm);
        if (distance < least) {
            least = distance;
            best = index;
        }
    }
    return best;
}

int cq_color_nearest(cq_color color, int palette_size)
{
    if (!CQ_IS_INDEXED(color) && !CQ_IS_RGB(color))
        return -1;
    int index = (int)(color & 0xFFU);
    if (CQ_IS_INDEXED(color) && index < palette_size)
        return index;
    if (CQ_IS_INDEXED(color) && index > 8 && index < 16)
        return index - 8;
    uint32_t rgb = cq_color_rgb(color, 0);
    if (palette_size >= 256)
        return nearest_of_256(rgb);
    return nearest_of_few(rgb, palette_size >= 16 ? 16 : 8);
}

/* The value of digits in that base; negative if there are none, or anything else. */
static long number(const char *digits, int base)
{
    static const char known[] = "0123456789abcdef";
    long value = *digits ? 0 : -1;
    for (; *digits; digits++) {
        const char *digit = memchr(known, *digits, (size_t)base);
        if (!digit)
            return -1;
        value = value * base + (digit - known);
    }
    return value;
}

static bool parse_hex(const char *digits, cq_color *color)
{
    size_t length = strlen(digits);
    long value = length == 3 || length == 6 ? number(digits, 16) : -1;
    if (value < 0)
        return false;
    if (length == 3)
        value = (value >> 8) * 0x110000 + (value >> 4 & 15) * 0x1100 + (value & 15) * 0x11;
    *color = CQ_HEX(value);
    return true;
}

static long index_named(const char *name)
{
    if (strncmp(name, "color", 5) == 0 && strlen(name) <= 8)
        return number(name + 5, 10);
    if (strcmp(name, "grey") == 0 || strcmp(name, "bright-black") == 0)
        name = "gray";
    for (int index = 0; index < 16; index++)
        if (strcmp(name, sixteen[index].name) == 0)
            return index;
    return -1;
}

bool cq_color_parse(const char *text, size_t length, cq_color *color)
{
    char name[16] = "";
    if (length >= sizeof name || memchr(text, '\0', length))
        return false;
    for (size_t i = 0; i < length; i++)
        name[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    if (name[0] == '#')
        return parse_hex(name + 1, color);
    if (strcmp(name, "default") == 0) {
        *color = CQ_DEFAULT_COLOR;
        return true;
    }
    long index = index_named(name);
    if (index < 0 || index > 255)
        return false;
    *color = CQ_INDEXED(index);
    return true;
}

const char *cq_color_name(cq_color color, char text[16])
{
    unsigned index = color & 0xFFU;
    if (CQ_IS_RGB(color))
        snprintf(text, 16, "#%06x", (unsigned)(color & 0xFFFFFFU));
    else if (CQ_IS_INDEXED(color) && index >= 16)
        snprintf(text, 16, "color%u", index);
    else
        snprintf(text, 16, "%s", CQ_IS_INDEXED(color) ? sixteen[index].name : "default");
    return text;
}
