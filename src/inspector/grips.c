/* Holding an object, the end of its move or the end of a bar, by mouse or by keys, and turning
 * how far it has gone into a change. Each change counts from where the grip began. */
#include "keys.h"

#include <math.h>
#include <string.h>

static const inspector_request redraw = {.type = INSPECTOR_REDRAW};
static const double seconds_a_key = 0.1;

static inspector_request explain(inspector *self, const char *why)
{
    self->held.type = GRIP_NONE;
    inspector_say(self, why);
    return redraw;
}

void inspector_say(inspector *self, const char *text)
{
    self->message = phrased("%s", text);
    self->message_has_place = true;
}

void inspector_let_go(inspector *self)
{
    self->held.type = GRIP_NONE;
}

void inspector_show_changes(inspector *self)
{
    self->shown = CHANGES_PANEL;
    self->helping = false;
}

/* ---- Taking hold ---- */

/* The names are copied, since a replay frees the caller's. */
static void add_call(inspector *self, const inspector_status *status, inspector_call call)
{
    grip *held = &self->held;
    size_t index = held->change.count;
    if (!*call.file)
        return;
    held->change.repeats |= call_repeats(self, status, &call);
    snprintf(held->files[index], sizeof held->files[index], "%s", call.file);
    snprintf(held->kinds[index], sizeof held->kinds[index], "%s", call.kind);
    call.file = held->files[index];
    call.kind = held->kinds[index];
    held->change.calls[held->change.count++] = call;
}

inspector_area end_of_move(const inspector_object *object)
{
    inspector_area area = object->area;
    return (inspector_area){area.x + object->to_x, area.y + object->to_y, area.columns, area.rows};
}

/* Part of the way along a move, the object takes both ends with it, and so goes where it is put. */
static void hold_object(inspector *self, const inspector_status *status,
                        const inspector_object *object, grip_type type)
{
    self->held =
        (grip){type, object->key, .from = type == GRIP_END ? end_of_move(object) : object->area};
    if (type == GRIP_OBJECT)
        add_call(self, status, object->start);
    if (!self->held.change.count || !object->relative)
        add_call(self, status, object->placed_by);
}

double run_length(const model *known, const task *row)
{
    const span *run = past_span(&known->past, row->last_span);
    if (!task_running(row))
        return run && run->ending == CQ_FINISHED ? run->end - run->start : 0;
    double progress = task_progress(row, known->stream.time);
    if (row->duration > 0 && row->speed > 0)
        return row->duration / row->speed;
    return progress > 0 ? (known->stream.time - row->started_at) / progress : 0;
}

void hold_bar(inspector *self, const inspector_status *status, const task *row, double step)
{
    self->held = (grip){GRIP_BAR, row->handles[BY_KEY],
                        .change = {.step = step, .length = run_length(&self->known, row)}};
    add_call(self, status, (inspector_call){row->file, row->line, .kind = row->kind});
}

static inspector_request ask_for_change(inspector *self, const inspector_status *status)
{
    grip *held = &self->held;
    if (!is_still(status))
        return explain(self, "pause first, with Space: then it can be changed");
    if (!held->change.count)
        return explain(self, status->staging->in_script
                                 ? "no line has placed it since the save that this play began from"
                                 : "code has placed it, with cq_object_place: change it there");
    held->change.replaces = held->has_changed;
    held->has_changed = true;
    return (inspector_request){.type = INSPECTOR_CHANGE, .change = &held->change};
}

/* ---- The mouse ---- */

inspector_request press_on_stage(inspector *self, const inspector_status *status, int x, int y)
{
    int column = x - self->stage.x, row = y - self->stage.y;
    const inspector_object *object = selected_object(self, status);
    const inspector_object *under = object_at(self, status, column, row);
    bool is_end = object && object->moving &&
                  (area_has(middle_of(end_of_move(object)), column, row) ||
                   (area_has(end_of_move(object), column, row) && under != object));
    if (!is_end)
        select_object(self, object = under);
    self->holds_end = is_end;
    if (object)
        hold_object(self, status, object, is_end ? GRIP_END : GRIP_OBJECT);
    self->held.x = x;
    self->held.y = y;
    return (inspector_request){.type = INSPECTOR_SCROLL};
}

inspector_request drag_grip(inspector *self, const inspector_status *status, int x, int y)
{
    grip *held = &self->held;
    inspector_change *change = &held->change, before = *change;
    if (held->type == GRIP_BAR) {
        change->seconds = (x - held->x) * held->seconds_a_column;
    } else {
        change->x = x - held->x;
        change->y = y - held->y;
    }
    bool is_new =
        change->x != before.x || change->y != before.y || change->seconds != before.seconds;
    return is_new ? ask_for_change(self, status) : redraw;
}

/* ---- Keys ---- */

inspector_request act_nudge(const key_context *context)
{
    inspector *self = context->self;
    const inspector_object *object = selected_object(self, context->status);
    if (!object)
        return explain(self, NO_OBJECT);
    grip_type type = self->holds_end && object->moving ? GRIP_END : GRIP_OBJECT;
    if (self->held.type != type || !self->held.by_keys)
        hold_object(self, context->status, object, type);
    self->held.by_keys = true;
    self->held.change.x += (context->amount == CQ_KEY_RIGHT) - (context->amount == CQ_KEY_LEFT);
    self->held.change.y += (context->amount == CQ_KEY_DOWN) - (context->amount == CQ_KEY_UP);
    return ask_for_change(self, context->status);
}

inspector_request act_hold_end(const key_context *context)
{
    inspector *self = context->self;
    const inspector_object *object = selected_object(self, context->status);
    if (!object || !object->moving)
        return explain(self,
                       object ? "it is not moving now: g goes to where a move starts" : NO_OBJECT);
    self->holds_end = !self->holds_end;
    return explain(self, self->holds_end ? "H J K L now nudge the end of its move"
                                         : "H J K L now nudge the object");
}

inspector_request act_stretch(const key_context *context)
{
    inspector *self = context->self;
    const inspector_staging *stage = context->status->staging;
    const task *row = context->selected;
    if (self->held.type != GRIP_BAR || !self->held.by_keys) {
        if (context->status->seeking)
            return explain(self, "still seeking");
        if (!row || !*row->file || !stage->has_duration(row->kind, stage->in_script))
            return explain(self, "select a task that has a duration, such as a move or a wait");
        int place;
        first_row(self, row, self->page_rows, &place);
        select_task(self, row, place);
        hold_bar(self, context->status, row, seconds_a_key / 10);
    }
    self->held.by_keys = true;
    self->held.change.seconds += context->amount * seconds_a_key;
    if (fabs(self->held.change.seconds) < seconds_a_key / 2)
        self->held.change.seconds = 0;
    return ask_for_change(self, context->status);
}

inspector_request act_request(const key_context *context)
{
    return (inspector_request){.type = (inspector_request_type)context->amount};
}
