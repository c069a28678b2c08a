/* What the parent asks of a scene's process, and what it reports back. */
#ifndef CUELINE_RUNNER_REQUEST_H
#define CUELINE_RUNNER_REQUEST_H

#include "../take/input.h"

/* Lists of runner_items. In the three of waits, `name` is "file:line", `value` the task's label,
 * `detail` what it waits for, and `number` when it started, in milliseconds. */
typedef enum {
    RUNNER_VARIABLES, /* name, value */
    RUNNER_BACKLOG,   /* speaker, text, and 1 for an answer; oldest first */
    RUNNER_ART_FILES, /* path */
    RUNNER_OPTIONS,   /* the open menu's: text, the menu's "file:line" */
    RUNNER_WAITING,   /* running leaves; a last item with no name counts those left out */
    RUNNER_STALLED,   /* the signals and tests among them that have waited for half the run */
    RUNNER_OBSTACLE,  /* the one that waits for a key, after STOP_IDLE or STOP_OVERDUE */
    RUNNER_SAVE,      /* a script's save, if it can make one */
    RUNNER_DIALOGUE,  /* all that is open, oldest first: speaker, text */
    RUNNER_KEYS,      /* that tasks other than dialogue wait for, oldest first, in `number` */
    RUNNER_OBJECTS,   /* see objects.h */
    RUNNER_LISTS
} runner_list;

typedef struct {
    const char *name, *value, *detail;
    int64_t number;
} runner_item;

/* ---- What the next line of a take waits for ---- */

typedef enum {
    AWAIT_NOTHING,
    AWAIT_RECEIVER, /* met at once: it only asks who would receive `key`, or about `task` */
    AWAIT_TEXT,     /* the stage shows `text` */
    AWAIT_SOUND,    /* the file `text` has started since the last input */
    AWAIT_MUSIC,    /* it is the music */
    AWAIT_MENU,
    AWAIT_DIALOGUE, /* as the next, but known by `identity` too; see STOP_OTHER_TASK */
    AWAIT_TASK /* the task whose address is `text` is ready for `key`; for a skip if that is 0 */
} await_type;

typedef struct {
    await_type type;
    const char *text;
    int key;
    cq_id task;
    int64_t due;       /* the tick at which it would be met if the scene were unchanged */
    int64_t waited;    /* the task must have run for this many ticks; negative if it need not run */
    bool may_be_early; /* before `due`, if the task runs only once */
    page_effect page;

    /* For AWAIT_DIALOGUE: see take_step. */
    dialogue_type dialogue;
    const char *identity, *option, *lead_in;
    bool has_twin;
    int64_t among;
    int64_t since; /* the tick of the input before */
    cq_id ignored; /* a task that is no reason for STOP_OTHER_TASK */
} runner_await;

typedef enum { MATCH_SURE, MATCH_IN_DOUBT, MATCH_NO_OPTION } match_verdict;

typedef struct {
    cq_id task;     /* zero for nobody */
    bool unknown;   /* an earlier press of this tick has yet to be delivered */
    int64_t waited; /* ticks since it started; negative unless it runs, and runs only once */
    page_effect page;
    char address[ADDRESS_SIZE]; /* empty if it is too deep to have one */
    char note[NOTE_SIZE];

    /* See take_step. `option` and `lead_in` count if it `chooses`. */
    int64_t among;
    dialogue_type dialogue;
    bool chooses, has_twin;
    char identity[IDENTITY_SIZE], option[IDENTITY_SIZE], lead_in[IDENTITY_SIZE];

    match_verdict verdict;
    int key; /* to press: an option may have moved since the awaited key picked it */
} runner_receiver;

/* ---- Requests and reports ---- */

typedef enum { FIND_NOTHING, FIND_EVENT, FIND_TASK, FIND_MENU, FIND_DECISION } runner_search;

/* Where the mouse is in a view, and which part of a larger stage that shows. */
typedef struct {
    int pointer_x, pointer_y;
    bool holds_crop; /* or else the stage chooses */
    int crop_x, crop_y;
} runner_aim;

typedef struct {
    int columns, rows; /* 0 for the stage's own; negative for no picture */
    bool sampled;      /* the probes are sampled too */
    unsigned lists;    /* a bit for each runner_list */
    runner_aim aim;
} runner_view;

/* `await` is tested where the request starts, before each tick, and at the scene's end. */
typedef struct {
    scene_input input; /* given first */
    runner_await await;
    runner_search search;
    const char *search_name;
    int64_t until;
    int64_t replaying_until; /* cq_replaying is true before this tick */
    const char *breakpoints; /* NULL while ticks are sought, which meets none */
    bool stop_when_idle;     /* as soon as only input could move the scene on */
    bool show;               /* make the view, on reaching `until` or the end */
    runner_view view;
} runner_request;

typedef enum {
    STOP_REACHED, /* `until`, the scene's end, or an interruption */
    STOP_AWAITED,
    STOP_IDLE,
    STOP_FOUND,
    STOP_BREAK,
    STOP_OTHER_TASK, /* the awaited dialogue is due, and the receiver wants a key instead */
    STOP_TASK_OVER,  /* the awaited task has ended for good */
    STOP_OVERDUE     /* other dialogue is in its way, or it is an hour late */
} stop_reason;

/* Where a reader is. */
typedef struct {
    uint64_t serial;    /* differs for each page, menu and question; 0 if none takes keys */
    uint64_t line;      /* a sum of the open line's ID or words, a timed line's too; or 0 */
    bool line_is_shown; /* to its end */
    bool is_timed;      /* the open menu is */
    size_t highlighted; /* its option */

    /* The ticks at which the newest page, menu or question was ready, and the one before it. */
    int64_t stops[2]; /* negative for none */
    bool is_at_stop;  /* the newest is still open */

    /* Of the tasks other than dialogue that wait for keys. */
    int64_t key_wait_at; /* when the newest started; negative for none */
    bool wants_enter, wants_page_up, wants_page_down;
} runner_reading;

typedef struct {
    stop_reason reason;
    int64_t tick, due_in;
    bool ended, wants_q, wants_key;
    dialogue_type dialogue; /* that is open, and its identity */
    char identity[IDENTITY_SIZE];
    bool shown, drawn; /* the picture is not drawn again if nothing has changed */
    int columns, rows, stage_columns, stage_rows;
    size_t highlighted, option_count;
    auto_mode automatic;
    int text_speed;
    bool ended_on_error; /* one came in its last tick, as a script's fault does */
    runner_reading reading;
    runner_receiver receiver; /* after STOP_AWAITED and STOP_OTHER_TASK; must be last */
} runner_report;

#endif
