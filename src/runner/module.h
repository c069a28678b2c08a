/* One build of a scene, held where no later edit can change it, so that every replay is alike. */
#ifndef CUELINE_RUNNER_MODULE_H
#define CUELINE_RUNNER_MODULE_H

#include "compile.h"

#include <cueline/script.h>

enum { STAGE_COLUMNS = 80, STAGE_ROWS = 24 };

/* Zero is no module. */
typedef struct {
    const char *file; /* borrowed */
    build_state state;
    compiler *compiling; /* during BUILD_RUNNING */
    build_result built; /* after a failure too, its messages say why and its sources may be known */
    buffer path;        /* of the copy, for dlopen */
    int descriptor;     /* which that path may depend on */
    bool on_disk;

    /* In place of a shared object. The parent only loads it, and each child plays its own copy. */
    cq_stage *stage;
    cq_script *script;
    size_t problems_at_load; /* the warnings that `built` has too */
} scene_module;

/* Reads a module, loads a script, or starts to compile a C scene. */
void module_open(scene_module *self, const char *file, const char *headers);

/* The same for a script, whose stage `prepare` may first give files from memory. */
typedef bool stage_preparer(cq_stage *stage, void *data);
void module_open_script(scene_module *self, const char *file, stage_preparer *prepare, void *data);

/* The name by which a script's stage knows the source that its tasks give as `path`. */
const char *module_name_of(const cq_stage *stage, const char *path);

/* Waits for the compiler, for at most that long. */
build_state module_wait(scene_module *self, double seconds);
void module_release(scene_module *self);

/* Whether its script can be played in that language. If not, the error lists those that it has. */
bool module_has_language(const scene_module *self, const char *code, buffer *error);

/* Runs the module's code, so it is for the child alone. NULL after an error. */
const cq_scene_entry *module_load(const scene_module *self, buffer *error);

#endif
