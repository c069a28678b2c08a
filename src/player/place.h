/* A player's place: where a play with --release was left. One play at a time may use this. */
#ifndef CUELINE_PLAYER_PLACE_H
#define CUELINE_PLAYER_PLACE_H

#include "saves.h"

#define SAVE_IS_REFUSED "This save is damaged, or the story has changed too much since it was made."
#define PLACE_IS_REFUSED "Your old place does not fit this story, which starts from the beginning"

/* Before a play: makes the take that a killed play left behind into the place, and copies a place
 * that does not load to refused.save. Then records this play's take in the story's folder, unless
 * it has a file already or another play is going on. */
void place_follow(playback *play, const char *folder);

typedef enum { PLACE_NONE, PLACE_REFUSED, PLACE_OFFERED } place_state;

/* Whether to offer to continue. Only after PLACE_OFFERED does the story's end clear the place. */
place_state place_offer(playback *play, const char *folder, slot_preview *preview);

/* Why a save was refused is for the author. It is held until the terminal is free. */
void place_hold_refusal(const char *cause);
void place_print_refusals(void);

/* After a play: prints the refusals, and writes the place, or clears it if the story has ended. */
bool place_keep(playback *play, const char *folder, buffer *error);

/* Once the place is kept and the playback closed: removes its take, unless another play has it. */
void place_drop_take(const char *folder);

#endif
