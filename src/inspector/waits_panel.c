/* The Waits panel: what each running leaf waits for, and notes of what went wrong. */
#include "canvas.h"

#include "../grid/text.h"

enum { MOST_LISTED = 1000, TIME_WIDTH = 9 };

static int count_notes(const recent_past *past)
{
    return past->note_count < KEPT_NOTES ? (int)past->note_count : KEPT_NOTES;
}

/* On a short row the title is cut, since the wait matters more. */
static void draw_wait(canvas *on, const task *leaf, int y)
{
    phrase wait = wait_of(leaf, on->self->known.stream.time);
    phrase place = *leaf->file ? phrased(", %s", place_of(leaf).text) : place_of(leaf);
    int room = on->grid.columns - cq_text_width(wait.text) - cq_text_width(place.text) - 2;
    bool open_ended = !leaf->background && task_is_blocked(leaf, on->self->known.stream.time);

    if (leaf == on->selected)
        put(on, 1, y, styled(ACCENT, CQ_BOLD), "›");
    int x = put_within(on, 2, y, room > 14 ? room : 14, STRONG, title_of(leaf).text);
    x = put(on, x, y, FAINT, ": ");
    x = put(on, x, y, open_ended ? WARNING : PLAIN, wait.text);
    put(on, x, y, FAINT, place.text);
    add_target(on, (target){TARGET_ROW,
                            {0, y, on->grid.columns, 1},
                            .task_key = leaf->handles[BY_KEY],
                            .row = on->self->page_rows / 2});
}

static int draw_leaves(canvas *on, const task_list *list, int y)
{
    const task *leaf = list->last;
    for (int i = 0; leaf && i < MOST_LISTED && y < on->grid.rows; i++, y++, leaf = leaf->earlier)
        if (y >= 0)
            draw_wait(on, leaf, y);
    return y;
}

static int draw_note(canvas *on, const note *shown, int y)
{
    canvas text = canvas_part(on, 2 + TIME_WIDTH, 0, on->grid.columns, on->grid.rows);
    cq_pen pen = shown->is_error ? ALARM : WARNING;
    put(on, 0, y, styled(pen, CQ_BOLD), "!");
    if (shown->time >= 0)
        put(on, 2, y, FAINT, clock_time(shown->time).text);
    return inspector_wrap(&text.grid, y, pen,
                          shown->repeats > 1
                              ? phrased("%s (%u times)", shown->text, shown->repeats).text
                              : shown->text);
}

static int listed(const task_list *list)
{
    return list->count < MOST_LISTED ? (int)list->count : MOST_LISTED;
}

/* The newest come first and background loops last: an old task is seldom why a scene is stuck. */
void draw_waits(canvas *on)
{
    const model *known = &on->self->known;
    int notes = count_notes(&known->past);
    int waits = listed(&known->tree.leaves) + listed(&known->tree.background_leaves);
    int y = -clamp_scroll(on, WAITS_PANEL, waits + notes * 2 + !waits);

    if (!waits)
        put(on, 2, y++, FAINT, "Nothing is running.");
    int fresh = past_has_fresh_note(&known->past, known->stream.time);
    if (fresh)
        y = draw_note(on, past_note(&known->past, 0), y);
    y = draw_leaves(on, &known->tree.leaves, y);
    for (int age = fresh; age < notes && y < on->grid.rows; age++)
        y = draw_note(on, past_note(&known->past, (uint64_t)age), y);
    draw_leaves(on, &known->tree.background_leaves, y);
}
