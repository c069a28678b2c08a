/* `cueline play --plain`: a scene as lines of text, with answers from standard input. */
#ifndef CUELINE_CLI_PLAIN_H
#define CUELINE_CLI_PLAIN_H

#include "../player/player.h"
#include "dialogue_probe.h"

/* Zero is new. It must not move once its probe is in use. */
typedef struct {
    dialogue_listener listener;
    sound_listener sounds;
    char music_caption[256]; /* of music that began while nothing was printed */
    playback *play;          /* NULL while nothing is to be printed */
    int64_t heard_at;
    int64_t answered_at;
    int64_t declined_wait; /* key waits that had started by this tick were offered already */
    uint64_t listed_menu;  /* its serial */
    bool input_has_ended;
} plain_player;

/* For the playback's options. */
probe plain_probe(plain_player *self);
probe plain_sound_probe(plain_player *self);

/* As player_run. A take is kept only if it is being recorded already. */
player_outcome plain_run(plain_player *self, playback *play, const player_options *options);

#endif
