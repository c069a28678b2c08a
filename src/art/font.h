/* FIGlet and TOIlet fonts, and banners set in them. See docs/art.md. */
#ifndef CUELINE_ART_FONT_H
#define CUELINE_ART_FONT_H

#include "art.h"

typedef struct cq_font cq_font;

/* `name` is a path, or a name with or without ".flf" or ".tlf". It is looked for in `folder`
 * (NULL for the working one), among the built-in fonts, in $FIGLET_FONTDIR and in the system's
 * figlet folders. Both return NULL after an error. */
cq_font *cq_font_open(const char *name, const char *folder, cq_art_error *error);
cq_font *cq_font_decode(const char *name, const void *bytes, size_t size, cq_art_error *error);
void cq_font_free(cq_font *font);

/* Whether there is a font file at that path, which may lack its ".flf" or ".tlf". */
bool cq_font_exists(const char *path);

/* The file that it came from; NULL if it is built in or came from memory. */
const char *cq_font_path(const cq_font *font);

/* Makes art as cq_art_from_text does, with a row of letters for each line of the UTF-8 text. */
bool cq_font_render(const cq_font *font, const char *text, cq_grid *art, cq_art_error *error);

/* The first character of the text that a banner would lose, or 0. */
int cq_font_lacks(const cq_font *font, const char *text);

#endif
