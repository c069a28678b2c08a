/* The music of a stage. The stage plays nothing itself: it tells its listener what to play. */
#ifndef CUELINE_STAGE_SOUND_H
#define CUELINE_STAGE_SOUND_H

#include <cueline/scene.h>

enum { CQ_LOUDEST = 10 };

/* All zero is no music. */
typedef struct {
    cq_sound_event event; /* the last that started it or changed its volume */
    double event_at;      /* as cq_now */
    char *file, *caption; /* what the event points to */
} cq_music_state;

void cq_music_release(cq_music_state *music);

/* At once. The listener is told only if there was music. */
void cq_stage_stop_music(cq_stage *stage);

/* Starts what cq_stage_music gave, if that has a file. False if memory ran out. */
bool cq_stage_restore_music(cq_stage *stage, cq_source source, const cq_sound_event *saved);

#endif
