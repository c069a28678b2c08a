/* Moves the scene through time, as the inspector and the pause menu ask. */
#include "player.h"

#include <string.h>

/* How far a search for an event or a task looks ahead. */
static const int64_t search_ticks = INT64_C(3600) * TICKS_A_SECOND;

static void begin_seek(player *self, seek_kind kind)
{
    self->seeking = kind;
    player_set_working(self);
}

static void seek(player *self, int64_t tick)
{
    playback_seek(self->scene.play, tick > 0 ? tick : 0);
    begin_seek(self, SEEK_MOMENT);
}

void transport_start(player *self)
{
    const arguments *line = self->line;
    player_set_working(self);
    if (line->from) {
        playback_seek_task(self->scene.play, line->from, search_ticks);
        begin_seek(self, SEEK_TASK);
    } else if (has_option(line, OPTION_AT)) {
        self->paused = true;
        controls_show_pane(self, true, true);
        seek(self, line->at);
    } else if (self->scene.resume_at >= 0) {
        playback_resume(self->scene.play);
        begin_seek(self, SEEK_RESUME);
    }
}

void transport_halt(player *self)
{
    playback_halt(self->scene.play);
    self->seeking = SEEK_NONE;
    self->paused = true;
    controls_show_pane(self, true, true);
    player_notify(self, "Stopped seeking");
}

static void give_input(player *self)
{
    pace_borrow(&self->clock);
    player_set_working(self);
}

void transport_press(player *self, int key)
{
    session_sync_breakpoints(&self->scene);
    playback_press(self->scene.play, key);
    give_input(self);
}

void transport_restart(player *self)
{
    playback_restart(self->scene.play);
    self->paused = false;
    begin_seek(self, SEEK_MOMENT);
}

void transport_skip_to_decision(player *self)
{
    playback_skip_to_decision(self->scene.play);
    begin_seek(self, SEEK_DECISION);
}

static void seek_event(player *self)
{
    if (self->seeking == SEEK_EVENT)
        player_settle(self);
    self->paused = true;
    playback_seek_event(self->scene.play, search_ticks);
    begin_seek(self, SEEK_EVENT);
}

void transport_request(player *self, inspector_request request)
{
    playback *play = self->scene.play;
    switch (request.type) {
    case INSPECTOR_PAUSE:
        if (view_shows_seek(self))
            transport_halt(self);
        else
            self->paused = !self->paused;
        break;
    case INSPECTOR_STEP:
        self->paused = true;
        seek(self, player_status(self)->goal + request.ticks);
        break;
    case INSPECTOR_SEEK:
        self->paused = true;
        seek(self, request.ticks);
        break;
    case INSPECTOR_NEXT_EVENT:
        seek_event(self);
        break;
    case INSPECTOR_SPEED:
        self->clock.speed = request.speed;
        break;
    case INSPECTOR_SKIP:
        playback_skip(play, request.task);
        give_input(self);
        break;
    case INSPECTOR_CANCEL:
        playback_cancel(play, request.task);
        give_input(self);
        break;
    default:
        break;
    }
}

/* The pane opens on the tree as the fault left it, and saving a fix goes on from there. */
static void meet_fault(player *self)
{
    controls_show_pane(self, true, true);
    reload_start_watching(self);
}

static void tell_of_old_take(player *self, const char *path)
{
    if (!path || strcmp(path, buffer_text(&self->old_take)) == 0)
        return;
    buffer_clear(&self->old_take);
    buffer_print(&self->old_take, "%s", path);
    player_notify(self, "The old take is kept as %s", path);
}

static void tell_of_warnings(player *self, const playback_status *now)
{
    size_t size = (now->build_warnings ? strlen(now->build_warnings) : 0) +
                  (now->warnings ? strlen(now->warnings) : 0);
    if (size <= self->warnings_told)
        return;
    self->warnings_told = size;
    player_notify(self, "%s: see the Log panel (%s6)",
                  now->build_warnings ? "Compiler warnings" : "Warnings",
                  self->pane_focused ? "" : "Tab, then ");
}

void transport_arrive(player *self)
{
    const playback_status *now = player_status(self);
    seek_kind sought = self->seeking;
    bool faulted = now->fault != NULL;
    self->seeking = SEEK_NONE;
    if (sought == SEEK_TASK && !now->found && !faulted)
        self->outcome = PLAYER_TASK_NOT_FOUND;
    if (sought == SEEK_EVENT && !now->found)
        player_notify(self, "No event is coming");
    tell_of_old_take(self, now->old_take);
    tell_of_warnings(self, now);
    if (now->at_break && now->tick != self->break_tick) {
        self->paused = true;
        controls_show_pane(self, true, true);
    }
    self->break_tick = now->at_break ? now->tick : -1;
    if (faulted && !self->fault_seen)
        meet_fault(self);
    self->fault_seen = faulted;
    reload_follow_files(self);
}
