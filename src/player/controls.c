/* Decides who gets each key: the pause menu, the inspector, the player or the scene. */
#include "player.h"

#include "../grid/text.h"

#include <string.h>

void controls_show_pane(player *self, bool open, bool focused)
{
    self->pane_open = open;
    self->pane_focused = open && focused;
    if (!open) {
        /* Nothing would be left on screen to say why the scene is still, or slow. */
        self->paused = false;
        self->clock.speed = 1;
    }
    view_arrange(self);
}

static bool pane_takes_key(player *self, int key)
{
    inspector_status status = view_pane_status(self);
    inspector_request request = inspector_key(self->scene.pane, &status, key);
    transport_request(self, request);
    return request.type != INSPECTOR_UNUSED;
}

static void route_key(player *self, int key)
{
    if (self->menu.open)
        pause_key(self, key);
    else if (key == CQ_KEY_ESCAPE && view_shows_seek(self))
        transport_halt(self);
    else if (self->pane_focused && pane_takes_key(self, key))
        return;
    else if (key == CQ_KEY_TAB)
        controls_show_pane(self, true, !self->pane_focused);
    else if (key == CQ_KEY_ESCAPE)
        pause_open(self);
    else if (key == 'q' && (self->pane_focused || !player_status(self)->wants_q))
        self->outcome = PLAYER_QUIT;
    else if (!self->pane_focused && !view_shows_seek(self))
        transport_press(self, key);
}

/* Input meets the scene as it is now, however long the player has slept. A held key does not wait
 * for the seek that it began, so its repeats merge into one. */
static void prepare_for_input(player *self, int key)
{
    player_catch_up(self);
    if (self->seeking == SEEK_NONE || (key != self->last_key && !view_shows_seek(self)))
        player_settle(self);
    self->last_key = key;
    buffer_clear(&self->notice);
}

static void paste(player *self, int key)
{
    const playback_status *now = player_status(self);
    bool asking = now->deciding && now->wants_q;
    if (self->menu.open)
        return;
    if (self->pane_focused && inspector_takes_text(self->scene.pane))
        pane_takes_key(self, key);
    else if (!self->pane_focused && asking && self->seeking == SEEK_NONE)
        transport_press(self, key);
}

static void point(player *self, term_event event)
{
    static const inspector_gesture gestures[] = {[TERM_PRESS] = INSPECTOR_CLICK,
                                                 [TERM_DRAG] = INSPECTOR_DRAG,
                                                 [TERM_WHEEL_UP] = INSPECTOR_WHEEL_UP,
                                                 [TERM_WHEEL_DOWN] = INSPECTOR_WHEEL_DOWN};
    if (!self->pane_focused || self->menu.open || event.mouse == TERM_RELEASE)
        return;
    prepare_for_input(self, 0);
    inspector_status status = view_pane_status(self);
    transport_request(
        self, inspector_mouse(self->scene.pane, &status, gestures[event.mouse], event.x, event.y));
}

void controls_handle(player *self, term_event event)
{
    self->dirty = true;
    switch (event.type) {
    case TERM_KEY:
        prepare_for_input(self, event.key);
        route_key(self, event.key);
        break;
    case TERM_PASTED:
        prepare_for_input(self, 0);
        for (const char *text = event.text; *text;) {
            text += cq_text_decode(text, strnlen(text, 4), &event.key);
            paste(self, event.key);
        }
        break;
    case TERM_MOUSE:
        point(self, event);
        break;
    case TERM_RESIZED:
        view_arrange(self);
        break;
    case TERM_QUIT:
        self->outcome = PLAYER_INTERRUPTED;
        break;
    default:
        break;
    }
}
