/* Streams a mix to OpenAL, and lets the device sleep through silence. */
#include "device.h"

#include "library.h"

#ifdef HAVE_SOUND

#include "../base/clock.h"

#include <AL/al.h>
#include <AL/alc.h>
#include <math.h>
#include <string.h>

/* 85 ms in all. OpenAL takes about a quarter of that at a time. */
enum { BUFFERS = 8 };

static const double seconds_between_feeds = 0.02, silence_before_sleep = 2;

/* clang-format off */
#define OPENAL_FUNCTIONS(each) \
    each(al, alcOpenDevice) each(al, alcCloseDevice) each(al, alcCreateContext) \
    each(al, alcMakeContextCurrent) each(al, alcDestroyContext) each(al, alcGetString) \
    each(al, alcGetIntegerv) each(al, alcGetEnumValue) each(al, alcGetProcAddress) \
    each(al, alGetEnumValue) each(al, alGetError) each(al, alGenSources) \
    each(al, alGenBuffers) each(al, alSourcei) each(al, alGetSourcei) \
    each(al, alBufferData) each(al, alSourceQueueBuffers) each(al, alSourceUnqueueBuffers) \
    each(al, alSourcePlay) each(al, alSourceStop)
/* clang-format on */

static struct {
    OPENAL_FUNCTIONS(LIBRARY_MEMBER)
} al;

static struct {
    ALCdevice *device;
    ALCcontext *context;
    ALuint source, spare[BUFFERS];
    int spare_count;
    double last_sound_at;
    bool may_sleep, is_asleep;
} output;

bool device_open(void)
{
    static const library_function functions[] = {OPENAL_FUNCTIONS(LIBRARY_FUNCTION){0}};
    buffer ignored = {0};
    bool is_loaded =
        stream_is_available(&ignored) && library_load("openal", 1, functions, &ignored);
    buffer_release(&ignored);
    if (!is_loaded || !(output.device = al.alcOpenDevice(NULL)))
        return false;
    /* OpenAL Soft may stand this one in for a device. */
    const char *name = al.alcGetString(output.device, ALC_ALL_DEVICES_SPECIFIER);
    if (name && strcmp(name, "No Output") == 0)
        return false;
    /* This one would lose the silence, and on waking write over the start of its file. */
    output.may_sleep = !name || strcmp(name, "Wave File Writer") != 0;
    output.context = al.alcCreateContext(output.device, (ALCint[]){ALC_FREQUENCY, SOUND_RATE, 0});
    if (!output.context || !al.alcMakeContextCurrent(output.context))
        return false;
    al.alGenSources(1, &output.source);
    al.alGenBuffers(BUFFERS, output.spare);
    output.spare_count = BUFFERS;
    output.last_sound_at = clock_seconds();
    if (al.alGetError() != AL_NO_ERROR)
        return false;
    /* Left and right go to the loudspeakers as they are, and are not placed in a room. */
    al.alSourcei(output.source, al.alGetEnumValue("AL_DIRECT_CHANNELS_SOFT"), AL_TRUE);
    return true;
}

void device_close(void)
{
    if (output.context) {
        al.alcMakeContextCurrent(NULL);
        al.alcDestroyContext(output.context);
    }
    if (output.device)
        al.alcCloseDevice(output.device);
}

/* OpenAL's thread would otherwise mix silence for ever. */
static void set_asleep(bool asleep)
{
    if (asleep == output.is_asleep || !output.may_sleep)
        return;
    void (*call)(ALCdevice *);
    void *found =
        al.alcGetProcAddress(output.device, asleep ? "alcDevicePauseSOFT" : "alcDeviceResumeSOFT");
    memcpy(&call, &found, sizeof call);
    if (call)
        call(output.device);
    output.is_asleep = asleep;
}

static bool is_connected(void)
{
    ALCint connected = ALC_TRUE;
    ALCenum question = al.alcGetEnumValue(output.device, "ALC_CONNECTED");
    if (question)
        al.alcGetIntegerv(output.device, question, 1, &connected);
    return connected != ALC_FALSE;
}

static ALint source_number(ALenum name)
{
    ALint number = 0;
    al.alGetSourcei(output.source, name, &number);
    return number;
}

static void take_played_buffers(void)
{
    ALint played = source_number(AL_BUFFERS_PROCESSED);
    al.alSourceUnqueueBuffers(output.source, played, output.spare + output.spare_count);
    output.spare_count += played;
}

void device_flush(void)
{
    al.alSourceStop(output.source);
    take_played_buffers();
}

double device_feed(sound_mix *mix, double speed)
{
    /* Asked first: a source that is started again plays every buffer that it still has. */
    bool is_playing = source_number(AL_SOURCE_STATE) == AL_PLAYING;
    take_played_buffers();
    while (mix->count > 0 && output.spare_count > 0) {
        int16_t samples[2 * MOST_RENDERED_FRAMES];
        ALuint *next = &output.spare[--output.spare_count];
        mix_render(mix, samples, MOST_RENDERED_FRAMES, speed);
        al.alBufferData(*next, AL_FORMAT_STEREO16, samples, sizeof samples, SOUND_RATE);
        al.alSourceQueueBuffers(output.source, 1, next);
    }
    bool has_sound = output.spare_count < BUFFERS;
    if (has_sound)
        output.last_sound_at = clock_seconds();
    double until_sleep = output.last_sound_at + silence_before_sleep - clock_seconds();
    set_asleep(until_sleep <= 0);
    if (has_sound && !is_playing)
        al.alSourcePlay(output.source);
    if (!is_connected())
        return -1;
    return has_sound ? seconds_between_feeds : until_sleep > 0 ? until_sleep : INFINITY;
}

#else

bool device_open(void)
{
    return false;
}

void device_close(void)
{
}

void device_flush(void)
{
}

double device_feed(sound_mix *mix, double speed)
{
    (void)mix, (void)speed;
    return -1;
}

#endif
