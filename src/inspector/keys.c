/* The one table of the inspector's keys, and what happens to a press. */
#include "keys.h"

/* clang-format off */
const key_binding key_bindings[] = {
    {"Time", "Space", "pause or play",             ' ',  act_pause, 0, NEEDS_CONTROL},
    {"Time", ".",     "a tick forward",            '.',  act_step, 1, NEEDS_CONTROL},
    {"Time", ",",     "a tick back",               ',',  act_step, -1, NEEDS_REWIND},
    {"Time", ">",     "to the next event",         '>',  act_next_event, 0, NEEDS_CONTROL},
    {"Time", "<",     "to the previous event",     '<',  act_previous_event, 0, NEEDS_REWIND},
    {"Time", "]",     "a second forward",          ']',  act_step, TICKS_A_SECOND, NEEDS_CONTROL},
    {"Time", "[",     "a second back",             '[',  act_step, -TICKS_A_SECOND, NEEDS_REWIND},
    {"Time", "Home",  "to the start",              CQ_KEY_HOME, act_rewind, 0, NEEDS_REWIND},
    {"Time", "End",   "to the furthest point",     CQ_KEY_END, act_furthest, 0, NEEDS_REWIND},
    {"Time", "- +",   "slower, faster",            '-',  act_speed, -1, NEEDS_SPEED},
    {"Time", NULL,    NULL,                        '+',  act_speed, 1, NEEDS_SPEED},
    {"Time", "=",     "normal speed",              '=',  act_speed, 0, NEEDS_SPEED},

    {"Stage", "o O",  "next, previous object",     'o',  act_next_object, 1, NEEDS_STAGE},
    {"Stage", NULL,   NULL,                        'O',  act_next_object, -1, NEEDS_STAGE},
    {"Stage", "a",    "next task that uses it", 'a',  act_next_task_on_object, 0, NEEDS_STAGE},
    {"Stage", "H J K L", "nudge it by a cell",     'H',  act_nudge, CQ_KEY_LEFT, NEEDS_STAGE},
    {"Stage", NULL,   NULL,                        'J',  act_nudge, CQ_KEY_DOWN, NEEDS_STAGE},
    {"Stage", NULL,   NULL,                        'K',  act_nudge, CQ_KEY_UP, NEEDS_STAGE},
    {"Stage", NULL,   NULL,                        'L',  act_nudge, CQ_KEY_RIGHT, NEEDS_STAGE},
    {"Stage", "e",    "switch to its move's end",  'e',  act_hold_end, 0, NEEDS_STAGE},
    {"Stage", "{ }",  "shorten, lengthen a task",  '{',  act_stretch, -1, NEEDS_STAGE},
    {"Stage", NULL,   NULL,                        '}',  act_stretch, 1, NEEDS_STAGE},
    {"Stage", "w",    "write the changes",         'w',  act_request, INSPECTOR_WRITE, NEEDS_STAGE},
    {"Stage", "u U",  "undo, redo",                'u',  act_request, INSPECTOR_UNDO, NEEDS_STAGE},
    {"Stage", NULL,   NULL,                        'U',  act_request, INSPECTOR_REDO, NEEDS_STAGE},
    {"Stage", "r",    "reload from disk",         'r',  act_request, INSPECTOR_RELOAD, NEEDS_STAGE},

    {"Task", "g",     "go to where it started",    'g',  act_go_to_start, 0, NEEDS_REWIND},
    {"Task", "b B",   "break at start, finish",    'b',  act_break, false, NEEDS_CONTROL},
    {"Task", NULL,    NULL,                        'B',  act_break, true, NEEDS_CONTROL},
    {"Task", "C",     "clear all breakpoints",     'C',  act_clear_breakpoints, 0, NEEDS_NOTHING},
    {"Task", "s x",   "skip it, cancel it",        's',  act_skip, 0, NEEDS_CONTROL},
    {"Task", NULL,    NULL,                        'x',  act_cancel, 0, NEEDS_CONTROL},

    {"View", "Up Down",    "select or scroll (k j)", CQ_KEY_UP, act_move, -1, NEEDS_NOTHING},
    {"View", NULL,    NULL,                        CQ_KEY_DOWN, act_move, 1, NEEDS_NOTHING},
    {"View", NULL,    NULL,                        'k',  act_move, -1, NEEDS_NOTHING},
    {"View", NULL,    NULL,                        'j',  act_move, 1, NEEDS_NOTHING},
    {"View", "PgUp PgDn",  "a page at a time",     CQ_KEY_PAGE_UP, act_page, -1, NEEDS_NOTHING},
    {"View", NULL,    NULL,                        CQ_KEY_PAGE_DOWN, act_page, 1, NEEDS_NOTHING},
    {"View", "Left Right", "fold, unfold (h l)",   CQ_KEY_LEFT, act_fold, 0, NEEDS_NOTHING},
    {"View", NULL,    NULL,                        CQ_KEY_RIGHT, act_unfold, 0, NEEDS_NOTHING},
    {"View", NULL,    NULL,                        'h',  act_fold, 0, NEEDS_NOTHING},
    {"View", NULL,    NULL,                        'l',  act_unfold, 0, NEEDS_NOTHING},
    {"View", "Enter", "fold or unfold",            CQ_KEY_ENTER, act_toggle_fold, 0, NEEDS_NOTHING},
    {"View", "f",     "follow the action",         'f',  act_follow, 0, NEEDS_NOTHING},
    {"View", "/",     "search by name or text",    '/',  act_search, 0, NEEDS_NOTHING},
    {"View", "n N",   "next, previous match",      'n',  act_search_again, 1, NEEDS_NOTHING},
    {"View", NULL,    NULL,                        'N',  act_search_again, -1, NEEDS_NOTHING},
    {"View", "z Z",   "timeline: zoom in, out",    'z',  act_zoom, -1, NEEDS_NOTHING},
    {"View", NULL,    NULL,                        'Z',  act_zoom, 1, NEEDS_NOTHING},

    {"Show", "1 2 3", "tasks, waits, timeline",    '1',  act_show, TASKS_PANEL, NEEDS_NOTHING},
    {"Show", NULL,    NULL,                        '2',  act_show, WAITS_PANEL, NEEDS_NOTHING},
    {"Show", NULL,    NULL,                        '3',  act_show, TIMELINE_PANEL, NEEDS_NOTHING},
    {"Show", "4 5 6", "source, values, log",       '4',  act_show, SOURCE_PANEL, NEEDS_NOTHING},
    {"Show", NULL,    NULL,                        '5',  act_show, VALUES_PANEL, NEEDS_NOTHING},
    {"Show", NULL,    NULL,                        '6',  act_show, LOG_PANEL, NEEDS_NOTHING},
    {"Show", "7 8",   "objects, changes",          '7',  act_show, OBJECTS_PANEL, NEEDS_STAGE},
    {"Show", NULL,    NULL,                        '8',  act_show, CHANGES_PANEL, NEEDS_STAGE},
    {"Show", "?",     "this list",                 '?',  act_help, 0, NEEDS_NOTHING},
    {"Show", "Tab",   "keys go to the stage",      CQ_KEY_TAB, NULL, 0, NEEDS_NOTHING},
    {"Show", "q",     "quit",                      'q',  NULL, 0, NEEDS_NOTHING},
};
/* clang-format on */

const size_t key_binding_count = sizeof key_bindings / sizeof key_bindings[0];

const char *refusal(const inspector_status *status, key_need need)
{
    if (need == NEEDS_REWIND && status->attached)
        return "no rewind when attached: another program cannot be replayed";
    if (need == NEEDS_SPEED && status->attached)
        return "no slow motion when attached: the program keeps its own time";
    if (need == NEEDS_STAGE && !status->staging)
        return "no staging when attached: another program cannot be replayed";
    if (need != NEEDS_NOTHING && status->attached && status->ended)
        return "not connected: waiting for the program to restart";
    if (need != NEEDS_NOTHING && status->read_only)
        return "read-only: the program does not allow control";
    return NULL;
}

/* A capital with no binding of its own is its small letter, as Caps Lock types it. */
static const key_binding *binding_of(int key)
{
    for (size_t i = 0; i < key_binding_count; i++)
        if (key_bindings[i].key == key)
            return &key_bindings[i];
    return key >= 'A' && key <= 'Z' ? binding_of(key - 'A' + 'a') : NULL;
}

/* The help scrolls. Any other key closes it, and then acts, except those that only close it. */
static bool help_takes(inspector *self, const key_binding *binding, int key)
{
    if (binding && (binding->action == act_move || binding->action == act_page)) {
        self->help_scroll += binding->amount * (binding->action == act_page ? self->page_rows : 1);
        return true;
    }
    self->helping = false;
    return key == '?' || key == 'q' || key == 'Q' || key == CQ_KEY_ESCAPE || key == CQ_KEY_ENTER;
}

inspector_request inspector_key(inspector *self, const inspector_status *status, int key)
{
    const inspector_request redraw = {.type = INSPECTOR_REDRAW};
    const key_binding *binding = binding_of(key);
    self->message.text[0] = '\0';
    self->message_has_place = false;
    if (!binding || (binding->action != act_nudge && binding->action != act_stretch))
        self->held = (grip){.type = GRIP_NONE};
    self->searching = self->searching && key != CQ_KEY_TAB;
    if (self->searching) {
        search_key(self, status, key);
        return redraw;
    }
    if (self->helping && help_takes(self, binding, key))
        return redraw;
    if (key == CQ_KEY_ESCAPE || (binding && !binding->action))
        return (inspector_request){.type = INSPECTOR_UNUSED};

    const char *reason = binding            ? refusal(status, binding->need)
                         : status->attached ? "? lists the keys"
                                            : "? lists the keys; Tab gives them to the stage";
    if (reason) {
        self->message = phrased("%s", reason);
        return redraw;
    }
    return binding->action(
        &(key_context){self, status, selected_task(self, status), binding->amount});
}
