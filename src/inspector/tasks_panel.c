/* The tree: a row a task, with its two flags and how far it has come. */
#include "canvas.h"

#include <math.h>

enum { STARTED_WIDTH = 8, FINISHED_WIDTH = 9, PLACE_WIDTH = 18, PERCENT_WIDTH = 5 };

/* Where each column starts. One that there is no room for starts at the edge. */
typedef struct {
    int started, finished, progress, place;
} columns;

static columns arrange_columns(int width)
{
    columns at = {.place = width >= 104 ? width - PLACE_WIDTH : width};
    at.progress = at.place - (width >= 70 ? 14 : width >= 46 ? 9 : 0);
    at.finished = at.progress - FINISHED_WIDTH;
    at.started = at.finished - STARTED_WIDTH;
    return at;
}

static void draw_bar(canvas *on, int x, int y, int right, double progress)
{
    int width = right - x - PERCENT_WIDTH;
    int filled = (int)floor(progress * width + 0.5);
    put_run(on, x, y, filled, LIVE, "▇");
    put_run(on, x + filled, y, width - filled, FAINT, "·");
}

static cq_pen state_pen(const task *row)
{
    if (row->finished)
        return row->started ? ending_pen(row->ending) : FAINT;
    return row->paused || row->overruled ? WARNING : row->started ? LIVE : FAINT;
}

static void draw_progress(canvas *on, const task *row, int x, int y, int right)
{
    double now = on->self->known.stream.time;
    phrase state = state_of(row, now);
    if (row->handles[BY_ID] == on->status->problem_task.bits) {
        put_within(on, x, y, right, styled(ALARM, CQ_BOLD), "fault");
    } else if (task_state_of(row, now) == TASK_ADVANCING) {
        draw_bar(on, x, y, right, task_progress(row, now));
        put_before(on, right, y, PLAIN, state.text);
    } else if (task_state_of(row, now) == TASK_RUNNING && !row->running_children) {
        phrase so_far = time_length(now - row->started_at);
        bool waits = task_is_blocked(row, now);
        phrase whole = phrased("%s %s", waits ? "waits" : "runs", so_far.text);
        put_within(on, x, y, right, waits ? WARNING : LIVE,
                   right - x > 10 ? whole.text : so_far.text);
    } else {
        x = put_within(on, x, y, right, state_pen(row), state.text);
        if (row->finished && row->overruled && right - x > 5)
            put_within(on, x, y, right, WARNING, ", lost");
    }
}

static void draw_flag(canvas *on, int x, int y, bool set, cq_pen pen)
{
    put(on, x + 2, y, set ? pen : FAINT, set ? "yes" : "no");
}

/* With no room for a progress column, a short form goes beside the flag. */
static void draw_short_progress(canvas *on, const task *row, int x, int y)
{
    double now = on->self->known.stream.time;
    if (row->finished && row->started && row->ending != CQ_FINISHED)
        put(on, x, y, state_pen(row), ending_word(row->ending));
    else if (task_running(row) && row->pass)
        put(on, x + 5, y, LIVE, phrased("#%lld", (long long)row->pass).text);
    else if (task_state_of(row, now) == TASK_ADVANCING)
        put(on, x + 5, y, LIVE, state_of(row, now).text);
}

static void draw_row(canvas *on, const columns *at, const task *row, int y)
{
    draw_flag(on, at->started, y, row->started, row->finished ? PAST : styled(LIVE, CQ_BOLD));
    draw_flag(on, at->finished, y, row->finished, state_pen(row));
    if (at->progress < at->place)
        draw_progress(on, row, at->progress, y, at->place);
    else
        draw_short_progress(on, row, at->finished, y);
    put(on, at->place + 2, y, FAINT, place_of(row).text);
    if (row == on->selected && on->status->focused)
        highlight_row(on, y);
}

void draw_tasks(canvas *on)
{
    columns at = arrange_columns(on->grid.columns);
    put(on, at.started, 0, FAINT, "started");
    put(on, at.finished, 0, FAINT, "finished");
    put(on, at.progress, 0, FAINT, "progress");
    put(on, at.place + 2, 0, FAINT, "source");

    row_span rows = visible_rows(on, at.started - 1);
    const task *row = rows.first;
    for (int y = 1; y <= rows.count; y++, row = row_after(on->self, row)) {
        draw_label(on, &rows, row, y, at.started - 1);
        draw_row(on, &at, row, y);
    }
    draw_label_heading(on, &rows, row, at.started - 1);
    if (!on->selected)
        put(on, 2, 1, FAINT, on->self->known.stream.complete ? "The queue is empty." : "…");
}
