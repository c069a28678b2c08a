/* The hooks that all stage tasks share. */
#include "cue.h"

#include "../grid/text.h"
#include "actor.h"
#include "values.h"

#include <stdarg.h>
#include <stdio.h>

void *cq_cue_new(const cq_cue_type *type, size_t size, cq_source source, cq_object object)
{
    cq_cue *cue = calloc(1, size);
    if (cue) {
        cue->type = type;
        cue->source = source;
        cue->object = object;
    }
    return cue;
}

void cq_cue_title(cq_cue *cue, const char *format, ...)
{
    char text[2 * sizeof cue->text] = "";
    const cq_actor *actor = cq_actor_of(cue->object);
    size_t length = actor ? (size_t)snprintf(text, sizeof text, "%s ", actor->label) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, sizeof text - length, format, arguments);
    va_end(arguments);

    for (char *end = text; (end = strpbrk(end, "\r\n\t"));)
        *end = ' ';
    for (length = strlen(text); length && text[length - 1] == ' ';)
        text[--length] = '\0';
    cq_text_sanitize(text, cue->text, sizeof cue->text);
}

cq_task *cq_cue_task(cq_cue *cue, cq_task *parts)
{
    return cq_wrap_at(cue->source, &cue->type->kind, cue, parts ? parts : CQ_PART_SEQ());
}

cq_task *cq_cue_clock(cq_cue *cue, double seconds)
{
    cue->clock_seconds = seconds;
    return cq_tween_at(CQ_PART, &cue->clock, 1, seconds, NULL);
}

cq_task *cq_part_until_ended(void)
{
    static const cq_kind nothing = {.name = NULL};
    return cq_custom_at(CQ_PART, &nothing, NULL);
}

cq_task *cq_cue_abandon(cq_cue *cue)
{
    if (cue)
        cq_cue_free(cue);
    return cq_invalid_at(CQ_PART, NULL);
}

cq_task *cq_cue_refuse(const cq_cue_type *type, cq_source source, const char *cause)
{
    char text[640];
    snprintf(text, sizeof text, "%s: %s", type->kind.name, cause);
    return cq_invalid_at(source, text);
}

/* ---- Hooks ---- */

static bool is_on_its_stage(cq_queue *queue, const cq_cue *cue)
{
    if (cue->stage && (!cue->object.stage || cue->object.stage == cue->stage))
        return true;
    /* A refused tree is how a task puts a message in cq_error. */
    cq_run(queue, cq_cue_refuse(cue->type, cue->source, "this is not the queue of its stage"));
    return false;
}

static bool begin(cq_cue *cue)
{
    if (cue->object.stage && !cq_actor_attach(cue))
        return false;
    cue->running = true;
    cue->clock = 0;
    cue->stage->animations += cue->type->animates;
    cq_stage_touch(cue->stage);
    return !cue->type->start || cue->type->start(cue);
}

void cq_cue_start(cq_queue *queue, void *state)
{
    cq_cue *cue = state;
    cq_id id = cq_current(queue);
    cue->stage = cq_stage_of(queue);
    cue->id = id;
    if (!is_on_its_stage(queue, cue) || !begin(cue))
        cq_cancel(queue, id);
}

void cq_cue_stop(cq_queue *queue, void *state, cq_ending ending)
{
    (void)queue;
    cq_cue *cue = state;
    if (!cue->running)
        return;
    cue->running = false;
    cue->stage->animations -= cue->type->animates;
    cq_stage_touch(cue->stage);
    cq_actor_detach(cue);
    if (cue->type->stop)
        cue->type->stop(cue, ending);
}

void cq_cue_free(void *state)
{
    cq_cue *cue = state;
    if (cue->type->release)
        cue->type->release(cue);
    free(cue);
}

void cq_cue_describe(const cq_queue *queue, void *state, cq_description *description)
{
    const cq_cue *cue = state;
    snprintf(description->text, sizeof description->text, "%s", cue->text);
    /* The engine has described the outermost part: a tween's progress is the task's, but a
     * group's is not. */
    if (cue->running && !description->waits_for[0])
        description->progress = -1;
    if (cue->running && cue->clock_seconds > 0) {
        description->progress = cq_value(queue, &cue->clock);
        snprintf(description->waits_for, sizeof description->waits_for, "%.3g s more",
                 cue->clock_seconds * (1 - description->progress));
    }
    if (cue->running && cue->type->describe)
        cue->type->describe(cue, description);
}

/* ---- Arguments ---- */

const char *cq_bad_object(cq_object object)
{
    return object.stage ? NULL : "the object is none: it never came from a stage";
}

const char *cq_bad_seconds(double seconds)
{
    if (isnan(seconds))
        return "the time is NaN";
    return seconds < 0 ? "the time is negative" : seconds > 1e9 ? "the time is too long" : NULL;
}

const char *cq_bad_position(double x, double y)
{
    if (isnan(x) || isnan(y))
        return "the position is NaN";
    return cq_is_position(x, y) ? NULL : "the position is more than 1,000,000 cells away";
}

const char *cq_bad_ease(cq_ease ease)
{
    return (unsigned)ease <= CQ_IN_OUT_BOUNCE ? NULL : "there is no such easing";
}

const char *cq_first_fault(const char *const *faults, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (faults[i])
            return faults[i];
    return NULL;
}
