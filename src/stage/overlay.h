/* A task that is drawn as a function of its own time: particles, a light or a painter. */
#ifndef CUELINE_STAGE_OVERLAY_H
#define CUELINE_STAGE_OVERLAY_H

#include "cue.h"
#include "layer.h"

typedef struct {
    cq_cue cue;
    cq_layer layer; /* the builder sets .draw and .z */
    double seconds; /* 0 if it runs until it is ended */
    int64_t laps;
} cq_overlay;

bool cq_overlay_start(cq_cue *cue);
void cq_overlay_stop(cq_cue *cue, cq_ending ending);
void cq_overlay_describe(const cq_cue *cue, cq_description *description);
cq_task *cq_overlay_task(cq_overlay *overlay, double seconds);

/* Where that offset from the object is on the stage; without one, that point of the world. */
cq_point cq_overlay_origin(cq_object on, double x, double y, const cq_frame *frame);

/* Tweens keep it, so it obeys cq_pause and cq_speed. */
double cq_overlay_time(const cq_overlay *overlay);

#endif
