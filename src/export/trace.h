/* A task's start or end as a line of JSON. */
#ifndef CUELINE_EXPORT_TRACE_H
#define CUELINE_EXPORT_TRACE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    double time;
    const char *event; /* "started", "finished", "skipped" or "cancelled" */
    const char *kind;
    const char *name; /* NULL is written as null */
    const char *file; /* with the line, `source`: "cat.c:12"; NULL is written as null */
    int line;
} trace_event;

/* Controls and bad UTF-8 become placeholders. False if memory ran out or the write failed. */
bool trace_write(FILE *stream, const trace_event *event);

#endif
