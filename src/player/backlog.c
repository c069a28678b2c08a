/* The pause menu's backlog: what has been said and answered, newest at the bottom. */
#include "panel.h"
#include "player.h"

#include <limits.h>
#include <string.h>

enum { BACKLOG_COLUMNS = 76, BACKLOG_ROWS = 40, ROWS_A_PAGE = 10 };

void history_key(player *self, int key)
{
    static const int moves[][2] = {{CQ_KEY_UP, 1},
                                   {CQ_KEY_DOWN, -1},
                                   {CQ_KEY_PAGE_UP, ROWS_A_PAGE},
                                   {CQ_KEY_PAGE_DOWN, -ROWS_A_PAGE},
                                   {CQ_KEY_HOME, SHRT_MAX},
                                   {CQ_KEY_END, -SHRT_MAX}};
    int *scroll = &self->menu.scroll;
    for (size_t i = 0; i < sizeof moves / sizeof *moves; i++)
        if (moves[i][0] == key)
            *scroll = smaller(larger(*scroll + moves[i][1], 0), SHRT_MAX);
    if (key == 'q')
        self->outcome = PLAYER_QUIT;
    if (key == CQ_KEY_ESCAPE || key == CQ_KEY_ENTER || key == 'b') {
        self->menu.in_backlog = false;
        playback_want(self->scene.play, RUNNER_BACKLOG, false);
    }
}

static int draw_answer(cq_grid *grid, int y, const char *answer)
{
    buffer text = {0};
    buffer_print(&text, "> %s", answer);
    y = panel_wrap(grid, y, PEN_ACCENT, buffer_text(&text));
    buffer_release(&text);
    return y;
}

/* Returns the row after the last. */
static int draw_lines(cq_grid *grid, int y, const runner_pair *lines, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        y += i > 0;
        if (strcmp(lines[i].name, ">") == 0) {
            y = draw_answer(grid, y, lines[i].value);
        } else {
            y = panel_wrap(grid, y, PEN_STRONG, lines[i].name);
            y = panel_wrap(grid, y, PEN_PLAIN, lines[i].value);
        }
    }
    return y;
}

void history_draw(player *self, cq_grid *screen)
{
    const runner_pair *lines;
    size_t count = playback_list(self->scene.play, RUNNER_BACKLOG, &lines);
    cq_grid area = panel_centered(screen, BACKLOG_COLUMNS, smaller(screen->rows - 2, BACKLOG_ROWS));
    cq_grid inside = panel_frame(&area, PEN_ACCENT, "Backlog");
    cq_grid nowhere = cq_grid_over(NULL, inside.columns, 0);
    int hidden = larger(draw_lines(&nowhere, 0, lines, count) - inside.rows, 0);
    self->menu.scroll = smaller(self->menu.scroll, hidden);
    draw_lines(&inside, self->menu.scroll - hidden, lines, count);
    if (!count)
        panel_wrap(&inside, 0, PEN_QUIET, "Nothing has been said yet.");
    if (self->menu.scroll < hidden)
        cq_grid_print(&area, area.columns - 1, 1, PEN_STRONG, "▲");
    if (self->menu.scroll > 0)
        cq_grid_print(&area, area.columns - 1, area.rows - 2, PEN_STRONG, "▼");
    panel_hints(&area, area.rows - 1, HINTS("Esc", "back", "↑↓", "scroll"));
}
