/* The inspector's own state, and what its files ask of each other. Tasks are remembered by key. */
#ifndef CUELINE_INSPECTOR_VIEW_H
#define CUELINE_INSPECTOR_VIEW_H

#include "inspector.h"
#include "model.h"
#include "words.h"

enum { MOST_FOLDS = 256, MOST_BREAKPOINTS = 32, MOST_TARGETS = 512, SEARCH_SIZE = 64 };

typedef enum {
    TASKS_PANEL,
    WAITS_PANEL,
    TIMELINE_PANEL,
    SOURCE_PANEL,
    VALUES_PANEL,
    LOG_PANEL,
    PANEL_COUNT
} panel;

typedef struct {
    bool at_finish;
    int line;
    char kind[128], name[128], file[1025];
    uint64_t key, text_hash; /* of the task it was set on, to follow it when its line moves */
} breakpoint;

typedef enum {
    TARGET_PANEL, /* the whole of `panel`, for the wheel */
    TARGET_ROW,
    TARGET_FOLD,
    TARGET_GUTTER,
    TARGET_TIME, /* from the time `from` at its left edge to `to` at its right */
    TARGET_KEY,  /* a click is a press of `key` */
} target_type;

/* Something on screen that the mouse can act on. */
typedef struct {
    target_type type;
    inspector_area area;
    panel panel;
    uint64_t task_key;
    int row, key;
    double from, to;
} target;

/* The result of a walk up or down a deep tree. It holds while the tree and the folds stay the same.
 */
typedef struct {
    const task *from;
    task *to;
    uint64_t tree_version;
} cached_walk;

typedef struct {
    char *file;       /* as the task names it */
    char *text;       /* NULL if it cannot be read */
    const char *line; /* the last one looked up, and its number */
    int line_number;
} source_file;

struct inspector {
    model known;
    event_ticks events_before_seek;

    uint64_t selected; /* 0 while the selection follows the action */
    int selected_row;  /* its place in the main panel */
    cq_id fault_shown;
    int page_rows; /* of the main panel, as last drawn */
    uint64_t folds[MOST_FOLDS];
    size_t fold_count;
    cached_walk walk_after, walk_before, walk_to_fold;

    panel shown;
    int scroll[PANEL_COUNT];
    int zoom;
    bool helping;
    int help_scroll;

    bool searching;
    char search[SEARCH_SIZE];
    phrase message;       /* until the next key, or news of an attached program */
    uint64_t notice_hash; /* of the status's notice, as last drawn */

    breakpoint breakpoints[MOST_BREAKPOINTS];
    size_t breakpoint_count;
    char *breakpoint_text;

    source_file source;
    target targets[MOST_TARGETS];
    size_t target_count;
    target dragged;
};

static inline int clamped(int value, int least, int most)
{
    return value > most ? (most > least ? most : least) : value < least ? least : value;
}

/* ---- rows.c: the tree as rows, less what is folded away ---- */

bool is_folded(const inspector *self, const task *of);
void set_folded(inspector *self, const task *of, bool folded);
task *row_after(inspector *self, const task *row);
task *row_before(inspector *self, const task *row);

/* The row that the user chose, or else where the action is. NULL only if there are no tasks. */
task *selected_task(inspector *self, const inspector_status *status);

/* The first of `count` rows around the selection. `*place` gets the selection's row among them. */
const task *first_row(inspector *self, const task *selected, int count, int *place);

/* Unfolds what hides it. */
void select_task(inspector *self, const task *chosen, int row);

/* ---- breakpoints.c ---- */

bool has_breakpoint(const inspector *self, const task *on, bool at_finish);

/* False if there are too many. */
bool toggle_breakpoint(inspector *self, const task *on, bool at_finish);
void follow_moved_lines(inspector *self);

/* ---- search.c ---- */

/* Selects the next match in that direction, 1 or -1, going round the ends. */
void search_next(inspector *self, const inspector_status *status, int direction);
void search_key(inspector *self, const inspector_status *status, int key);

/* ---- wrap.c ---- */

/* As inspector_wrap, but it stops at row `bottom`, so a long text costs only the rows on show. */
int wrap_above(cq_grid *grid, int y, int bottom, cq_pen pen, const char *text);

/* ---- source.c ---- */

/* The file's text, or NULL. It lasts until another is asked for. */
const char *source_text(source_file *cache, const char *file, const char *folder);

/* Where that line of the cached text starts, counting from 1; NULL past the last. It costs the
 * distance from the line that was last asked for. */
const char *source_line(source_file *cache, int number);
void source_forget(source_file *cache);

#endif
