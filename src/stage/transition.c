/* Fades, wipes and the other effects. Each sets the order in which cells appear. */
#include "transition.h"

#include "values.h"

/* A cell, as shares of the picture's width and height, and by its number in reading order. */
typedef struct {
    double across, down, in_order;
    uint64_t number;
} place;

static double at_once(const place *cell)
{
    (void)cell;
    return 0;
}

static double across(const place *cell)
{
    return cell->across;
}

static double down(const place *cell)
{
    return cell->down;
}

static double by_chance(const place *cell)
{
    return cq_random_unit(0, cell->number);
}

static double outwards(const place *cell)
{
    double x = cell->across - 0.5;
    double y = cell->down - 0.5;
    return sqrt(2 * (x * x + y * y));
}

static double in_order(const place *cell)
{
    return cell->in_order;
}

static double raggedly_across(const place *cell)
{
    return 0.6 * cell->across + 0.4 * by_chance(cell);
}

static const struct {
    const char *name;
    double (*turn)(const place *cell); /* 0 for the first to appear, 1 for the last */
    double softness;                   /* the share of the time that one cell takes */
    bool leaves_in_order;              /* the first to appear is the first to go */
} effects[] = {
    [CQ_FADE] = {"fade", at_once, 1, false},
    [CQ_WIPE] = {"wipe", across, 0.15, true},
    [CQ_WIPE_DOWN] = {"wipe down", down, 0.25, true},
    [CQ_DISSOLVE] = {"dissolve", by_chance, 0.1, false},
    [CQ_IRIS] = {"iris", outwards, 0.15, false},
    [CQ_TYPEWRITER] = {"typewriter", in_order, 0, false},
    [CQ_SCRAMBLE] = {"scramble", raggedly_across, 0.45, false},
};

const char *cq_bad_effect(cq_effect effect)
{
    return (size_t)effect < sizeof effects / sizeof effects[0] ? NULL : "there is no such effect";
}

const char *cq_effect_name(cq_effect effect)
{
    return effects[effect].name;
}

void cq_transition_begin(cq_transition *transition, const cq_queue *queue, cq_effect effect,
                         bool leaving)
{
    transition->effect = effect;
    transition->leaving = leaving;
    if (!leaving && cq_value(queue, &transition->shown) >= 1)
        transition->shown = 0;
}

static void scramble(cq_cell *cell, uint64_t number, double shown)
{
    static const char glyphs[] = "#$%&*+/<=>?@\\^~0123456789";
    if (cell->width != 1 || cell->text[0] == ' ')
        return;
    memset(cell->text, 0, sizeof cell->text);
    cell->text[0] = glyphs[cq_random_bits(number, (uint64_t)(shown * 24)) % (sizeof glyphs - 1)];
}

double cq_transition_apply(const cq_transition *transition, cq_cell *cell, int x, int y,
                           int columns, int rows)
{
    if (transition->shown <= 0 || transition->shown >= 1)
        return transition->shown >= 1;
    uint64_t number = (uint64_t)y * (uint64_t)columns + (uint64_t)x;
    place where = {(x + 0.5) / columns, (y + 0.5) / rows,
                   ((double)number + 0.5) / ((double)columns * rows), number};
    double turn = effects[transition->effect].turn(&where);
    double softness = effects[transition->effect].softness;
    if (transition->leaving && effects[transition->effect].leaves_in_order)
        turn = 1 - turn;
    if (softness == 0)
        return transition->shown > turn;

    double opacity = cq_clamp((transition->shown - turn * (1 - softness)) / softness, 0, 1);
    if (transition->effect != CQ_SCRAMBLE || opacity <= 0 || opacity >= 1)
        return opacity;
    scramble(cell, number, transition->shown);
    return 0.5 + opacity / 2;
}
