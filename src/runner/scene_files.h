/* What kind of scene a path is, and which files it is made from. */
#ifndef CUELINE_RUNNER_SCENE_FILES_H
#define CUELINE_RUNNER_SCENE_FILES_H

#include "../base/buffer.h"

typedef enum { SCENE_MODULE, SCENE_IN_C, SCENE_SCRIPT } scene_kind;

/* A folder is a C scene if one of its .c files has CQ_SCENE, and otherwise a script. For a C scene
 * this fills an empty `sources`, unless that is NULL, with its paths, each with its terminator. */
scene_kind scene_kind_of(const char *path, buffer *sources);

/* Where its art is looked for: a folder is its own. The caller frees it; NULL without memory. */
char *scene_folder(const char *path);

#endif
