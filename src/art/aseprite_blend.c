/* Aseprite's blend modes, which are those of the W3C's "Compositing and Blending" and three more.
 */
#include "aseprite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
enum {
    NORMAL, MULTIPLY, SCREEN, OVERLAY, DARKEN, LIGHTEN, COLOR_DODGE, COLOR_BURN, HARD_LIGHT,
    SOFT_LIGHT, DIFFERENCE, EXCLUSION, HUE, SATURATION, COLOR, LUMINOSITY, ADDITION, SUBTRACT, DIVIDE
};
/* clang-format on */

/* ---- Modes that take each channel by itself ---- */

static int screen(int under, int over)
{
    return under + over - cq_ase_times(under, over);
}

static int hard_light(int base, int light)
{
    return light < 128 ? cq_ase_times(base, 2 * light) : screen(base, 2 * light - 255);
}

static int soft_light(double under, double over)
{
    double bright = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : sqrt(under);
    double range = over <= 0.5 ? under * (1 - under) : bright - under;
    return (int)(255 * (under + (2 * over - 1) * range) + 0.5);
}

/* Up to 255. */
static int quotient(int a, int b)
{
    return !a ? 0 : a >= b ? 255 : (255 * a + b / 2) / b;
}

static int blend_channel(int under, int over, int mode)
{
    switch (mode) {
    case MULTIPLY:
        return cq_ase_times(under, over);
    case SCREEN:
        return screen(under, over);
    case OVERLAY:
        return hard_light(over, under);
    case DARKEN:
        return under < over ? under : over;
    case LIGHTEN:
        return under > over ? under : over;
    case COLOR_DODGE:
        return quotient(under, 255 - over);
    case COLOR_BURN:
        return 255 - quotient(255 - under, over);
    case HARD_LIGHT:
        return hard_light(under, over);
    case SOFT_LIGHT:
        return soft_light(under / 255.0, over / 255.0);
    case DIFFERENCE:
        return abs(under - over);
    case EXCLUSION:
        return under + over - 2 * cq_ase_times(under, over);
    case ADDITION:
        return under + over < 255 ? under + over : 255;
    case SUBTRACT:
        return under > over ? under - over : 0;
    case DIVIDE:
        return quotient(under, over);
    default:
        return over;
    }
}

/* ---- Modes that take a whole colour ---- */

typedef struct {
    double channels[3];
    double least, most, luminosity;
} color;

static color color_of(double red, double green, double blue)
{
    return (color){{red, green, blue},
                   fmin(red, fmin(green, blue)),
                   fmax(red, fmax(green, blue)),
                   0.3 * red + 0.59 * green + 0.11 * blue};
}

/* Each channel becomes `to`, plus its distance from `from` times `scale`. */
static color stretched(color old, double from, double scale, double to)
{
    const double *channels = old.channels;
    return color_of(to + (channels[0] - from) * scale, to + (channels[1] - from) * scale,
                    to + (channels[2] - from) * scale);
}

static color with_saturation_of(color old, color model)
{
    double range = old.most - old.least;
    return stretched(old, old.least, range > 0 ? (model.most - model.least) / range : 0, 0);
}

static color with_luminosity_of(color old, color model)
{
    double middle = model.luminosity;
    color moved = stretched(old, old.luminosity, 1, middle);
    double scale = moved.least < 0 && moved.least < middle ? middle / (middle - moved.least)
                   : moved.most > 255 && moved.most > middle
                       ? (255 - middle) / (moved.most - middle)
                       : 1;
    return stretched(moved, middle, scale, middle);
}

static void blend_whole(const uint8_t *below, uint8_t *above, int mode)
{
    color under = color_of(below[0], below[1], below[2]);
    color over = color_of(above[0], above[1], above[2]);
    color tone = mode == HUE          ? with_saturation_of(over, under)
                 : mode == SATURATION ? with_saturation_of(under, over)
                 : mode == COLOR      ? over
                                      : under;
    color mixed = with_luminosity_of(tone, mode == LUMINOSITY ? over : under);
    for (int i = 0; i < 3; i++)
        above[i] = (uint8_t)fmax(0, fmin(255, mixed.channels[i]));
}

/* ---- Laying one pixel on another ---- */

static void lay(uint8_t under[4], const uint8_t over[4], int alpha)
{
    int total = screen(under[3], alpha);
    for (int i = 0; total && i < 3; i++)
        under[i] = (uint8_t)(under[i] + (over[i] - under[i]) * alpha / total);
    under[3] = (uint8_t)total;
}

static void move_towards(uint8_t pixel[4], const uint8_t goal[4], int share)
{
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)((pixel[i] * (255 - share) + goal[i] * share + 127) / 255);
}

void cq_ase_blend(uint8_t under[4], const uint8_t over[4], int mode, int opacity)
{
    int alpha = cq_ase_times(over[3], opacity);
    int under_alpha = under[3];
    if (!alpha)
        return;
    if (mode == NORMAL || !under_alpha) {
        lay(under, over, alpha);
        return;
    }
    uint8_t mixed[4], blended[4];
    for (int i = 0; i < 3; i++)
        mixed[i] = (uint8_t)blend_channel(under[i], over[i], mode);
    if (mode >= HUE && mode <= LUMINOSITY)
        blend_whole(under, mixed, mode);
    memcpy(blended, under, sizeof blended);
    lay(blended, mixed, alpha);
    lay(under, over, alpha);
    /* On a pixel that is partly clear, Aseprite gives the mode only part of its effect. */
    move_towards(under, blended, under_alpha);
    move_towards(under, blended, cq_ase_times(under_alpha, alpha));
}
