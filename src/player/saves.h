/* Saving a playback to a story's slots, loading it from them, and keeping a player's place. */
#ifndef CUELINE_PLAYER_SAVES_H
#define CUELINE_PLAYER_SAVES_H

#include "../playback/playback.h"
#include "../take/slots.h"

/* `folder` is the story's. Both wait for the scene. After a failure nothing has changed, and
 * `error` has the cause, which names no folder. */
bool saves_write(playback *play, const char *folder, int slot, buffer *error);
bool saves_load(playback *play, const char *folder, int slot, buffer *error);

/* Before a play: makes the take that a killed play left behind into the place. Then records this
 * play's take there, unless it has a file already or another play is going on. */
void place_follow(playback *play, const char *folder);

/* After a play: writes the place, or removes it if the story has ended. */
bool place_keep(playback *play, const char *folder, buffer *error);

/* Once the place is kept and the playback closed: removes its take, unless another play has it. */
void place_drop_take(const char *folder);

#endif
