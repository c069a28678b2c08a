/* Staging: carries out the inspector's changes on a draft of the scene's source, and has the
 * playback show the scene as the draft has it. See docs/staging.md. */
#ifndef CUELINE_PLAYER_STAGING_STAGING_H
#define CUELINE_PLAYER_STAGING_STAGING_H

#include "../pane.h"
#include "preview.h"

#include <time.h>

typedef struct {
    playback *play;
    debug_pane *pane;
    bool is_demo;
    time_t built_at; /* from the files on disk */

    draft changes;
    preview next;
    bool is_stale;     /* the draft has changed since the last preview began */
    bool is_returning; /* the playback is on its way back to the moment, with a preview */
    bool has_warned;   /* that quitting would leave these changes unwritten */

    runner_aim aim;
    buffer objects, change_list;
    inspector_staging shown;
} staging;

void staging_open(staging *self, playback *play, debug_pane *pane, preview builds, bool is_demo);

/* Gives the pane the changes that were never written, for its owner to print. */
void staging_close(staging *self);

/* For the inspector's status. It lasts until the playback is next used. */
const inspector_staging *staging_shown(staging *self);

/* The pointer is on that cell of the stage's view, or outside it. */
void staging_point(staging *self, int x, int y);

/* Lets a cropped view follow the scene again. */
void staging_free_crop(staging *self);

/* Takes any request of the inspector, and acts on those that concern it. */
void staging_request(staging *self, inspector_request request);

/* False, with a warning in the pane, the first time that there are unwritten changes. */
bool staging_may_quit(staging *self);

/* Whether a preview is waiting for the playback to come to rest. */
bool staging_waits(const staging *self);

/* Builds the draft, and plays it once built. Never waits. Returns whether the screen is to change.
 * Call it again when the descriptor is readable, and at the deadline. */
bool staging_work(staging *self, bool may_interrupt);
double staging_deadline(const staging *self, int *descriptor);

/* After the playback has taken a build of the files on disk. */
void staging_note_reload(staging *self);

#endif
