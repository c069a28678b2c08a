/* A few seconds of a demo, playing by itself in the menu, and then still. */
#ifndef CUELINE_PLAYER_PREVIEW_H
#define CUELINE_PLAYER_PREVIEW_H

#include "../cli/session.h"
#include "timestep.h"

/* Starts zeroed, and must not move. */
typedef struct {
    session scene;
    bool open;
    pace clock;
} preview;

/* Closes the one before. On failure it has said why, and returns the exit status. */
int preview_open(preview *self, const char *name, double now);
void preview_close(preview *self);

/* When preview_step is next due. */
double preview_deadline(const preview *self);
void preview_step(preview *self, double now);

const cq_grid *preview_picture(const preview *self);

#endif
