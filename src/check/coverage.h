/* Which of a scene's tasks have started in any play. A task is known by its line and kind. */
#ifndef CUELINE_CHECK_COVERAGE_H
#define CUELINE_CHECK_COVERAGE_H

#include "../base/buffer.h"
#include "../runner/probe.h"

/* Zero before use. */
typedef struct {
    struct site *sites; /* sorted */
    size_t count, capacity;
    bool key_won_race; /* a key wait in a race has been passed */
    bool failed;
} coverage;

probe coverage_probe(coverage *self);

/* Tells of a task that is built only if a play comes to it, such as a script's node. */
void coverage_expect(coverage *self, const char *file, int line, const char *kind,
                     const char *name);

/* Adds "file:line: never reached: task" for each, and returns how many there are. */
size_t coverage_list_unreached(const coverage *self, buffer *text);
void coverage_release(coverage *self);

#endif
