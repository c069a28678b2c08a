/* The pane's last two rows: the selected task in detail, and the transport with its scrub bar. */
#include "canvas.h"

#include "../grid/text.h"

#include <math.h>

enum { STATE_WIDTH = 10, LEAST_BAR = 10, POINTER_WIDTH = 9 };

/* ---- The selected task ---- */

static phrase summary_of(const model *known, const task *of)
{
    if (task_running(of) && of->running_children)
        return phrased("running since %s", clock_time(of->started_at).text);
    if (task_running(of))
        return wait_of(of, known->stream.time);
    if (!of->finished)
        return phrased(of->gone || of->parent->finished ? "never ran" : "waits for its turn");
    if (of->ended_at < 0)
        return phrased("%s", ending_word(of->ending));
    if (of->started_at < 0)
        return phrased("passed over at %s", clock_time(of->ended_at).text);
    return phrased("%s at %s, ran for %s", ending_word(of->ending), clock_time(of->ended_at).text,
                   time_length(of->ended_at - of->started_at).text);
}

static phrase message_of(const canvas *on)
{
    const model *known = &on->self->known;
    const task *hit = tree_find(&known->tree, BY_ID, known->hit);
    if (*on->self->message.text)
        return on->self->message;
    if (hit && !(on->status->attached && on->status->ended))
        return phrased("breakpoint: %.60s %s", task_label(hit),
                       known->hit_at_finish ? "finished" : "started");
    if (on->status->notice && *on->status->notice)
        return phrased("%s", on->status->notice);
    return phrased("%s", known->tree.incomplete ? "too many tasks: some are left out" : "");
}

/* At the right: the world's cell under the pointer, and what is there. Returns where it starts. */
static int draw_pointer(canvas *on)
{
    const inspector *self = on->self;
    const inspector_staging *stage = on->status->staging;
    phrase cell =
        phrased("%d, %d", stage->world_x + self->pointer_x, stage->world_y + self->pointer_y);
    int x = put_before(on, on->grid.columns, 0, STRONG, cell.text);
    const inspector_object *under = object_at(self, on->status, self->pointer_x, self->pointer_y);
    if (under && under != on->object && !*self->message.text)
        x = put_before(on, x - 1, 0, FAINT, under->label);
    return x - 2;
}

static void draw_object(canvas *on, const inspector_object *object)
{
    const inspector_call *call = &object->placed_by;
    int x = *call->file ? put(on, 0, 0, ACCENT, place_in(call->file, call->line).text) + 2 : 0;
    x = put(on, x, 0, PLAIN,
            phrased("%s at %s, %s", object->label, position_of(object->x).text,
                    position_of(object->y).text)
                .text);
    put(on, x + 2, 0, FAINT,
        !is_still(on->status) ? "pause to move it"
        : object->moving      ? "drag it, or the ◎ where it ends"
                              : "drag it, or press H J K L");
}

void draw_detail(canvas *on)
{
    if (on->self->searching) {
        int x = put(on, 0, 0, styled(ACCENT, CQ_BOLD), "search: ");
        x = put(on, x, 0, PLAIN, on->self->search);
        put(on, x, 0, styled(PLAIN, CQ_REVERSE), " ");
        return;
    }
    const task *selected = on->selected;
    phrase latest = message_of(on);
    if (on->self->is_pointing &&
        cq_text_width(on->self->message.text) + POINTER_WIDTH <= on->grid.columns)
        *on = canvas_part(on, 0, 0, draw_pointer(on), on->grid.rows);
    const inspector_object *object = described_object(on->self, on->status);
    if (object && !*latest.text) {
        draw_object(on, object);
        return;
    }
    int x = 0;
    if (selected && *selected->file && !(*on->self->message.text && on->self->message_has_place))
        x = put(on, 0, 0, ACCENT, place_of(selected).text) + 2;
    if (*latest.text) {
        put(on, x, 0, styled(WARNING, CQ_BOLD), latest.text);
    } else if (selected) {
        phrase story = summary_of(&on->self->known, selected);
        int room = on->grid.columns - cq_text_width(story.text) - 2;
        x = put_within(on, x, 0, room > x + 12 ? room : x + 12, PLAIN, title_of(selected).text);
        put(on, x + 2, 0, FAINT, story.text);
    }
}

/* ---- The transport ---- */

static int draw_state(canvas *on)
{
    const inspector_status *status = on->status;
    if (status->seeking)
        put(on, 0, 0, styled(ACCENT, CQ_BOLD), "» seeking");
    else if (status->faulted)
        put(on, 0, 0, styled(ALARM, CQ_BOLD), "× fault");
    else if (status->ended)
        put(on, 0, 0, styled(PAST, CQ_BOLD), "■ ended");
    else if (status->paused)
        put(on, 0, 0, styled(WARNING, CQ_BOLD), "‖ paused");
    else
        put(on, 0, 0, styled(LIVE, CQ_BOLD), status->attached ? "● live" : "▸ playing");
    add_target(on, (target){TARGET_KEY, {0, 0, STATE_WIDTH, 1}, .key = ' '});

    int x = put(on, STATE_WIDTH, 0, STRONG, clock_time(status->time).text) + 1;
    if (status->speed > 1)
        x = put(on, x, 0, WARNING, phrased("×%ld", lround(status->speed)).text) + 1;
    else if (status->speed > 0 && status->speed < 1)
        x = put(on, x, 0, WARNING, phrased("×1/%ld", lround(1 / status->speed)).text) + 1;
    return x;
}

typedef struct {
    const char *label, *meaning;
    int key;
} hint;

/* Drawn from the right, the most needed first, without passing `left`. Returns where they start. */
static int draw_hints(canvas *on, int left)
{
    const inspector_status *status = on->status;
    const hint unfocused[] = {{"Tab", "inspect", 0}, {0}};
    const hint watching[] = {{"?", "keys", '?'}, {"q", "quit", 0}, {0}};
    const hint focused[] = {
        {"?", "keys", '?'},
        {"Space", status->paused ? "play" : "pause", ' '},
        {status->attached ? "." : ", .", "step", '.'},
        {status->attached ? "q" : "Tab", status->attached ? "quit" : "stage", 0},
        {0}};
    int right = on->grid.columns;
    for (const hint *each = !status->focused    ? unfocused
                            : status->read_only ? watching
                                                : focused;
         each->label; each++) {
        int width = cq_text_width(each->label) + 1 + cq_text_width(each->meaning);
        if (right - width < left && right < on->grid.columns)
            break;
        int x = put(on, right - width, 0, styled(ACCENT, CQ_BOLD), each->label);
        put(on, x + 1, 0, FAINT, each->meaning);
        if (each->key)
            add_target(on, (target){TARGET_KEY, {right - width, 0, width, 1}, .key = each->key});
        right -= width + 2;
    }
    return right;
}

static void draw_scrub_bar(canvas *on, int x, int right)
{
    double length = fmax(on->status->length, on->status->time);
    if (right - x >= LEAST_BAR + 8)
        right = put_before(on, right, 0, FAINT, clock_time(length).text) - 1;
    int width = right - x;
    if (width < 3)
        return;
    int head = length > 0 ? (int)lround(on->status->time / length * (width - 1)) : 0;
    put_run(on, x, 0, width, FAINT, "─");
    put_run(on, x, 0, head, ACCENT, "━");
    put(on, x + head, 0, styled(ACCENT, CQ_BOLD), "●");
    add_target(on, (target){TARGET_TIME, {x, 0, width, 1}, .to = length});
}

void draw_transport(canvas *on)
{
    const inspector_status *status = on->status;
    int x = draw_state(on);
    if (status->attached) {
        x = put(on, x + 1, 0, FAINT,
                status->ended       ? "not connected"
                : status->read_only ? "read-only, no rewind"
                                    : "no rewind");
        if (on->grid.columns - x > 8)
            draw_hints(on, x + 2);
    } else if (on->grid.columns - x > 11) {
        draw_scrub_bar(on, x, draw_hints(on, x + LEAST_BAR * 2 + 10));
    }
}
