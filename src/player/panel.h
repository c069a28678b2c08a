/* What the player's menus and messages are drawn with. */
#ifndef CUELINE_PLAYER_PANEL_H
#define CUELINE_PLAYER_PANEL_H

#include "../inspector/inspector.h"

#define PEN_PLAIN ((cq_pen){0})
#define PEN_QUIET ((cq_pen){.fg = CQ_INDEXED(245)})
#define PEN_FAINT ((cq_pen){.fg = CQ_INDEXED(240)})
#define PEN_ACCENT ((cq_pen){.fg = CQ_INDEXED(215)})
#define PEN_STRONG ((cq_pen){.fg = CQ_INDEXED(215), .style = CQ_BOLD})
#define PEN_CHOSEN ((cq_pen){.fg = CQ_INDEXED(215), .style = CQ_BOLD | CQ_REVERSE})
#define PEN_TROUBLE ((cq_pen){.fg = CQ_BRIGHT_RED, .style = CQ_BOLD})

static inline int smaller(int a, int b)
{
    return a < b ? a : b;
}

static inline int larger(int a, int b)
{
    return a > b ? a : b;
}

/* The middle of the grid, at most that large. */
cq_grid panel_centered(const cq_grid *grid, int columns, int rows);

/* Clears the area, frames it, and returns what is inside the frame and a margin. */
cq_grid panel_frame(cq_grid *area, cq_pen pen, const char *title);

/* How many rows inspector_wrap takes for the text. */
int panel_wrapped_rows(int columns, const char *text);

/* Centres on row `y` as many as fit of `hints`: a key, what it does, and so on, then NULL. */
void panel_hints(cq_grid *grid, int y, const char *const *hints);

/* A framed text in the middle of the screen, with hints on its frame. */
void panel_message(cq_grid *screen, cq_pen pen, const char *title, const char *text,
                   const char *const *hints);

#define HINTS(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
