/* Moves the cursor over ANSI art, types and erases, and measures the art meanwhile. */
#include "sheet.h"

/* The cursor may stray this far: only what is typed there counts against the limits. */
enum { FARTHEST = 100 * CQ_ART_MAX_SIDE, MOST_WORK = 10 * CQ_ART_MAX_CELLS };

static long within(long value, long last)
{
    return value < 0 ? 0 : value > last ? last : value;
}

void cq_sheet_move(cq_sheet *sheet, long x, long y)
{
    sheet->x = within(x, sheet->wrap ? sheet->wrap : FARTHEST);
    sheet->y = within(y, FARTHEST);
}

bool cq_sheet_grow(cq_sheet *sheet, long columns, long rows)
{
    if (columns <= sheet->columns && rows <= sheet->rows)
        return true;
    sheet->columns = columns > sheet->columns ? columns : sheet->columns;
    sheet->rows = rows > sheet->rows ? rows : sheet->rows;
    return cq_art_file_check_size(sheet->file, sheet->line, sheet->columns, sheet->rows);
}

bool cq_sheet_count_work(cq_sheet *sheet, long cells)
{
    sheet->work += cells;
    return sheet->work <= MOST_WORK ||
           cq_art_file_fail(sheet->file, sheet->line,
                            "erases and repeats over the limit of %d cells", MOST_WORK);
}

bool cq_sheet_type(cq_sheet *sheet, const cq_cell *cell, int width, bool counts)
{
    bool overflows = sheet->wrap && sheet->x + width > sheet->wrap;
    if (overflows && sheet->stays_at_edge)
        cq_sheet_move(sheet, sheet->wrap - width, sheet->y);
    else if (overflows)
        cq_sheet_move(sheet, 0, sheet->y + 1);
    if (counts && !cq_sheet_grow(sheet, sheet->x + width, sheet->y + 1))
        return false;
    for (int i = 0; i < width && sheet->art; i += cell->width)
        cq_grid_put(sheet->art, (int)sheet->x + i, (int)sheet->y, cell);
    cq_sheet_move(sheet, sheet->x + width, sheet->y);
    return true;
}

/* The ends are left out. The art's own edges stand for the terminal's, so it does not grow. */
static bool erase(cq_sheet *sheet, long x, long y, long end_x, long end_y, cq_color background)
{
    if (!sheet->art)
        return true;
    cq_cell blank = background ? cq_cell_blank((cq_pen){.bg = background}) : (cq_cell){.width = 1};
    end_x = within(end_x, sheet->art->columns);
    for (; y < within(end_y, sheet->art->rows) && x < end_x; y++) {
        if (!cq_sheet_count_work(sheet, end_x - x))
            return false;
        for (long column = x; column < end_x; column++)
            cq_grid_put(sheet->art, (int)column, (int)y, &blank);
    }
    return true;
}

static bool follow_erasure(cq_sheet *sheet, const cq_escape *escape, cq_color background)
{
    enum { AFTER, BEFORE, BOTH };
    long x = sheet->x, y = sheet->y, part = escape->parameters[0];
    if (escape->command == 'X')
        return erase(sheet, x, y, x + (part ? part : 1), y + 1, background);
    if (part > BOTH)
        return true;
    return erase(sheet, part == AFTER ? x : 0, y, part == BEFORE ? x + 1 : FARTHEST, y + 1,
                 background) &&
           (escape->command == 'K' || erase(sheet, 0, part == AFTER ? y + 1 : 0, FARTHEST,
                                            part == AFTER ? FARTHEST : y, background));
}

bool cq_sheet_follow(cq_sheet *sheet, const cq_escape *escape, cq_color background)
{
    long count = escape->parameters[0] ? escape->parameters[0] : 1;
    char command = escape->command;
    switch (command) {
    case 'A':
    case 'B':
    case 'e':
        cq_sheet_move(sheet, sheet->x, sheet->y + (command == 'A' ? -count : count));
        break;
    case 'C':
    case 'D':
    case 'a':
        cq_sheet_move(sheet, sheet->x + (command == 'D' ? -count : count), sheet->y);
        break;
    case 'E':
    case 'F':
        cq_sheet_move(sheet, 0, sheet->y + (command == 'F' ? -count : count));
        break;
    case 'G':
    case '`':
        cq_sheet_move(sheet, count - 1, sheet->y);
        break;
    case 'd':
        cq_sheet_move(sheet, sheet->x, count - 1);
        break;
    case 'H':
    case 'f':
        cq_sheet_move(sheet, escape->parameters[1] - 1, count - 1);
        break;
    case 'J':
    case 'K':
    case 'X':
        return follow_erasure(sheet, escape, background);
    default:
        break;
    }
    return true;
}
