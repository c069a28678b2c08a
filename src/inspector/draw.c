/* The pane as a whole: its tabs, and which panels share the room that there is. */
#include "canvas.h"

#include "../grid/ascii.h"
#include "../grid/text.h"
#include "index.h"

#include <string.h>

/* The height from which each further panel is shown. */
enum { FOOTER_ROWS = 2, ROWS_FOR_WAITS = 18, ROWS_FOR_SOURCE = 32, ROWS_FOR_VALUES = 14 };
enum { ROWS_FOR_HELP = 24 };

static const struct {
    const char *title;
    void (*draw)(canvas *on);
} panels[PANEL_COUNT] = {
    [TASKS_PANEL] = {"Tasks", draw_tasks},          [WAITS_PANEL] = {"Waits", draw_waits},
    [TIMELINE_PANEL] = {"Timeline", draw_timeline}, [SOURCE_PANEL] = {"Source", draw_source},
    [VALUES_PANEL] = {"Values", draw_values},       [LOG_PANEL] = {"Log", draw_log},
    [OBJECTS_PANEL] = {"Objects", draw_objects},    [CHANGES_PANEL] = {"Changes", draw_changes},
};

static cq_pen rule_pen(const canvas *on)
{
    return on->status->focused ? ACCENT : FAINT;
}

static void draw_panel(canvas *on, panel which)
{
    add_target(on, (target){TARGET_PANEL, {0, 0, on->grid.columns, on->grid.rows}, .panel = which});
    if (on->grid.rows > 0)
        panels[which].draw(on);
}

/* A panel with a margin at its right, under a rule. */
static canvas body_of(const canvas *area)
{
    return canvas_part(area, 0, 1, area->grid.columns - 1, area->grid.rows - 1);
}

/* If the main panel already shows `which`, this place shows the tree instead. */
static void draw_side_panel(const canvas *whole, inspector_area area, panel which)
{
    canvas on = canvas_part(whole, area.x, area.y, area.columns, area.rows);
    if (which == on.self->shown)
        which = TASKS_PANEL;
    put_run(&on, 0, 0, on.grid.columns, FAINT, "─");
    put(&on, 1, 0, STRONG, phrased(" %s ", panels[which].title).text);
    canvas body = body_of(&on);
    draw_panel(&body, which);
}

static panel tab_count(const canvas *on)
{
    const inspector_staging *stage = on->status->staging;
    return !stage                                                ? OBJECTS_PANEL
           : *stage->changes || on->self->shown == CHANGES_PANEL ? PANEL_COUNT
                                                                 : CHANGES_PANEL;
}

/* The first tab with no room for its title. Under 60 columns, only the chosen one has its own. */
static panel first_untitled(const canvas *on)
{
    panel count = tab_count(on), each = TASKS_PANEL;
    int room =
        on->grid.columns - 1 - 3 * (int)count - 1 - cq_text_width(panels[on->self->shown].title);
    for (; each < count && on->grid.columns >= 60; each++)
        if (each != on->self->shown && (room -= 1 + cq_text_width(panels[each].title)) < 0)
            break;
    return each;
}

static void draw_tabs(canvas *on)
{
    const inspector *self = on->self;
    put_run(on, 0, 0, on->grid.columns, rule_pen(on), on->status->focused ? "━" : "─");
    int x = 1;
    for (panel each = TASKS_PANEL; each < tab_count(on); each++) {
        bool chosen = each == self->shown && !self->helping;
        bool warns = (each == WAITS_PANEL &&
                      past_has_fresh_note(&self->known.past, self->known.stream.time)) ||
                     (each == CHANGES_PANEL && on->status->staging->unwritten);
        bool titled = chosen || each < first_untitled(on);
        cq_pen pen = chosen  ? styled(on->status->focused ? ACCENT : PLAIN, CQ_BOLD | CQ_REVERSE)
                     : warns ? WARNING
                             : PLAIN;
        int start = x;
        x = put(on, x, 0, chosen ? pen : FAINT,
                phrased(chosen ? "[%d" : " %d", (int)each + 1).text);
        x = put(on, x, 0, pen, titled ? phrased(" %s", panels[each].title).text : "");
        x = put(on, x, 0, pen, chosen ? "]" : warns ? "!" : " ");
        add_target(on, (target){TARGET_KEY, {start, 0, x - start, 1}, .key = '1' + (int)each});
    }
    const char *title = on->status->title ? base_name(on->status->title) : "";
    if (*title && x + cq_text_width(title) + 4 <= on->grid.columns)
        put_before(on, on->grid.columns - 1, 0, FAINT, phrased(" %s ", title).text);
}

/* A fault or a compile error stays in sight above the panel. Returns the rows that it took. */
static int draw_problem(const canvas *body)
{
    const char *problem = body->status->problem;
    if (!problem || !*problem || body->self->shown == LOG_PANEL)
        return 0;
    canvas on = canvas_part(body, 0, 0, body->grid.columns, (body->grid.rows + 1) / 2);
    canvas text = canvas_part(&on, 2, 0, on.grid.columns, on.grid.rows);
    int most = on.grid.rows;
    bool cut = wrap_above(&text.grid, -most - 1, 0, PLAIN, problem) == 0;
    int rows = wrap_above(&text.grid, 0, most, styled(ALARM, CQ_BOLD),
                          cut ? inspector_from_first_error(problem) : problem);
    for (int y = 0; y < rows; y++)
        put(&on, 0, y, ALARM, "┃");
    if (cut)
        put_before(&on, on.grid.columns, rows - 1, ACCENT, " … 6 shows it all");
    return rows;
}

static void draw_main_panel(canvas *area)
{
    draw_tabs(area);
    canvas body = body_of(area);
    if (area->self->helping) {
        add_target(&body,
                   (target){TARGET_PANEL, .area = {0, 0, body.grid.columns, body.grid.rows}});
        draw_help(&body);
        return;
    }
    int taken = draw_problem(&body);
    body = canvas_part(&body, 0, taken, body.grid.columns, body.grid.rows - taken);
    area->self->page_rows = body.grid.rows > 2 ? body.grid.rows - 1 : 1;
    draw_panel(&body, area->self->shown);
}

/* As many watches as fit, for a screen with no room for the Values panel. */
static void draw_watches_on_rule(canvas *pane, int y)
{
    const model *known = &pane->self->known;
    int x = (int)sizeof "- Waits --";
    for (size_t i = 0; i < known->watch_count; i++) {
        phrase name = phrased(" %s", known->watches[i].name);
        phrase value = phrased(" = %s ", known->watches[i].value);
        if (x + cq_text_width(name.text) + cq_text_width(value.text) >= pane->grid.columns)
            break;
        x = put(pane, put(pane, x, y, ACCENT, name.text), y, PLAIN, value.text);
    }
}

static void draw_pane(canvas *pane, bool has_annex)
{
    int width = pane->grid.columns;
    int bottom = pane->grid.rows - (pane->grid.rows > 5 ? FOOTER_ROWS : 1);
    canvas detail = canvas_part(pane, 1, bottom, width - 2, pane->grid.rows - 1 - bottom);
    canvas transport = canvas_part(pane, 1, pane->grid.rows - 1, width - 2, 1);
    draw_detail(&detail);
    draw_transport(&transport);

    int spare = pane->self->helping ? 0 : bottom;
    if (spare >= ROWS_FOR_SOURCE) {
        put_run(pane, 0, --bottom, width, FAINT, "─");
        bottom -= spare / 4;
        draw_side_panel(pane, (inspector_area){0, bottom, width, spare / 4}, SOURCE_PANEL);
    }
    if (spare >= ROWS_FOR_WAITS) {
        int rows = clamped(spare / 6, 5, 8);
        bottom -= rows;
        draw_side_panel(pane, (inspector_area){0, bottom, width, rows}, WAITS_PANEL);
        if (!has_annex)
            draw_watches_on_rule(pane, bottom);
    }
    canvas top = canvas_part(pane, 0, 0, width, bottom);
    draw_main_panel(&top);
}

static void draw_annex(canvas *annex)
{
    int width = annex->grid.columns, top = annex->grid.rows;
    if (top >= ROWS_FOR_VALUES) {
        int rows = clamped(top / 3, 4, 10),
            values = annex->status->attached ? width : width * 2 / 5;
        top -= rows;
        draw_side_panel(annex, (inspector_area){0, top, values, rows}, VALUES_PANEL);
        draw_side_panel(annex, (inspector_area){values, top, width - values, rows}, LOG_PANEL);
    }
    draw_side_panel(annex, (inspector_area){0, 0, width, top}, TIMELINE_PANEL);
}

static void make_ascii(cq_grid *grid)
{
    for (int y = 0; y < grid->rows; y++)
        for (int x = 0; x < grid->columns; x++) {
            cq_cell *cell = cq_grid_at(grid, x, y);
            char text[3];
            if (cell->width == 0 || (cell->text[0] && !cell->text[1]))
                continue;
            cq_cell_ascii(cell, text);
            for (int i = 0; text[i] && x + i < grid->columns; i++) {
                cell[i] = cq_cell_blank(cq_cell_pen(cell));
                cell[i].text[0] = text[i];
            }
        }
}

/* An area that has something at its left is parted from it by a line. */
static canvas open_area(const canvas *screen, const inspector_area *area)
{
    canvas on = canvas_part(screen, area->x, area->y, area->columns, area->rows);
    cq_grid_fill(&on.grid, PLAIN);
    if (area->x == 0)
        return on;
    for (int y = 0; y < on.grid.rows; y++)
        put(&on, 0, y, FAINT, screen->status->ascii ? "|" : "│");
    return canvas_part(&on, 1, 0, area->columns - 1, area->rows);
}

/* The help borrows rows from the stage above, so that all the keys show at once. */
static inspector_area with_room_for_help(inspector_area pane)
{
    int borrowed = clamped(ROWS_FOR_HELP - pane.rows, 0, pane.y);
    return (inspector_area){pane.x, pane.y - borrowed, pane.columns, pane.rows + borrowed};
}

/* An attached program may close or return at any time, and an old message must not hide that. */
static void drop_stale_message(inspector *self, const inspector_status *status)
{
    uint64_t hash = status->notice ? hash_text(status->notice) : 0;
    if (status->attached && hash && hash != self->notice_hash)
        self->message.text[0] = '\0';
    self->notice_hash = hash;
}

void inspector_draw(inspector *self, const inspector_status *status, const inspector_layout *layout,
                    cq_grid *screen)
{
    if (status->problem_task.bits && !self->fault_shown.bits)
        self->selected = 0;
    self->fault_shown = status->problem_task;

    canvas whole = {self, status, selected_task(self, status), selected_object(self, status),
                    .grid = *screen};
    self->target_count = 0;
    self->helping = self->helping && status->focused;
    follow_moved_lines(self);
    drop_stale_message(self, status);

    self->stage = layout->stage;
    self->is_pointing &= status->focused && status->staging;
    if (status->staging && status->focused) {
        inspector_area *area = &self->stage;
        canvas stage = canvas_part(&whole, area->x, area->y, area->columns, area->rows);
        add_target(&stage, (target){TARGET_STAGE, .area = {0, 0, area->columns, area->rows}});
        draw_stage_marks(&stage);
    }

    inspector_area pane_area = self->helping ? with_room_for_help(layout->pane) : layout->pane;
    canvas pane = open_area(&whole, &pane_area);
    canvas annex = open_area(&whole, &layout->annex);
    draw_pane(&pane, annex.grid.rows > 0);
    draw_annex(&annex);
    if (status->ascii) {
        make_ascii(&pane.grid);
        make_ascii(&annex.grid);
    }
}
