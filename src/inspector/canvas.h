/* A rectangle of the screen to draw a panel in, and the pens and calls that all panels share. */
#ifndef CUELINE_INSPECTOR_CANVAS_H
#define CUELINE_INSPECTOR_CANVAS_H

#include "view.h"

typedef struct {
    inspector *self;
    const inspector_status *status;
    const task *selected;           /* NULL if there are no tasks */
    const inspector_object *object; /* the selected one, or NULL */
    cq_grid grid;
    int left, top; /* on the screen */
} canvas;

/* The terminal's own palette, so that light and dark themes both read. */
#define PLAIN ((cq_pen){0})
#define FAINT ((cq_pen){.style = CQ_DIM})
#define STRONG ((cq_pen){.style = CQ_BOLD})
#define ACCENT ((cq_pen){.fg = CQ_CYAN})
#define LIVE ((cq_pen){.fg = CQ_GREEN})
#define PAST ((cq_pen){.fg = CQ_BLUE})
#define WARNING ((cq_pen){.fg = CQ_YELLOW})
#define ALARM ((cq_pen){.fg = CQ_RED})

static inline cq_pen styled(cq_pen pen, uint16_t style)
{
    pen.style |= style;
    return pen;
}

canvas canvas_part(const canvas *whole, int x, int y, int columns, int rows);

/* Both return the next x. Text that would pass `right` ends with an ellipsis. */
int put(canvas *on, int x, int y, cq_pen pen, const char *text);
int put_within(canvas *on, int x, int y, int right, cq_pen pen, const char *text);

/* Text that ends at `right`. Returns where it starts. */
int put_before(canvas *on, int right, int y, cq_pen pen, const char *text);
void put_run(canvas *on, int x, int y, int count, cq_pen pen, const char *glyph);

void highlight_row(canvas *on, int y);

/* For the mouse. `added.area` is within the canvas. */
void add_target(canvas *on, target added);

/* Keeps a panel's scroll within its `rows`, and returns it. */
int clamp_scroll(const canvas *on, panel which, int rows);

cq_pen ending_pen(cq_ending ending);

/* ---- labels.c: the left part of a task's row ---- */

typedef struct {
    const task *first;
    int count;
    int base_depth, indent, levels; /* what is not indented; columns a level; how many fit */
} row_span;

/* The rows that fit under one row of headings, with indents that suit `columns`. */
row_span visible_rows(const canvas *on, int columns);

/* Marks, guides, name and description, up to `right`. */
void draw_label(canvas *on, const row_span *rows, const task *row, int y, int right);

/* Says which way more rows lie. `after` is the row after the last on show. */
void draw_label_heading(canvas *on, const row_span *rows, const task *after, int right);

/* ---- The panels, a file each ---- */

void draw_tasks(canvas *on);
void draw_waits(canvas *on);
void draw_timeline(canvas *on);
void draw_source(canvas *on);
void draw_values(canvas *on);
void draw_log(canvas *on);
void draw_objects(canvas *on);
void draw_changes(canvas *on);
void draw_help(canvas *on);

/* On the stage's view. */
void draw_stage_marks(canvas *on);

/* ---- footer.c: one row each ---- */

void draw_detail(canvas *on);
void draw_transport(canvas *on);

#endif
