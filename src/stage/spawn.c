/* The tasks that make, attach and destroy objects, and that tie a task to one. */
#include "object.h"
#include "resume.h"
#include "values.h"

#include <stdio.h>

/* ---- With ---- */

static const cq_stage_task_type with_type = {CQ_STAGE_KIND("with"), .animates = false};

static cq_task *build_plain(const cq_stage_task_type *type, cq_source source, cq_object object,
                            cq_task *child)
{
    const char *cause = cq_bad_object(object);
    cq_stage_task *task = cause ? NULL : cq_stage_task_new(type, sizeof *task, source, object);
    if (!task) {
        cq_task_free(child);
        return cause ? cq_stage_task_refuse(type, source, cause)
                     : cq_stage_task_out_of_memory(NULL);
    }
    cq_stage_task_title(task, "%s", "");
    cq_sign_text(&task->signature, ""); /* so that it keeps its place among its object's tasks */
    return cq_stage_task_wrap(task, CQ_PART_SEQ(child));
}

cq_task *cq_with_at(cq_source source, cq_object object, cq_task *task)
{
    return build_plain(&with_type, source, object, task);
}

/* ---- Destroy ---- */

/* Destroys in the stop hook. From the start hook, inside the object's own .life, the task would
 * cancel itself. */
static void stop_destroy(cq_stage_task *task, cq_ending ending)
{
    if (ending != CQ_CANCELLED)
        cq_object_destroy(task->object);
}

static const cq_stage_task_type destroy_type = {CQ_STAGE_KIND("destroy"), .stop = stop_destroy};

cq_task *cq_destroy_at(cq_source source, cq_object object)
{
    return build_plain(&destroy_type, source, object, NULL);
}

/* ---- Making objects ---- */

typedef struct {
    cq_stage_task task;
    cq_object_options options; /* without its strings */
    cq_art_source art_source;
    char *name, *pose;
} spawn_task;

static cq_task *build_life(cq_queue *queue, void *data)
{
    (void)queue;
    const spawn_task *state = data;
    return CQ_PART_SEQ(state->options.life(state->task.object, state->options.data));
}

static bool lacks_an_object(const cq_stage *stage, const cq_object_options *options)
{
    return cq_is_missing(stage, options->parent) || cq_is_missing(stage, options->origin);
}

static const cq_stage_task_type life_type = {CQ_STAGE_KIND("life"), .animates = false};

static cq_task *life_task(cq_source source, cq_object object, const cq_object_options *options)
{
    spawn_task *state = cq_stage_task_new(&life_type, sizeof *state, source, object);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    state->options = (cq_object_options){.life = options->life, .data = options->data};
    cq_stage_task_title(&state->task, "%s", "");
    return cq_stage_task_wrap(&state->task, CQ_PART_LAZY(build_life, state));
}

cq_object cq_object_new_at(cq_source source, cq_stage *stage, const cq_object_options *given)
{
    if (!stage)
        return CQ_NOBODY;
    cq_object_options options;
    CQ_READ_OPTIONS(&options, given, data);
    const char *cause = cq_bad_object_options(&options);
    if (cause)
        cq_stage_fail(stage, source, "object: %s", cause);
    cq_warn_if_unknown(options.parent, source, "object");
    cq_warn_if_unknown(options.origin, source, "object");
    if (cause || lacks_an_object(stage, &options))
        return cq_gone_object(stage);
    const cq_object_state *target = cq_object_create(stage, source, &options);
    cq_object object = target ? target->self : cq_gone_object(stage);
    if (target && options.life)
        cq_run(stage->queue, life_task(source, object, &options));
    return object;
}

static bool start_spawn(cq_stage_task *task)
{
    const spawn_task *state = (spawn_task *)task;
    if (task->resumed) {
        task->object = cq_restored_object(task->stage, task->resumed->object);
        return cq_object_add_task(task);
    }
    if (task->replaced)
        cq_object_destroy(cq_restored_object(task->stage, task->replaced->object));
    cq_object_options options = state->options;
    options.text = state->art_source.text;
    options.file = state->art_source.file;
    options.font = state->art_source.font;
    options.name = state->name;
    options.pose = state->pose;
    if (lacks_an_object(task->stage, &options))
        return false;
    const cq_object_state *object = cq_object_create(task->stage, task->source, &options);
    if (!object)
        return false;
    task->object = object->self;
    return cq_object_add_task(task);
}

/* However the task ends, its object goes with it. */
static void stop_spawn(cq_stage_task *task, cq_ending ending)
{
    (void)ending;
    cq_object object = task->object;
    task->object = CQ_NOBODY;
    cq_object_destroy(object);
}

static void release_spawn(cq_stage_task *task)
{
    spawn_task *state = (spawn_task *)task;
    cq_art_source_release(&state->art_source);
    free(state->name);
    free(state->pose);
}

static void describe_spawn(const cq_stage_task *task, cq_description *description)
{
    const cq_object_state *object = cq_object_state_of(task->object);
    if (object)
        snprintf(description->waits_for, sizeof description->waits_for, "%s to be destroyed",
                 object->label);
}

static const cq_stage_task_type spawn_type = {CQ_STAGE_KIND("spawn"),   .owns_object = true,
                                              .start = start_spawn,     .stop = stop_spawn,
                                              .release = release_spawn, .describe = describe_spawn};

cq_task *cq_spawn_at(cq_source source, const cq_object_options *given)
{
    cq_object_options options;
    CQ_READ_OPTIONS(&options, given, data);
    const char *cause = cq_bad_object_options(&options);
    if (cause)
        return cq_stage_task_refuse(&spawn_type, source, cause);
    spawn_task *state = cq_stage_task_new(&spawn_type, sizeof *state, source, CQ_NOBODY);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    state->options = options;
    cq_warn_if_unknown(options.parent, source, "spawn");
    cq_warn_if_unknown(options.origin, source, "spawn");
    state->art_source = CQ_ART_SOURCE(&options);
    if (!cq_art_source_keep(&state->art_source) || !cq_copy_string(&state->name, options.name) ||
        !cq_copy_string(&state->pose, options.pose))
        return cq_stage_task_out_of_memory(&state->task);

    CQ_SIGN(&state->task.signature, options.x, options.y, options.z, options.fg, options.bg);
    cq_sign_text(&state->task.signature, options.name);
    cq_sign_text(&state->task.signature, options.text ? options.text : options.file);
    const char *label = options.name ? options.name : options.file ? options.file : options.text;
    cq_stage_task_title(&state->task, "%.40s at %g, %g", label ? label : "object", options.x,
                        options.y);
    return cq_stage_task_wrap(
        &state->task,
        CQ_PART_PAR(cq_part_until_ended(), options.life ? CQ_PART_LAZY(build_life, state) : NULL));
}

/* ---- Attach ---- */

typedef struct {
    cq_stage_task task;
    cq_object parent;
} attach_task;

static bool descends_from(const cq_object_state *object, const cq_object_state *ancestor)
{
    if (!ancestor->first_child)
        return object == ancestor;
    while (object && object != ancestor)
        object = object->parent;
    return object != NULL;
}

static bool start_attach(cq_stage_task *task)
{
    cq_object to = ((attach_task *)task)->parent;
    cq_object_state *child = cq_object_state_of(task->object);
    cq_object_state *parent = cq_object_state_of(to);
    if (cq_is_missing(task->stage, to))
        return false;
    if (descends_from(parent, child)) {
        cq_stage_fail(task->stage, task->source, "attach: %s would be its own parent",
                      child->label);
        return false;
    }
    cq_object_reparent(parent, child);
    return true;
}

static const cq_stage_task_type attach_type = {CQ_STAGE_KIND("attach"), .keeps_placements = true,
                                               .start = start_attach};

cq_task *cq_attach_at(cq_source source, cq_object object, cq_object parent)
{
    const char *cause = cq_bad_object(object);
    if (cause)
        return cq_stage_task_refuse(&attach_type, source, cause);
    attach_task *state = cq_stage_task_new(&attach_type, sizeof *state, source, object);
    if (!state)
        return cq_stage_task_out_of_memory(NULL);
    state->parent = parent;
    cq_warn_if_unknown(parent, source, "attach");
    const cq_object_state *target = cq_object_state_of(parent);
    cq_stage_task_title(&state->task, "to %s", target ? target->label : "nothing");
    return cq_stage_task_wrap(&state->task, NULL);
}
