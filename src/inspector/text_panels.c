/* The two plain panels: variables with watched values, and the scene's log. */
#include "canvas.h"

#include "../grid/text.h"

#include <string.h>

enum { MOST_VARIABLES = 10000, MOST_LOG_LINES = 10000 };

static inspector_variable value_at(const canvas *on, size_t index, bool *watched)
{
    const model *known = &on->self->known;
    *watched = index < known->watch_count;
    if (*watched)
        return (inspector_variable){known->watches[index].name, known->watches[index].value};
    return on->status->variables[index - known->watch_count];
}

void draw_values(canvas *on)
{
    size_t variables = on->status->variable_count;
    int count = (int)(on->self->known.watch_count +
                      (variables < MOST_VARIABLES ? variables : MOST_VARIABLES));
    if (!count)
        put(on, 2, 0, FAINT,
            on->status->attached ? "Nothing is watched: see cq_watch."
                                 : "No variables or watches.");

    int first = settle_scroll(on, VALUES_PANEL, count);
    int shown = clamped(count - first, 0, on->grid.rows), widest = 0;
    bool watched;
    for (int y = 0; y < shown; y++) {
        int width = cq_text_width(value_at(on, (size_t)first + (size_t)y, &watched).name);
        widest = clamped(width, widest, on->grid.columns / 2);
    }
    for (int y = 0; y < shown; y++) {
        inspector_variable each = value_at(on, (size_t)first + (size_t)y, &watched);
        put_within(on, 2, y, 2 + widest, ACCENT, each.name);
        int x = put(on, 2 + widest, y, FAINT, " = ");
        put(on, x, y, PLAIN, watched ? each.value : phrased("\"%s\"", each.value).text);
    }
}

/* Where the last `count` lines start. */
static const char *last_lines(const char *text, int count)
{
    const char *at = text + strlen(text);
    if (at > text && at[-1] == '\n')
        at--;
    for (; at > text; at--)
        if (at[-1] == '\n' && --count == 0)
            break;
    return at;
}

/* Its scroll counts from the end, where the news is. A problem comes last, and whole. */
void draw_log(canvas *on)
{
    const char *log = on->status->log ? on->status->log : "";
    const char *problem = on->status->problem ? on->status->problem : "";
    if (!*log && !*problem)
        put(on, 2, 0, FAINT,
            on->status->attached ? "The program keeps its own output."
                                 : "The scene has printed nothing.");

    canvas text = canvas_part(on, 2, 0, on->grid.columns, on->grid.rows);
    log = last_lines(log, clamped(on->grid.rows + on->self->scroll[LOG_PANEL], 1, MOST_LOG_LINES));

    int below = text.grid.rows;
    int rows =
        inspector_wrap(&text.grid, inspector_wrap(&text.grid, below, PLAIN, log), ALARM, problem) -
        below;
    int y = clamped(text.grid.rows - rows + settle_scroll(on, LOG_PANEL, rows), -rows, 0);
    inspector_wrap(&text.grid, inspector_wrap(&text.grid, y, PLAIN, log), ALARM, problem);
}
