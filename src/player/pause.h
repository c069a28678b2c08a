/* The pause menu, the backlog that it opens, and the offer to continue. */
#ifndef CUELINE_PLAYER_PAUSE_H
#define CUELINE_PLAYER_PAUSE_H

#include "slot_menu.h"

/* Zero is closed. */
typedef struct {
    enum { MENU_CLOSED, MENU_OPEN, MENU_BACKLOG, MENU_SLOTS, MENU_QUIT } state;
    player_view *view;
    int item;
    int scroll; /* rows up from the backlog's end */

    /* The two settings are inputs to the take, given when the menu closes. */
    bool automatic;
    double text_speed;

    size_t language; /* of the script's. It is given at once, so that the open line changes. */

    slot_menu slots;
    slot_card place; /* filled while the menu is the offer to continue from it */
} pause_menu;

void pause_open(pause_menu *self, player_view *view);

/* Opens the offer to continue, if the story has a kept place; `accepts` also takes it. */
void pause_offer_place(pause_menu *self, player_view *view, bool accepts);

void pause_key(pause_menu *self, int key);
void pause_draw(pause_menu *self, cq_grid *screen);

/* ---- backlog.c. Both return the new `scroll`. ---- */

int backlog_scroll(int scroll, int key);
int backlog_draw(const playback *play, int scroll, cq_grid *screen);

#endif
