/* Which frame of its art an object or a portrait shows, and the tree that steps through a pose. */
#ifndef CUELINE_STAGE_POSER_H
#define CUELINE_STAGE_POSER_H

#include "picture.h"

/* How far a pose has played. */
typedef struct {
    uint64_t step;
    double seconds_left; /* of that step; 0 if the pose stays there */
} cq_pose_progress;

/* All zero shows the first frame. It must not move while it plays. */
typedef struct {
    cq_stage *stage;
    const cq_art_pose *pose; /* of a file's picture, which the stage keeps */
    cq_pose_progress progress;
    double step_began; /* as cq_now; negative until its tree has started */
    cq_id task;
} cq_poser;

/* Who is to be posed, for messages and the inspector. */
typedef struct {
    cq_stage *stage;
    cq_source source;
    const char *label;
    const cq_picture *picture;
} cq_posed;

/* The pose of that name. A name that the art lacks is a warning, and gives NULL. A NULL name gives
 * what the art plays by itself, which may be NULL too. */
const cq_art_pose *cq_pose_named(const cq_posed *who, const char *name);

/* Shows `pose`, which may be NULL, from its start or from a saved place. */
void cq_poser_start(cq_poser *poser, const cq_posed *who, const cq_art_pose *pose,
                    const cq_pose_progress *saved);
void cq_poser_stop(cq_poser *poser);

cq_pose_progress cq_poser_progress(const cq_poser *poser);

/* Counts on round the loop, up to where the pose stops. */
static inline cq_art_step cq_pose_step(const cq_art_pose *pose, uint64_t step)
{
    step = pose->length && step >= pose->length ? pose->length - 1 : step;
    return pose->steps[step % pose->step_count];
}

static inline int cq_poser_frame(const cq_poser *poser)
{
    return poser->pose ? cq_pose_step(poser->pose, poser->progress.step).frame : 0;
}

#endif
