/* Reads text with ANSI escapes into cells, in two passes: one measures and one draws. */
#include "ansi.h"

#include "../grid/text.h"
#include "escape.h"

#include <string.h>

/* The cursor may stray this far: only what is typed there counts against the limits. */
enum { TAB_STOP = 8, FARTHEST = 100 * CQ_ART_MAX_SIDE };

typedef struct {
    const cq_art_file *file;
    cq_dialect dialect;
    bool bare_return_ends_line;
    cq_grid *art; /* NULL while measuring */
    size_t at;
    size_t last_clear; /* nothing before the last "clear the screen" is drawn */
    long line, x, y, saved_x, saved_y, columns, rows;
    cq_rendition rendition;
    cq_pen pen;
} ansi_reader;

static long within(long value, long last)
{
    return value < 0 ? 0 : value > last ? last : value;
}

static void move_to(ansi_reader *reader, long x, long y)
{
    reader->x = within(x, reader->dialect.wrap ? reader->dialect.wrap : FARTHEST);
    reader->y = within(y, FARTHEST);
}

static bool grow_to(ansi_reader *reader, long columns, long rows)
{
    if (columns <= reader->columns && rows <= reader->rows)
        return true;
    reader->columns = columns > reader->columns ? columns : reader->columns;
    reader->rows = rows > reader->rows ? rows : reader->rows;
    return cq_art_file_check_size(reader->file, reader->line, reader->columns, reader->rows);
}

static void update_pen(ansi_reader *reader)
{
    reader->pen = reader->dialect.dos
                      ? cq_rendition_on_vga(&reader->rendition, reader->dialect.ice_colors)
                      : reader->rendition.pen;
}

static bool read_grapheme(ansi_reader *reader, const char *text, size_t left)
{
    cq_cell cell = cq_cell_blank(reader->pen);
    reader->at += cq_text_grapheme(text, left, &cell);
    int width = cell.width;
    if (reader->dialect.wrap && reader->x + width > reader->dialect.wrap)
        move_to(reader, 0, reader->y + 1);
    bool blank = reader->rendition.concealed || strcmp(cell.text, " ") == 0;
    bool shows = !blank || cell.bg || (cell.style & (CQ_REVERSE | CQ_UNDERLINE));
    if ((shows || reader->dialect.literal) && !grow_to(reader, reader->x + width, reader->y + 1))
        return false;

    if (blank || strcmp(cell.text, "\u00A0") == 0)
        cell = shows ? cq_cell_blank(reader->pen) : (cq_cell){.width = 1};
    for (int i = 0; i < width && reader->art && reader->at > reader->last_clear; i += cell.width)
        cq_grid_put(reader->art, (int)reader->x + i, (int)reader->y, &cell);
    move_to(reader, reader->x + width, reader->y);
    return true;
}

static void clear_screen(ansi_reader *reader)
{
    if (!reader->art)
        reader->last_clear = reader->at;
    reader->x = reader->y = reader->columns = reader->rows = 0;
}

static void follow_command(ansi_reader *reader, const cq_escape *escape)
{
    long count = escape->parameters[0] ? escape->parameters[0] : 1;
    switch (escape->command) {
    case 'A':
    case 'B':
        move_to(reader, reader->x, reader->y + (escape->command == 'A' ? -count : count));
        break;
    case 'C':
    case 'D':
        move_to(reader, reader->x + (escape->command == 'D' ? -count : count), reader->y);
        break;
    case 'E':
    case 'F':
        move_to(reader, 0, reader->y + (escape->command == 'F' ? -count : count));
        break;
    case 'G':
        move_to(reader, count - 1, reader->y);
        break;
    case 'H':
    case 'f':
        move_to(reader, escape->parameters[1] - 1, count - 1);
        break;
    case 's':
        reader->saved_x = reader->x;
        reader->saved_y = reader->y;
        break;
    case 'u':
        move_to(reader, reader->saved_x, reader->saved_y);
        break;
    case 'J':
        if (count == 2)
            clear_screen(reader);
        break;
    default:
        cq_rendition_change(&reader->rendition, escape);
        update_pen(reader);
    }
}

static bool read_escape(ansi_reader *reader, const char *text, size_t left)
{
    cq_escape escape;
    cq_escape_status status = cq_escape_read(text, left, &escape);
    if (status == CQ_ESCAPE_CUT)
        return cq_art_file_fail(reader->file, reader->line, "is cut short in an escape sequence");
    if (status == CQ_ESCAPE_BROKEN)
        return cq_art_file_fail(reader->file, reader->line,
                                "is damaged: an escape sequence has no end");
    if (status == CQ_ESCAPE_STRAY && !reader->dialect.dos)
        return read_grapheme(reader, text, left);
    reader->at += escape.length;
    follow_command(reader, &escape);
    return true;
}

/* LF, CRLF or CR; or CR CR LF, from a file that was converted twice. */
static bool read_line_end(ansi_reader *reader, const char *text, size_t left)
{
    size_t returns = 0;
    while (returns < left && returns < 2 && text[returns] == '\r')
        returns++;
    bool feeds = returns < left && text[returns] == '\n';
    reader->at += feeds ? returns + 1 : 1;
    reader->x = 0;
    if (!feeds && !reader->bare_return_ends_line)
        return true;
    if (reader->dialect.literal && !grow_to(reader, 0, reader->y + 1))
        return false;
    move_to(reader, 0, reader->y + 1);
    reader->line++;
    return true;
}

static bool read_next(ansi_reader *reader)
{
    const char *text = (const char *)reader->file->bytes + reader->at;
    size_t left = reader->file->size - reader->at;
    /* DOS wrapped as soon as a line was full; terminals wait for another character. */
    if (reader->dialect.dos && reader->x == reader->dialect.wrap)
        move_to(reader, 0, reader->y + 1);
    if (*text == '\n' || *text == '\r')
        return read_line_end(reader, text, left);
    if (*text == '\033' && !reader->dialect.literal)
        return read_escape(reader, text, left);
    if (*text != '\t')
        return read_grapheme(reader, text, left);
    reader->at++;
    move_to(reader, reader->x + TAB_STOP - reader->x % TAB_STOP, reader->y);
    return true;
}

static bool read_all(ansi_reader *reader)
{
    update_pen(reader);
    while (reader->at < reader->file->size)
        if (!read_next(reader))
            return false;
    return true;
}

bool cq_art_from_ansi(const cq_art_file *file, cq_dialect dialect, cq_grid *art)
{
    ansi_reader drawing = {.file = file, .dialect = dialect, .line = 1};
    drawing.bare_return_ends_line = !dialect.dos || !memchr(file->bytes, '\n', file->size);
    ansi_reader measuring = drawing;
    if (!read_all(&measuring) || !grow_to(&measuring, dialect.columns, 0) ||
        !cq_art_make(file, art, measuring.columns, measuring.rows))
        return false;
    drawing.art = art;
    drawing.last_clear = measuring.last_clear;
    return read_all(&drawing);
}
