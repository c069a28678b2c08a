/* cueline export, to a .wav file: the soundtrack. */
#ifndef CUELINE_CLI_EXPORT_WAV_H
#define CUELINE_CLI_EXPORT_WAV_H

#include "../runner/sound_probe.h"
#include "../sound/wav.h"
#include "session.h"

/* Zero is new. It must not move once its probe is in use. */
typedef struct {
    sound_listener listener;
    wav_writer wav;
} wav_export;

bool is_wav_name(const char *path);
probe wav_export_probe(wav_export *self);

/* Writes from the tick that the scene is at, to its end or that tick. Returns the exit status. */
int wav_export_run(wav_export *self, session *scene, const arguments *args, int64_t last_tick);

void wav_export_release(wav_export *self);

#endif
