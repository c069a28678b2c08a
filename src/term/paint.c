/* Gives curses each cell in a form whose width it agrees with, so that no column ever shifts. */
#include "paint.h"

#include "../grid/ascii.h"
#include "../grid/text.h"
#include "../grid/unicode.h"
#include "pairs.h"

#include <langinfo.h>
#include <string.h>
#include <wchar.h>

enum { GRAPHEME_JOINER = 0x034F, JOINER = 0x200D };

typedef struct {
    WINDOW *window;
    const cq_palette *palette;
    bool unicode;
    bool short_of_pairs;
    bool loaded; /* with `pen`, as `ink` and `pair` */
    cq_pen pen;
    bool block;
    cq_ink ink;
    int pair;
} paintbrush;

bool cq_locale_is_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

static paintbrush new_brush(WINDOW *window, const cq_palette *palette)
{
    return (paintbrush){.window = window, .palette = palette, .unicode = cq_locale_is_utf8()};
}

/* False if the brush already had this cell's pen. */
static bool load_ink(paintbrush *brush, const cq_cell *cell)
{
    bool block = strncmp(cell->text, "▀", 2) == 0; /* U+2580 to U+25BF */
    if (brush->loaded && block == brush->block && cell->fg == brush->pen.fg &&
        cell->bg == brush->pen.bg && cell->style == brush->pen.style)
        return false;
    brush->loaded = true;
    brush->block = block;
    brush->pen = (cq_pen){cell->fg, cell->bg, cell->style};
    brush->ink = cq_ink_of(brush->palette, brush->pen, block);
    return true;
}

static void load_pair(paintbrush *brush)
{
    const cq_palette *palette = brush->palette;
    int fg = brush->ink.fg, bg = brush->ink.bg;
    bool plain = !palette->size || (fg == palette->default_fg && bg == palette->default_bg);
    brush->pair = plain ? 0 : cq_pairs_get(fg, bg);
    if (brush->pair < 0) {
        brush->short_of_pairs = true;
        brush->pair = cq_pairs_nearest(fg, bg, cq_ink_rgb);
    }
}

static void load_pen(paintbrush *brush, const cq_cell *cell)
{
    const cq_palette *palette = brush->palette;
    if (palette->pair_of) {
        brush->pair = palette->pair_of(palette->data, cell);
        /* So that curses does not erase where a space would show. */
        brush->ink.attributes = cell->style & (CQ_UNDERLINE | CQ_REVERSE) ? A_UNDERLINE : A_NORMAL;
    } else if (load_ink(brush, cell)) {
        load_pair(brush);
    }
}

static void put(paintbrush *brush, int x, int y, const wchar_t *characters)
{
    cchar_t glyph;
    setcchar(&glyph, characters, brush->ink.attributes, 0, &brush->pair);
    /* Unlike wadd_wch, this neither moves on nor scrolls, so the last cell is like any other. */
    mvwadd_wchnstr(brush->window, y, x, &glyph, 1);
}

/* Terminals disagree on what these do to a width, so they are left out. */
static bool changes_width(int code_point, const cq_cell *cell)
{
    if (code_point == JOINER)
        return cq_character_of(cq_cell_first(cell)).cluster == CQ_CLUSTER_PICTOGRAPH;
    return code_point == 0xFE0E || code_point == 0xFE0F;
}

/* Tmux pulls whatever follows a joiner into the joiner's cell, which shifts the rest of the row. So
 * a last joiner is followed by a grapheme joiner, which has no width and changes no shape. */
static void put_letter(paintbrush *brush, int x, int y, wchar_t *characters, int count)
{
    if (count == CCHARW_MAX && characters[count - 1] == JOINER)
        count--;
    if (characters[count - 1] == JOINER)
        characters[count++] = GRAPHEME_JOINER;
    characters[count] = L'\0';
    put(brush, x, y, characters);
}

/* Puts as much of the grapheme as fits its width by wcwidth. Returns the columns filled. */
static int put_grapheme(paintbrush *brush, int x, int y, const cq_cell *cell)
{
    wchar_t characters[CCHARW_MAX + 1] = {0};
    int count = 0, filled = 0, start = 0;
    for (size_t at = 0, length = strlen(cell->text); at < length;) {
        int code_point;
        at += cq_text_decode(cell->text + at, length - at, &code_point);
        int width = wcwidth(code_point);
        if (width < 0 && count)
            continue; /* a mark that is newer than the C library */
        if (width < 0 || filled + width > cell->width)
            break;
        if (!width && !count) { /* a Hangul vowel alone, which needs something to sit on */
            characters[count++] = L' ';
            filled++;
        }
        if (width && count) {
            put_letter(brush, x + start, y, characters, count);
            count = 0;
            start = filled;
        }
        if (count < CCHARW_MAX && !changes_width(code_point, cell))
            characters[count++] = code_point;
        filled += width;
    }
    if (count)
        put_letter(brush, x + start, y, characters, count);
    return filled;
}

static void paint_cell(paintbrush *brush, int x, int y, const cq_cell *cell)
{
    if (!cell->width)
        return;
    load_pen(brush, cell);
    char stand_in[3] = "";
    int filled = 0;
    if (!brush->ink.invisible) {
        filled = brush->unicode ? put_grapheme(brush, x, y, cell) : 0;
        if (!filled)
            cq_cell_ascii(cell, stand_in);
    }
    for (; filled < cell->width && filled < 2; filled++)
        put(brush, x + filled, y, (wchar_t[]){stand_in[filled] ? stand_in[filled] : L' ', 0});
}

void cq_paint_keep_pairs(const cq_palette *palette, const cq_grid *grid)
{
    if (!palette->size || !cq_pairs_scarce())
        return;
    paintbrush brush = {.palette = palette};
    for (int y = 0; y < grid->rows; y++)
        for (int x = 0; x < grid->columns; x++)
            if (load_ink(&brush, cq_grid_at(grid, x, y)))
                cq_pairs_keep(brush.ink.fg, brush.ink.bg);
}

void cq_paint_all(WINDOW *window, const cq_palette *palette, const cq_grid *grid)
{
    paintbrush brush = new_brush(window, palette);
    cq_pairs_begin();
    cq_paint_keep_pairs(palette, grid);
    for (int y = 0; y < grid->rows; y++)
        for (int x = 0; x < grid->columns; x++)
            paint_cell(&brush, x, y, cq_grid_at(grid, x, y));
}

cq_painted cq_paint_changes(WINDOW *window, const cq_palette *palette, const cq_grid *grid, int y,
                            cq_grid *shown)
{
    const cq_cell *row = cq_grid_at(grid, 0, y);
    cq_cell *old = cq_grid_at(shown, 0, y);
    size_t bytes = (size_t)grid->columns * sizeof *row;
    if (memcmp(row, old, bytes) == 0)
        return CQ_UNCHANGED;
    paintbrush brush = new_brush(window, palette);
    bool changed = false;
    for (int x = 0; x < grid->columns; x++) {
        if (cq_cell_equal(&row[x], &old[x]))
            continue;
        paint_cell(&brush, x, y, &row[x]);
        changed = true;
    }
    memcpy(old, row, bytes);
    return !changed ? CQ_UNCHANGED : brush.short_of_pairs ? CQ_SHORT_OF_PAIRS : CQ_CHANGED;
}
