/* The stage in someone else's curses program. */
#include "paint.h"
#include "pairs.h"
#include "window.h"

#include <cueline/curses.h>

static void draw(cq_stage *stage, WINDOW *window, cq_grid *view, cq_grid *under)
{
    cq_palette palette = cq_palette_of_screen();
    if (!under) {
        cq_stage_draw(stage, view->cells, view->columns, view->rows);
        cq_paint_all(window, &palette, view);
        return;
    }
    cq_pairs_begin();
    cq_window_read(window, &palette, under);
    cq_grid_copy(view, 0, 0, under);
    cq_stage_overlay(stage, view->cells, view->columns, view->rows);
    cq_paint_keep_pairs(&palette, view);
    for (int y = 0; y < view->rows; y++)
        cq_paint_changes(window, &palette, view, y, under);
}

/* Leaves the window's cursor and attributes as they were. */
static bool draw_in_window(cq_stage *stage, WINDOW *window, bool overlays)
{
    cq_grid view = {0}, under = {0};
    bool ready = stage && window && cq_grid_init(&view, getmaxx(window), getmaxy(window)) &&
                 (!overlays || cq_grid_init(&under, view.columns, view.rows));
    if (ready) {
        int x = getcurx(window), y = getcury(window), pair = 0;
        attr_t attributes = A_NORMAL;
        (wattr_get)(window, &attributes, NULL, &pair);
        wattrset(window, A_NORMAL);
        draw(stage, window, &view, overlays ? &under : NULL);
        wmove(window, y, x);
        (wattr_set)(window, attributes, 0, &pair);
    }
    cq_grid_release(&view);
    cq_grid_release(&under);
    return ready;
}

bool cq_curses_draw(cq_stage *stage, WINDOW *window)
{
    return draw_in_window(stage, window, false);
}

bool cq_curses_overlay(cq_stage *stage, WINDOW *window)
{
    return draw_in_window(stage, window, true);
}

int cq_curses_key(int key, bool function)
{
    static const int named[][2] = {{KEY_UP, CQ_KEY_UP},         {KEY_DOWN, CQ_KEY_DOWN},
                                   {KEY_LEFT, CQ_KEY_LEFT},     {KEY_RIGHT, CQ_KEY_RIGHT},
                                   {KEY_HOME, CQ_KEY_HOME},     {KEY_END, CQ_KEY_END},
                                   {KEY_PPAGE, CQ_KEY_PAGE_UP}, {KEY_NPAGE, CQ_KEY_PAGE_DOWN},
                                   {KEY_IC, CQ_KEY_INSERT},     {KEY_DC, CQ_KEY_DELETE},
                                   {KEY_ENTER, CQ_KEY_ENTER},   {KEY_BACKSPACE, CQ_KEY_BACKSPACE}};
    if (!function)
        return key == '\r' ? CQ_KEY_ENTER : key == 127 ? CQ_KEY_BACKSPACE : key < 0 ? 0 : key;
    if (key >= KEY_F(1) && key <= KEY_F(12))
        return CQ_KEY_F1 + (key - KEY_F(1));
    for (size_t i = 0; i < sizeof named / sizeof *named; i++)
        if (named[i][0] == key)
            return named[i][1];
    return 0;
}
