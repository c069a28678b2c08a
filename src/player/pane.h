/* The inspector, wired to a playback: a feed in the child, and its model in the parent. */
#ifndef CUELINE_PLAYER_PANE_H
#define CUELINE_PLAYER_PANE_H

#include "../inspector/inspector.h"
#include "../playback/playback.h"

/* Zero is none. It must not move once its probe is in use. */
typedef struct {
    inspector *model; /* it is fed whether or not it shows */
    const char *title, *source_folder;
    struct cq_feed *feed; /* in the child */
    const char *feed_error;
    buffer variables, problem, log;
    buffer unwritten; /* staging's changes that the player has left with, for printing */
} debug_pane;

/* Borrows the strings. False if memory ran out. */
bool pane_open(debug_pane *self, const char *title, const char *source_folder);
void pane_close(debug_pane *self);

/* To be a playback's first probe. */
probe pane_probe(debug_pane *self);

/* Tells the playback to draw the stage in that area, and whether to describe its tasks too. */
void pane_set_view(playback *play, inspector_area stage, bool shown);

/* Every error that the user should see, a line or more each; NULL if there is none. */
const char *pane_errors(debug_pane *self, playback *play);

/* All that the playback knows. It lasts until the playback is next used. */
inspector_status pane_status(debug_pane *self, playback *play);

/* Clears the screen, and draws the stage and, unless `status` is NULL, the pane. */
void pane_draw(debug_pane *self, const playback *play, const inspector_layout *layout,
               const inspector_status *status, cq_grid *screen);

#endif
