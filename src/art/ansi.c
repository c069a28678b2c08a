/* Reads text with ANSI escapes into cells, in two passes: one measures and one draws. */
#include "ansi.h"

#include "../grid/text.h"
#include "surface.h"

#include <string.h>

enum { TAB_STOP = 8, SHIFT_OUT = 0x0E, SHIFT_IN = 0x0F, AUTO_WRAP_MODE = 7 };

/* What ESC 7 saves, beside the cursor's place. */
typedef struct {
    cq_rendition rendition;
    bool draws_lines[2]; /* for each of the two character sets */
    bool shifted;        /* to the second of them */
} typing_modes;

typedef struct {
    const cq_art_file *file;
    cq_dialect dialect;
    bool follows_controls, bare_return_ends_line;
    cq_grid *art; /* NULL while measuring */
    size_t at;
    size_t last_clear; /* nothing before the last "clear the screen" is drawn */
    cq_surface surface;
    typing_modes modes, saved_modes;
    long saved_x, saved_y;
    cq_pen pen;
    const char *last_text; /* of the last grapheme, to repeat it */
    size_t last_length;
} ansi_reader;

static void update_pen(ansi_reader *reader)
{
    const cq_rendition *rendition = &reader->modes.rendition;
    reader->pen = reader->dialect.dos ? cq_rendition_on_vga(rendition, reader->dialect.ice_colors)
                                      : rendition->pen;
}

/* Types the first grapheme of the text, which becomes the last one. */
static bool type(ansi_reader *reader, const char *text, size_t left)
{
    cq_cell cell = cq_cell_blank(reader->pen);
    reader->last_text = text;
    reader->last_length = cq_text_grapheme(text, left, &cell);
    const char *line = reader->modes.draws_lines[reader->modes.shifted] && !cell.text[1]
                           ? cq_line_drawing(cell.text[0])
                           : NULL;
    if (line)
        cq_text_grapheme(line, strlen(line), &cell);
    int width = cell.width;
    bool blank = reader->modes.rendition.concealed || strcmp(cell.text, " ") == 0;
    bool shows = !blank || cell.bg || (cell.style & (CQ_REVERSE | CQ_UNDERLINE));
    if (blank || strcmp(cell.text, "\u00A0") == 0)
        cell = shows ? cq_cell_blank(reader->pen) : (cq_cell){.width = 1};
    return cq_surface_type(&reader->surface, &cell, width, shows || reader->dialect.literal);
}

static bool read_grapheme(ansi_reader *reader, const char *text, size_t left)
{
    bool typed = type(reader, text, left);
    reader->at += reader->last_length;
    return typed;
}

static bool repeat(ansi_reader *reader, long count)
{
    for (; reader->last_text && count > 0; count--)
        if (!cq_surface_count_work(&reader->surface, (long)reader->last_length) ||
            !type(reader, reader->last_text, reader->last_length))
            return false;
    return true;
}

static void clear_screen(ansi_reader *reader)
{
    cq_surface *surface = &reader->surface;
    if (!reader->art)
        reader->last_clear = reader->at;
    surface->art = reader->at == reader->last_clear ? reader->art : NULL;
    surface->x = surface->y = surface->columns = surface->rows = 0;
}

static void save_or_restore(ansi_reader *reader, bool saves)
{
    if (saves) {
        reader->saved_x = reader->surface.x;
        reader->saved_y = reader->surface.y;
    }
    cq_surface_move(&reader->surface, reader->saved_x, reader->saved_y);
}

static bool follow_command(ansi_reader *reader, const cq_escape *escape)
{
    cq_surface *surface = &reader->surface;
    char command = escape->command;
    int first = escape->parameters[0];
    bool sets_modes = (escape->marker == '?' || escape->marker == '=') && strchr("hl", command);
    for (int i = 0; sets_modes && i < escape->count; i++)
        if (escape->parameters[i] == AUTO_WRAP_MODE)
            surface->stays_at_edge = command == 'l';
    if (escape->marker)
        return true;
    if (command == 'b')
        return repeat(reader, first ? first : 1);
    if (command == 'J' && (first == 2 || (first == 0 && !surface->x && !surface->y)))
        clear_screen(reader);
    else if (command == 's' || command == 'u')
        save_or_restore(reader, command == 's');
    else if (command == 'm' || command == 't')
        cq_rendition_change(&reader->modes.rendition, escape);
    else
        return cq_surface_follow(surface, escape, reader->pen.bg);
    return true;
}

static void follow_short(ansi_reader *reader, const cq_escape *escape)
{
    cq_surface *surface = &reader->surface;
    switch (escape->kind) {
    case '(':
    case ')':
        reader->modes.draws_lines[escape->kind == ')'] = escape->command == '0';
        break;
    case '7':
        reader->saved_modes = reader->modes;
        save_or_restore(reader, true);
        break;
    case '8':
        reader->modes = reader->saved_modes;
        save_or_restore(reader, false);
        break;
    case 'D':
    case 'E':
    case 'M':
        cq_surface_move(surface, escape->kind == 'E' ? 0 : surface->x,
                        surface->y + (escape->kind == 'M' ? -1 : 1));
        break;
    case 'c':
        reader->modes = (typing_modes){0};
        surface->stays_at_edge = false;
        clear_screen(reader);
        break;
    default:
        break;
    }
}

static bool read_escape(ansi_reader *reader, const char *text, size_t left)
{
    cq_escape escape;
    cq_escape_status status = cq_escape_read(text, left, &escape);
    long line = reader->surface.line;
    if (status == CQ_ESCAPE_CUT && reader->dialect.dos && left > 1 && !strchr("[]", escape.kind))
        status = CQ_ESCAPE_STRAY; /* DOS knew no strings, so this ESC was only an arrow */
    if (status == CQ_ESCAPE_CUT)
        return cq_art_file_fail(reader->file, line, "is cut short in an escape sequence");
    if (status == CQ_ESCAPE_BROKEN)
        return cq_art_file_fail(reader->file, line, "is damaged: an escape sequence has no end");
    reader->at += escape.length;
    for (size_t i = 0; i < escape.length; i++)
        reader->surface.line += text[i] == '\n';
    if (escape.kind != '[')
        follow_short(reader, &escape);
    else if (!follow_command(reader, &escape))
        return false;
    update_pen(reader);
    return true;
}

/* Those that are not named here, such as BEL, show nothing on a terminal. */
static void follow_control(ansi_reader *reader, char control)
{
    cq_surface *surface = &reader->surface;
    if (control == '\t')
        cq_surface_move(surface, surface->x + TAB_STOP - surface->x % TAB_STOP, surface->y);
    else if (control == '\b')
        cq_surface_move(surface, surface->x - 1, surface->y);
    else if (control == '\v' || control == '\f')
        cq_surface_move(surface, surface->x, surface->y + 1);
    else if (control == SHIFT_OUT || control == SHIFT_IN)
        reader->modes.shifted = control == SHIFT_OUT;
}

/* LF, CRLF or CR; or CR CR LF, from a file that was converted twice. */
static bool read_line_end(ansi_reader *reader, const char *text, size_t left)
{
    cq_surface *surface = &reader->surface;
    size_t returns = 0;
    while (returns < left && returns < 2 && text[returns] == '\r')
        returns++;
    bool feeds = returns < left && text[returns] == '\n';
    reader->at += feeds ? returns + 1 : 1;
    surface->x = 0;
    if (!feeds && !reader->bare_return_ends_line)
        return true;
    if (reader->dialect.literal && !cq_surface_grow(surface, 0, surface->y + 1))
        return false;
    cq_surface_move(surface, 0, surface->y + 1);
    surface->line++;
    return true;
}

static bool read_next(ansi_reader *reader)
{
    const char *text = (const char *)reader->file->bytes + reader->at;
    size_t left = reader->file->size - reader->at;
    cq_surface *surface = &reader->surface;
    /* DOS wrapped as soon as a line was full; terminals wait for another character. */
    if (reader->dialect.dos && surface->x == surface->wrap)
        cq_surface_move(surface, surface->stays_at_edge ? surface->x - 1 : 0,
                        surface->y + !surface->stays_at_edge);
    if (*text == '\n' || *text == '\r')
        return read_line_end(reader, text, left);
    if (*text == '\033' && reader->follows_controls)
        return read_escape(reader, text, left);
    bool is_control = (unsigned char)*text < ' ' || *text == '\177';
    if (*text != '\t' && !(is_control && reader->follows_controls))
        return read_grapheme(reader, text, left);
    reader->at++;
    follow_control(reader, *text);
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

/* Text with an escape sequence in it was made for a terminal, and is read as one would read it. */
bool cq_art_from_ansi(const cq_art_file *file, cq_dialect dialect, cq_grid *art)
{
    ansi_reader drawing = {.file = file,
                           .dialect = dialect,
                           .surface = {.file = file, .line = 1, .wrap = dialect.wrap}};
    drawing.follows_controls = !dialect.literal && cq_art_file_contains(file, "\033");
    drawing.bare_return_ends_line =
        !(dialect.dos || drawing.follows_controls) || !cq_art_file_contains(file, "\n");
    ansi_reader measuring = drawing;
    cq_surface *measured = &measuring.surface;
    if (!read_all(&measuring) || !cq_surface_grow(measured, dialect.columns, 0) ||
        !cq_art_make(file, art, measured->columns, measured->rows))
        return false;
    drawing.art = art;
    drawing.last_clear = measuring.last_clear;
    drawing.surface.art = drawing.last_clear ? NULL : art;
    if (read_all(&drawing))
        return true;
    cq_grid_release(art);
    return false;
}
