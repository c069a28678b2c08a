/* Which part of the world the stage shows. */
#ifndef CUELINE_STAGE_CAMERA_H
#define CUELINE_STAGE_CAMERA_H

#include "../grid/chain.h"

#include <cueline/scene.h>

typedef struct {
    double x, y;
} cq_point;

typedef struct {
    float xy[2];
    cq_object followed;
    cq_point ahead;      /* of its middle */
    float follow_amount; /* from 0, at `xy`, to 1, with `followed` in the middle */
    int world_columns, world_rows;
    cq_chain shakes;
} cq_camera;

/* The world's point at the stage's top left, with any shaking. */
cq_point cq_camera_view(const cq_stage *stage);

/* The camera stops where it is, if it follows this object. */
void cq_camera_stop_following(cq_stage *stage, cq_object object);

#endif
