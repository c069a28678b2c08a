/* Making, finding and destroying objects. */
#include "actor.h"

#include "../grid/text.h"
#include "values.h"

static cq_actor *slot_of(cq_object object)
{
    return object.stage ? cq_list_at(&object.stage->actors, object.slot) : NULL;
}

cq_actor *cq_actor_of(cq_object object)
{
    cq_actor *actor = slot_of(object);
    return actor && actor->exists && actor->self.generation == object.generation ? actor : NULL;
}

/* ---- Making ---- */

const char *cq_bad_object_options(const cq_object_options *options)
{
    cq_recipe recipe = {options->text, options->file, options->font, options->markup};
    bool sized = options->columns >= 0 && options->rows >= 0 &&
                 cq_is_position(options->columns, options->rows);
    return CQ_FIRST_FAULT(
        cq_bad_recipe(&recipe), cq_bad_position(options->x, options->y),
        cq_is_position(options->parallax, 0) ? NULL : ".parallax is NaN or too large",
        CQ_BAD_COLOR(options->fg, ".fg"), CQ_BAD_COLOR(options->bg, ".bg"),
        CQ_BAD_COLOR(options->gradient, ".gradient"),
        sized ? NULL : ".columns and .rows are from 0 to 1,000,000",
        (unsigned)options->anchor <= CQ_BOTTOM_RIGHT ? NULL : "there is no such anchor");
}

/* A spare one stays listed as spare until it has been made. */
static cq_actor *spare_actor(cq_stage *stage)
{
    cq_list *spares = &stage->spare_actors;
    if (spares->count)
        return spares->items[spares->count - 1];
    cq_actor *actor = calloc(1, sizeof *actor);
    /* Room for all to be spare, so that destroying needs no memory. */
    if (!actor || !cq_list_reserve(spares, stage->actors.count + 1) ||
        !cq_list_push(&stage->actors, actor)) {
        free(actor);
        return NULL;
    }
    actor->self = (cq_object){stage, (uint32_t)(stage->actors.count - 1), 0};
    spares->items[spares->count++] = actor;
    return actor;
}

static void set_label(cq_actor *actor, const cq_object_options *options)
{
    const char *text = options->name   ? options->name
                       : options->file ? options->file
                                       : options->text;
    char line[2 * sizeof actor->label] = "object";
    if (text) {
        text += strspn(text, " \r\n");
        size_t length = strcspn(text, "\r\n");
        length = length < sizeof line ? length : sizeof line - 1;
        memcpy(line, text, length);
        line[length] = '\0';
    }
    cq_text_sanitize(line, actor->label, sizeof actor->label);
}

static void set_options(cq_actor *actor, const cq_object_options *options)
{
    double parallax = options->parallax != 0 ? options->parallax : 1;
    *actor = (cq_actor){
        .self = actor->self,
        .layer = {.draw = cq_actor_draw, .owner = actor, .z = options->z},
        .xy = {(float)options->x, (float)options->y},
        .anchor = options->anchor,
        .parallax = options->fixed ? 0 : parallax,
        .columns = options->columns,
        .rows = options->rows,
        .pen = {options->fg, options->bg, (uint16_t)options->style},
        .gradient = options->gradient,
        .tint = 1,
        .solid = options->solid,
        .veil = {.shown = options->hidden ? 0 : 1},
    };
    set_label(actor, options);
}

cq_actor *cq_actor_new(cq_stage *stage, cq_source source, const cq_object_options *options)
{
    cq_actor *actor = spare_actor(stage);
    if (actor)
        set_options(actor, options);
    if (!actor || !cq_copy_string(&actor->name, options->name) ||
        !cq_layer_add(stage, &actor->layer)) {
        if (actor) {
            free(actor->name);
            actor->name = NULL;
        }
        cq_stage_starve(stage, source);
        return NULL;
    }
    stage->spare_actors.count--;
    actor->self.generation++;
    actor->exists = true;
    cq_recipe recipe = {options->text, options->file, options->font, options->markup};
    actor->picture = cq_picture_make(stage, source, &recipe);
    cq_actor_adopt(cq_actor_of(options->parent), actor);
    return actor;
}

void cq_actor_adopt(cq_actor *parent, cq_actor *child)
{
    if (child->previous_sibling)
        child->previous_sibling->next_sibling = child->next_sibling;
    else if (child->parent)
        child->parent->first_child = child->next_sibling;
    if (child->next_sibling)
        child->next_sibling->previous_sibling = child->previous_sibling;

    child->parent = parent;
    child->previous_sibling = NULL;
    child->next_sibling = parent ? parent->first_child : NULL;
    if (child->next_sibling)
        child->next_sibling->previous_sibling = child;
    if (parent)
        parent->first_child = child;
}

/* ---- Its running tasks ---- */

bool cq_actor_attach(cq_cue *cue)
{
    cq_actor *actor = cq_actor_of(cue->object);
    if (!actor)
        return false;
    cue->attached = true;
    cue->older = actor->newest_task;
    cue->newer = NULL;
    *(cue->older ? &cue->older->newer : &actor->oldest_task) = cue;
    actor->newest_task = cue;
    return true;
}

void cq_actor_detach(cq_cue *cue)
{
    if (!cue->attached)
        return;
    cq_actor *actor = slot_of(cue->object);
    cue->attached = false;
    *(cue->older ? &cue->older->newer : &actor->oldest_task) = cue->newer;
    *(cue->newer ? &cue->newer->older : &actor->newest_task) = cue->older;
}

/* ---- Destroying ---- */

/* The next of `root`'s descendants, parents first. */
static cq_actor *next_in_family(const cq_actor *actor, const cq_actor *root)
{
    if (actor->first_child)
        return actor->first_child;
    while (actor != root && !actor->next_sibling)
        actor = actor->parent;
    return actor == root ? NULL : actor->next_sibling;
}

/* Oldest first: a task ends before those inside it can end and let their successors start. */
static void end_tasks(cq_queue *queue, cq_actor *actor)
{
    for (cq_cue *cue; (cue = actor->oldest_task);) {
        cq_actor_detach(cue);
        (cue->type->owns_object ? cq_finish : cq_cancel)(queue, cue->id);
    }
}

static void retire(cq_stage *stage, cq_actor *actor)
{
    cq_actor_adopt(NULL, actor);
    cq_picture_replace(&actor->picture, NULL);
    free(actor->name);
    actor->name = NULL;
    if (actor->self.generation < UINT32_MAX)
        stage->spare_actors.items[stage->spare_actors.count++] = actor;
}

void cq_object_destroy(cq_object object)
{
    cq_stage *stage = object.stage;
    cq_actor *root = cq_actor_of(object);
    if (!root)
        return;
    /* The whole family is gone before any task ends, since callbacks may then run. */
    for (cq_actor *actor = root; actor; actor = next_in_family(actor, root)) {
        cq_camera_let_go(stage, actor->self);
        cq_layer_remove(stage, &actor->layer);
        actor->exists = false;
    }
    cq_actor_adopt(NULL, root);
    for (cq_actor *actor = root; actor; actor = next_in_family(actor, root))
        end_tasks(stage->queue, actor);
    for (cq_actor *actor = root, *parent; actor; actor = parent) {
        while (actor->first_child)
            actor = actor->first_child;
        parent = actor->parent;
        retire(stage, actor);
    }
}

static void free_actor(void *item)
{
    cq_actor *actor = item;
    cq_picture_drop(actor->picture);
    free(actor->name);
    free(actor);
}

void cq_stage_free_actors(cq_stage *stage)
{
    cq_list_release(&stage->actors, free_actor);
    cq_list_release(&stage->spare_actors, NULL);
}

/* ---- For callbacks and hosts ---- */

cq_object cq_object_find(cq_stage *stage, const char *name)
{
    const cq_actor *newest = NULL;
    for (size_t i = 0; name && i < stage->actors.count; i++) {
        const cq_actor *actor = stage->actors.items[i];
        if (actor->exists && actor->name && strcmp(actor->name, name) == 0 &&
            (!newest || actor->layer.serial > newest->layer.serial))
            newest = actor;
    }
    return newest ? newest->self : cq_gone_object(stage);
}

bool cq_object_exists(cq_object object)
{
    return cq_actor_of(object) != NULL;
}

static double coordinate(cq_object object, int axis)
{
    const cq_actor *actor = cq_actor_of(object);
    return actor ? cq_value(object.stage->queue, &actor->xy[axis]) : 0;
}

double cq_object_x(cq_object object)
{
    return coordinate(object, 0);
}

double cq_object_y(cq_object object)
{
    return coordinate(object, 1);
}

void cq_object_place(cq_object object, double x, double y)
{
    cq_actor *actor = cq_actor_of(object);
    if (!actor || !cq_is_position(x, y))
        return;
    actor->xy[0] = (float)x;
    actor->xy[1] = (float)y;
    cq_stage_touch(object.stage);
}
