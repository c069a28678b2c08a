/* The look of the demo menu. */
#ifndef CUELINE_PLAYER_POSTER_H
#define CUELINE_PLAYER_POSTER_H

#include "../grid/grid.h"
#include "demo_menu.h"

/* `picture` is the chosen demo's whole stage. */
void poster_draw(cq_grid *screen, const demo *demos, int count, int chosen, const cq_grid *picture);

#endif
