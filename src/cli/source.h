/* What SCENE stands for, and the take that a command line adds up to. */
#ifndef CUELINE_CLI_SOURCE_H
#define CUELINE_CLI_SOURCE_H

#include "../take/take.h"
#include "command.h"

typedef struct {
    char *name;   /* as a command line would give it */
    char *file;   /* a C scene, a script or a module */
    char *folder; /* of its source and art */
    bool is_demo;
} scene_source;

/* The length of a path without the ending of a scene's source; all of it if it has none. */
size_t source_stem_length(const char *path);

/* `scene` is a file, a demo's name or a take; NULL for the scene of --take.
 * Release both results after a failure too. */
bool source_find(scene_source *self, const char *scene, const arguments *args, struct take *take,
                 buffer *error);
void source_release(scene_source *self);

#endif
