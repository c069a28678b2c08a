/* What the parent asks of a scene's process, and what it hears back. */
#ifndef CUELINE_RUNNER_REQUEST_H
#define CUELINE_RUNNER_REQUEST_H

#include "../base/ticks.h"
#include "probe.h"

enum { ADDRESS_SIZE = 1024, NOTE_SIZE = 400 };

typedef enum {
    AUTO_OFF,
    AUTO_DIALOGUE, /* pages turn at reading speed: the pause menu's auto-advance */
    AUTO_NEEDED,   /* questions pass too, and key waits once nothing else can happen */
    AUTO_KEYS,     /* key waits pass promptly */
    AUTO_ALL       /* and menus take their first option: --auto */
} auto_mode;

/* Text speed is in thousandths, so that a take holds it exactly. */
enum { SPEED_NORMAL = 1000, SPEED_INSTANT = 0 };

typedef enum {
    RUNNER_VARIABLES, /* name, value */
    RUNNER_BACKLOG,   /* speaker ("" for none), text; oldest first */
    RUNNER_ART_FILES, /* path, "" */
    RUNNER_WAITING,   /* "file:line", what a running leaf is and waits for */
    RUNNER_STALLED,   /* likewise, signals and tests that have been awaited for half the run */
    RUNNER_OPTIONS,   /* the open menu's: text, the menu's "file:line" */
    RUNNER_LISTS
} runner_list;

/* ---- An input, carried out before anything else in its request ---- */

typedef enum {
    ACT_NOTHING,
    ACT_PRESS, /* `value` */
    ACT_SKIP,  /* `task` */
    ACT_CANCEL,
    ACT_AUTO,  /* `value` */
    ACT_SPEED, /* `value` */
    ACT_HURRY  /* through dialogue, to the next decision */
} action_type;

typedef struct {
    action_type type;
    int value;
    cq_id task;
} runner_action;

/* ---- A cue: what the next line of a take waits for ---- */

/* What a press does to dialogue. */
typedef enum { PAGE_NONE, PAGE_FILL, PAGE_TURN, PAGE_CLOSE } page_effect;

typedef enum {
    CUE_NONE,
    CUE_NOW,  /* comes at once, to learn who would receive `key`, or about `task` */
    CUE_TEXT, /* the stage shows the request's cue_text */
    CUE_MENU,
    CUE_TASK /* the task at the address in cue_text is ready for `key`, or for a skip if that is 0
              */
} cue_type;

typedef struct {
    cue_type type;
    int key;
    cq_id task;
    int64_t not_before;
    int64_t due;    /* when it would come if the scene were unchanged */
    int64_t waited; /* the task must have run for this many ticks; negative if it need not run */
    page_effect page;
} runner_cue;

typedef struct {
    cq_id task;     /* zero for nobody */
    bool unknown;   /* an earlier press of this tick has yet to be delivered */
    int64_t waited; /* ticks since it started; negative unless it runs, and runs only once */
    page_effect page;
    char address[ADDRESS_SIZE]; /* empty if it is too deep to have one */
    char note[NOTE_SIZE];
} runner_receiver;

/* ---- Requests and reports ---- */

typedef enum { FIND_NOTHING, FIND_EVENT, FIND_TASK, FIND_MENU, FIND_DECISION } runner_search;

/* A cue is tested where the request starts, before each tick, and at the scene's end. */
typedef struct {
    runner_action action;
    runner_cue cue;
    runner_search search;
    int64_t until;
    int64_t replaying_until;
    bool played;         /* breakpoints count */
    bool stop_when_idle; /* as soon as only input could move the scene on */

    bool show;         /* if it gets to `until` or to the end: draw, sample and list */
    int columns, rows; /* 0 for the stage's own; negative for no picture */
    bool sampled;
    unsigned lists; /* a bit for each runner_list */

    /* NULL for none. These travel after the struct. */
    const char *cue_text, *search_name, *tells[MOST_TAPS];
} runner_request;

typedef enum {
    STOP_REACHED, /* `until`, the scene's end, or a halt */
    STOP_CUED,
    STOP_IDLE,
    STOP_FOUND,
    STOP_BREAK,
    STOP_TASK_OVER, /* the cue's task has ended for good */
    STOP_OVERDUE    /* other dialogue is in its way, or it is an hour late */
} stop_reason;

typedef struct {
    stop_reason reason;
    int64_t tick, due_in;
    bool ended, wants_q, wants_key, deciding;
    bool shown, drawn; /* it is not drawn again if nothing has changed */
    int columns, rows, stage_columns, stage_rows;
    size_t highlighted;
    auto_mode automatic;
    int text_speed;
    runner_receiver receiver; /* after STOP_CUED; otherwise its note may say who is in the way */
} runner_report;

#endif
