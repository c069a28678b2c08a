/* A task that is drawn as a function of its own time: particles, a light or a painter. */
#ifndef CUELINE_STAGE_LAYER_TASK_H
#define CUELINE_STAGE_LAYER_TASK_H

#include "layer.h"
#include "task.h"

typedef struct {
    cq_stage_task task;
    cq_layer layer; /* the builder sets .draw and .z */
    double seconds; /* 0 if it runs until it is ended */
    int64_t laps;
} cq_layer_task;

bool cq_layer_task_start(cq_stage_task *task);
void cq_layer_task_stop(cq_stage_task *task, cq_ending ending);
void cq_layer_task_save(const cq_stage_task *task, struct cq_task_state *state);
void cq_layer_task_describe(const cq_stage_task *task, cq_description *description);
cq_task *cq_layer_task_task(cq_layer_task *layer_task, double seconds);

/* Where that offset from the object is on the stage; without one, that point of the world. */
cq_point cq_layer_task_origin(cq_object on, double x, double y, const cq_drawing *drawing);

/* Seconds since the task started. Tweens count them, so they obey cq_pause and cq_speed. */
double cq_layer_task_time(const cq_layer_task *layer_task);

#endif
