/* What the mouse does to whatever was last drawn under it. */
#include "keys.h"

#include <math.h>

enum { WHEEL_ROWS = 3 };

static const inspector_request redraw = {.type = INSPECTOR_REDRAW};

/* What was drawn last lies on top. */
static const target *target_at(const inspector *self, int x, int y, bool panels_only)
{
    for (size_t i = self->target_count; i-- > 0;) {
        const target *each = &self->targets[i];
        bool is_panel = each->type == TARGET_PANEL || each->type == TARGET_STAGE;
        if (area_has(each->area, x, y) && (!panels_only || is_panel))
            return each;
    }
    return NULL;
}

static inspector_request scrub(inspector *self, const inspector_status *status, int x)
{
    const target *bar = &self->dragged;
    const char *reason = refusal(status, NEEDS_REWIND);
    if (reason) {
        self->message = phrased("%s", reason);
        return redraw;
    }
    int last = bar->area.columns > 1 ? bar->area.columns - 1 : 1;
    double time = bar->from + (bar->to - bar->from) * clamped(x - bar->area.x, 0, last) / last;
    time = fmin(time, fmax(status->length, status->time));
    return (inspector_request){.type = INSPECTOR_SEEK, .ticks = llround(time * TICKS_A_SECOND)};
}

static inspector_request click_row(inspector *self, const inspector_status *status,
                                   const target *row)
{
    const task *clicked = tree_find(&self->known.tree, BY_KEY, row->task_key);
    if (!clicked)
        return redraw;
    select_task(self, clicked, row->row);
    if (row->type == TARGET_ROW)
        return redraw;
    return inspector_key(self, status, row->type == TARGET_FOLD ? CQ_KEY_ENTER : 'b');
}

static inspector_request click_object_row(inspector *self, const inspector_status *status,
                                          const target *row)
{
    self->object = row->task_key;
    const inspector_object *object = selected_object(self, status);
    return object ? select_and_show(self, object) : redraw;
}

/* A step is about a column, and a number that a person would write. */
static inspector_request press_on_bar_end(inspector *self, const inspector_status *status,
                                          const target *end, int x)
{
    const task *row = tree_find(&self->known.tree, BY_KEY, end->task_key);
    double column = end->to - end->from;
    if (!row)
        return redraw;
    hold_bar(self, status, row,
             column > 0.75    ? 1
             : column > 0.075 ? 0.1
             : column > 0.03  ? 0.05
                              : 0.01);
    self->held.x = x;
    self->held.seconds_a_column = column;
    return redraw;
}

/* A click on a bar's end that drags nothing seeks, as one anywhere else on the bars does. */
static inspector_request release(inspector *self, const inspector_status *status, int x, int y)
{
    bool only_clicked = self->held.type == GRIP_BAR && !self->held.has_changed;
    if (self->held.by_keys)
        return redraw;
    inspector_let_go(self);
    for (size_t i = 0; only_clicked && i < self->target_count; i++) {
        self->dragged = self->targets[i];
        if (self->dragged.type == TARGET_TIME && area_has(self->dragged.area, x, y))
            return scrub(self, status, x);
    }
    return redraw;
}

static inspector_request drag(inspector *self, const inspector_status *status, int x, int y)
{
    if (self->held.type == GRIP_NONE || self->held.by_keys)
        return self->dragged.type == TARGET_TIME ? scrub(self, status, x) : redraw;
    if (self->held.type == GRIP_BAR && !self->held.has_changed)
        click_row(
            self, status,
            &(target){TARGET_ROW, .task_key = self->dragged.task_key, .row = self->dragged.row});
    return drag_grip(self, status, x, y);
}

static inspector_request click(inspector *self, const inspector_status *status,
                               const target *clicked, int x, int y)
{
    bool was_helping = self->helping;
    self->dragged = *clicked;
    self->helping = self->searching = false;
    self->message.text[0] = '\0';
    self->message_has_place = false;
    self->held = (grip){.type = GRIP_NONE};
    switch (clicked->type) {
    case TARGET_STAGE:
        return press_on_stage(self, status, x, y);
    case TARGET_OBJECT:
        return click_object_row(self, status, clicked);
    case TARGET_BAR_END:
        return press_on_bar_end(self, status, clicked, x);
    case TARGET_KEY:
        return was_helping && clicked->key == '?' ? redraw
                                                  : inspector_key(self, status, clicked->key);
    case TARGET_TIME:
        return scrub(self, status, x);
    case TARGET_PANEL:
        return redraw;
    default:
        return click_row(self, status, clicked);
    }
}

inspector_request inspector_mouse(inspector *self, const inspector_status *status,
                                  inspector_gesture gesture, int x, int y)
{
    self->is_pointing = area_has(self->stage, x, y);
    self->pointer_x = x - self->stage.x;
    self->pointer_y = y - self->stage.y;
    if (gesture == INSPECTOR_HOVER)
        return redraw;
    if (gesture == INSPECTOR_DRAG)
        return drag(self, status, x, y);
    if (gesture == INSPECTOR_RELEASE)
        return release(self, status, x, y);

    self->dragged.type = TARGET_PANEL;
    const target *under = target_at(self, x, y, gesture != INSPECTOR_CLICK);
    if (!under)
        return (inspector_request){.type = INSPECTOR_UNUSED};
    if (gesture == INSPECTOR_CLICK)
        return click(self, status, under, x, y);

    int rows = gesture == INSPECTOR_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS;
    if (under->type == TARGET_STAGE)
        return (inspector_request){.type = INSPECTOR_SCROLL, .y = rows / WHEEL_ROWS};
    if (self->helping)
        self->help_scroll += rows;
    else
        scroll_panel(self, status, under->panel, rows);
    return redraw;
}
