/* A queue wired to an inspector through a feed, with a screen to read. */
#ifndef CUELINE_TESTS_INSPECTOR_RIG_H
#define CUELINE_TESTS_INSPECTOR_RIG_H

#include "../../src/inspector/view.h"
#include "../../src/remote/feed.h"
#include "../support/command.h"
#include "../support/suite.h"

typedef struct {
    cq_queue *queue;
    cq_feed *feed;
    inspector *pane;
    inspector_status status;
    int columns, rows, stage_columns, stage_rows;
    size_t sink_room; /* the bytes that the sink will still take */
    uint64_t tick;
    cq_grid screen;
    char *text;
} rig;

/* One a test, with the focus, under an 80 by 24 stage on a terminal of that size. */
rig *rig_open(void);

/* As after a rewind or a reload: the same inspector, and a new queue in which ids differ. */
void rig_restart(rig *self);

/* Replaces the feed with a new one, as when a viewer attaches to a queue that is under way. */
void rig_attach(rig *self);

/* The first with no sample until the end, as a seek does; the second with one each tick. */
void rig_replay(rig *self, int ticks);
void rig_play(rig *self, int ticks);

const char *rig_screen(rig *self);
const char *rig_printed(rig *self);

/* The first row that shows this text, with runs of spaces made single. */
const char *rig_row(rig *self, const char *text);
const char *rig_selected_row(rig *self);

inspector_request rig_key(rig *self, int key);
inspector_request rig_type(rig *self, const char *keys);

/* Searches, as a user would. */
void rig_select(rig *self, const char *name);

/* `offset` columns from the start of that text on screen. */
inspector_request rig_point(rig *self, inspector_gesture gesture, const char *text, int offset);

void do_nothing(cq_queue *queue, void *data);
bool flag_is_set(cq_queue *queue, void *flag);

#endif
