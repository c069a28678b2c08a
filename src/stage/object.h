/* The object behind a cq_object handle. */
#ifndef CUELINE_STAGE_OBJECT_H
#define CUELINE_STAGE_OBJECT_H

#include "layer.h"
#include "poser.h"
#include "task.h"

/* Where an object is in the world, with its parents' part. A cache: see placement.c. */
typedef struct {
    uint64_t epoch;
    cq_point cell, exact;
    double parallax;       /* of its topmost parent */
    double parent_opacity; /* how far its parents are revealed */
    bool kept;             /* it or a parent has .keep */
    struct cq_object_state *pending_child;
} cq_placement;

/* Never moved or freed before the stage is, so a tween may aim at it whatever happens. */
typedef struct cq_object_state {
    cq_object self;
    bool exists;
    cq_entry *name;    /* in the stage's object_names; NULL if it has none */
    cq_link name_link; /* among the objects of that name */
    char label[32];    /* for the inspector: its name, or else its file or text */
    cq_layer layer;

    float xy[2];
    const cq_stage_task *latest_move; /* the move that started last */
    cq_anchor anchor;
    double parallax;
    struct cq_object_state *parent, *first_child, *next_sibling, *previous_sibling;

    cq_picture *picture;
    cq_source art_named_at;
    cq_link live_link;                     /* among the stage's live objects */
    cq_picture *walk_frame;                /* shown in its place while it moves; the move owns it */
    const cq_stage_task *walk_frame_owner; /* that move */
    const char *walk_pose;                 /* or the pose that it plays meanwhile; likewise */
    uint64_t walk_step;
    cq_poser poser;
    int columns, rows; /* 0 for the picture's own */
    cq_pen pen;
    cq_color gradient, tinted_from;
    float tint; /* from 0, at `tinted_from`, to 1, at the pen's colour */
    bool solid, keep, flipped, backdrop;
    cq_transition transition;

    cq_chain tasks; /* those that are running on it */
    cq_placement placement;
} cq_object_state;

typedef struct {
    int x, y, columns, rows;
} cq_area;

/* NULL if the object is gone. */
cq_object_state *cq_object_state_of(cq_object object);

/* A handle on which tasks are cancelled, as for any object that is gone. */
static inline cq_object cq_gone_object(cq_stage *stage)
{
    return (cq_object){stage, 0, 0};
}

static inline bool cq_is_same_object(cq_object a, cq_object b)
{
    return a.stage == b.stage && a.slot == b.slot && a.generation == b.generation;
}

const char *cq_bad_object_options(const cq_object_options *options);

/* The options must have been read and checked; .life is ignored. NULL if memory ran out. */
cq_object_state *cq_object_create(cq_stage *stage, cq_source source,
                                  const cq_object_options *options);

void cq_object_set_label(cq_object_state *object, const cq_object_options *options);

/* The next of `root`'s descendants, parents first. */
cq_object_state *cq_object_next_descendant(const cq_object_state *object,
                                           const cq_object_state *root);

/* `parent` may be NULL. */
void cq_object_set_parent(cq_object_state *parent, cq_object_state *child);

/* The same, but the child stays where it is on the stage. */
void cq_object_reparent(cq_object_state *parent, cq_object_state *child);

/* Whether a .parent or an .origin is given, but is gone or on another stage. */
static inline bool cq_is_missing(const cq_stage *stage, cq_object object)
{
    return object.stage && (object.stage != stage || !cq_object_exists(object));
}

/* Lists a running task with its object; false if that is gone. */
bool cq_object_add_task(cq_stage_task *task);
void cq_object_remove_task(cq_stage_task *task);

/* The slots stay, so that old handles are still safe. */
void cq_stage_destroy_objects(cq_stage *stage);
void cq_stage_free_objects(cq_stage *stage);

/* ---- Art (object_art.c) ---- */

/* Takes the picture, and shows its first frame. */
void cq_object_set_picture(cq_object_state *object, cq_picture *picture);

/* Takes the picture of that source, and plays `pose` as cq_pose does. */
void cq_object_set_art(cq_object_state *object, cq_source source, const cq_art_source *art_source,
                       const char *pose);

cq_posed cq_object_posed(const cq_object_state *object, cq_source source);
void cq_object_set_pose(cq_object_state *object, cq_source source, const char *name);

/* What it shows now. */
typedef struct {
    cq_grid cells; /* mirrored if it is flipped; of no size if it has no art */
    const char *pose;
    int frame;
} cq_shown_frame;

cq_shown_frame cq_object_frame(const cq_object_state *object);

/* ---- Names (object_names.c) ---- */

/* Notes that an object has had that name. NULL if memory ran out. */
cq_entry *cq_object_name_entry(cq_stage *stage, const char *name);

/* `name` may be NULL. False if memory ran out. */
bool cq_object_set_name(cq_object_state *object, const char *name);
void cq_object_drop_name(cq_object_state *object);

/* Warns if the handle came from cq_object_find, for a name that no object had ever had. */
void cq_warn_if_unknown(cq_object object, cq_source source, const char *user);

/* ---- Placement (placement.c) ---- */

const cq_placement *cq_object_placement(const cq_object_state *object);

/* Call it after changing only this object's position or parent. */
void cq_object_moved(cq_object_state *object);

/* False, with no change, if that is no position. */
bool cq_object_set_position(cq_object_state *object, double x, double y);

/* The art that it shows now; NULL if it has none. */
cq_picture *cq_object_picture(const cq_object_state *object);

/* The cells of the stage that it covers, with the camera there. */
cq_area cq_object_area(const cq_object_state *object, cq_point camera);
bool cq_object_is_visible(const cq_object_state *object);

/* The x and y that would put that point of the object on the same point of `origin`. */
cq_point cq_object_position_on(const cq_object_state *object, const cq_object_state *origin,
                               cq_anchor anchor);

/* ---- Drawing (object_draw.c) ---- */

cq_color cq_object_color(const cq_object_state *object);
void cq_object_draw(const void *owner, const cq_drawing *drawing);

#endif
