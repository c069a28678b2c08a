/* In the child: draws the stage while painters run, so that their faults show. */
#ifndef CUELINE_CHECK_DRAWING_H
#define CUELINE_CHECK_DRAWING_H

#include "scene_tasks.h"

/* Set the first two members, and `due_at` to NEVER. */
typedef struct {
    running_scene *scene;
    const probe *sender;
    int64_t due_at, since; /* the ticks of the next drawing, and of the newest painter's start */
    bool is_close;         /* it draws at every tick, for ten seconds */
    bool has_skipped;      /* a tick, since the last drawing */
    cq_grid picture;
    buffer painters, sent_painters; /* keys */
    hash_table doubted;
} drawing_plan;

/* After each tick. It resets the news of painters. */
void drawing_note_news(drawing_plan *self, task_news *news);

/* Then this draws if that is due, or `has_moved_on`. Otherwise it sends a doubt for each painter.
 */
void drawing_do_tick(drawing_plan *self, bool has_moved_on);

void drawing_watch_closely(drawing_plan *self);

#endif
