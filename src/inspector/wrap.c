/* Text of many lines, such as a log or a compiler's output, wrapped into a pane. */
#include "view.h"

#include "../grid/text.h"

#include <limits.h>
#include <string.h>

enum { TAB_STOP = 8, LOOKAHEAD = 1024 };

/* One line of the text, of any length, read a window of graphemes at a time. */
typedef struct {
    const char *next, *end;
    size_t column; /* from the line's start, for tab stops */
    cq_cell cells[LOOKAHEAD];
    size_t count;
} line_reader;

static void refill(line_reader *line, cq_pen pen)
{
    while (line->next < line->end && line->count < LOOKAHEAD) {
        cq_cell *cell = &line->cells[line->count++];
        *cell = cq_cell_blank(pen);
        if (*line->next != '\t')
            line->next += cq_text_grapheme(line->next, (size_t)(line->end - line->next), cell);
        else if (line->column % TAB_STOP == TAB_STOP - 1)
            line->next++;
        line->column += cell->width;
    }
}

/* How many cells from `first` on fit in a row. */
static size_t fitting(const line_reader *line, size_t first, int columns)
{
    size_t end = first;
    while (end < line->count && (columns -= line->cells[end].width) >= 0)
        end++;
    return end - first;
}

static bool word_is_wider(const line_reader *line, size_t first, int columns)
{
    size_t last = first + fitting(line, first, columns);
    for (size_t i = first; i <= last; i++)
        if (i == line->count || line->cells[i].text[0] == ' ')
            return false;
    return true;
}

/* As cq_text_wrap, but a word that must be cut anyway, such as a path, fills the row first. */
static size_t break_row(const line_reader *line, int columns, size_t *used)
{
    size_t shown = cq_text_wrap(line->cells, line->count, columns, used);
    size_t fit = fitting(line, 0, columns);
    if (shown < *used && *used < fit && word_is_wider(line, *used, columns))
        shown = *used = fit;
    return shown;
}

static int wrap_line(cq_grid *grid, int y, int bottom, cq_pen pen, const char *text,
                     const char *end)
{
    line_reader line;
    line.next = text;
    line.end = end;
    line.column = line.count = 0;
    for (refill(&line, pen); line.count && y < bottom; refill(&line, pen), y++) {
        size_t used, shown = break_row(&line, grid->columns, &used);
        int x = 0;
        for (size_t i = 0; i < shown; x += line.cells[i++].width)
            cq_grid_put(grid, x, y, &line.cells[i]);
        line.count -= used;
        memmove(line.cells, line.cells + used, line.count * sizeof *line.cells);
    }
    return y + (text == end);
}

int wrap_above(cq_grid *grid, int y, int bottom, cq_pen pen, const char *text)
{
    while (*text && y < bottom) {
        const char *end = text + strcspn(text, "\n");
        y = wrap_line(grid, y, bottom, pen, text, end - (end > text && end[-1] == '\r'));
        text = end + (*end == '\n');
    }
    return y;
}

int inspector_wrap(cq_grid *grid, int y, cq_pen pen, const char *text)
{
    return wrap_above(grid, y, INT_MAX, pen, text);
}

const char *inspector_from_first_error(const char *output)
{
    for (const char *word = output; (word = strstr(word, "error: ")); word++) {
        const char *line = word;
        while (line > output && line[-1] != '\n')
            line--;
        /* An indented line quotes the source, which may say anything. */
        if (*line != ' ' && (word == line || word[-1] == ' '))
            return line;
    }
    return output;
}
