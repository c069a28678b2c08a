/* Keeps the voices that are playing, and adds up their samples. */
#include "mix.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void remove_voice(sound_mix *self, size_t index)
{
    sound_voice *voice = &self->voices[index];
    stream_close(voice->stream);
    free(voice->path);
    memmove(voice, voice + 1, (--self->count - index) * sizeof *voice);
}

void mix_clear(sound_mix *self)
{
    while (self->count > 0)
        remove_voice(self, self->count - 1);
    buffer_release(&self->refusals);
}

static bool is_the_music(const sound_voice *voice)
{
    return voice->is_music && !voice->is_leaving;
}

void mix_add(sound_mix *self, const sound_voice *voice)
{
    if (self->count == MOST_VOICES)
        remove_voice(self, is_the_music(&self->voices[0]) ? 1 : 0);
    sound_voice *added = &self->voices[self->count];
    *added = *voice;
    added->stream = NULL;
    if ((added->path = strdup(voice->path)))
        self->count++;
    else
        buffer_print(&self->refusals, "%s: out of memory\n", voice->path);
}

/* ---- Time ---- */

static double volume_after(const sound_voice *voice, double seconds)
{
    return seconds < voice->fade_left
               ? voice->volume + (voice->final_volume - voice->volume) * seconds / voice->fade_left
               : voice->final_volume;
}

static void pass_time(sound_mix *self, double seconds)
{
    for (size_t i = self->count; i-- > 0;) {
        sound_voice *voice = &self->voices[i];
        voice->position += seconds;
        voice->volume = volume_after(voice, seconds);
        voice->fade_left = fmax(voice->fade_left - seconds, 0);
        if (voice->is_leaving && voice->fade_left == 0)
            remove_voice(self, i);
    }
}

void mix_skip(sound_mix *self, double seconds)
{
    for (size_t i = 0; i < self->count; i++) {
        stream_close(self->voices[i].stream);
        self->voices[i].stream = NULL;
    }
    pass_time(self, seconds);
}

/* ---- Events ---- */

void mix_play(sound_mix *self, const cq_sound_event *event)
{
    bool is_playing = false;
    for (sound_voice *voice = self->voices; event->music && voice < self->voices + self->count;
         voice++) {
        if (event->continues && is_the_music(voice)) {
            is_playing = true;
            voice->final_volume = event->volume;
            voice->fade_left = event->fade;
        } else if (!event->continues && voice->is_music) {
            voice->final_volume = 0;
            voice->fade_left = fmin(event->fade, voice->is_leaving ? voice->fade_left : INFINITY);
            voice->is_leaving = true;
        }
    }
    pass_time(self, 0);
    if (event->path && !is_playing)
        mix_add(self, &(sound_voice){.path = (char *)event->path,
                                     .is_music = event->music,
                                     .position = event->position,
                                     .volume = event->volume_from,
                                     .final_volume = event->volume,
                                     .fade_left = event->fade});
}

/* ---- Samples ---- */

/* False once the voice is over. */
static bool add_voice(sound_voice *voice, sound_frame *sum, size_t frames, double speed,
                      buffer *refusals)
{
    sound_frame own[MOST_RENDERED_FRAMES];
    if (!voice->stream)
        voice->stream = stream_open(voice->path, voice->is_music, voice->position, refusals);
    size_t count = voice->stream ? stream_read(voice->stream, own, frames, speed, refusals) : 0;
    for (size_t i = 0; i < count; i++) {
        float volume = (float)volume_after(voice, (double)i * speed / SOUND_RATE);
        sum[i].left += own[i].left * volume;
        sum[i].right += own[i].right * volume;
    }
    return count == frames;
}

static int16_t clip(float sample)
{
    float scaled = sample * 32768;
    return (int16_t)(scaled >= INT16_MAX   ? INT16_MAX
                     : scaled <= INT16_MIN ? INT16_MIN
                                           : lrintf(scaled));
}

void mix_render(sound_mix *self, int16_t *samples, size_t frames, double speed)
{
    sound_frame sum[MOST_RENDERED_FRAMES] = {0};
    for (size_t i = self->count; i-- > 0;)
        if (!add_voice(&self->voices[i], sum, frames, speed, &self->refusals))
            remove_voice(self, i);
    pass_time(self, (double)frames * speed / SOUND_RATE);
    for (size_t i = 0; i < frames; i++) {
        samples[2 * i] = clip(sum[i].left);
        samples[2 * i + 1] = clip(sum[i].right);
    }
}
