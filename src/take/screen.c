/* Screen files: a stage's text and colours, to be read by people and compared. */
#include "screen.h"

#include "../grid/color.h"
#include "../grid/encoding.h"
#include "../grid/text.h"

#include <stdlib.h>
#include <string.h>

enum { SCREEN_VERSION = 1, MOST_RUNS_SHOWN = 4 };

static const char heading[] = "cueline screen ";

/* ---- Writing ---- */

/* What cannot be seen does not count: a blank has a foreground only when reversed or underlined. */
static cq_pen visible_pen(const cq_cell *cell)
{
    bool blank = strcmp(cell->text, " ") == 0 && !(cell->style & (CQ_REVERSE | CQ_UNDERLINE));
    return blank ? (cq_pen){.bg = cell->bg} : cq_cell_pen(cell);
}

static cq_pen pen_at(const cq_cell *row, int x)
{
    return visible_pen(&row[x > 0 && row[x].width == 0 ? x - 1 : x]);
}

static bool same_pen(cq_pen a, cq_pen b)
{
    return a.fg == b.fg && a.bg == b.bg && a.style == b.style;
}

static void write_pen(cq_pen pen, buffer *text)
{
    static const char *const styles[] = {"bold", "dim", "italic", "underline", "reverse"};
    char name[16];
    for (unsigned bit = 0; bit < sizeof styles / sizeof *styles; bit++)
        if (pen.style & 1U << bit)
            buffer_print(text, " %s", styles[bit]);
    if (pen.fg)
        buffer_print(text, " %s", cq_color_name(pen.fg, name));
    if (pen.bg)
        buffer_print(text, " on %s", cq_color_name(pen.bg, name));
}

static void write_colors(const cq_grid *screen, int y, buffer *text)
{
    const cq_cell *row = cq_grid_at(screen, 0, y);
    bool any = false;
    for (int x = 0, end; x < screen->columns; x = end) {
        cq_pen pen = pen_at(row, x);
        for (end = x + 1; end < screen->columns && same_pen(pen_at(row, end), pen);)
            end++;
        if (same_pen(pen, (cq_pen){0}))
            continue;
        if (any)
            buffer_print(text, ", %d", x);
        else
            buffer_print(text, "row %d: %d", y, x);
        if (end - 1 > x)
            buffer_print(text, "-%d", end - 1);
        write_pen(pen, text);
        any = true;
    }
    if (any)
        buffer_print(text, "\n");
}

void screen_write(const cq_grid *screen, buffer *text)
{
    buffer_print(text, "%s%d\nsize %dx%d\n", heading, SCREEN_VERSION, screen->columns,
                 screen->rows);
    int digits = screen->rows > 100 ? 3 : 2;
    for (int y = 0; y < screen->rows; y++) {
        buffer_print(text, "%0*d|", digits, y);
        for (int x = 0; x < screen->columns; x++)
            buffer_add(text, cq_grid_at(screen, x, y)->text,
                       strlen(cq_grid_at(screen, x, y)->text));
        buffer_print(text, "|\n");
    }
    for (int y = 0; y < screen->rows; y++)
        write_colors(screen, y, text);
}

/* ---- Comparing ---- */

typedef struct {
    const char *start;
    int length;
} span;

/* The next line that is not blank, without the blanks around it. */
static span next_line(const char **text)
{
    *text += strspn(*text, " \t\n");
    span line = {*text, (int)strcspn(*text, "\n")};
    *text += line.length;
    while (line.length > 0 && strchr(" \t", line.start[line.length - 1]))
        line.length--;
    return line;
}

static bool same_span(span a, span b)
{
    return a.length == b.length && memcmp(a.start, b.start, (size_t)a.length) == 0;
}

static bool is_color_line(span line)
{
    return strncmp(line.start, "row ", 4) == 0;
}

/* Lines come in this order, which lets two files be compared by merging. */
static long rank_of(span line)
{
    enum { ROWS = 1 << 20 };
    bool colors = is_color_line(line);
    if (line.length == 0)
        return 3L * ROWS;
    if (!colors && (line.start[0] < '0' || line.start[0] > '9'))
        return line.start[0] == 'c' ? -2 : -1;
    long row = strtol(line.start + (colors ? 4 : 0), NULL, 10);
    return (row < 0 || row > ROWS ? ROWS : row) + (colors ? ROWS : 0);
}

static span next_run(span *rest)
{
    const char *comma = memchr(rest->start, ',', (size_t)rest->length);
    span run = {rest->start, comma ? (int)(comma - rest->start) : rest->length};
    int used = run.length + (comma != NULL);
    *rest = (span){rest->start + used, rest->length - used};
    return run;
}

static bool has_run(span runs, span wanted)
{
    while (runs.length > 0)
        if (same_span(next_run(&runs), wanted))
            return true;
    return false;
}

static span runs_of(span line)
{
    const char *colon = memchr(line.start, ':', (size_t)line.length);
    int skipped = colon ? (int)(colon + 1 - line.start) : line.length;
    return (span){line.start + skipped, line.length - skipped};
}

/* A row of colours may be very long, so only the runs that the other lacks are shown. */
static void show_line(char sign, span line, span other, buffer *difference)
{
    span runs = is_color_line(line) ? runs_of(line) : (span){line.start, 0};
    buffer_print(difference, "%c %.*s", sign, line.length - runs.length, line.start);
    for (int shown = 0; runs.length > 0 && shown <= MOST_RUNS_SHOWN;) {
        span run = next_run(&runs);
        if (has_run(runs_of(other), run))
            continue;
        if (shown == MOST_RUNS_SHOWN)
            run = (span){" ...", 4};
        buffer_print(difference, "%s%.*s", shown++ ? "," : "", run.length, run.start);
    }
    buffer_print(difference, "\n");
}

static bool compare(const char *stored, const char *actual, buffer *difference)
{
    bool same = true;
    span old = next_line(&stored), new = next_line(&actual);
    while (old.length > 0 || new.length > 0) {
        long order = rank_of(old) - rank_of(new);
        span none = {"", 0};
        if (!same_span(old, new)) {
            same = false;
            if (order <= 0)
                show_line('-', old, order == 0 ? new : none, difference);
            if (order >= 0)
                show_line('+', new, order == 0 ? old : none, difference);
        }
        old = order <= 0 ? next_line(&stored) : old;
        new = order >= 0 ? next_line(&actual) : new;
    }
    return same;
}

/* An editor or a file system may have saved "é" as "e" and an accent, or the other way round. */
static bool compare_composed(const char *stored, const char *actual, buffer *difference)
{
    char *old = cq_text_composed(stored), *new = cq_text_composed(actual);
    bool same =
        old && new ? compare(old, new, difference) : buffer_fail(difference, "out of memory\n");
    free(old);
    free(new);
    return same;
}

bool screen_matches(const char *stored, size_t size, const char *actual, buffer *difference)
{
    char *clean = cq_text_from_file(stored, size, NULL);
    if (!clean)
        return buffer_fail(difference, "out of memory\n");
    const char *text = clean + strspn(clean, " \t\n");
    bool is_screen = strncmp(text, heading, strlen(heading)) == 0;
    long version = is_screen ? strtol(text + strlen(heading), NULL, 10) : 0;
    bool matches = false;
    if (version > SCREEN_VERSION)
        buffer_print(difference, "it is version %ld, which is newer than this cueline\n", version);
    else if (!is_screen)
        buffer_print(difference, "it is not a screen file: it should start '%s1'\n", heading);
    else
        matches = compare_composed(text, actual, difference);
    free(clean);
    return matches;
}
