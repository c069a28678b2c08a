/* Reads UTF-8 text into cells, following line ends, tabs and escape sequences. */
#ifndef CUELINE_ART_ANSI_H
#define CUELINE_ART_ANSI_H

#include "file.h"

typedef struct {
    bool literal; /* ESC is a placeholder, and spaces at the edges count towards the size */
    bool dos;     /* VGA's colours, and the cursor as ANSI.SYS moved it */
    bool ice_colors;
    long wrap;    /* the column at which lines wrap, or 0 */
    long columns; /* the art is at least this wide */
} cq_dialect;

bool cq_art_from_ansi(const cq_art_file *file, cq_dialect dialect, cq_grid *art);

#endif
