/* Moves a playback through time: by the clock, and as the user asks. */
#include "transport.h"

#include "../term/term.h"

/* A scene too heavy for real time runs slow past this lag, instead of falling ever further back. */
static const double longest_lag = 0.25;

transport transport_for(playback *play, int64_t limit, int fps)
{
    return (transport){play, limit, fps, .clock.speed = 1, .busy_since = INFINITY};
}

void transport_run(transport *self, bool held)
{
    const playback_status *now = playback_now(self->play);
    timestep_run(&self->clock,
                 !held && !self->paused && !now->seeking && !now->ended && !now->fault, term_now());
}

static int64_t within_limit(const transport *self, int64_t ticks)
{
    int64_t left = self->limit == NEVER ? NEVER : self->limit - playback_now(self->play)->goal.tick;
    return sooner(ticks, later(left, 0));
}

void transport_catch_up(transport *self)
{
    playback_advance(self->play, within_limit(self, timestep_collect(&self->clock, term_now())));
}

playback_progress transport_work(transport *self, int milliseconds)
{
    double began = fmin(self->busy_since, term_now());
    playback_progress progress = playback_work(self->play, milliseconds);
    self->busy_since = progress == PLAYBACK_BUSY ? began : INFINITY;
    if (progress != PLAYBACK_BUSY) {
        double lag = term_now() - fmax(began, self->clock.counted_to);
        timestep_forgive(&self->clock, fmax(lag - longest_lag, 0));
    }
    return progress;
}

double transport_next_frame(const transport *self, int64_t most_ticks, int64_t ticks_when_idle)
{
    int64_t ticks = playback_now(self->play)->due_in;
    ticks = ticks == NEVER ? ticks_when_idle : sooner(ticks, most_ticks);
    return timestep_deadline(&self->clock, within_limit(self, ticks),
                             self->fps ? self->fps : TICKS_A_SECOND);
}

bool transport_is_slow(const transport *self)
{
    return term_now() >= self->busy_since + SLOW_WORK_SECONDS;
}

bool transport_shows_seek(const transport *self)
{
    return playback_now(self->play)->seeking && transport_is_slow(self);
}

bool transport_is_going_back(const transport *self)
{
    const playback_status *now = playback_now(self->play);
    return now->goal.kind == GOAL_TICK && now->goal.tick == now->tick;
}

void transport_give(transport *self, scene_input input)
{
    playback_give(self->play, input);
    if (!is_setting(input.verb))
        timestep_borrow(&self->clock);
}

void transport_request(transport *self, inspector_request request)
{
    playback *play = self->play;
    switch (request.type) {
    case INSPECTOR_PAUSE:
        self->paused = !self->paused || transport_shows_seek(self);
        if (transport_shows_seek(self))
            playback_halt(play);
        break;
    case INSPECTOR_STEP:
    case INSPECTOR_SEEK:
        self->paused = true;
        playback_seek(play,
                      request.ticks +
                          (request.type == INSPECTOR_STEP ? playback_now(play)->goal.tick : 0));
        break;
    case INSPECTOR_NEXT_EVENT:
        self->paused = true;
        playback_search(play, GOAL_EVENT, SEARCH_TICKS, NULL);
        break;
    case INSPECTOR_SPEED:
        self->clock.speed = request.speed;
        break;
    case INSPECTOR_SKIP:
    case INSPECTOR_CANCEL:
        transport_give(self, (scene_input){request.type == INSPECTOR_SKIP ? STEP_SKIP : STEP_CANCEL,
                                           .task = request.task});
        break;
    default:
        break;
    }
}
