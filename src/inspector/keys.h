/* The one table of the inspector's keys. It yields their effect, the help and the manual's list. */
#ifndef CUELINE_INSPECTOR_KEYS_H
#define CUELINE_INSPECTOR_KEYS_H

#include "view.h"

typedef enum { NEEDS_NOTHING, NEEDS_CONTROL, NEEDS_REWIND, NEEDS_SPEED, NEEDS_STAGE } key_need;

typedef struct {
    inspector *self;
    const inspector_status *status;
    const task *selected; /* NULL if there are no tasks */
    int amount;
} key_context;

typedef inspector_request key_action(const key_context *context);

typedef struct {
    const char *group;
    const char *label; /* NULL for a key that shares the help of the row above */
    const char *help;
    int key;
    key_action *action; /* NULL for a key that the caller handles */
    int amount;
    key_need need;
} key_binding;

extern const key_binding key_bindings[];
extern const size_t key_binding_count;

/* Why this cannot be done here; NULL if it can. */
const char *refusal(const inspector_status *status, key_need need);

/* Whether the panel is a list of tasks, in which the arrows move the selection. */
bool panel_has_rows(panel which);
void scroll_panel(inspector *self, const inspector_status *status, panel which, int rows);

/* actions.c */
key_action act_pause, act_step, act_next_event, act_previous_event, act_rewind, act_furthest,
    act_go_to_start, act_speed, act_break, act_clear_breakpoints, act_skip, act_cancel, act_move,
    act_page, act_fold, act_unfold, act_toggle_fold, act_follow, act_search, act_search_again,
    act_show, act_zoom, act_help;

/* objects.c and grips.c */
key_action act_next_object, act_next_task_on_object, act_nudge, act_hold_end, act_stretch,
    act_request;

#endif
