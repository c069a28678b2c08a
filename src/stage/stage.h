/* What a stage holds, and the services that its tasks share. */
#ifndef CUELINE_STAGE_STAGE_H
#define CUELINE_STAGE_STAGE_H

#include "../art/art.h"
#include "../grid/table.h"
#include "array.h"
#include "camera.h"
#include "sound.h"
#include "transition.h"

#include <cueline/scene.h>

/* The call that has just decided where an object is, or is going, with the x and y that it gave. */
typedef struct {
    const char *kind; /* "object", "place", "move" or "walk" */
    cq_source source;
    cq_point given;
    bool relative;
} cq_placing;

struct cq_object_state;

struct cq_stage {
    cq_queue *queue;
    int columns, rows;
    uint64_t seed, draws;
    uint64_t serials;         /* numbers this scene's objects, effects and prompts as they appear */
    uint64_t earlier_serials; /* how many the scenes before a reset used */
    cq_array memory, problems, clean_ups;
    cq_table variables; /* of strings */
    cq_array variable_owners;
    cq_chain tasks; /* every stage task that is running, oldest first */
    uint64_t task_serials;

    uint64_t revision;
    double revised_at;
    int animations; /* how many running tasks change the picture as time passes */
    bool replaying;

    char *folder;
    cq_table memory_files, art_files, font_files, sound_files, other_files;
    cq_array disk_paths; /* of the files that were read from disk, or tried */

    cq_array objects, spare_objects;
    cq_table object_names;  /* every name that an object has had, with a chain of those that do */
    cq_table unknown_names; /* what cq_object_find was asked for in vain */
    cq_chain layers, object_layers; /* from back to front, unless `layers_unsorted` */

    cq_chain live_objects;

    cq_camera camera;
    cq_transition cover;
    cq_color cover_color;

    cq_music_state music;
    cq_sound_listener *listener;
    void *listener_data;

    bool has_focus, has_used_bottom_box;
    int focus_x, focus_y;
    cq_object last_moved;

    /* Only the player sets these, for staging. They change nothing in a run. */
    void (*note_placing)(const struct cq_object_state *object, cq_placing placing);
    cq_point crop; /* the cell at the top left of the last view that was cropped */
    bool holds_crop;

    cq_chain boxes;
    cq_table speakers; /* of cq_box_style */
    cq_array backlog;
    double text_speed;
    cq_translator *translator;
    void *translator_data;
    bool own_dialogue;               /* the host draws it */
    struct cq_menu *collecting_menu; /* the menu whose options are starting */

    struct cq_snapshot *restored;   /* the save that it began from; or NULL */
    struct cq_resumption *resuming; /* what of that is being resumed at this instant */
    char refusal[256];              /* why the last restore failed */

    /* Caches, which follow from the above. */
    bool layers_unsorted;
    cq_array sort_space;      /* has room for every layer, so that sorting needs no memory */
    uint64_t placement_epoch; /* an object's placement is stale unless it is from this epoch */
    double placed_at;
    cq_grid uncropped, overlaid;
};

static inline void cq_stage_changed(cq_stage *stage)
{
    stage->revision++;
    stage->placement_epoch++;
}

/* As cq_put, for a task: a lack of memory is a problem. An owner reports its own refusal. */
bool cq_stage_put(cq_stage *stage, cq_source source, const char *name, const char *value);

/* Each notes a problem: a fatal one, a warning, an unset variable, and a lack of memory. */
CQ_PRINTF(3) void cq_stage_fail(cq_stage *stage, cq_source source, const char *format, ...);
CQ_PRINTF(3) void cq_stage_warn(cq_stage *stage, cq_source source, const char *format, ...);
void cq_stage_note_unset(cq_stage *stage, cq_source source, const char *name, const char *use);
void cq_stage_out_of_memory(cq_stage *stage, cq_source source);
void cq_stage_free_problems(cq_stage *stage);

#endif
