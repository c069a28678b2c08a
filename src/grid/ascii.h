/* ASCII stand-ins, for terminals without UTF-8. */
#ifndef CUELINE_GRID_ASCII_H
#define CUELINE_GRID_ASCII_H

#include <cueline/cell.h>

/* Writes one printable character for each of the cell's columns, so that the layout holds: none
 * for the cell right of a wide one. Returns `text`. */
const char *cq_cell_ascii(const cq_cell *cell, char text[3]);

#endif
