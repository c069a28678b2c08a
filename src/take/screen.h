/* Screen files: a stage's text and colours, to be read by people and compared. */
#ifndef CUELINE_TAKE_SCREEN_H
#define CUELINE_TAKE_SCREEN_H

#include "../base/buffer.h"
#include "../grid/grid.h"

void screen_write(const cq_grid *screen, buffer *text);

/* Compares a file, however an editor has saved it, with what screen_write made. If they differ,
 * adds lines that show how. */
bool screen_matches(const char *stored, size_t size, const char *actual, buffer *difference);

#endif
