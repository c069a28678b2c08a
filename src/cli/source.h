/* What SCENE stands for, and the take that a command line adds up to. */
#ifndef CUELINE_CLI_SOURCE_H
#define CUELINE_CLI_SOURCE_H

#include "../take/take.h"
#include "command.h"

typedef struct {
    char *name;   /* as a command line would give it */
    char *file;   /* a .c file or a module */
    char *folder; /* of its source and art */
    bool is_demo;
} scene_source;

/* `scene` is a file, a demo's name or a take; NULL for the scene of --take.
 * Release both results after a failure too. */
bool source_find(scene_source *self, const char *scene, const arguments *args, struct take *take,
                 buffer *error);
void source_release(scene_source *self);

#endif
