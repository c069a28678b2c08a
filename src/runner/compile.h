/* Runs the C compiler on a scene, with no shell and without making its caller wait. */
#ifndef CUELINE_RUNNER_COMPILE_H
#define CUELINE_RUNNER_COMPILE_H

#include "../base/buffer.h"

enum { MODULE_LIMIT = 256 << 20 };

typedef enum { BUILD_NONE, BUILD_RUNNING, BUILD_DONE, BUILD_FAILED } build_state;

typedef struct {
    buffer bytes;    /* the shared object */
    buffer sources;  /* the files that it was made from, each with its terminator */
    buffer messages; /* warnings, or why it failed */
} build_result;

typedef struct compiler compiler;

/* Compiles the result's `sources`, and borrows `name` for messages. NULL if it cannot be started.
 */
compiler *compiler_start(const char *name, const char *headers, build_result *result);

/* Waits for at most that long. While it runs, call this again when the descriptor (unless it is
 * -1) is readable, and now and then besides. */
build_state compiler_wait(compiler *self, double seconds, build_result *result);
int compiler_descriptor(const compiler *self);

/* Ends it if it still runs. */
void compiler_free(compiler *self);

#endif
