/* Runs the C compiler on a scene, with no shell. */
#ifndef CUELINE_RUNNER_COMPILE_H
#define CUELINE_RUNNER_COMPILE_H

#include "../base/buffer.h"

enum { MODULE_LIMIT = 256 << 20 };

/* Zero before use. */
typedef struct {
    buffer module;   /* the shared object's bytes */
    buffer sources;  /* the files that it was made from, each with its terminator */
    buffer messages; /* warnings, or why it failed */
} compilation;

bool compile_scene(const char *source, const char *headers, compilation *result);
void compilation_release(compilation *result);

#endif
