/* The left part of a task's row, in the tree and the timeline: marks, guides, name, description. */
#include "../grid/text.h"
#include "canvas.h"

#include <limits.h>

enum { GUTTER = 2, FOLD_WIDTH = 2, MOST_INDENT = 48, ANCESTORS_SEARCHED = 64 };

row_span visible_rows(const canvas *on, int columns)
{
    row_span rows = {0};
    if (!on->selected || on->grid.rows < 2)
        return rows;
    int place, shallowest = INT_MAX, deepest = 0;
    rows.first = first_row(on->self, on->selected, on->grid.rows - 1, &place);
    for (const task *row = rows.first; row && rows.count < on->grid.rows - 1; rows.count++) {
        shallowest = row->depth < shallowest ? row->depth : shallowest;
        deepest = row->depth > deepest ? row->depth : deepest;
        row = row_after(on->self, row);
    }

    /* Deep in a tree, the indent that every row shares is left out. */
    int room = clamped((columns - GUTTER) * 2 / 5, 2, MOST_INDENT);
    rows.base_depth = clamped(deepest - room / 2, 0, shallowest);
    rows.indent = deepest - rows.base_depth > room / 2 ? 1 : 2;
    rows.levels = room / rows.indent;
    return rows;
}

static void draw_marks(canvas *on, const task *row, int y)
{
    bool at_start = has_breakpoint(on->self, row, false);
    bool at_finish = has_breakpoint(on->self, row, true);
    if (at_start || at_finish)
        put(on, 0, y, styled(ALARM, CQ_BOLD), !at_finish ? "●" : at_start ? "◉" : "○");
    if (row == on->selected)
        put(on, 1, y, styled(ACCENT, CQ_BOLD), "›");
    else if (on->object && acts_on(row, on->object))
        put(on, 1, y, ACCENT, "•");
}

static int draw_guides(canvas *on, const row_span *rows, const task *row, int y)
{
    int levels = row->depth - rows->base_depth;
    if (levels > rows->levels) {
        int x = GUTTER + rows->levels * rows->indent + 1;
        put_before(on, x, y, FAINT, phrased("%d… ", row->depth).text);
        return x;
    }
    const task *above = row;
    for (int level = levels - 1; level >= 0; level--, above = above->parent) {
        const char *line = above->next ? "│" : "", *elbow = above->next ? "├" : "╰";
        put(on, GUTTER + level * rows->indent, y, FAINT, above == row ? elbow : line);
    }
    return GUTTER + levels * rows->indent;
}

static void add_row_targets(canvas *on, const task *row, int y, int fold_x)
{
    target each = {.task_key = row->handles[BY_KEY], .row = y - 1};
    each.type = TARGET_ROW;
    each.area = (inspector_area){0, y, on->grid.columns, 1};
    add_target(on, each);
    each.type = TARGET_GUTTER;
    each.area.columns = 1;
    add_target(on, each);
    each.type = TARGET_FOLD;
    each.area = (inspector_area){fold_x, y, FOLD_WIDTH, 1};
    if (row->first_child)
        add_target(on, each);
}

static cq_pen label_pen(const task *row)
{
    if (task_running(row))
        return styled(LIVE, row->running_children ? 0 : CQ_BOLD);
    return row->finished || row->gone ? FAINT : PLAIN;
}

void draw_label(canvas *on, const row_span *rows, const task *row, int y, int right)
{
    draw_marks(on, row, y);
    int x = draw_guides(on, rows, row, y);
    add_row_targets(on, row, y, x);

    bool folded = is_folded(on->self, row);
    cq_pen quiet = row->finished || row->gone ? FAINT : PLAIN;
    if (row->first_child)
        x = put_within(on, x, y, right, folded ? ACCENT : FAINT, folded ? "▸ " : "▾ ");
    if (*row->name) {
        cq_pen pen = task_running(row) ? LIVE : quiet;
        x = put_within(on, x, y, right, styled(pen, row->finished ? 0 : CQ_BOLD), row->name) + 1;
    }
    x = put_within(on, x, y, right, *row->name ? FAINT : label_pen(row), row->kind) + 1;
    if (on->object && acts_on(row, on->object))
        quiet = ACCENT;
    if (row->text)
        put_within(on, x, y, right, task_is_group(row) ? FAINT : quiet, row->text);
}

/* The name of the part of the scene that has scrolled off the top. */
static const char *enclosing_name(const task *first)
{
    const task *above = first->parent;
    for (int i = 0; above && i < ANCESTORS_SEARCHED; i++, above = above->parent)
        if (*above->name)
            return above->name;
    return NULL;
}

void draw_label_heading(canvas *on, const row_span *rows, const task *after, int right)
{
    int x = put_within(on, GUTTER, 0, right, FAINT, "task") + 1;
    if (!rows->first)
        return;
    if (row_before(on->self, rows->first))
        x = put_within(on, x, 0, right, FAINT, "↑");
    if (after)
        x = put_within(on, x, 0, right, FAINT, "↓");
    const char *name = enclosing_name(rows->first);
    if (name)
        x = put_within(on, x, 0, right, FAINT, phrased(" in %s", name).text);
    const char *hint = "follows the action";
    if (x + 4 + cq_text_width(hint) > right)
        hint = "follows";
    if (on->self->selected && x + 4 + cq_text_width(hint) <= right) {
        int end = put_within(on, x + 2, 0, right, ACCENT, "f");
        end = put_within(on, end + 1, 0, right, FAINT, hint);
        add_target(on, (target){TARGET_KEY, {x + 2, 0, end - x - 2, 1}, .key = 'f'});
    }
}
