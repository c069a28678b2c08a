/* Which of a scene's tasks have started, over all its plays. A task is known by its line and kind.
 */
#ifndef CUELINE_CHECK_COVERAGE_H
#define CUELINE_CHECK_COVERAGE_H

#include "../base/buffer.h"
#include "../runner/probe.h"

/* Zero before use. */
typedef struct {
    struct site *sites; /* sorted */
    size_t count, capacity;
    bool key_cut_in; /* a key wait in a race has been passed */
    bool failed;
} coverage;

tap coverage_tap(coverage *self);

/* Adds "file:line: never reached: task" for each, and returns how many there are. */
size_t coverage_list_unreached(const coverage *self, buffer *text);
void coverage_release(coverage *self);

#endif
