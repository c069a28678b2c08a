/* An object's art: replacing it, posing it, and keeping live text up to date. */
#include "object.h"
#include "values.h"

void cq_object_set_picture(cq_object_state *object, cq_picture *picture)
{
    cq_stage *stage = object->self.stage;
    cq_poser_stop(&object->poser);
    cq_picture_replace(&object->picture, picture);
    if (!picture || !picture->made_from.live)
        cq_chain_remove(&stage->live_objects, &object->live_link);
    else if (!object->live_link.item)
        cq_chain_append(&stage->live_objects, &object->live_link, object);
    cq_stage_changed(stage);
}

void cq_object_set_art(cq_object_state *object, cq_source source, const cq_art_source *art_source,
                       const char *pose)
{
    object->art_named_at = source;
    cq_object_set_picture(object, cq_picture_make(object->self.stage, source, art_source));
    if (pose || art_source->file)
        cq_object_set_pose(object, source, pose);
}

/* ---- Poses ---- */

cq_posed cq_object_posed(const cq_object_state *object, cq_source source)
{
    return (cq_posed){object->self.stage, source, object->label, object->picture};
}

void cq_object_set_pose(cq_object_state *object, cq_source source, const char *name)
{
    cq_posed who = cq_object_posed(object, source);
    const cq_art_pose *pose = cq_pose_named(&who, name);
    bool is_unknown = !pose && name && *name;
    bool is_looping = pose && pose == object->poser.pose && !pose->length &&
                      cq_poser_progress(&object->poser).seconds_left > 0;
    if (!is_unknown && !is_looping)
        cq_poser_start(&object->poser, &who, pose, NULL);
}

/* A move's frames or pose hide the object's own. */
cq_shown_frame cq_object_frame(const cq_object_state *object)
{
    cq_picture *picture = cq_object_picture(object);
    cq_shown_frame shown = {.pose = ""};
    if (!picture || !picture->art.grid.cells)
        return shown;
    const cq_art_pose *walk =
        object->walk_pose ? cq_art_find_pose(&picture->art, object->walk_pose) : NULL;
    if (walk) {
        shown.pose = walk->name;
        shown.frame = cq_pose_step(walk, object->walk_step).frame;
    } else if (object->poser.pose && (object->walk_pose || !object->walk_frame_owner)) {
        shown.pose = object->poser.pose->name;
        shown.frame = cq_poser_frame(&object->poser);
    }
    bool is_mirrored = object->flipped && (picture->mirrored.cells ||
                                           cq_art_mirror(&picture->art, &picture->mirrored));
    if (object->flipped && !is_mirrored)
        cq_stage_out_of_memory(object->self.stage, object->art_named_at);
    shown.cells = cq_art_frame(is_mirrored ? &picture->mirrored : &picture->art.grid, shown.frame);
    return shown;
}

/* ---- Text ---- */

/* Text that cannot be set is a problem, and leaves the old art, which knows the font and markup. */
static void set_text(cq_object_state *object, const char *text)
{
    cq_art_source art_source = object->picture ? object->picture->made_from : (cq_art_source){0};
    art_source.text = text;
    art_source.file = NULL;
    cq_picture *picture = cq_picture_make(object->self.stage, object->art_named_at, &art_source);
    if (picture)
        cq_object_set_picture(object, picture);
}

void cq_object_set_text(cq_object object, const char *text)
{
    cq_object_state *target = cq_object_state_of(object);
    cq_warn_if_unknown(object, (cq_source){0}, "cq_object_set_text");
    if (target)
        set_text(target, text ? text : "");
}

static bool is_stale(const cq_stage *stage, const cq_picture *picture)
{
    for (const cq_link *link = picture->values.entries.oldest; link; link = link->newer) {
        const cq_entry *shown = link->item;
        if (!cq_is_same_text(shown->value, cq_get(stage, shown->name)))
            return true;
    }
    return false;
}

void cq_stage_variables_changed(cq_stage *stage)
{
    for (const cq_link *link = stage->live_objects.oldest; link; link = link->newer) {
        cq_object_state *object = link->item;
        if (is_stale(stage, object->picture))
            set_text(object, object->picture->made_from.text);
    }
}
