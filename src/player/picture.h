/* A slot's small picture of the stage. */
#ifndef CUELINE_PLAYER_PICTURE_H
#define CUELINE_PLAYER_PICTURE_H

#include "../grid/grid.h"
#include "../take/slots.h"

/* A pixel is half a cell. */
enum { PICTURE_ROWS = PICTURE_HEIGHT / 2 };

void picture_take(const cq_grid *stage, slot_preview *preview);
void picture_draw(const slot_preview *preview, cq_grid *grid);

#endif
