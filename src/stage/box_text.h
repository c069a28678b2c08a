/* The lines inside a dialogue box, wrapped to any width. */
#ifndef CUELINE_STAGE_BOX_TEXT_H
#define CUELINE_STAGE_BOX_TEXT_H

#include "box.h"

typedef struct {
    int count, widest;
    int first_needed, last_needed; /* what must stay in sight: the cursor, or the highlight */
} cq_text_extent;

cq_text_extent cq_box_text_measure(const cq_box *box, int columns);

/* How many options are out of view, wholly or in part. */
typedef struct {
    int above, below;
} cq_options_hidden;

/* Scrolls if the grid has too few rows. */
cq_options_hidden cq_box_text_draw(const cq_box *box, cq_grid *grid);

#endif
