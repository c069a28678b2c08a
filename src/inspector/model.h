/* What a feed has sent, kept in bounded memory. */
#ifndef CUELINE_INSPECTOR_MODEL_H
#define CUELINE_INSPECTOR_MODEL_H

#include "inspector.h"
#include "past.h"
#include "tree.h"

enum { TICKS_A_SECOND = 60, MOST_WATCHES = 64, LONGEST_RECORD = 4096 };

typedef struct {
    char name[64], value[128];
} watch;

typedef struct {
    task_tree tree;
    recent_past past;
    inspector_stream stream;
    int64_t tick; /* of the events now arriving; negative if the feed does not say */
    uint64_t last_ended;

    /* The task at whose breakpoint the queue has stopped, until it moves on. */
    uint64_t hit, hit_count;
    bool hit_at_finish;
    double hit_time; /* negative until the sample that follows */

    watch watches[MOST_WATCHES];
    size_t watch_count, watches_arriving;

    bool greeted;
    char failure[96]; /* why the stream cannot be read, once it cannot */
    char partial[LONGEST_RECORD];
    size_t partial_length;
} model;

void model_restart(model *known);

/* Applies one record, which it may cut up. What makes no sense is ignored. */
void model_apply(model *known, char *record);

/* Cuts bytes into records. Returns NULL, or why it cannot. */
const char *model_read(model *known, const char *bytes, size_t size);

/* The first tick that includes this time. */
int64_t tick_at(double time);

#endif
