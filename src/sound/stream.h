/* A sound file, decoded a block at a time as it plays. */
#ifndef CUELINE_SOUND_STREAM_H
#define CUELINE_SOUND_STREAM_H

#include "../base/buffer.h"

/* Everything is mixed at this rate, in stereo. A tick is 800 frames. */
enum { SOUND_RATE = 48000 };

typedef struct {
    float left, right;
} sound_frame;

typedef struct sound_stream sound_stream;

/* False, with the reason, if no file could be decoded. */
bool stream_is_available(buffer *error);

/* Starts `position` seconds in. NULL, with "path: cause", if the file is refused. */
sound_stream *stream_open(const char *path, bool loops, double position, buffer *error);

/* Gives `count` frames at SOUND_RATE, played at that speed. Returns how many, which is fewer at its
 * end; and at a damaged place, which adds to `error`. */
size_t stream_read(sound_stream *self, sound_frame *frames, size_t count, double speed,
                   buffer *error);

void stream_close(sound_stream *self); /* takes NULL too */

#endif
