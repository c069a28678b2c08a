/* What the inspector is told about a stage's objects, and the changes to them that it asks for. */
#ifndef CUELINE_INSPECTOR_STAGING_H
#define CUELINE_INSPECTOR_STAGING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int x, y, columns, rows;
} inspector_area;

/* A command of a script, or a call in C. */
typedef struct {
    const char *file; /* "" if it is not known */
    int line;
    const char *kind; /* its task's; "object" if it makes one */
    double x, y;      /* as it gave them, if it places an object */
} inspector_call;

typedef struct {
    uint64_t key; /* never 0, and the same after a replay */
    const char *label, *parent;
    inspector_area area; /* in the view of the stage */
    double x, y, parallax;
    int z;
    bool hidden;
    bool pointed; /* it is the frontmost with something to show under the pointer */
    bool moving;
    int to_x, to_y; /* the cells from its area to the end of that move */

    inspector_call placed_by; /* last, or that is moving it */
    inspector_call start;     /* part of the way along a move: what put it where that began */
    bool relative;            /* that move is */
} inspector_object;

typedef struct {
    const inspector_object *objects; /* from front to back */
    size_t object_count, left_out;
    int world_x, world_y; /* the cell at the view's top left */

    bool in_script;
    bool is_behind;   /* the stage does not show the latest change yet */
    size_t unwritten; /* how many lines have changes */

    /* Those, and any that were dropped: for each a place, and then its lines, indented. */
    const char *changes;

    bool (*has_duration)(const char *kind, bool in_script);

    /* A file's text with its changes, which the caller frees; NULL if it has had none. */
    char *(*source)(void *data, const char *file);
    void *data;
} inspector_staging;

typedef struct {
    inspector_call calls[2]; /* each gets the same change */
    size_t count;
    int x, y;             /* cells to add */
    double seconds, step; /* to add to a task's length, in multiples of the step */
    double length;        /* the task's; 0 if it is not known */
    bool replaces;        /* the change before it, which was of the same drag or run of keys */
    bool repeats;         /* a call has run more than once, or may */
} inspector_change;

#endif
