/* Follows curses' output as a terminal would, and turns it into strokes. Curses sets both colours
 * at every change of pair, and types unchanged cells again, whatever their colours, to save a move.
 * Those bytes are dropped here. A sequence that is not understood is passed on in its turn. */
#include "shorten.h"

#include "../grid/text.h"
#include "strokes.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { ESC = 27, SHIFT_IN = 15, LOST = -1, MOST_PARAMETERS = 16, LARGEST_PARAMETER = 9999 };

typedef struct {
    int character; /* 0 if it is not known */
    cq_pen pen;
} known_cell;

struct shortener {
    const pen_table *pens;
    int columns, rows;
    known_cell *cells;
    stroke_list strokes;
    buffer *out;

    /* The terminal, as curses takes it to be. */
    int x, y; /* x is LOST from a sequence that is not understood until the next jump */
    int fg, bg;
    bool has_region; /* for scrolling; inside one, a line feed may not be a move */
    char last_typed;
    bool has_inserted; /* a character, in this refresh */

    int reach; /* the index of the first cell past all the strokes that wait */
};

typedef struct {
    const char *bytes;
    size_t length;
    int values[MOST_PARAMETERS];
    int count;
    bool is_private;
} sequence;

shortener *shorten_new(int columns, int rows, const pen_table *pens)
{
    shortener *self = calloc(1, sizeof *self);
    known_cell *cells = calloc((size_t)columns * (size_t)rows, sizeof *cells);
    if (!self || !cells) {
        free(self);
        free(cells);
        return NULL;
    }
    *self = (shortener){.pens = pens, .columns = columns, .rows = rows, .cells = cells, .x = LOST};
    return self;
}

void shorten_free(shortener *self)
{
    if (!self)
        return;
    strokes_release(&self->strokes);
    free(self->cells);
    free(self);
}

static int cell_of_cursor(const shortener *self)
{
    return self->y * self->columns + self->x;
}

static void forget(shortener *self, int first, int count)
{
    memset(self->cells + first, 0, (size_t)count * sizeof *self->cells);
}

static stroke stroke_here(const shortener *self, const char *bytes, size_t length)
{
    return (stroke){.x = self->x,
                    .y = self->y,
                    .pen = pens_find(self->pens, self->fg, self->bg),
                    .bytes = bytes,
                    .length = length};
}

/* For bytes that leave the cursor where it is, and must keep their turn. */
static void pass_on(shortener *self, const char *bytes, size_t length)
{
    self->x -= self->x == self->columns; /* the cursor has stayed on the last column */
    stroke passed = stroke_here(self, bytes, length);
    strokes_send(&self->strokes, &passed, self->out);
    self->reach = 0;
}

static void pass_on_unknown(shortener *self, const char *bytes, size_t length)
{
    pass_on(self, bytes, length);
    if (self->x == LOST)
        return;
    self->x = LOST;
    self->strokes.knows_place = false;
    forget(self, 0, self->columns * self->rows);
}

static void add_stroke(shortener *self, const stroke *added, int cells)
{
    if (cell_of_cursor(self) < self->reach)
        strokes_flush(&self->strokes, self->out);
    self->reach = cell_of_cursor(self) + cells;
    strokes_add(&self->strokes, added);
}

/* Returns the bytes used: one character, and the marks on it. */
static size_t type(shortener *self, const char *text, size_t left)
{
    int character = (unsigned char)*text, mark;
    size_t length = character < 0x80 ? 1 : cq_text_decode(text, left, &character), alone = length;
    int width = character < 0x80 ? 1 : wcwidth(character);
    while (length < left && (unsigned char)text[length] >= 0x80) {
        size_t used = cq_text_decode(text + length, left - length, &mark);
        if (wcwidth(mark) != 0)
            break;
        length += used;
    }
    self->last_typed = *text;
    if (self->x == LOST || width < 1 || self->x + width > self->columns) {
        pass_on_unknown(self, text, length);
        return length;
    }
    stroke typed = stroke_here(self, text, length);
    known_cell *cell = &self->cells[cell_of_cursor(self)];
    bool is_simple = width == 1 && length == alone && length <= 3;
    typed.columns = width;
    typed.is_blank = is_simple && character == ' ' && !(typed.pen.style & PENS_SPACE_STYLES);
    typed.is_doubtful = !is_simple || self->x + width == self->columns;
    typed.is_on_screen =
        is_simple && cell->character == character && pens_equal(cell->pen, typed.pen);
    cell[width - 1].character = 0;
    *cell = (known_cell){is_simple ? character : 0, typed.pen};
    add_stroke(self, &typed, width);
    self->x += width;
    return length;
}

static void erase_ahead(shortener *self, const sequence *erasure, int cells)
{
    cells = cells < self->columns - self->x ? cells : self->columns - self->x;
    stroke erased = stroke_here(self, erasure->bytes, erasure->length);
    erased.is_blank = true;
    for (int i = 0; i < cells; i++)
        self->cells[cell_of_cursor(self) + i] = (known_cell){' ', {.bg = erased.pen.bg}};
    add_stroke(self, &erased, cells);
}

/* False if that is off the screen, where a terminal would stop short or scroll. */
static bool move_to(shortener *self, int x, int y)
{
    if (x < 0 || x >= self->columns || y < 0 || y >= self->rows)
        return false;
    self->x = x;
    self->y = y;
    return true;
}

/* Bold and the other attributes are ignored, since the pair's pen holds the whole style. */
static void follow_colors(shortener *self, const sequence *read)
{
    for (int i = 0; i < read->count; i++) {
        int code = read->values[i], color = 0;
        if ((code == 38 || code == 48) && i + 2 < read->count)
            color = read->values[i += 2];
        if (code == 0 || code / 10 == 3)
            self->fg = color;
        if (code == 0 || code / 10 == 4)
            self->bg = color;
    }
}

/* False if it is not understood. */
static bool follow_command(shortener *self, const sequence *read)
{
    char command = read->bytes[read->length - 1];
    int first = read->values[0], count = first ? first : 1, x = self->x, y = self->y;
    if (read->is_private && (first != 7 || !strchr("hl", command)))
        return false;
    if (command == 'm') {
        follow_colors(self, read);
        return true;
    }
    if (command == 'b') { /* mosh cannot repeat, though the description that it gives says so */
        for (char repeated = self->last_typed; count > 0; count--)
            type(self, &repeated, 1);
        return true;
    }
    self->has_inserted |= command == '@';
    if (command == 'r')
        self->has_region = count > 1 || (read->values[1] && read->values[1] < self->rows);
    if (command == 'H' && !self->has_region)
        return move_to(self, read->values[1] ? read->values[1] - 1 : 0, count - 1);
    if (x == LOST || (x == self->columns && !read->is_private))
        return false;
    switch (read->is_private ? '?' : command) {
    case 'A':
    case 'B':
        return move_to(self, x, command == 'A' ? y - count : y + count);
    case 'C':
    case 'D':
        return move_to(self, command == 'D' ? x - count : x + count, y);
    case 'G':
        return move_to(self, count - 1, y);
    case 'd':
        return move_to(self, x, count - 1);
    case 'X':
    case 'K':
        if (command == 'K' && first)
            break;
        erase_ahead(self, read, command == 'X' ? count : self->columns);
        return true;
    case '@': /* insert and delete */
    case 'P':
        break;
    case 'J':
        forget(self, 0, self->columns * self->rows);
        break;
    case '?': /* wrapping is off while the last cell is typed */
        pass_on(self, read->bytes, read->length);
        return true;
    default:
        return false;
    }
    pass_on(self, read->bytes, read->length);
    forget(self, y * self->columns, self->columns);
    return true;
}

static size_t read_command(shortener *self, const char *text, size_t left)
{
    sequence read = {.bytes = text, .length = 2, .count = 1};
    for (; read.length < left && text[read.length] < '@'; read.length++) {
        char next = text[read.length];
        int *value = &read.values[read.count - 1];
        if (next >= '0' && next <= '9' && *value <= LARGEST_PARAMETER)
            *value = *value * 10 + (next - '0');
        else if ((next == ';' || next == ':') && read.count < MOST_PARAMETERS)
            read.count++;
        else
            read.is_private = true;
    }
    read.length += read.length < left;
    if (!follow_command(self, &read))
        pass_on_unknown(self, text, read.length);
    return read.length;
}

static size_t read_control(shortener *self, const char *text, size_t left)
{
    size_t length = 1;
    if (*text == ESC) {
        while (length + 1 < left && text[length] >= ' ' && text[length] < '0')
            length++;
        length += length < left;
    }
    /* These two leave the line-drawing set, which is never entered, so they are dropped. */
    if (*text == SHIFT_IN || strncmp(text, "\033(B", 3) == 0)
        return length;
    int x = *text == '\r' ? 0 : self->x - (*text == '\b');
    int y = self->y + (*text == '\n') - (strncmp(text, "\033M", 2) == 0);
    bool is_move = *text == '\r' || x != self->x || y != self->y;
    if (!is_move || self->x == LOST || self->x == self->columns || !move_to(self, x, y))
        pass_on_unknown(self, text, length);
    return length;
}

enum { CELL_TEXT_SIZE = CCHARW_MAX * 4 + 1 };

/* What curses holds at a cell of the last row. Unlike the frame's cell, that has been cut to a
 * width that the terminal agrees with. */
static stroke held_by_curses(const shortener *self, int x, char text[CELL_TEXT_SIZE])
{
    cchar_t glyph = {0};
    wchar_t characters[CCHARW_MAX + 1] = {0};
    attr_t attributes;
    short short_pair;
    int pair = 0, fg = 0, bg = 0;
    mvwin_wch(stdscr, self->rows - 1, x, &glyph);
    getcchar(&glyph, characters, &attributes, &short_pair, &pair);
    extended_pair_content(pair, &fg, &bg);
    size_t length = wcstombs(text, characters, CELL_TEXT_SIZE);
    return (stroke){.x = x,
                    .y = self->rows - 1,
                    .columns = wcwidth(characters[0]),
                    .pen = pens_find(self->pens, fg, bg),
                    .is_doubtful = true,
                    .bytes = text,
                    .length = length < CELL_TEXT_SIZE ? length : 0};
}

/* Where curses cannot turn wrapping off, it fills the last cell by inserting before it, which
 * breaks a wide character there. The cursor is saved, since its place may be lost. */
static void mend_corner(shortener *self)
{
    char wide_text[CELL_TEXT_SIZE], last_text[CELL_TEXT_SIZE];
    stroke wide = held_by_curses(self, self->columns - 2, wide_text);
    stroke last = held_by_curses(self, self->columns - 1, last_text);
    if (wide.columns != 2 || last.columns != 1)
        return;
    wide.x--; /* that was its right half */
    pass_on(self, "\0337", 2);
    strokes_send(&self->strokes, &wide, self->out);
    strokes_send(&self->strokes, &last, self->out);
    pass_on(self, "\0338", 2);
    forget(self, last.y * self->columns, self->columns);
}

void shorten(shortener *self, const buffer *refresh, buffer *out)
{
    self->out = out;
    for (size_t at = 0; at < refresh->length;) {
        const char *text = refresh->bytes + at;
        size_t left = refresh->length - at;
        if ((unsigned char)*text >= ' ')
            at += type(self, text, left);
        else if (text[0] == ESC && text[1] == '[')
            at += read_command(self, text, left);
        else
            at += read_control(self, text, left);
    }
    strokes_flush(&self->strokes, out);
    if (self->has_inserted)
        mend_corner(self);
    self->has_inserted = false;
    self->reach = 0;
}
