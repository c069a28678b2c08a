/* Making, placing and destroying objects. */
#include "object.h"

#include "../grid/text.h"
#include "values.h"

static cq_object_state *slot_of(cq_object object)
{
    return object.stage ? cq_array_at(&object.stage->objects, object.slot) : NULL;
}

cq_object_state *cq_object_state_of(cq_object object)
{
    cq_object_state *target = slot_of(object);
    return target && target->exists && target->self.generation == object.generation ? target : NULL;
}

/* ---- Making ---- */

const char *cq_bad_object_options(const cq_object_options *options)
{
    cq_art_source art_source = CQ_ART_SOURCE(options);
    bool sized = options->columns >= 0 && options->rows >= 0 &&
                 cq_is_position(options->columns, options->rows);
    return CQ_FIRST_CAUSE(
        cq_bad_art_source(&art_source), cq_bad_position(options->x, options->y),
        cq_is_position(options->parallax, 0) ? NULL
                                             : ".parallax is NaN, or more than 1,000,000 from 0",
        CQ_BAD_COLOR(options->fg, ".fg"), CQ_BAD_COLOR(options->bg, ".bg"),
        CQ_BAD_COLOR(options->gradient, ".gradient"),
        sized ? NULL : ".columns and .rows are from 0 to 1,000,000",
        (unsigned)options->anchor <= CQ_BOTTOM_RIGHT ? NULL : "there is no such anchor");
}

/* Returns the last spare object, which stays in that array until the caller has set it up. */
static cq_object_state *spare_object(cq_stage *stage)
{
    cq_array *spares = &stage->spare_objects;
    if (spares->count)
        return spares->items[spares->count - 1];
    cq_object_state *object = calloc(1, sizeof *object);
    /* Room for all to be spare, so that destroying needs no memory. */
    if (!object || !cq_array_reserve(spares, stage->objects.count + 1) ||
        !cq_array_push(&stage->objects, object)) {
        free(object);
        return NULL;
    }
    object->self = (cq_object){stage, (uint32_t)(stage->objects.count - 1), 0};
    spares->items[spares->count++] = object;
    return object;
}

void cq_object_set_label(cq_object_state *object, const cq_object_options *options)
{
    const char *text = options->name   ? options->name
                       : options->file ? options->file
                                       : options->text;
    char line[2 * sizeof object->label] = "object";
    if (text) {
        text += strspn(text, " \r\n");
        size_t length = strcspn(text, "\r\n");
        length = length < sizeof line ? length : sizeof line - 1;
        memcpy(line, text, length);
        line[length] = '\0';
    }
    cq_text_sanitize(line, object->label, sizeof object->label);
}

static void set_options(cq_object_state *object, const cq_object_options *options)
{
    double parallax = options->parallax != 0 ? options->parallax : 1;
    *object = (cq_object_state){
        .self = object->self,
        .layer = {.draw = cq_object_draw, .owner = object, .is_object = true, .z = options->z},
        .xy = {(float)options->x, (float)options->y},
        .anchor = options->origin.stage ? CQ_TOP_LEFT : options->anchor,
        .parallax = options->fixed ? 0 : parallax,
        .columns = options->columns,
        .rows = options->rows,
        .pen = {options->fg, options->bg, (uint16_t)options->style},
        .gradient = options->gradient,
        .tint = 1,
        .keep = options->keep,
        .solid = options->solid,
        .flipped = options->flip,
        .backdrop = options->backdrop,
        .transition = {.shown = options->hidden ? 0 : 1},
    };
    cq_object_set_label(object, options);
}

cq_object_state *cq_object_create(cq_stage *stage, cq_source source,
                                  const cq_object_options *options)
{
    cq_object_state *object = spare_object(stage);
    if (object)
        set_options(object, options);
    if (!object || !cq_object_set_name(object, options->name) ||
        !cq_layer_add(stage, &object->layer, 0)) {
        if (object)
            cq_object_drop_name(object);
        cq_stage_out_of_memory(stage, source);
        return NULL;
    }
    stage->spare_objects.count--;
    object->self.generation++;
    object->exists = true;
    cq_object_set_art(object, source, &CQ_ART_SOURCE(options), options->pose);
    cq_object_set_parent(cq_object_state_of(options->parent), object);
    const cq_object_state *origin = cq_object_state_of(options->origin);
    if (origin) {
        cq_point at = cq_object_position_on(object, origin, options->anchor);
        cq_object_set_position(object, at.x + options->x, at.y + options->y);
    }
    if (stage->note_placing)
        stage->note_placing(object,
                            (cq_placing){"object", source, .given = {options->x, options->y}});
    return object;
}

void cq_object_set_parent(cq_object_state *parent, cq_object_state *child)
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

bool cq_object_add_task(cq_stage_task *task)
{
    cq_object_state *object = cq_object_state_of(task->object);
    if (object)
        cq_stage_task_enlist(task, &object->tasks, &task->link);
    return object != NULL;
}

void cq_object_remove_task(cq_stage_task *task)
{
    if (task->link.item)
        cq_chain_remove(&slot_of(task->object)->tasks, &task->link);
}

/* ---- Destroying ---- */

cq_object_state *cq_object_next_descendant(const cq_object_state *object,
                                           const cq_object_state *root)
{
    if (object->first_child)
        return object->first_child;
    while (object != root && !object->next_sibling)
        object = object->parent;
    return object == root ? NULL : object->next_sibling;
}

/* Oldest first, so outer tasks go first: ending an inner one would start its successor. */
static void end_tasks(cq_queue *queue, cq_object_state *object)
{
    for (cq_stage_task *task; (task = cq_chain_at(&object->tasks, 0));) {
        cq_object_remove_task(task);
        (task->type->owns_object ? cq_finish : cq_cancel)(queue, task->id);
    }
}

static void make_spare(cq_stage *stage, cq_object_state *object)
{
    cq_object_set_parent(NULL, object);
    cq_object_set_picture(object, NULL);

    if (object->self.generation < UINT32_MAX)
        stage->spare_objects.items[stage->spare_objects.count++] = object;
}

void cq_object_destroy(cq_object object)
{
    cq_stage *stage = object.stage;
    cq_object_state *root = cq_object_state_of(object);
    if (!root)
        return;
    /* All descendants are gone before any task ends, since ending one may run callbacks. */
    for (cq_object_state *target = root; target; target = cq_object_next_descendant(target, root)) {
        cq_camera_stop_following(stage, target->self);
        cq_layer_remove(stage, &target->layer);
        cq_object_drop_name(target);
        target->exists = false;
    }
    cq_object_set_parent(NULL, root);
    for (cq_object_state *target = root; target; target = cq_object_next_descendant(target, root))
        end_tasks(stage->queue, target);
    for (cq_object_state *target = root, *parent; target; target = parent) {
        while (target->first_child)
            target = target->first_child;
        parent = target->parent;
        make_spare(stage, target);
    }
}

void cq_stage_destroy_objects(cq_stage *stage)
{
    for (size_t i = 0; i < stage->objects.count; i++)
        cq_object_destroy(((cq_object_state *)stage->objects.items[i])->self);
}

static void free_object(void *item)
{
    cq_object_state *object = item;
    cq_picture_drop(object->picture);

    free(object);
}

void cq_stage_free_objects(cq_stage *stage)
{
    cq_array_release(&stage->objects, free_object);
    cq_array_release(&stage->spare_objects, NULL);
}

/* ---- For callbacks and hosts ---- */

bool cq_object_exists(cq_object object)
{
    return cq_object_state_of(object) != NULL;
}

static double coordinate(cq_object object, int axis)
{
    const cq_object_state *target = cq_object_state_of(object);
    return target ? cq_value(object.stage->queue, &target->xy[axis]) : 0;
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
    cq_object_state *target = cq_object_state_of(object);
    cq_warn_if_unknown(object, (cq_source){0}, "cq_object_place");
    if (target && cq_object_set_position(target, x, y) && object.stage->note_placing)
        object.stage->note_placing(target, (cq_placing){"place", .given = {x, y}});
}
