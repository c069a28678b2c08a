/* One build of a scene, held where no later edit can change it, so that every replay is alike. */
#ifndef CUELINE_RUNNER_MODULE_H
#define CUELINE_RUNNER_MODULE_H

#include "compile.h"

#include <cueline/scene.h>

typedef struct {
    compilation built; /* of a ready-made module, only its bytes */
    buffer path;       /* for dlopen */
    int descriptor;    /* which the path may depend on */
    bool on_disk;
} scene_module;

/* Compiles a .c file, or reads a module. Release it after a failure too: built.messages says why,
 * and built.sources may still name files. */
bool module_open(scene_module *self, const char *file, const char *headers);
void module_release(scene_module *self);

/* Runs the module's code, so it is for the child alone. NULL after an error. */
const cq_scene_entry *module_load(const scene_module *self, const char *file, buffer *error);

#endif
