/* The tasks at whose start or finish a viewer wants to stop. */
#ifndef CUELINE_REMOTE_BREAKPOINTS_H
#define CUELINE_REMOTE_BREAKPOINTS_H

#include <cueline/inspect.h>

enum { CQ_MOST_BREAKPOINTS = 32 };

/* A named task is known by its name, and any other by its kind and place. */
typedef struct {
    bool at_finish;
    long line;
    const char *kind, *name, *file;
} cq_breakpoint;

/* Zero is none. */
typedef struct {
    char *text; /* holds the strings */
    cq_breakpoint list[CQ_MOST_BREAKPOINTS];
    size_t count;
} cq_breakpoints;

/* Replaces them all; "" frees them. */
void cq_breakpoints_set(cq_breakpoints *breakpoints, const char *text);
bool cq_breakpoints_match(const cq_breakpoints *breakpoints, const cq_info *task, bool at_finish);

#endif
