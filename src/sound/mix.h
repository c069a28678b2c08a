/* What is playing: sound events go in, and samples come out. Only rendering opens any file. */
#ifndef CUELINE_SOUND_MIX_H
#define CUELINE_SOUND_MIX_H

#include "stream.h"

#include <cueline/scene.h>
#include <stdint.h>

enum { MOST_VOICES = 32, MOST_RENDERED_FRAMES = 512 };

/* One sound or piece of music, at the moment that the mix has come to. */
typedef struct {
    char *path;
    bool is_music;
    bool is_leaving; /* it is music that ends with its fade */
    double position, volume;
    double final_volume, fade_left;
    sound_stream *stream;
} sound_voice;

/* Zero is silence. */
typedef struct {
    sound_voice voices[MOST_VOICES]; /* oldest first */
    size_t count;
    buffer refusals; /* a line for each file that could not be played, which the caller takes */
} sound_mix;

void mix_play(sound_mix *self, const cq_sound_event *event);

/* Adds a copy of another mix's voice. When all are in use, the oldest sound makes way. */
void mix_add(sound_mix *self, const sound_voice *voice);

/* Lets time pass unheard. */
void mix_skip(sound_mix *self, double seconds);

/* Writes up to MOST_RENDERED_FRAMES pairs of samples, left first. Speed changes the pitch too. */
void mix_render(sound_mix *self, int16_t *samples, size_t frames, double speed);

void mix_clear(sound_mix *self);

#endif
