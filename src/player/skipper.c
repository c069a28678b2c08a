/* Notes which lines the player has read, and skips those on request. A skip is ordinary presses of
 * Enter on a faster clock, so a take needs to know nothing of it. */
#include "skipper.h"

#include "../term/term.h"

static const double skipping_speed = 16, seconds_between_presses = 0.02;

/* A line counts only once it is left, so that holding the key down cannot skip a new one. */
void skipper_note_arrival(skipper *self)
{
    const playback_status *now = playback_now(self->time->play);
    bool has_moved_on = now->goal.kind != GOAL_RESUME && now->tick > self->shown_at;
    if (self->shown_line && now->reading.line != self->shown_line && has_moved_on)
        read_lines_add(&self->read, self->shown_line);
    self->shown_line = now->reading.line_is_shown ? now->reading.line : 0;
    self->shown_at = now->tick;
}

/* A key wait from before the skip, such as a key that cuts an intro short, is no decision. */
static bool must_stop(const skipper *self, const playback_status *now)
{
    const runner_reading *at = &now->reading;
    if (now->ended || now->fault || now->deciding || now->take_is_full || self->time->paused ||
        at->key_wait_at > self->began_at || (at->line && !read_lines_have(&self->read, at->line)))
        return true;
    return at->serial ? at->wants_enter : now->due_in == NEVER;
}

bool skipper_start(skipper *self)
{
    const playback_status *now = playback_now(self->time->play);
    if (self->is_skipping)
        return true;
    self->began_at = now->tick;
    if (must_stop(self, now))
        return false;
    self->is_skipping = true;
    self->own_speed = self->time->clock.speed;
    self->time->clock.speed = skipping_speed;
    return true;
}

void skipper_stop(skipper *self)
{
    if (self->is_skipping)
        self->time->clock.speed = self->own_speed;
    self->is_skipping = false;
}

double skipper_deadline(const skipper *self)
{
    if (!self->is_skipping)
        return INFINITY;
    const playback_status *now = playback_now(self->time->play);
    return !now->busy && now->reading.serial ? self->press_at : INFINITY;
}

void skipper_work(skipper *self)
{
    const playback_status *now = playback_now(self->time->play);
    if (!self->is_skipping || now->busy)
        return;
    if (must_stop(self, now)) {
        skipper_stop(self);
    } else if (term_now() >= skipper_deadline(self)) {
        transport_give(self->time, (scene_input){STEP_PRESS, .value = CQ_KEY_ENTER});
        self->press_at = term_now() + seconds_between_presses;
    }
}
