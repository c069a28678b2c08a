/* A pen as the escape sequence that selects it, for casts and for coloured text. */
#ifndef CUELINE_GRID_SGR_H
#define CUELINE_GRID_SGR_H

#include "grid.h"

enum { CQ_SGR_SIZE = 64 };

/* The sequence that changes one pen to the other; empty if they are the same. Returns `text`. */
const char *cq_sgr_change(cq_pen from, cq_pen to, char text[CQ_SGR_SIZE]);

/* Writes a parameter in decimal, with no terminator. Returns its end. */
char *cq_sgr_number(char *text, unsigned number);

#endif
