/* The art files and fonts of a stage, each read once. */
#ifndef CUELINE_STAGE_FILES_H
#define CUELINE_STAGE_FILES_H

#include "../art/font.h"
#include "picture.h"

/* The stage keeps what these return. A file that cannot be read is a problem at `source`, and gives
 * a NULL font or a picture without cells. Both are NULL if memory ran out. */
cq_picture *cq_stage_art(cq_stage *stage, cq_source source, const char *name);
const cq_font *cq_stage_font(cq_stage *stage, cq_source source, const char *name);

/* Where a sound is; NULL if it came from memory, or is a problem at `source`. */
const char *cq_stage_sound_path(cq_stage *stage, cq_source source, const char *name);

/* Keeps the folder, and the files that the host gave from memory. */
void cq_stage_free_read_files(cq_stage *stage);

#endif
