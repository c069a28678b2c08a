/* Gives keys and the mouse to the inspector, and has its requests carried out. */
#ifndef CUELINE_PLAYER_PANE_INPUT_H
#define CUELINE_PLAYER_PANE_INPUT_H

#include "reload.h"
#include "view.h"

/* False for a key that is not the inspector's. */
bool pane_takes_key(player_view *view, reloader *reload, int key);

/* Asks the scene what is under the pointer. Let the playback work before a press is taken. */
void pane_point(player_view *view, const term_event *event);
void pane_take_mouse(player_view *view, reloader *reload, const term_event *event);

#endif
