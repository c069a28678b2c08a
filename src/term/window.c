/* Reads a curses window into cells, so that the stage can be drawn over it. */
#include "window.h"

#include "../grid/text.h"
#include "pairs.h"

#include <string.h>
#include <wchar.h>

/* What curses' ACS_ characters show, which a window holds as these letters. */
static wchar_t from_alternate_set(wchar_t letter)
{
    static const wchar_t letters[] = L"lmkjtuvwqxnos`afg~,+.-hi0pryz{|}";
    static const wchar_t shown[] = L"┌└┐┘├┤┴┬─│┼⎺⎽◆▒°±·←→↓↑▒☃▮⎻⎼≤≥π≠£";
    const wchar_t *found = letter ? wcschr(letters, letter) : NULL;
    return found ? shown[found - letters] : letter;
}

/* Returns the cell's pair. */
static int read_cell(WINDOW *window, int x, int y, cq_cell *cell, attr_t *attributes)
{
    cchar_t glyph;
    wchar_t characters[CCHARW_MAX + 1] = {0};
    short narrow_pair = 0;
    int pair = 0;
    *attributes = A_NORMAL;
    if (mvwin_wch(window, y, x, &glyph) == OK)
        getcchar(&glyph, characters, attributes, &narrow_pair, &pair);
    if (*attributes & A_ALTCHARSET)
        characters[0] = from_alternate_set(characters[0]);
    *cell = (cq_cell){.text = " ", .width = wcwidth(characters[0]) == 2 ? 2 : 1};
    for (size_t i = 0, length = 0; characters[i] && length + 5 <= sizeof cell->text; i++)
        length += cq_text_encode(characters[i], cell->text + length);
    return pair;
}

void cq_window_read(WINDOW *window, const cq_palette *palette, cq_grid *grid)
{
    for (int y = 0; y < grid->rows; y++) {
        cq_cell cell;
        for (int x = 0; x < grid->columns; x += cell.width) {
            cq_ink ink = {.fg = palette->default_fg, .bg = palette->default_bg};
            int pair = read_cell(window, x, y, &cell, &ink.attributes);
            if (pair && extended_pair_content(pair, &ink.fg, &ink.bg) == OK)
                cq_pairs_keep(ink.fg, ink.bg);
            cq_pen pen = cq_pen_of(palette, ink);
            cell.fg = pen.fg;
            cell.bg = pen.bg;
            cell.style = pen.style;
            cq_grid_put(grid, x, y, &cell);
        }
    }
}
