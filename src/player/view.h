/* The player's screen: the stage, the pane, and what the player itself has to say. */
#ifndef CUELINE_PLAYER_VIEW_H
#define CUELINE_PLAYER_VIEW_H

#include "../term/term.h"
#include "pane.h"
#include "skipper.h"
#include "soundtrack.h"
#include "staging/staging.h"

#define SAVE_IS_STALE "The story has changed since this save, and goes on as near to it as it can"

typedef enum { PANE_CLOSED, PANE_OPEN, PANE_FOCUSED } pane_state;

/* Set the members before the gap, and zero the rest. */
typedef struct {
    terminal *term;
    debug_pane *pane;
    transport *time;
    bool from_menu;    /* q goes back to the menu of demos */
    bool release;      /* the pane never opens, and nothing on screen is meant for an author */
    const char *saves; /* the story's folder, or NULL */
    skipper *skip;
    soundtrack *sound;
    staging *staging;

    pane_state pane_is;
    inspector_layout layout;
    buffer notice, progress;
    double notice_until;
    bool has_loaded; /* the next arrival is at a save */

    /* What notices have told so far. */
    buffer old_take;
    size_t warning_bytes, inputs_lost;
} player_view;

void view_release(player_view *self);

/* Closing it also unpauses, since nothing would be left to say why the scene is still, or slow. */
void view_set_pane(player_view *self, pane_state state);

/* Lays the screen out, and tells the playback what to draw. */
void view_arrange(player_view *self);

/* One line, shown until the next key or a frame some seconds later. */
__attribute__((format(printf, 2, 3))) void view_notify(player_view *self, const char *format, ...);
void view_clear_notice(player_view *self);

/* After an arrival: notices of a load, a reload, an old take, new warnings and lost inputs. */
void view_notify_of_news(player_view *self);

/* As soundtrack_follow, with a notice of a refused file. Returns whether to draw again. */
bool view_follow_sound(player_view *self, bool held);

/* These say so if they can do nothing. */
void view_roll_back(player_view *self);
void view_skip_read(player_view *self);

/* `covered` while a menu lies over the view. */
inspector_status view_pane_status(player_view *self, bool covered);

/* Returns the cells to show. With `covered`, those are the terminal's canvas. */
const cq_grid *view_draw(player_view *self, bool covered);

#endif
