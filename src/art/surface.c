/* Moves the cursor over ANSI art, types and erases, and measures the art meanwhile. */
#include "surface.h"

/* The cursor may stray this far: only what is typed there counts against the limits. */
enum { FARTHEST = 100 * CQ_ART_MAX_SIDE, MOST_WORK = 10 * CQ_ART_MAX_CELLS };

static long within(long value, long last)
{
    return value < 0 ? 0 : value > last ? last : value;
}

void cq_surface_move(cq_surface *surface, long x, long y)
{
    surface->x = within(x, surface->wrap ? surface->wrap : FARTHEST);
    surface->y = within(y, FARTHEST);
}

bool cq_surface_grow(cq_surface *surface, long columns, long rows)
{
    if (columns <= surface->columns && rows <= surface->rows)
        return true;
    surface->columns = columns > surface->columns ? columns : surface->columns;
    surface->rows = rows > surface->rows ? rows : surface->rows;
    return cq_art_file_check_size(surface->file, surface->line, surface->columns, surface->rows);
}

bool cq_surface_count_work(cq_surface *surface, long cells)
{
    surface->work += cells;
    return surface->work <= MOST_WORK ||
           cq_art_file_fail(surface->file, surface->line,
                            "erases and repeats over the limit of %d cells", MOST_WORK);
}

bool cq_surface_type(cq_surface *surface, const cq_cell *cell, int width, bool counts)
{
    bool overflows = surface->wrap && surface->x + width > surface->wrap;
    if (overflows && surface->stays_at_edge)
        cq_surface_move(surface, surface->wrap - width, surface->y);
    else if (overflows)
        cq_surface_move(surface, 0, surface->y + 1);
    if (counts && !cq_surface_grow(surface, surface->x + width, surface->y + 1))
        return false;
    for (int i = 0; i < width && surface->art; i += cell->width)
        cq_grid_put(surface->art, (int)surface->x + i, (int)surface->y, cell);
    cq_surface_move(surface, surface->x + width, surface->y);
    return true;
}

/* The ends are left out. The art's own edges stand for the terminal's, so it does not grow. */
static bool erase(cq_surface *surface, long x, long y, long end_x, long end_y, cq_color background)
{
    if (!surface->art)
        return true;
    cq_cell blank = background ? cq_cell_blank((cq_pen){.bg = background}) : (cq_cell){.width = 1};
    end_x = within(end_x, surface->art->columns);
    for (; y < within(end_y, surface->art->rows) && x < end_x; y++) {
        if (!cq_surface_count_work(surface, end_x - x))
            return false;
        for (long column = x; column < end_x; column++)
            cq_grid_put(surface->art, (int)column, (int)y, &blank);
    }
    return true;
}

static bool follow_erasure(cq_surface *surface, const cq_escape *escape, cq_color background)
{
    enum { AFTER, BEFORE, BOTH };
    long x = surface->x, y = surface->y, part = escape->parameters[0];
    if (escape->command == 'X')
        return erase(surface, x, y, x + (part ? part : 1), y + 1, background);
    if (part > BOTH)
        return true;
    return erase(surface, part == AFTER ? x : 0, y, part == BEFORE ? x + 1 : FARTHEST, y + 1,
                 background) &&
           (escape->command == 'K' || erase(surface, 0, part == AFTER ? y + 1 : 0, FARTHEST,
                                            part == AFTER ? FARTHEST : y, background));
}

bool cq_surface_follow(cq_surface *surface, const cq_escape *escape, cq_color background)
{
    long count = escape->parameters[0] ? escape->parameters[0] : 1;
    char command = escape->command;
    switch (command) {
    case 'A':
    case 'B':
    case 'e':
        cq_surface_move(surface, surface->x, surface->y + (command == 'A' ? -count : count));
        break;
    case 'C':
    case 'D':
    case 'a':
        cq_surface_move(surface, surface->x + (command == 'D' ? -count : count), surface->y);
        break;
    case 'E':
    case 'F':
        cq_surface_move(surface, 0, surface->y + (command == 'F' ? -count : count));
        break;
    case 'G':
    case '`':
        cq_surface_move(surface, count - 1, surface->y);
        break;
    case 'd':
        cq_surface_move(surface, surface->x, count - 1);
        break;
    case 'H':
    case 'f':
        cq_surface_move(surface, escape->parameters[1] - 1, count - 1);
        break;
    case 'J':
    case 'K':
    case 'X':
        return follow_erasure(surface, escape, background);
    default:
        break;
    }
    return true;
}
