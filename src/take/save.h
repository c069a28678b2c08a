/* Saves as files. A script's is the library's own text, and a C scene's is its take with a sum. */
#ifndef CUELINE_TAKE_SAVE_H
#define CUELINE_TAKE_SAVE_H

#include "take.h"

/* Makes a take that begins from the save. `scene` is the file or demo that it must belong to.
 * A script's save is checked only when it is restored. Release the take after a failure too. */
bool save_parse(struct take *take, const char *path, const buffer *bytes, const char *scene,
                buffer *error);
bool save_read(struct take *take, const char *path, const char *scene, buffer *error);

/* Whether a text starts as a save that this program wrote. */
bool save_is_in(const char *text);

/* Adds a take's text as a save. */
void save_from_take(const buffer *take_text, buffer *text);

#endif
