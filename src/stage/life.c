/* The tasks of an object's life: being made, joined to another, and destroyed. */
#include "actor.h"
#include "values.h"

#include <stdio.h>

/* ---- With ---- */

static const cq_cue_type with_type = {CQ_CUE_KIND("with"), .animates = false};

static cq_task *plain_cue(const cq_cue_type *type, cq_source source, cq_object object,
                          cq_task *task)
{
    const char *fault = cq_bad_object(object);
    cq_cue *cue = fault ? NULL : cq_cue_new(type, sizeof *cue, source, object);
    if (!cue) {
        cq_task_free(task);
        return fault ? cq_cue_refuse(type, source, fault) : cq_cue_abandon(NULL);
    }
    cq_cue_title(cue, "%s", "");
    return cq_cue_task(cue, CQ_PART_SEQ(task));
}

cq_task *cq_with_at(cq_source source, cq_object object, cq_task *task)
{
    return plain_cue(&with_type, source, object, task);
}

/* ---- Destroy ---- */

/* As it stops, not as it starts: in the object's own life it would cancel itself. */
static void stop_destroy(cq_cue *cue, cq_ending ending)
{
    if (ending != CQ_CANCELLED)
        cq_object_destroy(cue->object);
}

static const cq_cue_type destroy_type = {CQ_CUE_KIND("destroy"), .stop = stop_destroy};

cq_task *cq_destroy_at(cq_source source, cq_object object)
{
    return plain_cue(&destroy_type, source, object, NULL);
}

/* ---- Making objects ---- */

typedef struct {
    cq_cue cue;
    cq_object_options options; /* without its strings */
    cq_recipe recipe;
    char *name;
} birth;

static cq_task *live(cq_queue *queue, void *data)
{
    (void)queue;
    const birth *state = data;
    return CQ_PART_SEQ(state->options.life(state->cue.object, state->options.data));
}

static bool is_orphan(const cq_stage *stage, cq_object parent)
{
    return parent.stage && (parent.stage != stage || !cq_object_exists(parent));
}

static const cq_cue_type life_type = {CQ_CUE_KIND("life"), .animates = false};

static cq_task *life_task(cq_source source, cq_object object, const cq_object_options *options)
{
    birth *state = cq_cue_new(&life_type, sizeof *state, source, object);
    if (!state)
        return cq_cue_abandon(NULL);
    state->options = (cq_object_options){.life = options->life, .data = options->data};
    cq_cue_title(&state->cue, "%s", "");
    return cq_cue_task(&state->cue, CQ_PART_LAZY(live, state));
}

cq_object cq_object_new_at(cq_source source, cq_stage *stage, const cq_object_options *given)
{
    if (!stage)
        return CQ_NOBODY;
    cq_object_options options;
    cq_read_options(&options, sizeof options, given);
    const char *fault = cq_bad_object_options(&options);
    if (fault)
        cq_stage_fail(stage, source, "object: %s", fault);
    if (fault || is_orphan(stage, options.parent))
        return cq_gone_object(stage);
    const cq_actor *actor = cq_actor_new(stage, source, &options);
    cq_object object = actor ? actor->self : cq_gone_object(stage);
    if (actor && options.life)
        cq_run(stage->queue, life_task(source, object, &options));
    return object;
}

static bool start_spawn(cq_cue *cue)
{
    const birth *state = (birth *)cue;
    cq_object_options options = state->options;
    options.text = state->recipe.text;
    options.file = state->recipe.file;
    options.font = state->recipe.font;
    options.name = state->name;
    if (is_orphan(cue->stage, options.parent))
        return false;
    const cq_actor *actor = cq_actor_new(cue->stage, cue->source, &options);
    if (!actor)
        return false;
    cue->object = actor->self;
    return cq_actor_attach(cue);
}

/* However the task ends, its object goes with it. */
static void stop_spawn(cq_cue *cue, cq_ending ending)
{
    (void)ending;
    cq_object object = cue->object;
    cue->object = CQ_NOBODY;
    cq_object_destroy(object);
}

static void release_spawn(cq_cue *cue)
{
    birth *state = (birth *)cue;
    cq_recipe_release(&state->recipe);
    free(state->name);
}

static void describe_spawn(const cq_cue *cue, cq_description *description)
{
    const cq_actor *actor = cq_actor_of(cue->object);
    if (actor)
        snprintf(description->waits_for, sizeof description->waits_for, "%s to be destroyed",
                 actor->label);
}

static const cq_cue_type spawn_type = {CQ_CUE_KIND("spawn"),     .owns_object = true,
                                       .start = start_spawn,     .stop = stop_spawn,
                                       .release = release_spawn, .describe = describe_spawn};

cq_task *cq_spawn_at(cq_source source, const cq_object_options *given)
{
    cq_object_options options;
    cq_read_options(&options, sizeof options, given);
    const char *fault = cq_bad_object_options(&options);
    if (fault)
        return cq_cue_refuse(&spawn_type, source, fault);
    birth *state = cq_cue_new(&spawn_type, sizeof *state, source, CQ_NOBODY);
    if (!state)
        return cq_cue_abandon(NULL);
    state->options = options;
    state->recipe = (cq_recipe){options.text, options.file, options.font, options.markup};
    if (!cq_recipe_keep(&state->recipe) || !cq_copy_string(&state->name, options.name))
        return cq_cue_abandon(&state->cue);

    const char *label = options.name ? options.name : options.file ? options.file : options.text;
    cq_cue_title(&state->cue, "%.40s at %g, %g", label ? label : "object", options.x, options.y);
    return cq_cue_task(&state->cue, CQ_PART_PAR(cq_part_until_ended(),
                                                options.life ? CQ_PART_LAZY(live, state) : NULL));
}

/* ---- Attach ---- */

typedef struct {
    cq_cue cue;
    cq_object parent;
} joining;

static bool descends_from(const cq_actor *actor, const cq_actor *ancestor)
{
    while (actor && actor != ancestor)
        actor = actor->parent;
    return actor != NULL;
}

static bool start_attach(cq_cue *cue)
{
    cq_object to = ((joining *)cue)->parent;
    cq_actor *child = cq_actor_of(cue->object);
    cq_actor *parent = cq_actor_of(to);
    if (is_orphan(cue->stage, to))
        return false;
    if (descends_from(parent, child)) {
        cq_stage_fail(cue->stage, cue->source, "attach: %s would be its own parent", child->label);
        return false;
    }
    cq_point camera = cq_camera_view(cue->stage);
    cq_area before = cq_actor_area(child, camera);
    cq_actor_adopt(parent, child);
    cq_area after = cq_actor_area(child, camera);
    cq_object_place(cue->object, cq_object_x(cue->object) + before.x - after.x,
                    cq_object_y(cue->object) + before.y - after.y);
    return true;
}

static const cq_cue_type attach_type = {CQ_CUE_KIND("attach"), .start = start_attach};

cq_task *cq_attach_at(cq_source source, cq_object object, cq_object parent)
{
    const char *fault = cq_bad_object(object);
    if (fault)
        return cq_cue_refuse(&attach_type, source, fault);
    joining *state = cq_cue_new(&attach_type, sizeof *state, source, object);
    if (!state)
        return cq_cue_abandon(NULL);
    state->parent = parent;
    const cq_actor *actor = cq_actor_of(parent);
    cq_cue_title(&state->cue, "to %s", actor ? actor->label : "nothing");
    return cq_cue_task(&state->cue, NULL);
}
