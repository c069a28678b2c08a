/* The debug pane: a feed's bytes and the user's keys go in; cells and requests come out.
 * It reads no clock and carries out nothing itself. */
#ifndef CUELINE_INSPECTOR_INSPECTOR_H
#define CUELINE_INSPECTOR_INSPECTOR_H

#include "../grid/grid.h"
#include "staging.h"

#include <cueline/inspect.h>
#include <stdio.h>

typedef struct inspector inspector;

/* NULL if memory ran out. Keep one for the whole session, through rewinds and reloads. */
inspector *inspector_new(void);
void inspector_free(inspector *self);

/* ---- The stream ---- */

/* Call before the first bytes of each new feed. The tree and the timeline are dropped; the
 * selection, folds and breakpoints find their tasks again. */
void inspector_restart(inspector *self);

/* Takes any number of bytes, cut anywhere. Returns NULL, or why the stream cannot be read. */
const char *inspector_read(inspector *self, const char *bytes, size_t size);

typedef struct {
    bool complete;        /* a whole snapshot has arrived */
    bool control, paused; /* as a cq_remote host reports them */
    double time;
    uint64_t samples; /* how many have arrived */
} inspector_stream;

inspector_stream inspector_stream_state(const inspector *self);

/* The whole tree as text, then what is waited for and the watched values. */
void inspector_print(inspector *self, FILE *file);

/* For cq_feed_set_breakpoints; "" if there are none. It changes with INSPECTOR_BREAKPOINTS, and
 * when a reload has moved a task's line: pass it on before running forward whenever it differs
 * from what the feed has. Lasts until the next call. */
const char *inspector_breakpoints(inspector *self);

/* ---- Layout ---- */

typedef struct {
    inspector_area stage; /* the caller draws the stage's view here; at most the stage's size */
    inspector_area pane;
    inspector_area annex; /* more panels: under a stage that has the pane beside it */
} inspector_layout;

/* Beside the stage if there is room, or else under it. A stage of 0 by 0 leaves it everything. */
inspector_layout inspector_arrange(int columns, int rows, int stage_columns, int stage_rows);

/* ---- Drawing ---- */

typedef struct {
    const char *name, *value;
} inspector_variable;

/* What only the caller knows. Zero is a fair default throughout, and strings may be NULL. */
typedef struct {
    double time;   /* of the tick on show; while seeking, of the tick sought */
    double length; /* the furthest time reached in this take: the scrub bar's end */
    double speed;  /* 0 reads as 1 */
    bool paused, seeking, ended, faulted;
    bool focused;        /* keys go to the inspector */
    bool ascii;          /* draw with ASCII alone */
    bool attached;       /* to another program: there is no stage, rewind or speed */
    bool read_only;      /* nor any control */
    const char *title;   /* the scene's name, or the socket */
    const char *notice;  /* one passing line: "reloaded", "the old take is kept as ..." */
    const char *problem; /* a fault or the compiler's errors; any number of lines */
    cq_id problem_task;  /* the task that was running at a fault, if any was */
    const char *log;     /* the end of what the scene printed */
    const inspector_variable *variables;
    size_t variable_count;
    const char *source_folder;        /* tried for a task's file if its name alone does not open */
    const inspector_staging *staging; /* NULL unless the scene can be staged */
} inspector_status;

/* Draws the layout's pane and annex into `screen`. Draw the stage first: the help may cover it, and
 * the selected object is marked on it. */
void inspector_draw(inspector *self, const inspector_status *status, const inspector_layout *layout,
                    cq_grid *screen);

/* Draws text from row `y` on, which may be negative, wrapped at the grid's edge. Returns the row
 * after the last, so drawing outside the grid measures the text. */
int inspector_wrap(cq_grid *grid, int y, cq_pen pen, const char *text);

/* The line of a compiler's output that reports the first error, and all after it. The whole text
 * if there is no such line. */
const char *inspector_from_first_error(const char *output);

/* ---- Input ---- */

typedef enum {
    INSPECTOR_UNUSED,      /* not the inspector's: Tab, Esc and q, or a click outside it */
    INSPECTOR_REDRAW,      /* only the view changed. Draw again after those below, too */
    INSPECTOR_PAUSE,       /* pause, or play if paused */
    INSPECTOR_STEP,        /* pause and move by `ticks`: 1, -1, 60 or -60 */
    INSPECTOR_NEXT_EVENT,  /* run until cq_feed_events changes, and pause */
    INSPECTOR_SEEK,        /* pause at tick `ticks`: start, end, previous event, a task's start */
    INSPECTOR_SPEED,       /* play at `speed`, from 1/16 to 16 */
    INSPECTOR_SKIP,        /* `task` */
    INSPECTOR_CANCEL,      /* `task` */
    INSPECTOR_BREAKPOINTS, /* inspector_breakpoints has changed */

    /* For staging. */
    INSPECTOR_SCROLL, /* a cropped stage by `x` and `y`, and then keep it still */
    INSPECTOR_CHANGE, /* `change` lasts until the next input */
    INSPECTOR_WRITE,
    INSPECTOR_UNDO,
    INSPECTOR_REDO,
    INSPECTOR_RELOAD
} inspector_request_type;

typedef struct {
    inspector_request_type type;
    int64_t ticks;
    double speed;
    cq_id task;
    int x, y;
    const inspector_change *change;
} inspector_request;

/* Offer it every key but Ctrl-C while it has the focus: it takes Esc and q when a search or the
 * help is open. A key that `status` rules out gets a message, and no request. */
inspector_request inspector_key(inspector *self, const inspector_status *status, int key);

/* Whether a search is being typed: only then offer it pasted text. */
bool inspector_takes_text(const inspector *self);

/* Adds as much of a paste as fits to the search that is being typed, if there is one. */
void inspector_paste(inspector *self, const char *text);

typedef enum {
    INSPECTOR_CLICK,
    INSPECTOR_DRAG, /* the pointer moved with the button down */
    INSPECTOR_WHEEL_UP,
    INSPECTOR_WHEEL_DOWN,
    INSPECTOR_RELEASE, /* these two matter only for staging */
    INSPECTOR_HOVER
} inspector_gesture;

/* At a cell of the screen as it was last drawn. */
inspector_request inspector_mouse(inspector *self, const inspector_status *status,
                                  inspector_gesture gesture, int x, int y);

/* ---- Staging ---- */

/* One line, shown until the next key or click. */
void inspector_say(inspector *self, const char *text);
void inspector_show_changes(inspector *self);

/* Ends the drag or the run of keys, whose calls a reload may have moved. */
void inspector_let_go(inspector *self);

/* Whether it has a use for the stage's objects while it lacks the focus. */
bool inspector_lists_objects(const inspector *self);

#endif
