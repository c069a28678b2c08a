/* Advice on what is most likely a slip in a scene's text. The text still shows as it was typed. */
#ifndef CUELINE_STAGE_SLIPS_H
#define CUELINE_STAGE_SLIPS_H

#include "../art/font.h"
#include "stage.h"
#include "tag.h"

/* For text that starts with a bracket or a brace, and is neither a tag nor a variable. */
void cq_advise_on_markup(cq_stage *stage, cq_source source, const cq_style_stack *open,
                         const char *text);

/* For a speaker who has not been declared. */
void cq_advise_on_speaker(cq_stage *stage, cq_source source, const char *speaker);

void cq_advise_on_banner(cq_stage *stage, cq_source source, const cq_font *font,
                         const char *font_name, const char *text);

#endif
