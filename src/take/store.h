/* The store: the state folder, where the latest takes are kept. */
#ifndef CUELINE_TAKE_STORE_H
#define CUELINE_TAKE_STORE_H

#include "take.h"

enum { STORE_TAKES = 50 };

/* Writes a new file named after the scene, gives its path, and removes the oldest takes past the
 * limit. `kind` is "" for a play, or a word such as "old". */
bool store_add(const char *scene, const char *kind, const buffer *text, buffer *path,
               buffer *error);

/* The path of the scene's most recent play. `scene` is as the take names it. */
bool store_latest(const char *scene, buffer *path);

#endif
