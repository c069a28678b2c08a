/* Tries a folder of saves against the scene as it is now. */
#ifndef CUELINE_CHECK_SAVES_H
#define CUELINE_CHECK_SAVES_H

#include "../playback/playback.h"
#include "findings.h"

/* Adds a fault for each save, in the folder or below it, that would not resume at its own line,
 * and returns how many it tried. The playback must keep no old takes. */
size_t check_saves(playback *play, const char *folder, findings *found);

#endif
