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

/* Cueline's folder in the one that an XDG variable names, or else in `fallback` under the home. */
bool store_user_folder(const char *variable, const char *fallback, buffer *folder);

/* Makes the folders that a file's path leads through, for this user alone. */
void store_make_way(const char *path);

/* Does that, and replaces the file whole or not at all. False with errno set. */
bool store_replace(const char *path, const buffer *text);

#endif
