/* The lines around the selected task, with a little colour for C. */
#include "canvas.h"

#include "../grid/text.h"

#include <limits.h>
#include <string.h>

enum { NUMBER_WIDTH = 5, CODE_X = NUMBER_WIDTH + 2, TAB_STOP = 4 };

static const char *next_line(const char *line)
{
    const char *end = strchr(line, '\n');
    return end && end[1] ? end + 1 : NULL;
}

static bool in_word(char byte)
{
    return byte == '_' || (byte >= '0' && byte <= '9') ||
           ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

static const char *past_quote(const char *at, const char *end)
{
    char quote = *at++;
    while (at < end && *at != quote)
        at += *at == '\\' && at + 1 < end ? 2 : 1;
    return at < end ? at + 1 : end;
}

static const char *past_comment(const char *at, const char *end)
{
    for (const char *each = at + 2; at[1] == '*' && each + 1 < end; each++)
        if (each[0] == '*' && each[1] == '/')
            return each + 2;
    return end;
}

/* Returns where the token at `at` ends. A line is coloured by itself, without what came before. */
static const char *scan_token(const char *at, const char *end, cq_pen *pen)
{
    *pen = PLAIN;
    if (*at == '"' || *at == '\'') {
        *pen = LIVE;
        return past_quote(at, end);
    }
    if (*at == '/' && (at[1] == '*' || at[1] == '/')) {
        *pen = FAINT;
        return past_comment(at, end);
    }
    if (strncmp(at, "cq_", 3) == 0 || strncmp(at, "CQ_", 3) == 0)
        *pen = ACCENT;
    else if (*at >= '0' && *at <= '9')
        *pen = WARNING;
    const char *past = at + 1;
    while (past < end && in_word(*at) && in_word(*past))
        past++;
    return past;
}

static void draw_code(canvas *on, int y, const char *at, int shift)
{
    const char *end = at + strcspn(at, "\r\n"), *token_end = at;
    cq_pen pen = PLAIN;
    for (int column = 0; at < end && CODE_X + column - shift < on->grid.columns;) {
        if (at >= token_end)
            token_end = scan_token(at, end, &pen);
        cq_cell cell = cq_cell_blank(pen);
        bool tab = *at == '\t';
        at += cq_text_grapheme(at, (size_t)(end - at), &cell);
        if (!tab && column >= shift)
            cq_grid_put(&on->grid, CODE_X + column - shift, y, &cell);
        column += tab ? TAB_STOP - column % TAB_STOP : cell.width;
    }
}

/* The spaces that every line on show begins with. */
static int common_indent(const char *line, int count)
{
    size_t least = 80;
    for (; line && count; count--, line = next_line(line)) {
        size_t indent = strspn(line, " ");
        if (indent < least && !strchr("\r\n", line[indent]))
            least = indent;
    }
    return (int)least;
}

static void draw_lines(canvas *on, int current)
{
    int number = clamped(current - (on->grid.rows - 1) / 2, 1, INT_MAX);
    const char *line = source_line(&on->self->source, number);
    if (!line)
        put(on, 2, 0, FAINT, "The file is shorter than it was when this was compiled.");

    int shift = common_indent(line, on->grid.rows);
    for (int y = 0; line && y < on->grid.rows; y++, number++, line = next_line(line)) {
        put_before(on, NUMBER_WIDTH, y, number == current ? STRONG : FAINT,
                   phrased("%d", number).text);
        draw_code(on, y, line, shift);
        if (number == current) {
            put(on, NUMBER_WIDTH, y, styled(ACCENT, CQ_BOLD), "›");
            highlight_row(on, y);
        }
    }
}

void draw_source(canvas *on)
{
    const task *selected = on->selected;
    const inspector_object *object = described_object(on->self, on->status);
    inspector_call shown = {selected ? selected->file : "", .line = selected ? selected->line : 0};
    if (object && *object->placed_by.file)
        shown = object->placed_by;
    if (!*shown.file)
        put(on, 2, 0, FAINT, selected ? "This task has no file and line." : "No task is selected.");
    else if (source_text(&on->self->source, shown.file, on->status))
        draw_lines(on, shown.line);
    else
        put(on, 2, 0, FAINT, phrased("Cannot read %s on this machine.", shown.file).text);
}
