/* Saving a playback to a story's slots, and loading it from them. */
#ifndef CUELINE_PLAYER_SAVES_H
#define CUELINE_PLAYER_SAVES_H

#include "../playback/playback.h"
#include "../take/slots.h"

/* `folder` is the story's. Both wait for the scene. After a failure nothing has changed, and
 * `error` has the cause, which names no folder. */
bool saves_write(playback *play, const char *folder, int slot, buffer *error);
bool saves_load(playback *play, const char *folder, int slot, buffer *error);

/* Of the moment on show, dated now. */
void saves_make_preview(playback *play, slot_preview *preview);

#endif
