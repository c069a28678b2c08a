/* Escape sequences in art: where one ends, and what it does to the colours. */
#include "escape.h"

#include "../grid/color.h"

#include <string.h>

enum { LARGEST_PARAMETER = 99999, BRIGHT = 8 };

static cq_escape_status read_command(const char *text, size_t length, cq_escape *escape)
{
    for (size_t at = 2; at < length; at++) {
        char next = text[at];
        int *last = &escape->parameters[escape->count - 1];
        if (next >= '0' && next <= '9') {
            *last = *last > LARGEST_PARAMETER ? *last : *last * 10 + (next - '0');
        } else if ((next == ';' || next == ':') && escape->count < CQ_MOST_PARAMETERS) {
            escape->after_colon[escape->count++] = next == ':';
        } else if (next >= '@' && next <= '~') {
            escape->command = next;
            escape->length = at + 1;
            return CQ_ESCAPE_WHOLE;
        } else if (next >= ' ' && next <= '?') {
            escape->marker = next;
        } else {
            return CQ_ESCAPE_BROKEN;
        }
    }
    return CQ_ESCAPE_CUT;
}

/* A window's title or a link: it runs to BEL or to ESC \. */
static cq_escape_status read_title(const char *text, size_t length, cq_escape *escape)
{
    for (size_t at = 2; at < length; at++) {
        escape->length = at + 1;
        if (text[at] == '\a' || (text[at] == '\\' && text[at - 1] == '\033'))
            return CQ_ESCAPE_WHOLE;
        if (text[at] == '\n' || text[at] == '\r')
            return CQ_ESCAPE_BROKEN;
    }
    return CQ_ESCAPE_CUT;
}

/* Any other string, such as a sixel image. It may span lines, and any ESC ends it, but tmux doubles
 * those that it is to pass on. */
static cq_escape_status read_string(const char *text, size_t length, cq_escape *escape)
{
    for (size_t at = 2; at + 1 < length; at++) {
        if (text[at] == '\033' && text[++at] != '\033') {
            escape->length = at - 1;
            return CQ_ESCAPE_WHOLE;
        }
    }
    return CQ_ESCAPE_CUT;
}

/* ESC, any of the bytes from space to /, and a last byte. */
static cq_escape_status read_short(const char *text, size_t length, cq_escape *escape)
{
    size_t at = 1;
    while (at < length && text[at] >= ' ' && text[at] < '0')
        at++;
    if (at == length)
        return CQ_ESCAPE_CUT;
    if (text[at] < '0' || text[at] > '~')
        return CQ_ESCAPE_STRAY;
    escape->command = text[at];
    escape->length = at + 1;
    return CQ_ESCAPE_WHOLE;
}

cq_escape_status cq_escape_read(const char *text, size_t length, cq_escape *escape)
{
    *escape = (cq_escape){.length = 1, .count = 1};
    if (length < 2)
        return CQ_ESCAPE_CUT;
    escape->kind = text[1];
    switch (escape->kind) {
    case '[':
        return read_command(text, length, escape);
    case ']':
        return read_title(text, length, escape);
    case 'P':
    case 'X':
    case '^':
    case '_':
    case 'k': /* a title, to screen and tmux */
        return read_string(text, length, escape);
    default:
        return read_short(text, length, escape);
    }
}

const char *cq_line_drawing(char character)
{
    static const char set[][4] = {" ", "◆", "▒", "␉", "␌", "␍", "␊", "°", "±", "␤", "␋",
                                  "┘", "┐", "┌", "└", "┼", "⎺", "⎻", "─", "⎼", "⎽", "├",
                                  "┤", "┴", "┬", "│", "≤", "≥", "π", "≠", "£", "·"};
    return character >= '_' && character <= '~' ? set[character - '_'] : NULL;
}

static int count_after_colons(const cq_escape *escape, int at)
{
    int count = 0;
    while (at + count + 1 < escape->count && escape->after_colon[at + count + 1])
        count++;
    return count;
}

/* "38;5;n" or "38;2;r;g;b", or with colons and perhaps a colour space. Returns how many
 * parameters after the first it used. */
static int read_color(const cq_escape *escape, int at, cq_color *color)
{
    int colons = count_after_colons(escape, at);
    int left = colons ? colons : escape->count - at - 1;
    const int *values = &escape->parameters[at + 1];
    if (left >= 2 && values[0] == 5) {
        *color = CQ_INDEXED(values[1]);
        return colons ? colons : 2;
    }
    if (left >= 4 && values[0] == 2) {
        values += colons > 4 ? 2 : 1;
        *color = CQ_RGB(values[0], values[1], values[2]);
        return colons ? colons : 4;
    }
    return left;
}

static void change_style(cq_rendition *rendition, int code)
{
    static const uint16_t styles[10] = {
        [1] = CQ_BOLD, [2] = CQ_DIM, [3] = CQ_ITALIC, [4] = CQ_UNDERLINE, [7] = CQ_REVERSE};
    bool on = code < 20;
    code %= 10;
    if (on)
        rendition->pen.style |= styles[code];
    else
        rendition->pen.style &= (uint16_t) ~(code == 2 ? CQ_BOLD | CQ_DIM : styles[code]);
    if (code == 5)
        rendition->blinking = on;
    if (code == 8)
        rendition->concealed = on;
}

static void follow_code(cq_rendition *rendition, int code)
{
    int tens = code / 10;
    cq_color *ground = tens == 3 || tens == 9 ? &rendition->pen.fg : &rendition->pen.bg;
    if (code == 0)
        *rendition = (cq_rendition){0};
    else if (tens == 0 || tens == 2)
        change_style(rendition, code);
    else if (tens == 3 || tens == 4)
        *ground = code % 10 < 8 ? CQ_INDEXED(code % 10) : CQ_DEFAULT_COLOR;
    else if ((tens == 9 || tens == 10) && code % 10 < 8)
        *ground = CQ_INDEXED(BRIGHT + code % 10);
}

void cq_rendition_change(cq_rendition *rendition, const cq_escape *escape)
{
    const int *values = escape->parameters;
    cq_pen *pen = &rendition->pen;
    if (escape->command == 't' && escape->count == 4 && values[0] <= 1)
        *(values[0] ? &pen->fg : &pen->bg) = CQ_RGB(values[1], values[2], values[3]);
    for (int at = 0; at < escape->count && escape->command == 'm'; at++) {
        cq_color of_underline;
        int code = values[at];
        if (code == 38 || code == 48 || code == 58) {
            at += read_color(escape, at,
                             code == 38   ? &pen->fg
                             : code == 48 ? &pen->bg
                                          : &of_underline);
            continue;
        }
        int colons = count_after_colons(escape, at);
        follow_code(rendition, code == 4 && colons && values[at + 1] == 0 ? 24 : code);
        at += colons;
    }
}

static cq_color on_vga(cq_color color, bool bright)
{
    if (color < CQ_BLACK || color > CQ_BRIGHT_WHITE)
        return color;
    return cq_color_vga((int)(color - CQ_BLACK) | (bright ? BRIGHT : 0));
}

cq_pen cq_rendition_on_vga(const cq_rendition *rendition, bool ice_colors)
{
    cq_color fg = rendition->pen.fg ? rendition->pen.fg : CQ_WHITE;
    cq_color bg = rendition->pen.bg ? rendition->pen.bg : CQ_BLACK;
    bool reverse = rendition->pen.style & CQ_REVERSE;
    cq_pen pen = {.fg = on_vga(reverse ? bg : fg, rendition->pen.style & CQ_BOLD),
                  .bg = on_vga(reverse ? fg : bg, ice_colors && rendition->blinking)};
    if (pen.bg == cq_color_vga(0)) /* DOS had no other way to say "no background" */
        pen.bg = CQ_DEFAULT_COLOR;
    return pen;
}
