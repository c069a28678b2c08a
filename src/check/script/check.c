/* The check of a script, step by step. */
#include "survey.h"

#include <stdlib.h>

/* The stage may word a fault with other values than the search did. */
void survey_add_fault(survey *self, const char *message, const buffer *take)
{
    buffer place = {0};
    const char *end = strstr(message, ": ");
    bool has_line = end && end > message && is_digit(end[-1]);
    buffer_add(&place, message, has_line ? (size_t)(end - message) : strlen(message));
    if (!findings_has(self->found, FINDING_FAULT, message)) /* as a search by plays keys it */
        findings_add(self->found, FINDING_FAULT, buffer_text(&place), message, take);
    buffer_release(&place);
}

void survey_say(survey *self, finding_kind kind, uint32_t at, const char *format, ...)
{
    buffer text = {0};
    model_locate(&self->script, at, true, &text);
    va_list values;
    va_start(values, format);
    buffer_vprint(&text, format, values);
    va_end(values);
    if (kind == FINDING_FAULT) {
        self->is_faulty[at] = true;
        survey_add_fault(self, must_have(text.bytes), NULL);
    } else {
        findings_add(self->found, kind, NULL, must_have(text.bytes), NULL);
    }
    buffer_release(&text);
}

bool script_is_at_start(const struct take *take)
{
    for (size_t i = 0; i < take->steps.count; i++)
        if (!is_setting(take->steps.steps[i].verb))
            return false;
    return take->keys.count == 0 && take->save.length == 0;
}

static bool open_model(survey *self)
{
    const struct take *start = self->job->start;
    module_open(&self->module, self->job->options.file, NULL);
    if (!self->module.script) {
        findings_print(self->found, FINDING_FAULT, "%s", buffer_text(&self->module.built.messages));
        return false;
    }
    for (size_t i = 0; i < start->variable_count; i++)
        cq_put(self->module.stage, start->variables[i].name, start->variables[i].value);
    self->has_model = true;
    bool fits = model_open(&self->script, self->module.script, self->job->most_bytes);
    self->is_trap = must_allocate(self->script.point_count, sizeof(bool));
    self->is_faulty = must_allocate(self->script.point_count, sizeof(bool));
    if (!fits)
        findings_print(self->found, FINDING_DOUBT,
                       "A limit cut the search short: the script is too large to search in %zu "
                       "MiB of memory (see --memory).",
                       self->job->most_bytes >> 20);
    return fits;
}

static bool find_node(survey *self, const char *name, uint32_t *node, buffer *error)
{
    if ((*node = cq_script_first_node(self->module.script, name)) != NONE)
        return true;
    const char *likely = cq_yarn_likely_node(self->script.program, name);
    return buffer_fail(error, "%s has no node \"%s\"%s%s%s", self->job->options.file, name,
                       likely ? "; did you mean " : "", likely ? likely : "", likely ? "?" : "");
}

static bool explore(survey *self, uint32_t stop_at, buffer *error)
{
    self->walk = (walker){.space = &self->space};
    if (!find_node(self, self->job->start->node, &self->walk.node, error))
        return false;
    self->has_space = true;
    machine_open(&self->story, &self->script);
    machine_start(&self->story, self->walk.node);
    self->space =
        (state_space){&self->story, self->found, self->job->most_bytes, .stop_at = stop_at};
    space_explore(&self->space);
    walker_open(&self->walk);
    self->is_played = must_allocate(self->space.marks_known, sizeof(bool));
    self->play = (rehearsal){&self->story,     self->job->options,
                             self->job->start, steps_first_language(&self->job->start->steps),
                             self->job->limit, .until = stop_at};
    return true;
}

static void close_survey(survey *self)
{
    if (self->has_space) {
        rehearsal_release(&self->play);
        script_route_release(&self->route);
        walker_release(&self->walk);
        space_release(&self->space);
        machine_release(&self->story);
    }
    if (self->has_model)
        model_release(&self->script);
    module_release(&self->module);
    free(self->is_played);
    free(self->is_trap);
    free(self->is_faulty);
}

static void report_text(survey *self)
{
    report_mistakes(self);
    report_slips(self);
    report_translations(self);
}

void check_script_text(const script_job *job, findings *found)
{
    survey self = {.job = job, .found = found};
    findings_print(found, FINDING_DOUBT,
                   "After a take, keys or a save, a script is searched by plays with one seed, and "
                   "not by its states.");
    if (open_model(&self))
        report_text(&self);
    close_survey(&self);
}

void check_script(const script_job *job, findings *found)
{
    survey self = {.job = job, .found = found};
    buffer error = {0};
    if (open_model(&self) && explore(&self, NONE, &error)) {
        report_doubts(&self);
        report_faults(&self);
        report_traps(&self);
        bool is_complete = found->counts[FINDING_DOUBT] == 0;
        report_endings(&self);
        play_every_line(&self);
        if (job->limit > 0 && self.space.edge_count > self.space.states.count)
            findings_print(found, FINDING_DOUBT,
                           "Only the routes that were played were timed against --limit.");
        report_text(&self);
        if (is_complete)
            report_constant_conditions(&self);
        report_unreached(&self, is_complete);
        if (found->wants_graph)
            draw_node_graph(&self);
    } else if (error.length > 0) {
        findings_print(found, FINDING_DOUBT, "The story has no start, so nothing was searched.");
        findings_print(found, FINDING_FAULT, "%s", buffer_text(&error));
    }
    uint32_t states = self.space.states.count;
    buffer_print(&found->effort, "%u state%s", states, states == 1 ? "" : "s");
    buffer_release(&error);
    close_survey(&self);
}

static bool may_be_label(const model *script, const char *name)
{
    for (const point *at = script->points; at < script->points + script->point_count; at++)
        if (at->effect && at->effect->is_beside &&
            (at->effect->computes_label ||
             strcmp(effect_word(&script->effects, at->effect->label), name) == 0))
            return true;
    return false;
}

static bool play_to_node(survey *self, const char *name, buffer *take)
{
    uint32_t node = cq_yarn_find_node(self->script.program, name);
    if (node == NONE && cq_yarn_likely_node(self->script.program, name) &&
        !may_be_label(&self->script, name))
        return find_node(self, name, &node, take); /* to name the likely node */
    uint32_t entry_mark = node == NONE ? NONE : end_of_node(&self->script, node);
    if (node == NONE || node == cq_script_first_node(self->module.script, self->job->start->node) ||
        !explore(self, entry_mark, take))
        return false;
    report_doubts(self);
    if (!is_reached(&self->space, entry_mark))
        return self->found->counts[FINDING_DOUBT] == 0 &&
               buffer_fail(take, "no route reaches the node %s; --node starts there all the same",
                           name);
    self->walk.wanted[entry_mark] = true;
    bool is_played = play_to_goal(self);
    if (is_played)
        buffer_add(take, self->play.take.bytes, self->play.take.length);
    return is_played;
}

bool script_route_to(const script_job *job, const char *node, buffer *take)
{
    findings found = {0};
    survey self = {.job = job, .found = &found};
    bool has_route = open_model(&self) && play_to_node(&self, node, take);
    close_survey(&self);
    findings_release(&found);
    return has_route;
}
