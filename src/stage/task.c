/* The hooks that all stage tasks share. */
#include "task.h"

#include "../grid/text.h"
#include "object.h"
#include "resume.h"
#include "values.h"

#include <stdarg.h>
#include <stdio.h>

void *cq_stage_task_new(const cq_stage_task_type *type, size_t size, cq_source source,
                        cq_object object)
{
    cq_stage_task *task = calloc(1, size);
    if (task) {
        task->type = type;
        task->source = source;
        task->object = object;
    }
    cq_warn_if_unknown(object, source, type->kind.name);
    return task;
}

void cq_stage_task_title(cq_stage_task *task, const char *format, ...)
{
    char text[2 * sizeof task->text] = "";
    const cq_object_state *object = cq_object_state_of(task->object);
    size_t length = object ? (size_t)snprintf(text, sizeof text, "%s ", object->label) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, sizeof text - length, format, arguments);
    va_end(arguments);

    for (char *end = text; (end = strpbrk(end, "\r\n\t"));)
        *end = ' ';
    for (length = strlen(text); length && text[length - 1] == ' ';)
        text[--length] = '\0';
    cq_text_sanitize(text, task->text, sizeof task->text);
}

cq_task *cq_stage_task_wrap(cq_stage_task *task, cq_task *parts)
{
    return cq_wrap_at(task->source, &task->type->kind, task, parts ? parts : CQ_PART_SEQ());
}

void cq_stage_task_enlist(cq_stage_task *task, cq_chain *chain, cq_link *link)
{
    cq_link *older = chain->newest;
    while (task->resumed && older && ((const cq_stage_task *)older->item)->serial > task->serial)
        older = older->older;
    cq_chain_insert(chain, older, link, task);
}

cq_task *cq_stage_task_clock(cq_stage_task *task, double seconds)
{
    task->clock_seconds = seconds;
    return cq_tween_at(CQ_PART, &task->clock, 1, seconds, NULL);
}

cq_task *cq_part_until_ended(void)
{
    static const cq_kind nothing = {.name = NULL};
    return cq_custom_at(CQ_PART, &nothing, NULL);
}

cq_task *cq_stage_task_out_of_memory(cq_stage_task *task)
{
    if (task)
        cq_stage_task_free(task);
    return cq_invalid_at(CQ_PART, NULL);
}

cq_task *cq_stage_task_refuse(const cq_stage_task_type *type, cq_source source, const char *cause)
{
    char text[640];
    snprintf(text, sizeof text, "%s: %s", type->kind.name, cause);
    return cq_invalid_at(source, text);
}

/* ---- Hooks ---- */

static bool is_on_its_stage(cq_queue *queue, const cq_stage_task *task)
{
    if (task->stage && (!task->object.stage || task->object.stage == task->stage))
        return true;
    /* A task cannot set cq_error directly, so it has the queue refuse a tree with this message. */
    cq_run(queue,
           cq_stage_task_refuse(task->type, task->source, "this is not the queue of its stage"));
    return false;
}

static void note_change(const cq_stage_task *task)
{
    if (task->type->keeps_placements)
        task->stage->revision++;
    else
        cq_stage_changed(task->stage);
}

static bool begin(cq_stage_task *task)
{
    cq_stage_task_claim_state(task);
    if (task->object.stage && !cq_object_add_task(task))
        return false;
    cq_stage_task_enlist(task, &task->stage->tasks, &task->stage_link);
    task->running = true;
    task->clock = 0;
    task->stage->animations += task->type->animates;
    note_change(task);
    return !task->type->start || task->type->start(task);
}

void cq_stage_task_start(cq_queue *queue, void *state)
{
    cq_stage_task *task = state;
    cq_id id = cq_current(queue);
    task->stage = cq_stage_of(queue);
    task->id = id;
    if (!is_on_its_stage(queue, task) || !begin(task))
        cq_cancel(queue, id);
}

void cq_stage_task_stop(cq_queue *queue, void *state, cq_ending ending)
{
    (void)queue;
    cq_stage_task *task = state;
    if (!task->running)
        return;
    task->running = false;
    cq_chain_remove(&task->stage->tasks, &task->stage_link);
    task->stage->animations -= task->type->animates;
    note_change(task);
    cq_object_remove_task(task);
    if (task->type->stop)
        task->type->stop(task, ending);
}

void cq_stage_task_free(void *state)
{
    cq_stage_task *task = state;
    if (task->type->release)
        task->type->release(task);
    free(task);
}

void cq_stage_task_describe(const cq_queue *queue, void *state, cq_description *description)
{
    const cq_stage_task *task = state;
    snprintf(description->text, sizeof description->text, "%s", task->text);
    /* The engine has described the outermost part: a tween's progress is the task's, but a
     * group's is not. */
    if (task->running && !description->waits_for[0])
        description->progress = -1;
    if (task->running && task->clock_seconds > 0) {
        description->progress = cq_value(queue, &task->clock);
        snprintf(description->waits_for, sizeof description->waits_for, "%.3g s more",
                 task->clock_seconds * (1 - description->progress));
    }
    if (task->running && task->type->describe)
        task->type->describe(task, description);
}

/* ---- Arguments ---- */

cq_tween_options cq_read_easing(const cq_tween_options *given)
{
    cq_tween_options options;
    CQ_READ_OPTIONS(&options, given, curve_data);
    return (cq_tween_options){.size = sizeof options,
                              .ease = options.ease,
                              .relative = options.relative,
                              .curve = options.curve,
                              .curve_data = options.curve_data};
}

const char *cq_bad_object(cq_object object)
{
    return object.stage ? NULL : "the object is none: it never came from a stage";
}

const char *cq_bad_seconds(double seconds)
{
    if (isnan(seconds))
        return "the time is NaN";
    return seconds < 0     ? "the time is negative"
           : seconds > 1e9 ? "the time is too long: the most is 1,000,000,000 s"
                           : NULL;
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

const char *cq_first_cause(const char *const *causes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (causes[i])
            return causes[i];
    return NULL;
}
