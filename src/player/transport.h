/* Moves a playback through time: by the clock, and as the user asks. */
#ifndef CUELINE_PLAYER_TRANSPORT_H
#define CUELINE_PLAYER_TRANSPORT_H

#include "../inspector/inspector.h"
#include "../playback/playback.h"
#include "timestep.h"

/* How far a search for an event or a task looks ahead. */
enum { SEARCH_TICKS = 3600 * TICKS_A_SECOND };

/* Work that is over sooner than this is not shown, and cannot be interrupted. */
#define SLOW_WORK_SECONDS 0.1

typedef struct {
    playback *play;
    int64_t limit; /* the tick past which it does not play, or NEVER */
    int fps;       /* 0 for a frame each tick */
    timestep clock;
    bool paused;       /* from the inspector */
    double busy_since; /* INFINITY while the playback is at rest */
} transport;

transport transport_for(playback *play, int64_t limit, int fps);

/* Starts or stops the clock. It runs unless `held`, paused, seeking, or at the end or a fault. */
void transport_run(transport *self, bool held);

/* Has the playback go on by the ticks that the clock owes. */
void transport_catch_up(transport *self);

/* As playback_work. */
playback_progress transport_work(transport *self, int milliseconds);

/* When the picture is next due to change, but no more than `most_ticks` ahead while it moves. */
double transport_next_frame(const transport *self, int64_t most_ticks, int64_t ticks_when_idle);

/* Whether the playback has been busy for long enough to show that; and whether with a seek. */
bool transport_is_slow(const transport *self);
bool transport_shows_seek(const transport *self);

/* Whether that seek is for the tick on show, as after Esc. */
bool transport_is_going_back(const transport *self);

void transport_give(transport *self, scene_input input);
void transport_request(transport *self, inspector_request request);

#endif
