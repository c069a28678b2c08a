/* Writes a mix as a WAV file. */
#include "wav.h"

#include <math.h>

enum { CHANNELS = 2, SAMPLE_BYTES = 2, FRAME_BYTES = CHANNELS * SAMPLE_BYTES };

static void put_number(FILE *stream, uint32_t number, int bytes)
{
    for (int i = 0; i < bytes; i++)
        (void)putc_unlocked((int)(number >> 8 * i & 0xFF), stream);
}

static void put_header(FILE *stream, uint32_t sample_bytes)
{
    enum { REST_OF_HEADER = 36, FORMAT_BYTES = 16, PCM = 1 };
    (void)fputs("RIFF", stream);
    put_number(stream, REST_OF_HEADER + sample_bytes, 4);
    (void)fputs("WAVEfmt ", stream);
    put_number(stream, FORMAT_BYTES, 4);
    put_number(stream, PCM, 2);
    put_number(stream, CHANNELS, 2);
    put_number(stream, SOUND_RATE, 4);
    put_number(stream, SOUND_RATE * FRAME_BYTES, 4);
    put_number(stream, FRAME_BYTES, 2);
    put_number(stream, 8 * SAMPLE_BYTES, 2);
    (void)fputs("data", stream);
    put_number(stream, sample_bytes, 4);
}

void wav_write_until(wav_writer *self, double time)
{
    int64_t left = llround(time * SOUND_RATE) - self->next_frame;
    if (left <= 0)
        return;
    self->next_frame += left;
    if (!self->stream)
        mix_skip(&self->mix, (double)left / SOUND_RATE);
    for (; self->stream && left > 0; left -= MOST_RENDERED_FRAMES) {
        int16_t samples[CHANNELS * MOST_RENDERED_FRAMES];
        size_t frames = left < MOST_RENDERED_FRAMES ? (size_t)left : MOST_RENDERED_FRAMES;
        mix_render(&self->mix, samples, frames, 1);
        for (size_t i = 0; i < CHANNELS * frames; i++)
            put_number(self->stream, (uint16_t)samples[i], SAMPLE_BYTES);
    }
}

void wav_begin(wav_writer *self, FILE *stream, double time)
{
    wav_write_until(self, time);
    self->stream = stream;
    self->first_frame = self->next_frame;
    put_header(stream, 0);
}

void wav_play(wav_writer *self, double time, const cq_sound_event *event)
{
    wav_write_until(self, time);
    mix_play(&self->mix, event);
}

/* Not rewind, which would hide a write that failed. */
void wav_finish(wav_writer *self)
{
    if (fseek(self->stream, 0, SEEK_SET) == 0)
        put_header(self->stream, (uint32_t)((self->next_frame - self->first_frame) * FRAME_BYTES));
}
