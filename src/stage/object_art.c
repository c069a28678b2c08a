/* Replacing an object's art, and keeping a live object's text up to date. */
#include "object.h"
#include "values.h"

void cq_object_set_picture(cq_object_state *object, cq_picture *picture)
{
    cq_stage *stage = object->self.stage;
    cq_picture_replace(&object->picture, picture);
    if (!picture || !picture->made_from.live)
        cq_chain_remove(&stage->live_objects, &object->live_link);
    else if (!object->live_link.item)
        cq_chain_append(&stage->live_objects, &object->live_link, object);
    cq_stage_changed(stage);
}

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
