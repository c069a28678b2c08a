/* The screen of slots that the pause menu's Save and Load open. */
#ifndef CUELINE_PLAYER_SLOT_MENU_H
#define CUELINE_PLAYER_SLOT_MENU_H

#include "picture.h"
#include "view.h"

enum { CARD_COLUMNS = PICTURE_WIDTH + 2, CARD_ROWS = PICTURE_ROWS + 4 };

typedef struct {
    bool is_filled;
    slot_preview preview;
} slot_card;

typedef struct {
    player_view *view;
    bool saves; /* or else it loads */
    slot_card cards[SLOTS];
    int chosen;
    int across, first_row; /* as last drawn */
    bool asks_to_replace;
    bool has_saved;
    bool tried_place;  /* which is not among the cards, so its refusal closes the menu */
    char refusal[600]; /* on show unless empty */
} slot_menu;

typedef enum { SLOTS_OPEN, SLOTS_CLOSED, SLOTS_LOADED } slots_state;

void slot_menu_open(slot_menu *self, player_view *view, bool saves);
slots_state slot_menu_key(slot_menu *self, int key);
void slot_menu_draw(slot_menu *self, cq_grid *screen);

/* Loads any slot, the place too. After SLOTS_OPEN, the menu shows why it was refused. */
slots_state slot_menu_load(slot_menu *self, int slot);

/* In a frame that fills the area. The picture is left out if the area is too low for it. */
void slot_card_draw(const slot_card *card, int slot, bool chosen, cq_grid *area);

#endif
