/* Makes a change that the inspector asks for in the draft of a scene's source. */
#ifndef CUELINE_PLAYER_STAGING_CHANGE_H
#define CUELINE_PLAYER_STAGING_CHANGE_H

#include "draft.h"

/* `files` has the file of each call. Adds one line to `message`: what changed, and what did not and
 * why. Returns whether any number now differs. */
bool change_apply(draft *changes, draft_file *const *files, bool in_script,
                  const inspector_change *change, buffer *message);

#endif
