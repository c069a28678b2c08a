/* Clearing the stage for a new location. */
#include "object.h"
#include "values.h"

/* What is to go. It is listed first, since ending a task may start others, which stay. */
typedef struct {
    cq_id *tasks;
    cq_object *objects;
    size_t task_count, object_count;
} old_scenery;

static void list_tasks(const cq_stage *stage, old_scenery *old)
{
    for (const cq_link *link = stage->tasks.oldest; link; link = link->newer) {
        const cq_stage_task *task = link->item;
        /* An effect on an object goes, or stays, with that object. */
        if (task->type->scenery == CQ_A_CAMERA_MOVE ||
            (task->type->scenery == CQ_AN_EFFECT && !task->object.stage))
            old->tasks[old->task_count++] = task->id;
    }
}

/* A kept object is detached from a parent that is to go. */
static void list_objects(cq_stage *stage, old_scenery *old)
{
    cq_layers_sort(stage);
    for (const cq_link *link = stage->object_layers.oldest; link; link = link->newer) {
        cq_object_state *object = link->item;
        const cq_placement *at = cq_object_placement(object);
        if (!at->kept) {
            old->objects[old->object_count++] = object->self;
        } else if (object->parent && !object->parent->placement.kept) {
            object->parallax = at->parallax;
            cq_object_reparent(NULL, object);
        }
    }
}

static void clear(cq_stage *stage, old_scenery *old)
{
    list_tasks(stage, old);
    list_objects(stage, old);
    for (size_t i = 0; i < old->task_count; i++)
        cq_cancel(stage->queue, old->tasks[i]);
    stage->camera = (cq_camera){.shakes = stage->camera.shakes};
    stage->has_focus = false;
    cq_stage_changed(stage);
    for (size_t i = 0; i < old->object_count; i++)
        cq_object_destroy(old->objects[i]);
}

/* Clears in the stop hook. From the start hook, inside a cq_with, the task would cancel itself. */
static void stop(cq_stage_task *task, cq_ending ending)
{
    cq_stage *stage = task->stage;
    if (ending == CQ_CANCELLED)
        return;
    old_scenery old = {.tasks = calloc(stage->tasks.count + 1, sizeof(cq_id)),
                       .objects = calloc(stage->object_layers.count + 1, sizeof(cq_object))};
    if (old.tasks && old.objects)
        clear(stage, &old);
    else
        cq_stage_out_of_memory(stage, task->source);
    free(old.tasks);
    free(old.objects);
}

static const cq_stage_task_type clear_type = {CQ_STAGE_KIND("clear_stage"), .stop = stop};

cq_task *cq_clear_stage_at(cq_source source)
{
    cq_stage_task *task = cq_stage_task_new(&clear_type, sizeof *task, source, CQ_NOBODY);
    return task ? cq_stage_task_wrap(task, NULL) : cq_stage_task_out_of_memory(NULL);
}
