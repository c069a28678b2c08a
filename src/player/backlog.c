/* The pause menu's backlog: what has been said and answered, newest at the bottom. */
#include "panel.h"
#include "pause.h"

#include <limits.h>

enum { BACKLOG_COLUMNS = 76, BACKLOG_ROWS = 40, ROWS_A_PAGE = 10 };

int backlog_scroll(int scroll, int key)
{
    static const int moves[][2] = {{CQ_KEY_UP, 1},
                                   {CQ_KEY_DOWN, -1},
                                   {CQ_KEY_PAGE_UP, ROWS_A_PAGE},
                                   {CQ_KEY_PAGE_DOWN, -ROWS_A_PAGE},
                                   {CQ_KEY_HOME, SHRT_MAX},
                                   {CQ_KEY_END, -SHRT_MAX}};
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++)
        if (moves[i][0] == key)
            scroll += moves[i][1];
    return smaller(larger(scroll, 0), SHRT_MAX);
}

static int draw_answer(cq_grid *grid, int y, const char *answer)
{
    buffer text = {0};
    buffer_print(&text, "> %s", answer);
    y = inspector_wrap(grid, y, PEN_ACCENT, buffer_text(&text));
    buffer_release(&text);
    return y;
}

/* Returns the row after the last. */
static int draw_lines(cq_grid *grid, int y, const runner_item *lines, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        y += i > 0;
        if (lines[i].number && !*lines[i].name) {
            y = draw_answer(grid, y, lines[i].value);
        } else {
            y = inspector_wrap(grid, y, PEN_STRONG, lines[i].name);
            y = inspector_wrap(grid, y, PEN_PLAIN, lines[i].value);
        }
    }
    return y;
}

int backlog_draw(const playback *play, int scroll, cq_grid *screen)
{
    const runner_item *lines;
    size_t count = playback_list(play, RUNNER_BACKLOG, &lines);
    cq_grid area = panel_centered(screen, BACKLOG_COLUMNS, smaller(screen->rows - 2, BACKLOG_ROWS));
    cq_grid inside = panel_frame(&area, PEN_ACCENT, "Backlog");
    cq_grid nowhere = cq_grid_over(NULL, inside.columns, 0);
    int hidden = larger(draw_lines(&nowhere, 0, lines, count) - inside.rows, 0);
    scroll = smaller(scroll, hidden);
    draw_lines(&inside, scroll - hidden, lines, count);
    if (!count)
        inspector_wrap(&inside, 0, PEN_QUIET, "Nothing has been said yet.");
    if (scroll < hidden)
        cq_grid_print(&area, area.columns - 1, 1, PEN_STRONG, "▲");
    if (scroll > 0)
        cq_grid_print(&area, area.columns - 1, area.rows - 2, PEN_STRONG, "▼");
    panel_hints(&area, area.rows - 1, HINTS("Esc", "back", "↑↓", "scroll"));
    return scroll;
}
