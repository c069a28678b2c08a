/* What each key does: a change to the view, or a request for the caller. */
#include "keys.h"

#include <math.h>

enum { MOST_ZOOM = 6, LEAST_ZOOM = -4 };

static const inspector_request redraw = {.type = INSPECTOR_REDRAW};

static inspector_request explain(const key_context *context, const char *why)
{
    context->self->message = phrased("%s", why);
    return redraw;
}

/* ---- Time ---- */

static inspector_request seek(int64_t tick)
{
    return (inspector_request){.type = INSPECTOR_SEEK, .ticks = tick};
}

inspector_request act_pause(const key_context *context)
{
    (void)context;
    return (inspector_request){.type = INSPECTOR_PAUSE};
}

inspector_request act_step(const key_context *context)
{
    return (inspector_request){.type = INSPECTOR_STEP, .ticks = context->amount};
}

inspector_request act_next_event(const key_context *context)
{
    (void)context;
    return (inspector_request){.type = INSPECTOR_NEXT_EVENT};
}

inspector_request act_previous_event(const key_context *context)
{
    const inspector *self = context->self;
    bool replaying = !self->known.stream.samples;
    return seek(event_ticks_before(replaying ? &self->events_before_seek : &self->known.past.events,
                                   llround(context->status->time * TICKS_A_SECOND)));
}

inspector_request act_rewind(const key_context *context)
{
    (void)context;
    return seek(0);
}

inspector_request act_furthest(const key_context *context)
{
    return seek(llround(fmax(context->status->length, context->status->time) * TICKS_A_SECOND));
}

inspector_request act_speed(const key_context *context)
{
    double speed = context->amount && context->status->speed > 0 ? context->status->speed : 1;
    return (inspector_request){.type = INSPECTOR_SPEED,
                               .speed = fmin(fmax(ldexp(speed, context->amount), 1.0 / 16), 16)};
}

/* ---- The selected task ---- */

static int selected_place(const key_context *context)
{
    int place;
    first_row(context->self, context->selected, context->self->page_rows, &place);
    return place;
}

inspector_request act_go_to_start(const key_context *context)
{
    const task *selected = context->selected;
    if (!selected || selected->started_at < 0)
        return explain(context, "this task has not started");
    select_task(context->self, selected, selected_place(context));
    return seek(selected->started_tick);
}

inspector_request act_break(const key_context *context)
{
    inspector *self = context->self;
    const task *selected = context->selected;
    bool at_finish = context->amount;
    if (!selected)
        return explain(context, "there is no task to break on");
    if (!toggle_breakpoint(self, selected, at_finish))
        return explain(context,
                       phrased("at most %d breakpoints; C clears them", MOST_BREAKPOINTS).text);
    self->message = phrased("%s when %.60s %s",
                            has_breakpoint(self, selected, at_finish) ? "will break" : "no break",
                            task_label(selected), at_finish ? "finishes" : "starts");
    return (inspector_request){.type = INSPECTOR_BREAKPOINTS};
}

inspector_request act_clear_breakpoints(const key_context *context)
{
    context->self->breakpoint_count = 0;
    explain(context, "no breakpoints");
    return (inspector_request){.type = INSPECTOR_BREAKPOINTS};
}

static inspector_request end_task(const key_context *context, inspector_request_type type)
{
    const task *selected = context->selected;
    if (context->status->seeking)
        return explain(context, "still seeking");
    if (!selected || selected->finished || selected->gone)
        return explain(context, "this task is already over");
    if (!selected->started)
        explain(context, type == INSPECTOR_SKIP ? "it will be skipped when its turn comes"
                                                : "it will be passed over when its turn comes");
    return (inspector_request){.type = type, .task = {selected->handles[BY_ID]}};
}

inspector_request act_skip(const key_context *context)
{
    return end_task(context, INSPECTOR_SKIP);
}

inspector_request act_cancel(const key_context *context)
{
    return end_task(context, INSPECTOR_CANCEL);
}

/* ---- The view ---- */

bool panel_has_rows(panel which)
{
    return which == TASKS_PANEL || which == TIMELINE_PANEL || which == SOURCE_PANEL;
}

void scroll_panel(inspector *self, const inspector_status *status, panel which, int rows)
{
    const task *row = selected_task(self, status);
    if (!panel_has_rows(which)) {
        self->scroll[which] =
            clamped(self->scroll[which] + (which == LOG_PANEL ? -rows : rows), 0, MOST_TASKS);
    } else if (row) {
        int place, direction = rows < 0 ? -1 : 1;
        first_row(self, row, self->page_rows, &place);
        for (; rows; rows -= direction, place += direction) {
            const task *next = direction < 0 ? row_before(self, row) : row_after(self, row);
            row = next ? next : row;
        }
        select_task(self, row, clamped(place, 0, self->page_rows - 1));
    }
}

static inspector_request move_by(const key_context *context, int rows)
{
    if (context->self->shown == OBJECTS_PANEL)
        return step_through_objects(context->self, context->status, rows, false);
    scroll_panel(context->self, context->status, context->self->shown, rows);
    return redraw;
}

inspector_request act_move(const key_context *context)
{
    return move_by(context, context->amount);
}

inspector_request act_page(const key_context *context)
{
    return move_by(context, context->amount * context->self->page_rows);
}

static inspector_request fold(const key_context *context, bool folded)
{
    select_task(context->self, context->selected, selected_place(context));
    set_folded(context->self, context->selected, folded);
    return redraw;
}

/* Where there is nothing to fold, it goes up to the parent. */
inspector_request act_fold(const key_context *context)
{
    const task *selected = context->selected;
    if (!selected)
        return redraw;
    if (task_is_top_level(selected) ||
        (selected->first_child && !is_folded(context->self, selected)))
        return fold(context, true);

    int place = selected_place(context);
    for (const task *row = selected; place && row != selected->parent; place--)
        row = row_before(context->self, row);
    select_task(context->self, selected->parent, place);
    return redraw;
}

inspector_request act_unfold(const key_context *context)
{
    return context->selected ? fold(context, false) : redraw;
}

inspector_request act_toggle_fold(const key_context *context)
{
    return context->selected ? fold(context, !is_folded(context->self, context->selected)) : redraw;
}

inspector_request act_follow(const key_context *context)
{
    context->self->selected = context->self->object = 0;
    return explain(context, "following the action");
}

inspector_request act_search(const key_context *context)
{
    context->self->searching = true;
    context->self->search[0] = '\0';
    return redraw;
}

inspector_request act_search_again(const key_context *context)
{
    search_next(context->self, context->status, context->amount);
    return redraw;
}

inspector_request act_show(const key_context *context)
{
    context->self->shown = (panel)context->amount;
    context->self->scroll[context->amount] = 0;
    context->self->shows_object_row = true;
    return redraw;
}

inspector_request act_zoom(const key_context *context)
{
    context->self->zoom = clamped(context->self->zoom + context->amount, LEAST_ZOOM, MOST_ZOOM);
    return redraw;
}

inspector_request act_help(const key_context *context)
{
    context->self->helping = true;
    context->self->help_scroll = 0;
    return redraw;
}
