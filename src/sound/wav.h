/* Sound events in time, written as a WAV file of 16-bit stereo. */
#ifndef CUELINE_SOUND_WAV_H
#define CUELINE_SOUND_WAV_H

#include "mix.h"

#include <stdio.h>

/* The format counts its bytes in 32 bits. */
enum { LONGEST_WAV_SECONDS = 6 * 3600 };

/* Zero is new, and lets time pass unheard until wav_begin. Times are the scene's, and never go
 * back. A file that is refused is in mix.refusals; release the mix with mix_clear. */
typedef struct {
    sound_mix mix;
    FILE *stream;
    int64_t first_frame, next_frame;
} wav_writer;

/* The stream must be able to seek. Its writes are not checked here. */
void wav_begin(wav_writer *self, FILE *stream, double time);
void wav_play(wav_writer *self, double time, const cq_sound_event *event);
void wav_write_until(wav_writer *self, double time);

/* Completes the header. */
void wav_finish(wav_writer *self);

#endif
