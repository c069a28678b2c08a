/* Frames and key hints. */
#include "panel.h"

#include "../grid/text.h"

enum { HINT_GAP = 3, MESSAGE_COLUMNS = 60 };

cq_grid panel_centered(const cq_grid *grid, int columns, int rows)
{
    columns = smaller(columns, grid->columns);
    rows = smaller(rows, grid->rows);
    return cq_grid_window(grid, (grid->columns - columns) / 2, (grid->rows - rows) / 2, columns,
                          rows);
}

cq_grid panel_frame(cq_grid *area, cq_pen pen, const char *title)
{
    cq_grid_fill(area, PEN_PLAIN);
    cq_grid_border(area, pen);
    if (title) {
        pen.style |= CQ_BOLD;
        int x = cq_grid_print(area, 2, 0, pen, " ");
        x = cq_grid_print_within(area, x, 0, area->columns - 6, pen, title);
        cq_grid_print(area, x, 0, pen, " ");
    }
    return cq_grid_window(area, 2, 1, area->columns - 4, area->rows - 2);
}

int panel_wrapped_rows(int columns, const char *text)
{
    cq_grid nowhere = cq_grid_over(NULL, columns, 0);
    return inspector_wrap(&nowhere, 0, PEN_PLAIN, text);
}

void panel_hints(cq_grid *grid, int y, const char *const *hints)
{
    int count = 0, width = 2 - HINT_GAP;
    for (; hints[count]; count += 2) {
        int more = HINT_GAP + cq_text_width(hints[count]) + 1 + cq_text_width(hints[count + 1]);
        if (width + more > grid->columns)
            break;
        width += more;
    }
    int x = (grid->columns - width) / 2;
    cq_grid strip = cq_grid_window(grid, x, y, larger(width, 0), 1);
    cq_grid_fill(&strip, PEN_PLAIN);
    x++;
    for (int i = 0; i < count; i += 2) {
        x = cq_grid_print(grid, x, y, PEN_ACCENT, hints[i]);
        x = cq_grid_print(grid, x + 1, y, PEN_QUIET, hints[i + 1]) + HINT_GAP;
    }
}

void panel_message(cq_grid *screen, cq_pen pen, const char *title, const char *text,
                   const char *const *hints)
{
    int columns = smaller(screen->columns, MESSAGE_COLUMNS);
    int rows = panel_wrapped_rows(columns - 4, text);
    cq_grid area = panel_centered(screen, columns, rows + 4);
    cq_grid inside = panel_frame(&area, pen, title);
    inspector_wrap(&inside, inside.rows > rows, PEN_PLAIN, text);
    panel_hints(&area, area.rows - 1, hints);
}
