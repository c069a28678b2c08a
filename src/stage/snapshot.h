/* A stage at one moment, as plain data: what a save holds. Its strings are borrowed. */
#ifndef CUELINE_STAGE_SNAPSHOT_H
#define CUELINE_STAGE_SNAPSHOT_H

#include "poser.h"

/* An object's index in the snapshot plus CQ_FIRST_OBJECT, or one of the other two. */
typedef size_t cq_object_number;
enum { CQ_NO_OBJECT, CQ_GONE_OBJECT, CQ_FIRST_OBJECT };

enum { CQ_TASK_COUNTS = 5 };

#define CQ_LIST_OF(type)                                                                           \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
    }

typedef struct {
    const char *name, *value; /* NULL for unset */
} cq_saved_value;

typedef CQ_LIST_OF(cq_saved_value) cq_saved_values;

typedef struct {
    cq_object_options options; /* without .parent; with the art that it has now */
    cq_object_number parent;   /* comes earlier in the snapshot */
    uint64_t serial;
    cq_color tinted_from;
    float tint;
    cq_transition transition;
    cq_pose_progress progress; /* of its .pose */
    cq_saved_values values;    /* that its text shows */
    cq_object made;            /* by a restore */
} cq_saved_object;

typedef struct {
    cq_say_options options; /* without .over */
    cq_object_number over;
    cq_pose_progress progress; /* of an open box's portrait */
} cq_saved_style;

typedef struct {
    const char *name;
    cq_saved_style style;
} cq_saved_speaker;

/* One running stage task. */
typedef struct cq_task_state {
    const char *kind;
    uint64_t signature, serial;
    cq_object_number object;
    bool overruled; /* a later task has taken over the value that it moved */
    float from[2];

    /* Its type's `save` hook gives these their meaning. When read back, they may hold anything. */
    uint64_t counts[CQ_TASK_COUNTS];
    double numbers[2];
    const char *texts[2];

    bool is_box;
    struct {
        uint64_t signature, serial;
        cq_saved_style style;
        cq_saved_values values;
    } box;

    bool claimed; /* by a task that has started since the restore */
} cq_task_state;

/* One of the engine's running tasks that waits itself: a delay, a tween, a key and so on. */
typedef struct {
    uint64_t order;
    double duration, elapsed;
} cq_saved_wait;

/* What runs under one of the IDs that cq_stage_save was given, parents first. */
typedef struct {
    CQ_LIST_OF(cq_task_state) states;
    CQ_LIST_OF(cq_saved_wait) waits;
    bool resumed;
} cq_saved_tree;

typedef struct cq_snapshot {
    int columns, rows;
    uint64_t seed, draws, serials, task_serials;
    cq_camera camera; /* without its object and shakes */
    cq_object_number followed, last_moved;
    cq_transition cover;
    cq_color cover_color;
    bool has_focus, has_used_bottom_box;
    int focus_x, focus_y;
    cq_sound_event music; /* without a file if there is none */

    cq_saved_values variables, former_names; /* of objects that are gone; these have no value */
    CQ_LIST_OF(cq_saved_object) objects;
    CQ_LIST_OF(cq_saved_speaker) speakers;
    CQ_LIST_OF(cq_line) backlog;
    CQ_LIST_OF(cq_saved_tree) trees;

    cq_array memory;
    bool out_of_memory;
} cq_snapshot;

/* Zeroed items that last as long as the snapshot. NULL for none, or if memory ran out. */
void *cq_snapshot_alloc(cq_snapshot *snapshot, size_t count, size_t size);
void cq_snapshot_release(cq_snapshot *snapshot);

/* Returns the length that it needs, as snprintf does. */
size_t cq_snapshot_write(cq_snapshot *snapshot, char *saved, size_t size);

/* Into an empty snapshot. False, with the cause, if the text is refused. */
bool cq_snapshot_read(cq_snapshot *snapshot, const char *saved, char *cause, size_t size);

/* ---- Between a snapshot and a stage (restore.c) ---- */

cq_object cq_restored_object(cq_stage *stage, cq_object_number number);
cq_say_options cq_restored_style(cq_stage *stage, const cq_saved_style *style);

/* Adds copies to the table. False if memory ran out. */
bool cq_restore_values(cq_table *table, const cq_saved_values *values);

/* Copies as much as fits, with "?" for each control but a line end, and for each bad byte. */
void cq_restore_plain_text(char *plain, size_t size, const char *text);

#endif
