/* While a scene simply plays, its sound events are passed on as they come. After a pause, a jump or
 * a change of speed, the sound process is told afresh what is playing, and from where. */
#include "soundtrack.h"

#include "../base/clock.h"
#include "../term/term.h"

#include <stdlib.h>

/* Sound and picture may be this many seconds apart before the sound is moved. */
static const double longest_drift = 0.25;

/* A sound that was due this long before the device opened is played late, and whole. */
static const double longest_opening = 1;

static void hear(void *data, double time, const cq_sound_event *event)
{
    soundtrack *self = data;
    mix_skip(&self->mix, fmax(time - self->heard_at, 0));
    mix_play(&self->mix, event);
    self->heard_at = time;
    self->has_heard = true;
    if (*event->caption)
        captions_add(&self->captions, time, event->caption, event->file && !event->path);
    if (self->speed > 0 && !self->is_stale)
        sound_process_play(&self->process, event);
}

static void restart(void *data)
{
    soundtrack *self = data;
    mix_clear(&self->mix);
    captions_clear(&self->captions);
    self->heard_at = 0;
    self->is_stale = true;
    self->is_past_the_end = false;
}

/* The device would be the server's. */
static bool is_over_ssh(void)
{
    const char *connection = getenv("SSH_CONNECTION");
    return connection && *connection;
}

probe soundtrack_probe(soundtrack *self, bool mute)
{
    self->listener = (sound_listener){hear, restart, self};
    self->captions_end_at = INFINITY;
    if (mute || is_over_ssh())
        self->process.state = SOUND_UNAVAILABLE;
    return sound_probe(&self->listener);
}

void soundtrack_release(soundtrack *self)
{
    sound_process_end(&self->process);
    restart(self);
    buffer_release(&self->refusal);
}

/* The playback stands still while nothing is due, but the scene's time goes on. */
static double scene_time(const transport *time)
{
    const playback_status *now = playback_now(time->play);
    const timestep *clock = &time->clock;
    if (!clock->running)
        return (double)now->tick / TICKS_A_SECOND;
    return ((double)now->goal.tick + clock->owed) / TICKS_A_SECOND +
           (term_now() - clock->counted_to) * clock->speed;
}

/* What has only just begun is played from its start, since that is most of a short sound. */
static void tell_everything(soundtrack *self, double opening)
{
    sound_mix playing = {0};
    for (size_t i = 0; self->speed > 0 && i < self->mix.count; i++)
        mix_add(&playing, &self->mix.voices[i]);
    mix_skip(&playing, fmax(self->time - self->heard_at, 0));
    for (sound_voice *voice = playing.voices; voice < playing.voices + playing.count; voice++)
        if (voice->position < longest_drift + (voice->is_music ? 0 : opening))
            voice->position = 0;
    sound_process_set(&self->process, playing.voices, playing.count, self->speed);
    mix_clear(&playing);
    self->is_stale = false;
}

/* The last sound rings out, and the music plays on, when the scene has ended. */
static void keep_time(soundtrack *self, const transport *time, bool held)
{
    const playback_status *now = playback_now(time->play);
    bool has_ended = now->ended && !now->seeking && !now->fault;
    bool plays = !held && (time->clock.running || (has_ended && !time->paused));
    double speed = plays ? time->clock.speed : 0, wall = clock_seconds();
    self->time += (wall - self->followed_at) * self->speed;
    self->followed_at = wall;

    double wanted = has_ended && self->is_past_the_end ? self->time : scene_time(time);
    if (self->is_stale || speed != self->speed || speed == 0 ||
        fabs(wanted - self->time) > longest_drift * fmax(speed, 1)) {
        self->is_stale |= speed > 0 || self->speed > 0;
        self->time = wanted;
    }
    self->speed = speed;
    self->is_past_the_end = has_ended;
}

bool soundtrack_follow(soundtrack *self, const transport *time, bool held)
{
    if (!self->has_heard)
        return false;
    keep_time(self, time, held);
    sound_state before = self->process.state;
    if (before == SOUND_UNSTARTED && self->speed > 0 && self->mix.count > 0)
        sound_process_start(&self->process);
    sound_process_poll(&self->process, &self->refusal);
    bool has_just_opened = before != SOUND_READY && self->process.state == SOUND_READY;
    if (self->is_stale || has_just_opened)
        tell_everything(self, has_just_opened ? longest_opening : 0);

    self->captions_end_at =
        captions_update(&self->captions, self->time, self->process.state != SOUND_UNAVAILABLE);
    bool has_changed = self->captions.has_changed;
    self->captions.has_changed = false;
    return has_changed;
}

double soundtrack_waits(const soundtrack *self, int *descriptor)
{
    *descriptor = sound_process_descriptor(&self->process);
    if (self->speed == 0)
        return INFINITY;
    return term_now() + (self->captions_end_at - self->time) / self->speed -
           (clock_seconds() - self->followed_at);
}
