/* Writes and reads WAV files of 16-bit samples, on a little-endian machine. */
#ifndef CUELINE_TESTS_WAV_H
#define CUELINE_TESTS_WAV_H

#include "command.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char riff[4];
    uint32_t riff_size;
    char wave_format[8];
    uint32_t format_size;
    uint16_t encoding, channels;
    uint32_t rate, bytes_a_second;
    uint16_t frame_bytes, bits;
    char data[4];
    uint32_t data_size;
} wav_header;

static inline wav_header wav_header_for(int rate, int channels, size_t frames)
{
    uint32_t frame_bytes = 2 * (uint32_t)channels, size = frame_bytes * (uint32_t)frames;
    return (wav_header){"RIFF",
                        36 + size,
                        "WAVEfmt ",
                        16,
                        1,
                        (uint16_t)channels,
                        (uint32_t)rate,
                        (uint32_t)rate * frame_bytes,
                        (uint16_t)frame_bytes,
                        16,
                        "data",
                        size};
}

/* A mono file whose samples go up evenly, so that each tells its place. */
static inline void write_ramp(const char *path, int rate, double seconds, int first,
                              double a_second)
{
    size_t frames = (size_t)(rate * seconds);
    wav_header header = wav_header_for(rate, 1, frames);
    FILE *file = fopen(path, "wb");
    ck_assert(file && fwrite(&header, sizeof header, 1, file) == 1);
    for (size_t i = 0; i < frames; i++)
        (void)fwrite(&(int16_t){(int16_t)(first + a_second * (double)i / rate)}, 2, 1, file);
    ck_assert_int_eq(fclose(file), 0);
}

/* A stereo file, which may be still growing or not yet there. It lasts until the next call. */
typedef struct {
    wav_header header; /* right only for the plain format */
    const int16_t (*frames)[2];
    size_t count;
} recording;

static inline recording read_recording(const char *path)
{
    static char bytes[32 << 20];
    recording result = {0};
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file)
        (void)fclose(file);
    const char *data = memmem(bytes, size, "data", 4);
    if (!data || data + 8 > bytes + size)
        return result;
    memcpy(&result.header, bytes, sizeof result.header);
    result.frames = (const void *)(data + 8);
    result.count = (size_t)(bytes + size - data - 8) / 4;
    return result;
}

#endif
