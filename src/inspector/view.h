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
    OBJECTS_PANEL, /* these two only for staging */
    CHANGES_PANEL,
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
    TARGET_STAGE,
    TARGET_OBJECT,  /* its row; `task_key` is the object's */
    TARGET_BAR_END, /* of a row; `from` and `to` are the times at the left of the timeline's first
                       two columns */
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

typedef enum { GRIP_NONE, GRIP_OBJECT, GRIP_END, GRIP_BAR } grip_type;

/* What a drag, or a run of nudges, has hold of. */
typedef struct {
    grip_type type;
    uint64_t key;        /* of the object or the task */
    inspector_area from; /* where the object or its end was */
    int x, y;            /* of the press */
    double seconds_a_column;
    bool by_keys, has_changed;
    inspector_change change;
    char files[2][1025], kinds[2][128];
} grip;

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
    phrase message;         /* until the next key, or news of an attached program */
    bool message_has_place; /* of its own, so the selected task's is left out */
    uint64_t notice_hash;   /* of the status's notice, as last drawn */

    breakpoint breakpoints[MOST_BREAKPOINTS];
    size_t breakpoint_count;
    char *breakpoint_text;

    source_file source;
    target targets[MOST_TARGETS];
    size_t target_count;
    target dragged;

    inspector_area stage; /* as last drawn */
    bool is_pointing;     /* at that cell of the stage's view */
    int pointer_x, pointer_y;
    uint64_t object;         /* the selected one's key, or 0 */
    uint64_t task_of_object; /* what `selected` was when it was chosen */
    bool holds_end;          /* nudges go to the end of its move */
    bool shows_object_row;   /* the list is to scroll to it */
    grip held;
};

static inline int clamped(int value, int least, int most)
{
    return value > most ? (most > least ? most : least) : value < least ? least : value;
}

static inline bool area_has(inspector_area area, int x, int y)
{
    return x >= area.x && x - area.x < area.columns && y >= area.y && y - area.y < area.rows;
}

static inline inspector_area middle_of(inspector_area area)
{
    return (inspector_area){area.x + area.columns / 2, area.y + area.rows / 2, 1, 1};
}

/* Whether the scene can be changed now. */
static inline bool is_still(const inspector_status *status)
{
    return status->staging && (status->paused || status->ended);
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

/* ---- objects.c. Each gives NULL for none. ---- */

#define NO_OBJECT "select an object first: click it, or press o"

const inspector_object *selected_object(const inspector *self, const inspector_status *status);

/* The same, unless a task has been selected since. */
const inspector_object *described_object(const inspector *self, const inspector_status *status);

/* What a click on that cell of the stage's view would select. */
const inspector_object *object_at(const inspector *self, const inspector_status *status, int x,
                                  int y);
bool acts_on(const task *row, const inspector_object *object);
bool call_repeats(const inspector *self, const inspector_status *status,
                  const inspector_call *call);

/* Also selects the task that placed it. The other two scroll the stage to it. */
void select_object(inspector *self, const inspector_object *object);
inspector_request select_and_show(inspector *self, const inspector_object *object);
inspector_request step_through_objects(inspector *self, const inspector_status *status, int rows,
                                       bool goes_round);

/* ---- grips.c ---- */

inspector_area end_of_move(const inspector_object *object);

/* How long its latest run took, or will take; 0 if that is not known. */
double run_length(const model *known, const task *row);

void hold_bar(inspector *self, const inspector_status *status, const task *row, double step);
inspector_request press_on_stage(inspector *self, const inspector_status *status, int x, int y);
inspector_request drag_grip(inspector *self, const inspector_status *status, int x, int y);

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
const char *source_text(source_file *cache, const char *file, const inspector_status *status);

/* Where that line of the cached text starts, counting from 1; NULL past the last. It costs the
 * distance from the line that was last asked for. */
const char *source_line(source_file *cache, int number);
void source_forget(source_file *cache);

#endif
