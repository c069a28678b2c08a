/* The stage in someone else's curses program. */
#include "paint.h"

#include <cueline/curses.h>

bool cq_curses_draw(cq_stage *stage, WINDOW *window)
{
    cq_grid view;
    if (!stage || !window || !cq_grid_init(&view, getmaxx(window), getmaxy(window)))
        return false;
    int x = getcurx(window), y = getcury(window), pair = 0;
    attr_t attributes = A_NORMAL;
    (wattr_get)(window, &attributes, NULL, &pair);
    wattrset(window, A_NORMAL);
    cq_palette palette = cq_palette_of_screen();
    cq_stage_draw(stage, view.cells, view.columns, view.rows);
    cq_paint_all(window, &palette, &view);
    wmove(window, y, x);
    (wattr_set)(window, attributes, 0, &pair);
    cq_grid_release(&view);
    return true;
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
