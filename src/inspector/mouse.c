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
        const inspector_area *area = &each->area;
        if (x >= area->x && x < area->x + area->columns && y >= area->y &&
            y < area->y + area->rows && (!panels_only || each->type == TARGET_PANEL))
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

static inspector_request click(inspector *self, const inspector_status *status,
                               const target *clicked, int x)
{
    bool was_helping = self->helping;
    self->dragged = *clicked;
    self->helping = self->searching = false;
    self->message.text[0] = '\0';
    switch (clicked->type) {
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
    if (gesture == INSPECTOR_DRAG)
        return self->dragged.type == TARGET_TIME ? scrub(self, status, x) : redraw;

    self->dragged.type = TARGET_PANEL;
    const target *under = target_at(self, x, y, gesture != INSPECTOR_CLICK);
    if (!under)
        return (inspector_request){.type = INSPECTOR_UNUSED};
    if (gesture == INSPECTOR_CLICK)
        return click(self, status, under, x);

    int rows = gesture == INSPECTOR_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS;
    if (self->helping)
        self->help_scroll += rows;
    else
        scroll_panel(self, status, under->panel, rows);
    return redraw;
}
