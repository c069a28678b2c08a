/* Keeps what is heard, or captioned, at the place that the player has come to. */
#ifndef CUELINE_PLAYER_SOUNDTRACK_H
#define CUELINE_PLAYER_SOUNDTRACK_H

#include "../runner/sound_probe.h"
#include "../sound/process.h"
#include "captions.h"
#include "transport.h"

/* It must not move once its probe is in use. Times are the scene's, unless they say otherwise. */
typedef struct {
    sound_listener listener;
    sound_process process;
    caption_list captions;
    buffer refusal; /* of a file, for the caller to show and clear */

    sound_mix mix; /* never rendered: it says what is playing as of `heard_at` */
    double heard_at;
    bool has_heard;

    double time, speed; /* where the sound was at `followed_at`; a speed of 0 is silence */
    double followed_at; /* as clock_seconds */
    double captions_end_at;
    bool is_stale; /* the sound process has to be told everything */
    bool is_past_the_end;
} soundtrack;

/* Readies a zeroed one. It starts nothing until a sound is to be heard. Over SSH it is mute. */
probe soundtrack_probe(soundtrack *self, bool mute);
void soundtrack_release(soundtrack *self);

/* Call it whenever the transport may have changed. With `held`, it is silent even past the scene's
 * end. Returns whether the captions have changed. */
bool soundtrack_follow(soundtrack *self, const transport *time, bool held);

/* Call soundtrack_follow again at that time, as term_now, or when the descriptor is readable. */
double soundtrack_waits(const soundtrack *self, int *descriptor);

#endif
