/* The art files and fonts of a stage, each read once. */
#ifndef CUELINE_STAGE_FILES_H
#define CUELINE_STAGE_FILES_H

#include "../art/font.h"
#include "picture.h"

/* The stage keeps what these return. NULL comes with a problem, at `source`. */
cq_picture *cq_stage_art(cq_stage *stage, cq_source source, const char *name);
const cq_font *cq_stage_font(cq_stage *stage, cq_source source, const char *name);

void cq_stage_free_files(cq_stage *stage);

#endif
