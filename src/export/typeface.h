/* The system's fonts: a monospaced one, and others for what it lacks. */
#ifndef CUELINE_EXPORT_TYPEFACE_H
#define CUELINE_EXPORT_TYPEFACE_H

#include "output.h"

#include <ft2build.h>
#include FT_FREETYPE_H

typedef struct typeface typeface;

/* `name` is a family, a file, or NULL for any monospaced font. The error is about `path`. */
typeface *typeface_open(const char *name, const char *path, export_error *error);
void typeface_free(typeface *fonts);

FT_Face typeface_main(const typeface *fonts);

/* The best face that has the character, for a cell's style; NULL if there is none. */
FT_Face typeface_for(typeface *fonts, int code_point, unsigned style, bool prefer_color);

#endif
