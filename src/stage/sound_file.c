/* Checks a sound file by its size and its first bytes. */
#include "sound_file.h"

#include "../art/file.h"

#include <string.h>

enum { MOST_MEBIBYTES = 512, START_BYTES = 4096, SHORTEST_FILE = 42 };
enum { RIFF_HEADER = 12, CHUNK_HEADER = 8 };

/* A program that writes to a pipe cannot go back to state the length, and puts 2 or 4 GiB. */
static const uint64_t unknown_length = 0x7FFF0000;

static bool check_wav(const cq_art_file *file, uint64_t size)
{
    for (uint64_t at = RIFF_HEADER; at + CHUNK_HEADER <= file->size;) {
        const unsigned char *chunk = file->bytes + at;
        uint64_t length = cq_little_endian(chunk + 4, 4);
        at += CHUNK_HEADER + length;
        if (memcmp(chunk, "data", 4) == 0)
            return at <= size || length >= unknown_length ||
                   cq_art_file_fail(file, 0, "is cut short");
        at += length % 2;
    }
    return size > file->size || cq_art_file_fail(file, 0, "is damaged: it has no samples");
}

static bool check(const cq_art_file *file, uint64_t size)
{
    bool is_wav = cq_art_file_starts_with(file, "RIFF") && file->size >= RIFF_HEADER &&
                  memcmp(file->bytes + 8, "WAVE", 4) == 0;
    /* Some programs put an ID3 tag before FLAC, where it looks like the start of an MP3 file. */
    bool is_flac =
        cq_art_file_starts_with(file, "fLaC") ||
        (cq_art_file_starts_with(file, "ID3") && cq_art_file_has_extension(file, "flac"));
    if (size > (uint64_t)MOST_MEBIBYTES << 20)
        return cq_art_file_fail(file, 0, "is larger than the limit of %d MiB", MOST_MEBIBYTES);
    if (!is_wav && !is_flac && !cq_art_file_starts_with(file, "OggS") &&
        !cq_art_file_starts_with(file, "RF64"))
        return cq_art_file_fail(file, 0, "is %s", size ? "not WAV, Ogg or FLAC" : "empty");
    if (size < SHORTEST_FILE)
        return cq_art_file_fail(file, 0, "is cut short");
    return !is_wav || check_wav(file, size);
}

bool cq_sound_file_check(const char *path, cq_art_error *error)
{
    cq_art_file file = {.name = path, .error = error};
    uint64_t size;
    bool is_sound = cq_art_file_read_start(&file, START_BYTES, &size) && check(&file, size);
    cq_art_file_release(&file);
    return is_sound;
}
