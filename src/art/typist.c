/* Types UTF-8 text into cells, twice: once to measure it, and once to draw it. */
#include "typist.h"

#include "../grid/text.h"
#include "escape.h"

#include <string.h>

/* The cursor may stray this far: only what is typed there counts against the limits. */
enum { TAB_STOP = 8, FARTHEST = 100 * CQ_ART_MAX_SIDE };

typedef struct {
    const cq_input *input;
    cq_dialect dialect;
    bool bare_return_ends_line;
    cq_grid *art; /* NULL while measuring */
    size_t at;
    size_t last_clear; /* nothing before the last "clear the screen" is drawn */
    long line, x, y, saved_x, saved_y, columns, rows;
    cq_rendition rendition;
    cq_pen pen;
} typist;

static long within(long value, long last)
{
    return value < 0 ? 0 : value > last ? last : value;
}

static void move_to(typist *hand, long x, long y)
{
    hand->x = within(x, hand->dialect.wrap ? hand->dialect.wrap : FARTHEST);
    hand->y = within(y, FARTHEST);
}

static bool reach(typist *hand, long columns, long rows)
{
    if (columns <= hand->columns && rows <= hand->rows)
        return true;
    hand->columns = columns > hand->columns ? columns : hand->columns;
    hand->rows = rows > hand->rows ? rows : hand->rows;
    return cq_input_allows(hand->input, hand->line, hand->columns, hand->rows);
}

static void take_up_pen(typist *hand)
{
    hand->pen = hand->dialect.dos ? cq_rendition_on_vga(&hand->rendition, hand->dialect.ice_colors)
                                  : hand->rendition.pen;
}

static bool type_grapheme(typist *hand, const char *text, size_t left)
{
    cq_cell cell = cq_cell_blank(hand->pen);
    hand->at += cq_text_grapheme(text, left, &cell);
    int width = cell.width;
    if (hand->dialect.wrap && hand->x + width > hand->dialect.wrap)
        move_to(hand, 0, hand->y + 1);
    bool blank = hand->rendition.concealed || strcmp(cell.text, " ") == 0;
    bool shows = !blank || cell.bg || (cell.style & (CQ_REVERSE | CQ_UNDERLINE));
    if ((shows || hand->dialect.literal) && !reach(hand, hand->x + width, hand->y + 1))
        return false;

    if (blank || strcmp(cell.text, "\u00A0") == 0)
        cell = shows ? cq_cell_blank(hand->pen) : (cq_cell){.width = 1};
    for (int i = 0; i < width && hand->art && hand->at > hand->last_clear; i += cell.width)
        cq_grid_put(hand->art, (int)hand->x + i, (int)hand->y, &cell);
    move_to(hand, hand->x + width, hand->y);
    return true;
}

static void clear_screen(typist *hand)
{
    if (!hand->art)
        hand->last_clear = hand->at;
    hand->x = hand->y = hand->columns = hand->rows = 0;
}

static void follow_command(typist *hand, const cq_escape *escape)
{
    long count = escape->parameters[0] ? escape->parameters[0] : 1;
    switch (escape->command) {
    case 'A':
    case 'B':
        move_to(hand, hand->x, hand->y + (escape->command == 'A' ? -count : count));
        break;
    case 'C':
    case 'D':
        move_to(hand, hand->x + (escape->command == 'D' ? -count : count), hand->y);
        break;
    case 'E':
    case 'F':
        move_to(hand, 0, hand->y + (escape->command == 'F' ? -count : count));
        break;
    case 'G':
        move_to(hand, count - 1, hand->y);
        break;
    case 'H':
    case 'f':
        move_to(hand, escape->parameters[1] - 1, count - 1);
        break;
    case 's':
        hand->saved_x = hand->x;
        hand->saved_y = hand->y;
        break;
    case 'u':
        move_to(hand, hand->saved_x, hand->saved_y);
        break;
    case 'J':
        if (count == 2)
            clear_screen(hand);
        break;
    default:
        cq_rendition_change(&hand->rendition, escape);
        take_up_pen(hand);
    }
}

static bool type_escape(typist *hand, const char *text, size_t left)
{
    cq_escape escape;
    cq_escape_status status = cq_escape_read(text, left, &escape);
    if (status == CQ_ESCAPE_CUT)
        return cq_input_fail(hand->input, hand->line, "is cut short in an escape sequence");
    if (status == CQ_ESCAPE_BROKEN)
        return cq_input_fail(hand->input, hand->line, "is damaged: an escape sequence has no end");
    if (status == CQ_ESCAPE_STRAY && !hand->dialect.dos)
        return type_grapheme(hand, text, left);
    hand->at += escape.length;
    follow_command(hand, &escape);
    return true;
}

/* LF, CRLF or CR; or CR CR LF, from a file that was converted twice. */
static bool type_line_end(typist *hand, const char *text, size_t left)
{
    size_t returns = 0;
    while (returns < left && returns < 2 && text[returns] == '\r')
        returns++;
    bool feeds = returns < left && text[returns] == '\n';
    hand->at += feeds ? returns + 1 : 1;
    hand->x = 0;
    if (!feeds && !hand->bare_return_ends_line)
        return true;
    if (hand->dialect.literal && !reach(hand, 0, hand->y + 1))
        return false;
    move_to(hand, 0, hand->y + 1);
    hand->line++;
    return true;
}

static bool type_next(typist *hand)
{
    const char *text = (const char *)hand->input->bytes + hand->at;
    size_t left = hand->input->size - hand->at;
    /* DOS wrapped as soon as a line was full; terminals wait for another character. */
    if (hand->dialect.dos && hand->x == hand->dialect.wrap)
        move_to(hand, 0, hand->y + 1);
    if (*text == '\n' || *text == '\r')
        return type_line_end(hand, text, left);
    if (*text == '\033' && !hand->dialect.literal)
        return type_escape(hand, text, left);
    if (*text != '\t')
        return type_grapheme(hand, text, left);
    hand->at++;
    move_to(hand, hand->x + TAB_STOP - hand->x % TAB_STOP, hand->y);
    return true;
}

static bool type_all(typist *hand)
{
    take_up_pen(hand);
    while (hand->at < hand->input->size)
        if (!type_next(hand))
            return false;
    return true;
}

bool cq_art_type(const cq_input *input, cq_dialect dialect, cq_grid *art)
{
    typist drawing = {.input = input, .dialect = dialect, .line = 1};
    drawing.bare_return_ends_line = !dialect.dos || !memchr(input->bytes, '\n', input->size);
    typist measuring = drawing;
    if (!type_all(&measuring) || !reach(&measuring, dialect.columns, 0) ||
        !cq_art_make(input, art, measuring.columns, measuring.rows))
        return false;
    drawing.art = art;
    drawing.last_clear = measuring.last_clear;
    return type_all(&drawing);
}
