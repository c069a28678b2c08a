/* A take in memory. */
#include "take.h"

#include "../base/array.h"

#include <stdlib.h>
#include <string.h>

take_step step_of(step_verb verb, int64_t value)
{
    return (take_step){.verb = verb, .value = value, .tick = -1, .waited = -1};
}

bool step_is_input(const take_step *step)
{
    return step->verb >= STEP_TYPE;
}

enum { STEP_TEXTS = 6 };

static char **text_of(take_step *step, int index)
{
    return (char **[STEP_TEXTS]){&step->text,   &step->task,    &step->identity,
                                 &step->option, &step->lead_in, &step->note}[index];
}

static void step_release(take_step *step)
{
    for (int i = 0; i < STEP_TEXTS; i++)
        free(*text_of(step, i));
}

bool steps_add(step_list *list, const take_step *step)
{
    take_step copy = *step;
    bool copied = true;
    for (int i = 0; i < STEP_TEXTS; i++)
        if (*text_of(&copy, i) && !(*text_of(&copy, i) = strdup(*text_of(&copy, i))))
            copied = false;
    if (!copied || !array_reserve(&list->steps, &list->capacity, list->count + 1, sizeof copy)) {
        step_release(&copy);
        return false;
    }
    list->steps[list->count++] = copy;
    return true;
}

void steps_cut(step_list *list, size_t count)
{
    while (list->count > count)
        step_release(&list->steps[--list->count]);
}

bool steps_add_first(step_list *list, const take_step *step)
{
    if (!steps_add(list, step))
        return false;
    take_step added = list->steps[list->count - 1];
    memmove(list->steps + 1, list->steps, (list->count - 1) * sizeof added);
    list->steps[0] = added;
    return true;
}

void steps_release(step_list *list)
{
    steps_cut(list, 0);
    free(list->steps);
    *list = (step_list){0};
}

/* A name that is set twice keeps both entries, and the stage keeps the later value. */
bool take_set(struct take *self, const char *name, size_t name_length, const char *value)
{
    scene_variable added = {strndup(name, name_length), strdup(value)};
    if (!added.name || !added.value ||
        !array_reserve(&self->variables, &self->variable_capacity, self->variable_count + 1,
                       sizeof added)) {
        free(added.name);
        free(added.value);
        return false;
    }
    self->variables[self->variable_count++] = added;
    return true;
}

void take_release(struct take *self)
{
    for (size_t i = 0; i < self->variable_count; i++) {
        free(self->variables[i].name);
        free(self->variables[i].value);
    }
    free(self->variables);
    free(self->path);
    free(self->scene);
    free(self->node);
    buffer_release(&self->save);
    steps_release(&self->steps);
    steps_release(&self->keys);
    *self = (struct take){0};
}

int64_t take_last_tick(const struct take *self)
{
    for (size_t i = self->steps.count; i-- > 0;)
        if (self->steps.steps[i].tick >= 0)
            return self->steps.steps[i].tick;
    return 0;
}

const char *steps_first_language(const step_list *list)
{
    for (size_t i = 0;
         i < list->count && is_setting(list->steps[i].verb) && list->steps[i].tick <= 0; i++)
        if (list->steps[i].verb == STEP_LANGUAGE)
            return list->steps[i].text;
    return NULL;
}

const char *steps_last_language(const step_list *list)
{
    for (size_t i = list->count; i-- > 0;)
        if (list->steps[i].verb == STEP_LANGUAGE)
            return list->steps[i].text;
    return NULL;
}

bool take_set_language(struct take *self, const char *code)
{
    step_list *list = &self->steps;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->steps[i].verb == STEP_LANGUAGE)
            step_release(&list->steps[i]);
        else
            list->steps[kept++] = list->steps[i];
    }
    list->count = kept;
    take_step step = step_of(STEP_LANGUAGE, 0);
    step.text = (char *)code;
    return steps_add_first(list, &step);
}
