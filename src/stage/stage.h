/* What a stage holds, and the services that its tasks share. */
#ifndef CUELINE_STAGE_STAGE_H
#define CUELINE_STAGE_STAGE_H

#include "../grid/grid.h"
#include "array.h"
#include "camera.h"
#include "transition.h"

#include <cueline/scene.h>

#ifdef __GNUC__
#define CQ_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define CQ_PRINTF(format_at)
#endif

struct cq_stage {
    cq_queue *queue;
    int columns, rows;
    uint64_t seed, draws;
    uint64_t serials; /* numbers objects, effects and prompts as they appear */
    cq_array memory, variables, problems;

    uint64_t revision;
    double revised_at;
    int animations; /* how many running tasks change the picture as time passes */
    bool replaying;

    char *folder;
    cq_array files, memory_files;

    cq_array objects, spare_objects;
    cq_array layers;
    bool layers_in_order;
    cq_grid uncropped;

    cq_camera camera;
    cq_transition cover;
    cq_color cover_color;

    bool has_focus, has_used_bottom_box;
    int focus_x, focus_y;
    cq_object last_moved;

    cq_array boxes, speakers, backlog;
    double text_speed;
    struct cq_menu *collecting_menu; /* the menu whose options are starting */
};

static inline void cq_stage_changed(cq_stage *stage)
{
    stage->revision++;
}

/* Each notes a problem: one that spoils the scene, an unset variable, and a lack of memory. */
CQ_PRINTF(3) void cq_stage_fail(cq_stage *stage, cq_source source, const char *format, ...);
void cq_stage_note_unset(cq_stage *stage, cq_source source, const char *name, const char *use);
void cq_stage_out_of_memory(cq_stage *stage, cq_source source);
void cq_stage_free_problems(cq_stage *stage);

void cq_stage_free_variables(cq_stage *stage);

#endif
