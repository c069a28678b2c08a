/* Sizes, places and draws a dialogue box or a speech bubble, in a view of any size. */
#include "../art/art.h"
#include "../grid/text.h"
#include "box_text.h"
#include "values.h"

#include <stdio.h>

enum {
    PAGE_LINES = 3,
    WIDEST_BOX = 100,
    WIDEST_BUBBLE = 40,
    NARROWEST_PADDED = 14,
    LEAST_BESIDE_PORTRAIT = 20, /* columns of text */
    PORTRAIT_GAP = 2
};

typedef struct {
    cq_area outer;
    int border, margin; /* rows above and below the text; columns left and right of it */
    const cq_grid *portrait;
    cq_text_extent lines;
} layout;

static const cq_object_state *bubble_target(const cq_box *box)
{
    return cq_object_state_of(box->style.over);
}

static int portrait_columns(const layout *plan)
{
    return plan->portrait ? plan->portrait->columns + PORTRAIT_GAP : 0;
}

static int text_columns(const layout *plan)
{
    return cq_max(plan->outer.columns - 2 * plan->margin - portrait_columns(plan), 1);
}

/* The width, border and portrait, which depend on the view's size and not on the text. */
static layout fit_width(const cq_box *box, int columns, int rows)
{
    layout plan = {.outer.columns =
                       cq_min(columns, bubble_target(box) ? WIDEST_BUBBLE : WIDEST_BOX)};
    plan.border = rows >= 3 && columns >= 4;
    plan.margin = plan.border + (plan.border && columns >= NARROWEST_PADDED);
    const cq_grid *portrait =
        box->portrait && !bubble_target(box) ? &box->portrait->art.grid : NULL;
    if (portrait && portrait->rows + 2 <= rows * 2 / 5 &&
        text_columns(&plan) - portrait->columns - PORTRAIT_GAP >= LEAST_BESIDE_PORTRAIT)
        plan.portrait = portrait;
    return plan;
}

cq_area cq_box_page_size(const cq_box *box)
{
    const cq_stage *stage = box->task.stage;
    layout plan = fit_width(box, stage->columns, stage->rows);
    int lines = cq_max(PAGE_LINES, plan.portrait ? plan.portrait->rows : 0);
    return (cq_area){.columns = text_columns(&plan),
                     .rows = cq_min(lines, stage->rows - 2 * plan.border)};
}

/* A box keeps one height from page to page, except in a view shorter than the stage.
 */
static int least_lines(const cq_box *box, const cq_grid *view, const layout *plan)
{
    int lines = bubble_target(box) || view->rows < box->task.stage->rows ? 1 : PAGE_LINES;
    return cq_max(lines, plan->portrait ? plan->portrait->rows : 0);
}

/* When the text does not fit, the portrait goes, and then the border. */
static layout lay_out(const cq_box *box, const cq_grid *view)
{
    layout plan = fit_width(box, view->columns, view->rows);
    plan.lines = cq_box_text_measure(box, text_columns(&plan));
    if (plan.portrait && plan.lines.count + 2 > view->rows) {
        plan.portrait = NULL;
        plan.lines = cq_box_text_measure(box, text_columns(&plan));
    }
    if (plan.lines.count + 2 > view->rows && box->prompt.state != CQ_PROMPT_MENU) {
        plan = (layout){.outer.columns = view->columns};
        plan.lines = cq_box_text_measure(box, view->columns);
    }
    if (bubble_target(box)) {
        int snug = cq_max(plan.lines.widest, cq_text_width(box->speaker) + 2) + 2 * plan.margin;
        plan.outer.columns = cq_min(plan.outer.columns, snug);
    }
    int lines = cq_max(plan.lines.count, least_lines(box, view, &plan));
    plan.outer.rows = cq_min(lines + 2 * plan.border, view->rows);

    int spare = view->rows - plan.outer.rows;
    cq_box_place place = box->style.place;
    plan.outer.x = (view->columns - plan.outer.columns) / 2;
    plan.outer.y = place == CQ_BOX_TOP ? 0 : place == CQ_BOX_MIDDLE ? spare / 2 : spare;
    return plan;
}

int cq_box_rows_cut(const cq_box *box)
{
    const cq_stage *stage = box->task.stage;
    layout plan = lay_out(box, &(cq_grid){.columns = stage->columns, .rows = stage->rows});
    return stage->own_dialogue ? 0
                               : cq_max(0, plan.lines.count + 2 * plan.border - plan.outer.rows);
}

int cq_box_rows_hidden(const cq_box *box, const cq_grid *view)
{
    return bubble_target(box) || box->style.place > CQ_BOX_BOTTOM ? 0
                                                                  : lay_out(box, view).outer.rows;
}

/* Above the object if there is room, or else below it; and always inside the view. */
static void place_bubble(cq_area *bubble, cq_area object, const cq_grid *view)
{
    int above = object.y - bubble->rows;
    int below = object.y + object.rows;
    int x = object.x + object.columns / 2 - bubble->columns / 2;
    int y = above >= 0 || below + bubble->rows > view->rows ? above : below;
    bubble->x = cq_max(0, cq_min(x, view->columns - bubble->columns));
    bubble->y = cq_max(0, cq_min(y, view->rows - bubble->rows));
}

static void draw_tail(cq_grid *frame, cq_area bubble, cq_area object, cq_pen pen)
{
    int x = cq_max(1, cq_min(object.x + object.columns / 2 - bubble.x, frame->columns - 2));
    bool points_down = bubble.y < object.y;
    cq_grid_print(frame, x, points_down ? frame->rows - 1 : 0, pen, points_down ? "┬" : "┴");
}

/* On the bottom border: the seconds left, and a bar that shrinks towards them. */
static void draw_time_left(const cq_box *box, cq_grid *frame, cq_pen pen)
{
    /* The clock is a float: without the margin, the number could change a tick late. */
    double left = cq_box_seconds_left(box) - box->time_limit * 1e-6;
    char label[24];
    int widest = snprintf(label, sizeof label, " %.0f s ", ceil(box->time_limit));
    snprintf(label, sizeof label, " %*.0f s ", widest - 4, fmax(ceil(left), 1));
    int room = frame->columns - 4 - widest;
    int y = frame->rows - 1;
    pen.fg = left <= box->time_limit / 4 ? CQ_BRIGHT_RED : pen.fg ? pen.fg : CQ_YELLOW;
    int x =
        cq_grid_print(frame, room < 0 ? 0 : 2, y, (cq_pen){.fg = pen.fg, .style = CQ_BOLD}, label);
    for (int i = 0; i < room * left / box->time_limit; i++)
        x = cq_grid_print(frame, x, y, pen, "━");
}

static void draw_labels(const cq_box *box, cq_grid *frame, cq_pen pen)
{
    cq_pen bold = {.fg = pen.fg, .style = CQ_BOLD};
    if (*box->speaker && frame->columns > 6) {
        int x = cq_grid_print(frame, 2, 0, pen, " ");
        x = cq_grid_print_within(frame, x, 0, frame->columns - 5, bold, box->speaker);
        cq_grid_print(frame, x, 0, pen, " ");
    }
    if (box->time_limit > 0)
        draw_time_left(box, frame, pen);
    if (box->prompt.state == CQ_PROMPT_PAGE && box->style.seconds == 0)
        cq_grid_print(frame, frame->columns - 3, frame->rows - 1, bold,
                      box->prompt.last_page ? "▸" : "▾");
}

/* At the right of a border: "▾ 12", with no word to translate. Or else the arrow alone. */
static void draw_more(cq_grid *frame, int y, bool has_border, const char *arrow, int count,
                      cq_color color)
{
    enum { NARROWEST_WITH_COUNT = 16 };
    if (!count)
        return;
    char label[32];
    snprintf(label, sizeof label, " %s %d ", arrow, count);
    bool has_room = has_border && frame->columns >= NARROWEST_WITH_COUNT;
    int x = frame->columns - (has_room ? cq_text_width(label) + 2 : 1 + has_border);
    cq_grid_print(frame, x, y, (cq_pen){.fg = color, .style = CQ_BOLD}, has_room ? label : arrow);
}

static void draw_portrait(cq_grid *frame, const layout *plan, const cq_box *box)
{
    cq_grid shown = cq_art_frame(plan->portrait, cq_poser_frame(&box->poser));
    for (int y = 0; y < plan->portrait->rows; y++) {
        for (int x = 0; x < plan->portrait->columns; x++) {
            cq_cell cell = *cq_grid_at(&shown, x, y);
            cell.fg = cell.fg ? cell.fg : box->style.color;
            if (!cq_art_is_transparent(&cell))
                cq_grid_put(frame, plan->margin + x, plan->border + y, &cell);
        }
    }
}

void cq_box_draw(const cq_box *box, cq_grid *view, cq_point camera, cq_area crop)
{
    layout plan = lay_out(box, view);
    const cq_object_state *target = bubble_target(box);
    cq_area object = {0};
    if (target) {
        object = cq_object_area(target, camera);
        object.x -= crop.x;
        object.y -= crop.y;
        place_bubble(&plan.outer, object, view);
    }

    cq_grid frame =
        cq_grid_window(view, plan.outer.x, plan.outer.y, plan.outer.columns, plan.outer.rows);
    cq_pen pen = {.fg = box->style.color};
    cq_grid_fill(&frame, (cq_pen){0});
    if (plan.border) {
        cq_grid_border(&frame, pen);
        if (target)
            draw_tail(&frame, plan.outer, object, pen);
        draw_labels(box, &frame, pen);
    }
    if (plan.portrait)
        draw_portrait(&frame, &plan, box);
    cq_grid text = cq_grid_window(&frame, plan.margin + portrait_columns(&plan), plan.border,
                                  text_columns(&plan), frame.rows - 2 * plan.border);
    cq_options_hidden hidden = cq_box_text_draw(box, &text);
    draw_more(&frame, 0, plan.border, "▴", hidden.above, pen.fg);
    draw_more(&frame, frame.rows - 1, plan.border, "▾", hidden.below, pen.fg);
}
