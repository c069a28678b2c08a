/* How much of an object, or of the whole stage, has appeared, and by which effect. */
#ifndef CUELINE_STAGE_TRANSITION_H
#define CUELINE_STAGE_TRANSITION_H

#include "../grid/grid.h"

#include <cueline/scene.h>

typedef struct {
    float shown; /* 0 to 1; tweens aim here */
    cq_effect effect;
    bool leaving;
} cq_transition;

const char *cq_bad_effect(cq_effect effect);
const char *cq_effect_name(cq_effect effect);

/* Call it before tweening `shown`. Revealing what is wholly shown already starts again from 0. */
void cq_transition_begin(cq_transition *transition, const cq_queue *queue, cq_effect effect,
                         bool leaving);

/* The opacity of the cell at (x, y) of a picture of that size. It may change the cell's glyph. */
double cq_transition_apply(const cq_transition *transition, cq_cell *cell, int x, int y,
                           int columns, int rows);

/* Hides as much of the drawn stage as its cover does. */
void cq_cover_draw(const cq_stage *stage, cq_grid *grid);

#endif
