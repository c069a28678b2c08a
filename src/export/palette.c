/* Chooses the colours of one GIF frame. */
#include "palette.h"

#include <stdbool.h>
#include <stdlib.h>

enum { SLOT_BITS = 16, SLOTS = 1 << SLOT_BITS, MOST_SHADES = SLOTS / 2 };

typedef struct {
    uint32_t rgb, pixels, slot;
    uint32_t error; /* the squared distance to the table's nearest colour, which is `index` */
    uint8_t index;
} shade;

struct palette {
    uint32_t mask; /* the bits of a pixel that tell shades apart */
    int count;
    shade shades[MOST_SHADES];
    shade *slots[SLOTS];
};

palette *palette_new(void)
{
    return calloc(1, sizeof(palette));
}

void palette_free(palette *colors)
{
    free(colors);
}

static uint32_t slot_of(const palette *colors, uint32_t pixel)
{
    uint32_t slot = (pixel & colors->mask) * 0x9E3779B1U >> (32 - SLOT_BITS);
    while (colors->slots[slot] && ((colors->slots[slot]->rgb ^ pixel) & colors->mask))
        slot = (slot + 1) % SLOTS;
    return slot;
}

static bool count_shades(palette *colors, const uint32_t *pixels, size_t count)
{
    while (colors->count)
        colors->slots[colors->shades[--colors->count].slot] = NULL;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slot_of(colors, pixels[i]);
        if (!colors->slots[slot]) {
            if (colors->count == MOST_SHADES)
                return false;
            colors->slots[slot] = &colors->shades[colors->count++];
            *colors->slots[slot] = (shade){.rgb = pixels[i], .slot = slot, .error = UINT32_MAX};
        }
        colors->slots[slot]->pixels++;
    }
    return true;
}

static uint32_t squared_distance(uint32_t a, uint32_t b)
{
    int red = (int)(a >> 16) - (int)(b >> 16);
    int green = (int)(a >> 8 & 0xFF) - (int)(b >> 8 & 0xFF);
    int blue = (int)(a & 0xFF) - (int)(b & 0xFF);
    return (uint32_t)(3 * red * red + 4 * green * green + 2 * blue * blue);
}

/* Gives the new colour to the shades that it serves better, and returns the one now served worst:
 * NULL if all are exact. */
static const shade *adopt(palette *colors, uint32_t rgb, int index)
{
    const shade *worst = NULL;
    uint64_t most_harm = 0;
    for (shade *each = colors->shades; each < colors->shades + colors->count; each++) {
        uint32_t error = squared_distance(each->rgb, rgb);
        if (error < each->error) {
            each->error = error;
            each->index = (uint8_t)index;
        }
        if ((uint64_t)each->error * each->pixels > most_harm) {
            most_harm = (uint64_t)each->error * each->pixels;
            worst = each;
        }
    }
    return worst;
}

int palette_choose(palette *colors, const uint32_t *pixels, size_t count,
                   uint8_t table[3 * PALETTE_COLORS])
{
    colors->mask = 0xFFFFFF;
    while (!count_shades(colors, pixels, count))
        colors->mask &= colors->mask << 1 & 0xFEFEFE;

    int size = 0;
    for (const shade *next = count ? colors->shades : NULL; next && size < PALETTE_COLORS; size++) {
        for (int shift = 16; shift >= 0; shift -= 8)
            *table++ = (uint8_t)(next->rgb >> shift);
        next = adopt(colors, next->rgb, size);
    }
    return size;
}

uint8_t palette_index(palette *colors, uint32_t pixel)
{
    return colors->slots[slot_of(colors, pixel)]->index;
}
