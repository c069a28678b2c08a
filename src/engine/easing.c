/* The usual easings. Most families are one "in" curve, mirrored for "out" and "in-out". */
#include <math.h>

#include "motions.h"

#define HALF_TURN 3.14159265358979323846
#define OVERSHOOT 1.70158 /* takes "back" 10% past its end */

static double linear(double t)
{
    return t;
}

static double in_sine(double t)
{
    return 1 - cos(t * (HALF_TURN / 2));
}

static double in_quad(double t)
{
    return t * t;
}

static double in_cubic(double t)
{
    return t * t * t;
}

static double in_quart(double t)
{
    return in_quad(t * t);
}

static double in_quint(double t)
{
    return in_quart(t) * t;
}

static double in_expo(double t)
{
    return exp2(10 * t - 10);
}

static double in_circ(double t)
{
    return 1 - sqrt(1 - t * t);
}

static double back(double t, double overshoot)
{
    return t * t * (t + overshoot * (t - 1));
}

static double in_back(double t)
{
    return back(t, OVERSHOOT);
}

static double elastic(double t, double period)
{
    return in_expo(t) * cos((t - 1) * (2 * HALF_TURN / period));
}

static double in_elastic(double t)
{
    return elastic(t, 0.3);
}

/* Four parabolas, each a quarter as high as the last. */
static double in_bounce(double t)
{
    double fall = 2.75 * (1 - t);
    if (fall < 1)
        return 1 - in_quad(fall);
    if (fall < 2)
        return 0.25 - in_quad(fall - 1.5);
    if (fall < 2.5)
        return 0.0625 - in_quad(fall - 2.25);
    return 0.015625 - in_quad(fall - 2.625);
}

/* Squeezed into half the time, these two keep their look with other constants. */
static double half_back(double t)
{
    return back(t, OVERSHOOT * 1.525);
}

static double half_elastic(double t)
{
    return elastic(t, 0.45);
}

/* In the order of cq_ease: the family, and the curve that each half of its "in-out" uses. */
#define FAMILIES(X)                                                                                \
    X(sine, in_sine)                                                                               \
    X(quad, in_quad)                                                                               \
    X(cubic, in_cubic)                                                                             \
    X(quart, in_quart)                                                                             \
    X(quint, in_quint)                                                                             \
    X(expo, in_expo)                                                                               \
    X(circ, in_circ)                                                                               \
    X(back, half_back)                                                                             \
    X(elastic, half_elastic)                                                                       \
    X(bounce, in_bounce)

#define MIRRORS(family, half)                                                                      \
    static double out_##family(double t)                                                           \
    {                                                                                              \
        return 1 - in_##family(1 - t);                                                             \
    }                                                                                              \
    static double in_out_##family(double t)                                                        \
    {                                                                                              \
        return t < 0.5 ? half(2 * t) / 2 : 1 - half(2 - 2 * t) / 2;                                \
    }
FAMILIES(MIRRORS)

#define ROWS(family, half)                                                                         \
    {in_##family, "in " #family}, {out_##family, "out " #family},                                  \
        {in_out_##family, "in-out " #family},

static const struct {
    cq_easing *curve;
    const char *name;
} easings[CQ_OWN_CURVE] = {{linear, "linear"}, FAMILIES(ROWS)};

cq_easing *cq_easing_of(cq_ease ease)
{
    return easings[ease].curve;
}

const char *cq_ease_name(cq_ease ease)
{
    return easings[ease].name;
}

double cq_eased(cq_ease ease, double progress)
{
    if (!(progress > 0))
        return 0;
    if (progress >= 1)
        return 1;
    return (unsigned)ease < CQ_OWN_CURVE ? easings[ease].curve(progress) : progress;
}
