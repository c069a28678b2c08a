/* Builds a scene from a draft of its source, and leaves the files on disk alone. */
#ifndef CUELINE_PLAYER_STAGING_PREVIEW_H
#define CUELINE_PLAYER_STAGING_PREVIEW_H

#include "../../runner/module.h"
#include "draft.h"

/* Set `file` and `headers`, and zero the rest. */
typedef struct {
    const char *file, *headers;
    scene_module build;
    buffer folder, copy; /* of the C sources' copies, and the scene's path in it */
    buffer made;         /* the files and folders in there, each with its terminator */
} preview;

/* A script is built at once. `playing` tells which files a C scene has. */
void preview_start(preview *self, const draft *changes, const scene_module *playing);

/* Never waits. Once the build is over, the caller takes it or releases it. */
build_state preview_poll(preview *self, const scene_module *playing);
void preview_release(preview *self);

#endif
