/* The captions of the latest sounds, for a player who cannot hear them. Times are the scene's. */
#ifndef CUELINE_PLAYER_CAPTIONS_H
#define CUELINE_PLAYER_CAPTIONS_H

#include "../inspector/inspector.h"

#include "../base/buffer.h"

enum { MOST_CAPTIONS = 3 };

typedef struct {
    buffer text; /* in its brackets; empty for none */
    double until;
    bool has_no_file; /* so it shows beside a device too */
    bool is_shown;
} caption;

/* Zero is none. */
typedef struct {
    caption latest[MOST_CAPTIONS]; /* oldest first */
    bool has_changed;              /* what shows has; the caller clears this */
} caption_list;

void captions_add(caption_list *self, double time, const char *text, bool has_no_file);
void captions_clear(caption_list *self);

/* Decides which show at that time. Returns when the first of those ends, or INFINITY. */
double captions_update(caption_list *self, double time, bool is_audible);

bool captions_are_shown(const caption_list *self);

/* Above the stage if there is room, and otherwise over its top rows; never above `first_row`. */
void captions_draw(const caption_list *self, inspector_area stage, int first_row, cq_grid *screen);

#endif
