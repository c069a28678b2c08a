/* The two plain panels: variables with watched values, and the scene's log. */
#include "canvas.h"

#include "../grid/text.h"

#include <string.h>

enum { MOST_VARIABLES = 500000, MOST_LOG_LINES = 10000 };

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

    int first = clamp_scroll(on, VALUES_PANEL, count);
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

/* Where the last `*count` lines start. Takes those that it found off `*count`. */
static const char *last_lines(const char *text, int *count)
{
    const char *at = text + strlen(text);
    for (; *count > 0 && at > text; --*count)
        do
            at--;
        while (at > text && at[-1] != '\n');
    return at;
}

/* It scrolls from the end, where the newest lines are. A problem comes last, uncut. */
void draw_log(canvas *on)
{
    const char *log = on->status->log ? on->status->log : "";
    const char *problem = on->status->problem ? on->status->problem : "";
    if (!*log && !*problem)
        put(on, 2, 0, FAINT,
            on->status->attached ? "The program keeps its own output."
                                 : "The scene has printed nothing.");

    canvas text = canvas_part(on, 2, 0, on->grid.columns, on->grid.rows);
    int lines = clamped(on->grid.rows + on->self->scroll[LOG_PANEL], 1, MOST_LOG_LINES);
    problem = last_lines(problem, &lines);
    log = last_lines(log, &lines);

    int below = text.grid.rows;
    int rows =
        inspector_wrap(&text.grid, inspector_wrap(&text.grid, below, PLAIN, log), ALARM, problem) -
        below;
    int y = clamped(text.grid.rows - rows + clamp_scroll(on, LOG_PANEL, rows), -rows, 0);
    inspector_wrap(&text.grid, inspector_wrap(&text.grid, y, PLAIN, log), ALARM, problem);
}
