/* The objects that a playback lists, as the inspector takes them. */
#ifndef CUELINE_PLAYER_STAGING_OBJECT_LIST_H
#define CUELINE_PLAYER_STAGING_OBJECT_LIST_H

#include "../../inspector/inspector.h"
#include "../../playback/playback.h"

/* Sets the objects of `shown`, which are kept in `memory` and last until the playback is next
 * used. `aim` gets the crop that the view has, unless that is NULL. */
void object_list_read(const playback *play, buffer *memory, inspector_staging *shown,
                      runner_aim *aim);

#endif
