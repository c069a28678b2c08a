/* The timeline: a bar for each run of each task, to show what overlapped with what. */
#include "canvas.h"

#include <math.h>

enum { USUAL_SECONDS = 8, LABEL_GAP = 9, MOST_SPANS_A_ROW = 1024, END_MARGIN = 6 };

typedef struct {
    int x, columns;
    double from, cell; /* the time at the left edge, and the seconds in a column */
    double now;
} axis;

/* Whether the end of its latest bar can be dragged. */
static bool has_end(const canvas *on, const task *row)
{
    const inspector_staging *stage = on->status->staging;
    return row && is_still(on->status) && on->status->focused && *row->file &&
           stage->has_duration(row->kind, stage->in_script) &&
           run_length(&on->self->known, row) > 0;
}

/* Until the scene has been built again, an end that is held goes ahead of it. */
static double end_of_run(const canvas *on, const task *row)
{
    const model *known = &on->self->known;
    const grip *held = &on->self->held;
    double start =
        task_running(row) ? row->started_at : past_span(&known->past, row->last_span)->start;
    if (on->status->staging->is_behind && held->key == row->handles[BY_KEY])
        return start + fmax(held->change.length + held->change.seconds, 0);
    return start + run_length(known, row);
}

static axis make_axis(const canvas *on, int x)
{
    axis time = {.x = x, .columns = on->grid.columns - x, .now = on->self->known.stream.time};
    time.cell = ldexp(USUAL_SECONDS, on->self->zoom) / time.columns;

    /* It moves by whole columns, so that bars keep their shapes as they slide. */
    int present = time.columns - 1 - time.columns / 8;
    if (has_end(on, on->selected) && task_running(on->selected)) {
        double left = end_of_run(on, on->selected) - time.now;
        present = clamped(time.columns - END_MARGIN - (int)fmin(left / time.cell, time.columns),
                          time.columns / 8, present);
    }
    time.from = fmax(floor(time.now / time.cell) - present, 0) * time.cell;
    if (on->self->held.type == GRIP_BAR && !on->self->held.by_keys)
        time.from = on->self->dragged.from; /* it stays still under a drag */
    return time;
}

/* Negative left of the axis. */
static int column_of(const axis *time, double seconds)
{
    double column = floor((seconds - time->from) / time->cell + 1e-6);
    return (int)fmin(fmax(column, -1), time->columns);
}

static double ruler_step(const axis *time)
{
    static const double steps[] = {0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600};
    size_t i = 0;
    while (i + 1 < sizeof steps / sizeof steps[0] && steps[i] < time->cell * LABEL_GAP)
        i++;
    return steps[i];
}

static phrase ruler_label(double seconds, double step)
{
    long long tenths = llround(seconds * 10);
    phrase whole = phrased("▏%lld:%02lld", tenths / 600, tenths / 10 % 60);
    return step < 1 ? phrased("%s.%lld", whole.text, tenths % 10) : whole;
}

static void draw_ruler(canvas *on, const axis *time, int rows)
{
    double step = ruler_step(time), first = ceil(time->from / step - 1e-6);
    for (int i = 0; i < time->columns; i++) {
        int column = column_of(time, (first + i) * step);
        if (column >= time->columns)
            break;
        if (time->columns - column >= LABEL_GAP - 1)
            put(on, time->x + column, 0, FAINT, ruler_label((first + i) * step, step).text);
        for (int y = 1; y <= rows; y++)
            put(on, time->x + column, y, FAINT, "·");
    }
    for (int y = 1; y <= rows; y++)
        put(on, time->x + column_of(time, time->now) + 1, y, ACCENT, "▏");
}

static void draw_bar(canvas *on, const axis *time, const task *row, int y, const span *run,
                     cq_pen pen)
{
    int first = column_of(time, run->start), last = column_of(time, run->end);
    if (last < 0)
        return;
    int from = first < 0 ? 0 : first;
    const char *glyph = run->end == run->start ? "◆" : row->first_child ? "━" : "▇";

    /* The column in which a run ends belongs to whatever starts there. */
    int count = last - from + (last == from || run->end >= time->now);
    put_run(on, time->x + from, y, count, pen, glyph);
    if (run->ending != CQ_FINISHED)
        put(on, time->x + from + count - 1, y, pen, run->ending == CQ_SKIPPED ? "»" : "×");
}

static void draw_bars(canvas *on, const axis *time, const task *row, int y)
{
    const recent_past *past = &on->self->known.past;
    const span *run = past_span(past, row->last_span);
    for (int i = 0; run && run->end >= time->from && i < MOST_SPANS_A_ROW; i++) {
        cq_pen pen = ending_pen(run->ending);
        draw_bar(on, time, row, y, run, styled(pen, run->even ? CQ_DIM : 0));
        run = past_span(past, run->before);
    }
    if (task_running(row))
        draw_bar(on, time, row, y, &(span){.start = row->started_at, .end = time->now}, LIVE);
}

static void draw_end(canvas *on, const axis *time, const task *row, int y)
{
    int end = column_of(time, end_of_run(on, row)), now = column_of(time, time->now);
    if (task_running(row))
        put_run(on, time->x + now + 1, y, end - now - 1, styled(LIVE, CQ_DIM), "░");
    if (end < 0 || end >= time->columns)
        return;
    put(on, time->x + end, y, styled(WARNING, CQ_BOLD), "┃");
    add_target(on, (target){TARGET_BAR_END,
                            {time->x + end - 1, y, 3, 1},
                            .task_key = row->handles[BY_KEY],
                            .row = y - 1,
                            .from = time->from,
                            .to = time->from + time->cell});
}

void draw_timeline(canvas *on)
{
    int label_width = clamped(on->grid.columns * 2 / 5, 0, 36);
    if (label_width < 4)
        return;
    axis time = make_axis(on, label_width + 1);
    row_span rows = visible_rows(on, label_width);
    draw_ruler(on, &time, rows.count);

    const task *row = rows.first;
    for (int y = 1; y <= rows.count; y++, row = row_after(on->self, row)) {
        draw_label(on, &rows, row, y, label_width);
        draw_bars(on, &time, row, y);
    }
    draw_label_heading(on, &rows, row, label_width);
    add_target(on, (target){TARGET_TIME,
                            {time.x, 0, time.columns, on->grid.rows},
                            .from = time.from,
                            .to = time.from + time.cell * (time.columns - 1)});

    /* These lie on top of the bars, for the mouse too. */
    row = rows.first;
    for (int y = 1; y <= rows.count; y++, row = row_after(on->self, row)) {
        if (has_end(on, row))
            draw_end(on, &time, row, y);
        if (row == on->selected && on->status->focused)
            highlight_row(on, y);
    }
}
