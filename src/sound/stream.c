/* Decodes a sound file with libsndfile, and brings it to the mix's rate. */
#include "stream.h"

#include "library.h"

#ifdef HAVE_SOUND

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sndfile.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_FRAMES = 4096, TAPS = 4, HIGHEST_RATE = 768000, LONGEST_HOURS = 24 };

/* clang-format off */
#define SNDFILE_FUNCTIONS(each) \
    each(sndfile, sf_open_fd) each(sndfile, sf_close) each(sndfile, sf_seek) \
    each(sndfile, sf_readf_float) each(sndfile, sf_strerror)
/* clang-format on */

static struct {
    SNDFILE_FUNCTIONS(LIBRARY_MEMBER)
} sndfile;

struct sound_stream {
    int descriptor;
    SNDFILE *file;
    SF_INFO info;
    bool loops, is_damaged;

    float block[2 * BLOCK_FRAMES];
    sf_count_t block_start, block_end, next; /* as frames of the file */

    /* The place that is playing is `phase` of the way from the second of these to the third. */
    sound_frame taps[TAPS];
    double phase;
    int taps_past_the_end;

    char path[];
};

bool stream_is_available(buffer *error)
{
    static const library_function functions[] = {SNDFILE_FUNCTIONS(LIBRARY_FUNCTION){0}};
    static bool is_loaded;
    is_loaded = is_loaded || library_load("sndfile", 1, functions, error);
    return is_loaded;
}

/* ---- The file's own frames ---- */

/* A file that fits one block is read once, however often it loops. */
static bool read_block(sound_stream *self)
{
    sf_count_t start = self->info.frames <= BLOCK_FRAMES ? 0 : self->next;
    if (start != self->block_end && sndfile.sf_seek(self->file, start, SEEK_SET) != start)
        return false;
    self->block_start = start;
    self->block_end = start + sndfile.sf_readf_float(self->file, self->block, BLOCK_FRAMES);
    return self->next < self->block_end;
}

/* A file of floats may hold anything. */
static float tame(float sample)
{
    return fabsf(sample) <= 100 ? sample : 0;
}

static void shift_taps(sound_stream *self)
{
    memmove(self->taps, self->taps + 1, (TAPS - 1) * sizeof *self->taps);
    if (self->loops && self->next == self->info.frames)
        self->next = 0;
    bool has_more = self->next < self->info.frames && !self->is_damaged;
    if (has_more && (self->next < self->block_start || self->next >= self->block_end))
        self->is_damaged = !read_block(self);
    if (!has_more || self->is_damaged) {
        self->taps[TAPS - 1] = (sound_frame){0};
        self->taps_past_the_end++;
        return;
    }
    const float *frame = self->block + (self->next++ - self->block_start) * self->info.channels;
    self->taps[TAPS - 1] = (sound_frame){tame(frame[0]), tame(frame[self->info.channels - 1])};
}

static void start_at(sound_stream *self, double position)
{
    double length = (double)self->info.frames, place = position * self->info.samplerate;
    place = fabs(place - round(place)) < 1e-4 ? round(place) : place;
    place = self->loops && length > 0 ? fmod(place, length) : fmin(place, length + 1);
    self->phase = place - floor(place);
    self->next = place < 1 ? 0 : (sf_count_t)place - 1;
    for (int tap = place < 1; tap < TAPS; tap++)
        shift_taps(self);
}

/* ---- Opening ---- */

/* Why it cannot be played, or NULL. */
static const char *flaw_of(const SF_INFO *info)
{
    if (info->channels > 2)
        return "has more than two channels: save it as mono or stereo";
    if (info->samplerate < 1 || info->samplerate > HIGHEST_RATE)
        return "has more than the limit of 768,000 samples a second";
    if (info->frames == SF_COUNT_MAX)
        return "is cut short, or does not state its length";
    return info->frames / info->samplerate >= (sf_count_t)LONGEST_HOURS * 3600
               ? "is longer than the limit of 24 hours"
               : NULL;
}

static bool open_file(sound_stream *self, buffer *error)
{
    /* Without O_NONBLOCK, a FIFO in the file's place would wait for a writer. */
    self->descriptor = open(self->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (self->descriptor < 0)
        return buffer_fail(error, "%s: cannot read: %s\n", self->path, strerror(errno));
    self->file = sndfile.sf_open_fd(self->descriptor, SFM_READ, &self->info, SF_FALSE);
    if (!self->file)
        return buffer_fail(error, "%s: is damaged: %s\n", self->path, sndfile.sf_strerror(NULL));
    const char *flaw = flaw_of(&self->info);
    return !flaw || buffer_fail(error, "%s: %s\n", self->path, flaw);
}

sound_stream *stream_open(const char *path, bool loops, double position, buffer *error)
{
    if (!stream_is_available(error))
        return NULL;
    sound_stream *self = calloc(1, sizeof *self + strlen(path) + 1);
    if (!self) {
        buffer_print(error, "%s: out of memory\n", path);
        return NULL;
    }
    memcpy(self->path, path, strlen(path) + 1);
    self->loops = loops;
    if (!open_file(self, error)) {
        stream_close(self);
        return NULL;
    }
    start_at(self, position);
    return self;
}

void stream_close(sound_stream *self)
{
    if (self && self->file)
        sndfile.sf_close(self->file);
    if (self && self->descriptor >= 0)
        close(self->descriptor);
    free(self);
}

/* ---- Reading at another rate ---- */

/* Catmull-Rom, from b to c. At a phase of 0 it is exactly b. */
static float interpolate(float a, float b, float c, float d, float phase)
{
    return b + phase / 2 *
                   (c - a + phase * (2 * a - 5 * b + 4 * c - d + phase * (3 * (b - c) + d - a)));
}

size_t stream_read(sound_stream *self, sound_frame *frames, size_t count, double speed,
                   buffer *error)
{
    const sound_frame *taps = self->taps;
    double step = self->info.samplerate * speed / SOUND_RATE;
    size_t done = 0;
    for (; done < count && self->taps_past_the_end < TAPS - 1; done++) {
        float phase = (float)self->phase;
        frames[done] = (sound_frame){
            interpolate(taps[0].left, taps[1].left, taps[2].left, taps[3].left, phase),
            interpolate(taps[0].right, taps[1].right, taps[2].right, taps[3].right, phase)};
        self->phase += step;
        int shifts = (int)self->phase;
        self->phase -= shifts;
        while (shifts-- > 0)
            shift_taps(self);
    }
    if (done < count && self->is_damaged)
        buffer_print(error, "%s: is damaged or cut short, at %.1f s\n", self->path,
                     (double)self->next / self->info.samplerate);
    return done;
}

#else

bool stream_is_available(buffer *error)
{
    return buffer_fail(error, BUILT_WITHOUT_SOUND);
}

sound_stream *stream_open(const char *path, bool loops, double position, buffer *error)
{
    (void)path, (void)loops, (void)position;
    stream_is_available(error);
    return NULL;
}

size_t stream_read(sound_stream *self, sound_frame *frames, size_t count, double speed,
                   buffer *error)
{
    (void)self, (void)frames, (void)count, (void)speed, (void)error;
    return 0;
}

void stream_close(sound_stream *self)
{
    (void)self;
}

#endif
