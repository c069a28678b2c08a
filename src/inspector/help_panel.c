/* The list of keys, from their table, in as many columns as fit. */
#include "canvas.h"
#include "keys.h"

#include <string.h>

enum { COLUMN_WIDTH = 37, LABEL_WIDTH = 11, MOST_LINES = 64 };

/* A group's heading, or one of its keys. */
typedef struct {
    const key_binding *binding;
    bool heading;
} help_line;

static int list_lines(const canvas *on, help_line lines[MOST_LINES])
{
    int count = 0;
    const char *group = "";
    for (size_t i = 0; i < key_binding_count && count + 2 <= MOST_LINES; i++) {
        const key_binding *binding = &key_bindings[i];
        if (!binding->label || (on->status->attached && binding->key == CQ_KEY_TAB) ||
            (!on->status->staging && binding->need == NEEDS_STAGE))
            continue;
        if (strcmp(group, binding->group) != 0)
            lines[count++] = (help_line){binding, true};
        lines[count++] = (help_line){binding, false};
        group = binding->group;
    }
    return count;
}

static void draw_line(canvas *on, int x, int y, const help_line *line)
{
    const key_binding *binding = line->binding;
    bool possible = !refusal(on->status, binding->need);
    if (line->heading) {
        put(on, x, y, STRONG, binding->group);
        return;
    }
    put_before(on, x + LABEL_WIDTH, y, possible ? styled(ACCENT, CQ_BOLD) : FAINT, binding->label);
    put(on, x + LABEL_WIDTH + 2, y, possible ? PLAIN : FAINT, binding->help);
}

void draw_help(canvas *on)
{
    help_line lines[MOST_LINES];
    int count = list_lines(on, lines);
    int columns = clamped(on->grid.columns / COLUMN_WIDTH, 1, 2);
    int rows = (count + columns - 1) / columns;
    int *scroll = &on->self->help_scroll;
    *scroll = clamped(*scroll, 0, rows - on->grid.rows);

    for (int i = 0; i < count; i++)
        draw_line(on, 1 + i / rows * COLUMN_WIDTH, i % rows - *scroll, &lines[i]);
    if (*scroll + on->grid.rows < rows)
        put_before(on, on->grid.columns, on->grid.rows - 1, ACCENT, " ↓ more");
}
