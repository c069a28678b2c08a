/* Things that are drawn in order of depth: objects, particles and painters. */
#ifndef CUELINE_STAGE_LAYER_H
#define CUELINE_STAGE_LAYER_H

#include "stage.h"

/* One drawing of the whole stage. */
typedef struct {
    const cq_stage *stage;
    cq_grid *grid;
    cq_point camera;
} cq_drawing;

typedef struct {
    void (*draw)(const void *owner, const cq_drawing *drawing);
    void *owner;
    bool is_object;
    int z;
    uint64_t serial; /* among equal depths, the higher is in front */
    cq_link link, object_link;
} cq_layer;

/* Needs the members up to `z` set. `serial` is a saved one, or 0 for the next. False if memory ran
 * out. */
bool cq_layer_add(cq_stage *stage, cq_layer *layer, uint64_t serial);
void cq_layer_remove(cq_stage *stage, cq_layer *layer);

/* Puts the stage's `layers` and `object_layers` in order, from back to front. */
void cq_layers_sort(cq_stage *stage);

/* Draws every layer, and the cover among them, over a grid of the stage's size. */
void cq_layers_draw(cq_stage *stage, cq_grid *grid);

/* Puts a cell over what is there, which shows through where the cell has no background. */
void cq_lay_cell(cq_grid *grid, int x, int y, cq_cell cell, double opacity);

/* Whether that cell is half a block: two pixels of a picture, which any other glyph would blur. */
bool cq_is_half_block(const cq_grid *grid, int x, int y);

/* As cq_color_mix, but mixing a colour with itself does not turn it into RGB. */
cq_color cq_blend(cq_color from, cq_color to, double amount, uint32_t fallback);

#endif
