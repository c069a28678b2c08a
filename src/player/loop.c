/* The player's loop: step by the clock, draw when the link has room, and otherwise sleep. */
#include "player.h"

#include <math.h>

enum { PANE_TICKS_A_FRAME = 2, SETTLE_MILLISECONDS = 100 };

/* A scene too heavy for real time runs slow past this lag, instead of falling ever further back. */
static const double longest_lag = 0.25;

static const double progress_seconds = 0.1;

static bool time_runs(const player *self)
{
    const playback_status *now = player_status(self);
    bool unseen = term_too_small(self->term) && !has_option(self->line, OPTION_AUTO);
    return !self->paused && !self->menu.open && self->seeking == SEEK_NONE && !now->ended &&
           !now->fault && !unseen;
}

static int64_t ticks_to_limit(const player *self)
{
    if (!has_option(self->line, OPTION_LIMIT))
        return PLAYBACK_NEVER;
    int64_t left = self->line->limit - player_status(self)->goal;
    return left > 0 ? left : 0;
}

void player_set_working(player *self)
{
    if (!self->working)
        self->working_since = term_now();
    self->working = true;
}

void player_catch_up(player *self)
{
    int64_t ticks = pace_take(&self->clock, term_now()), most = ticks_to_limit(self);
    if (!ticks || !time_runs(self))
        return;
    session_sync_breakpoints(&self->scene);
    playback_advance(self->scene.play, ticks < most ? ticks : most);
    player_set_working(self);
}

static void work(player *self, int milliseconds)
{
    while (self->working && playback_work(self->scene.play, milliseconds)) {
        self->working = false;
        self->dirty = true;
        double lag = term_now() - fmax(self->working_since, self->clock.counted_to);
        pace_forgive(&self->clock, fmax(lag - longest_lag, 0));
        transport_arrive(self);
        view_arrange(self);
    }
    pace_run(&self->clock, time_runs(self), term_now());
}

void player_settle(player *self)
{
    work(self, SETTLE_MILLISECONDS);
}

static double next_frame_at(const player *self)
{
    int64_t ticks = player_status(self)->due_in, most = ticks_to_limit(self);
    /* The pane's bars move through a delay. At a prompt its clock runs only with the focus. */
    if (ticks == PLAYBACK_NEVER && self->pane_focused)
        ticks = TICKS_A_SECOND;
    else if (ticks != PLAYBACK_NEVER && ticks > PANE_TICKS_A_FRAME && self->pane_open)
        ticks = PANE_TICKS_A_FRAME;
    int fps = self->line->fps ? self->line->fps : TICKS_A_SECOND;
    return pace_deadline(&self->clock, ticks < most ? ticks : most, fps);
}

/* In steady motion a tick is collected when the next is due, which saves a wake-up a frame. */
static bool can_collect_later(const player *self)
{
    return player_status(self)->due_in == 1 && !self->line->fps && self->clock.speed >= 1;
}

static term_event sleep_until_due(player *self, bool collect_later)
{
    bool awaiting = self->working && !collect_later;
    int fds[] = {awaiting ? playback_descriptor(self->scene.play) : -1,
                 self->files ? watcher_descriptor(self->files) : -1};
    double deadline = awaiting ? term_now() + progress_seconds : next_frame_at(self);
    if (self->files)
        deadline = fmin(deadline, watcher_deadline(self->files));
    return term_wait(self->term, fmin(deadline, self->leave_at), fds, sizeof fds / sizeof *fds);
}

/* All the input that has arrived is taken before any work is done, so that held keys merge. */
static void handle_events(player *self, term_event event)
{
    while (event.type != TERM_TIMEOUT && event.type != TERM_READABLE) {
        controls_handle(self, event);
        if (self->outcome != PLAYER_PLAYING)
            return;
        pace_run(&self->clock, time_runs(self), term_now());
        event = term_wait(self->term, 0, NULL, 0);
    }
}

/* Halfway through a seek the pane's tree is in pieces, so a short one is not drawn at all. */
static void draw_if_due(player *self)
{
    bool wanted = self->working ? term_now() >= self->working_since + progress_seconds &&
                                      term_now() >= self->drawn_at + progress_seconds
                                : self->dirty;
    if (!wanted || !term_ready(self->term))
        return;
    view_draw(self);
    self->dirty = false;
    self->drawn_at = term_now();
}

static void check_for_the_end(player *self)
{
    const playback_status *now = player_status(self);
    if (self->outcome != PLAYER_PLAYING || self->working)
        return;
    bool over = now->ended && !self->paused && !self->menu.open;
    if (over && has_option(self->line, OPTION_AUTO) && !has_option(self->line, OPTION_WATCH))
        self->outcome = PLAYER_FINISHED;
    else if (!now->ended && ticks_to_limit(self) == 0)
        self->outcome = PLAYER_OUT_OF_TIME;

    /* The last frame stays a moment, and for as long as it is being inspected. */
    bool leaving = over && self->from_menu && !self->pane_open;
    self->leave_at = leaving ? fmin(self->leave_at, term_now() + 1) : INFINITY;
    if (term_now() >= self->leave_at)
        self->outcome = PLAYER_FINISHED;
}

/* True if a tick is under way that can wait to be collected. */
static bool step_if_due(player *self)
{
    if (self->working || term_now() < next_frame_at(self))
        return false;
    bool later = can_collect_later(self);
    player_catch_up(self);
    work(self, 0);
    draw_if_due(self);
    return later;
}

void player_run(player *self, terminal *term)
{
    self->term = term;
    view_arrange(self);
    transport_start(self);
    while (self->outcome == PLAYER_PLAYING) {
        work(self, 0);
        draw_if_due(self);
        bool collect_later = step_if_due(self);
        term_report_mouse(term, self->pane_focused && !self->menu.open);
        check_for_the_end(self);
        if (self->outcome != PLAYER_PLAYING)
            break;
        handle_events(self, sleep_until_due(self, collect_later));
        reload_if_saved(self);
    }
    /* So that the take ends at this very moment, even in the middle of a long delay. */
    player_catch_up(self);
    playback_work(self->scene.play, SETTLE_MILLISECONDS);
    term_report_mouse(term, false);
}
