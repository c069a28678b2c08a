/* What the stage can tell about a sound file without decoding it. */
#ifndef CUELINE_STAGE_SOUND_FILE_H
#define CUELINE_STAGE_SOUND_FILE_H

#include "../art/art.h"

/* False, with the error, if it is missing, too large, in another format, or a WAV file that is cut
 * short. */
bool cq_sound_file_check(const char *path, cq_art_error *error);

#endif
