/* A take in memory. */
#include "take.h"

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

bool steps_add(step_list *list, const take_step *step)
{
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 16;
        take_step *steps = realloc(list->steps, capacity * sizeof *steps);
        if (!steps)
            return false;
        list->steps = steps;
        list->capacity = capacity;
    }
    take_step copy = *step;
    copy.text = step->text ? strdup(step->text) : NULL;
    copy.task = step->task ? strdup(step->task) : NULL;
    if ((step->text && !copy.text) || (step->task && !copy.task)) {
        free(copy.text);
        free(copy.task);
        return false;
    }
    list->steps[list->count++] = copy;
    return true;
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
    for (size_t i = 0; i < list->count; i++) {
        free(list->steps[i].text);
        free(list->steps[i].task);
    }
    free(list->steps);
    *list = (step_list){0};
}

/* A name that is set twice keeps both entries, and the stage keeps the later value. */
bool take_set(take *self, const char *name, size_t name_length, const char *value)
{
    runner_pair *variables =
        realloc(self->variables, (self->variable_count + 1) * sizeof *variables);
    if (!variables)
        return false;
    self->variables = variables;
    char *name_copy = strndup(name, name_length);
    char *value_copy = strdup(value);
    if (!name_copy || !value_copy) {
        free(name_copy);
        free(value_copy);
        return false;
    }
    variables[self->variable_count++] = (runner_pair){name_copy, value_copy};
    return true;
}

void take_release(take *self)
{
    for (size_t i = 0; i < self->variable_count; i++) {
        free((char *)self->variables[i].name);
        free((char *)self->variables[i].value);
    }
    free(self->variables);
    free(self->path);
    free(self->scene);
    steps_release(&self->steps);
    steps_release(&self->keys);
    *self = (take){0};
}

int64_t take_last_tick(const take *self)
{
    for (size_t i = self->steps.count; i-- > 0;)
        if (self->steps.steps[i].tick >= 0)
            return self->steps.steps[i].tick;
    return 0;
}
