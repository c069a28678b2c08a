/* The pause menu, and the backlog that it opens. */
#ifndef CUELINE_PLAYER_PAUSE_H
#define CUELINE_PLAYER_PAUSE_H

#include "view.h"

/* Zero is closed. */
typedef struct {
    enum { MENU_CLOSED, MENU_OPEN, MENU_BACKLOG, MENU_QUIT } state;
    player_view *view;
    int item;
    int scroll; /* rows up from the backlog's end */

    /* The two settings are inputs to the take, given when the menu closes. */
    bool automatic;
    double text_speed;
} pause_menu;

void pause_open(pause_menu *self, player_view *view);
void pause_key(pause_menu *self, int key);
void pause_draw(pause_menu *self, cq_grid *screen);

/* ---- backlog.c. Both return the new `scroll`. ---- */

int backlog_scroll(int scroll, int key);
int backlog_draw(const playback *play, int scroll, cq_grid *screen);

#endif
