/* Mistakes that show in a script's text, reached or not; and slips, which play but were not meant.
 */
#include "../../runner/wording.h"
#include "survey.h"

#include <ctype.h>
#include <stdlib.h>

/* ---- Mistakes ---- */

static void check_files(survey *self, uint32_t at, const command_effect *effect)
{
    for (size_t i = 0; i < effect->files.count; i++) {
        const char *name = effect_word(&self->script.effects, effect->files.items[i]), *cause;
        if (!cq_stage_read(self->module.stage, (cq_source){0}, name, NULL, &cause) &&
            (!cause || !strstr(cause, "MiB")))
            survey_say(self, FINDING_FAULT, at, "%s", cause ? cause : name);
    }
}

static void check_jump(survey *self, uint32_t at, const cq_yarn_statement *jump)
{
    const char *likely = cq_yarn_likely_node(self->script.program, jump->target_name);
    survey_say(self, FINDING_FAULT, at, "there is no node %.60s%s%s%s", jump->target_name,
               likely ? "; did you mean " : "", likely ? likely : "", likely ? "?" : "");
}

void report_mistakes(survey *self)
{
    for (uint32_t at = 0; at < self->script.point_count; at++) {
        const cq_yarn_statement *statement = self->script.points[at].statement;
        const command_effect *effect = self->script.points[at].effect;
        if (effect && effect->mistake)
            survey_say(self, FINDING_FAULT, at, "%s", effect->mistake);
        else if (effect && !(self->is_played && self->is_played[at]))
            check_files(self, at, effect);
        else if (statement && statement->target_name && statement->target == NONE)
            check_jump(self, at, statement);
    }
}

/* ---- Slips ---- */

/* The compiler's, unless that line has a fault. */
static void add_load_warnings(survey *self)
{
    buffer text = {0}, place = {0};
    for (size_t i = 0; i < self->module.problems_at_load; i++) {
        const cq_problem *problem = cq_stage_problem(self->module.stage, i);
        buffer_clear(&text);
        buffer_clear(&place);
        word_problem(problem, &text);
        buffer_print(&place, "%s:%d", problem->file ? problem->file : "", problem->line);
        if (!findings_has(self->found, FINDING_FAULT, buffer_text(&place)))
            findings_add(self->found, FINDING_WARNING, NULL, buffer_text(&text), NULL);
    }
    buffer_release(&text);
    buffer_release(&place);
}

/* NULL if the word is one of them, or is near none. */
static const char *likely_of(const char *word, const char *const *known)
{
    cq_yarn_guess guess = {.typed = word};
    for (; *known; known++) {
        if (strcmp(word, *known) == 0)
            return NULL;
        cq_yarn_guess_offer(&guess, *known);
    }
    return guess.likely;
}

/* Whether the search saw the menu, and never with a time limit. */
static bool is_never_timed(const survey *self, uint32_t menu)
{
    bool is_seen = false;
    for (uint32_t mark = self->script.point_count; mark < self->space.marks_known; mark++) {
        const note *each = note_of(&self->story, mark);
        if (each->kind != NOTE_MENU || each->point != menu)
            continue;
        if (each->detail % 2)
            return false;
        is_seen = true;
    }
    return is_seen && !self->space.is_cut_short;
}

static void check_tags(survey *self, uint32_t at, const cq_yarn_statement *statement)
{
    static const char *const of_options[] = {"fallback", "default", NULL};
    static const char *const with_values[] = {"line:", "shadow:", "pose:", NULL};
    bool is_option = statement->kind == CQ_YARN_OPTION;
    buffer name = {0};
    for (uint32_t i = 0; i < statement->tag_count; i++) {
        const char *tag = statement->tags[i], *colon = strchr(tag, ':');
        buffer_clear(&name);
        buffer_add(&name, tag, colon ? (size_t)(colon + 1 - tag) : strlen(tag));
        const char *likely = colon       ? likely_of(buffer_text(&name), with_values)
                             : is_option ? likely_of(buffer_text(&name), of_options)
                                         : NULL;
        if (likely)
            survey_say(self, FINDING_WARNING, at, "the tag #%s has no effect; did you mean #%s%s?",
                       tag, likely, colon ? colon + 1 : "");
    }
    buffer_release(&name);
    uint32_t menu = at - statement->index + statement->group;
    if (is_option && cq_yarn_has_tag(statement, "fallback") && is_never_timed(self, menu))
        survey_say(self, FINDING_WARNING, at,
                   "#fallback has no effect, since this menu has no time limit: put <<menu "
                   "seconds=5>> before it");
}

/* Any other tag may be another game's. */
void check_markup(survey *self, uint32_t at, const char *text, const char *language)
{
    const cq_yarn_statement *statement = self->script.points[at].statement;
    static const char *const tags[] = {
        "bold", "italic", "underline", "reverse", "dim",      "color",     "speed", "pause", "page",
        "red",  "green",  "yellow",    "blue",    "magenta",  "cyan",      "white", "black", "gray",
        "grey", "plural", "select",    "ordinal", "nomarkup", "character", NULL};
    cq_yarn_value *values = must_allocate(statement->value_count, sizeof *values);
    cq_yarn_line *line = must_have(
        cq_yarn_render((cq_yarn_text){text, values, statement->value_count}, NULL, false));
    for (size_t i = 0; i < line->span_count; i++) {
        const char *likely = likely_of(line->spans[i].name, tags);
        if (likely)
            survey_say(self, FINDING_WARNING, at,
                       "the markup [%s]%s%s has no effect; did you mean [%s]?", line->spans[i].name,
                       language ? " in " : "", language ? language : "", likely);
    }
    free(line);
    free(values);
}

static bool starts_with_any(const char *text, const char *const *starts)
{
    while (*starts && strncmp(text, *starts, strlen(*starts)) != 0)
        starts++;
    return *starts != NULL;
}

/* Yarn takes for a line whatever is nothing else, so a player would read these. */
static void check_syntax_in_text(survey *self, uint32_t at, const cq_yarn_statement *statement)
{
    static const char *const commands[] = {"<set ",  "<declare ", "<jump ", "<detour ",
                                           "<if ",   "<elseif ",  "<else>", "<endif>",
                                           "<stop>", "<wait ",    NULL};
    static const char *const arrows[] = {"- >", "-->", "\u2013>", "\u2014>", NULL};
    const char *text = statement->text;
    if (starts_with_any(text, commands))
        survey_say(self, FINDING_WARNING, at, "this shows as text; a command needs << and >>");
    if (statement->kind == CQ_YARN_LINE && starts_with_any(text, arrows))
        survey_say(self, FINDING_WARNING, at, "this shows as text; an option starts with ->");
    buffer name = {0};
    for (const char *sign = text; (sign = strchr(sign, '$')); sign++) {
        size_t length = 1;
        while (isalnum((unsigned char)sign[length]) || sign[length] == '_')
            length++;
        buffer_clear(&name);
        buffer_add(&name, sign, length);
        if (cq_yarn_find_variable(self->script.program, buffer_text(&name)) != NONE)
            survey_say(self, FINDING_WARNING, at, "%s shows as text; did you mean {%s}?",
                       buffer_text(&name), buffer_text(&name));
    }
    buffer_release(&name);
}

/* A script that gives nobody a portrait may leave its poses to a game. A prompt may have its
 * menu's portrait, and a speaker with a value in its name may be anybody. */
static void check_pose_tag(survey *self, uint32_t at)
{
    const model *script = &self->script;
    const point *line = &script->points[at];
    const char *text = line->statement->text;
    bool is_prompt = line[1].statement && line[1].statement->kind == CQ_YARN_OPTIONS;
    if (line->portrait == NONE || is_prompt || text[strcspn(text, "{:")] == '{')
        return;
    bool has_portraits = false;
    for (const point *each = script->points; each < script->points + script->point_count; each++) {
        const command_effect *effect = each->effect;
        if (!each->statement || action_at(each) != DOES_CHANGE_ART || effect->objects.count > 0)
            continue;
        if (each->statement->value_count > 0 ||
            (effect->art != NONE && script->first_object + effect->subject == line->portrait))
            return;
        has_portraits |= effect->art != NONE;
    }
    if (has_portraits)
        survey_say(self, FINDING_WARNING, at,
                   "#pose: has no effect, since no <<speaker>> gives this speaker a portrait");
}

/* A game may read any variable, so one that is only set is a slip if another has nearly its name.
 */
static void check_variables(survey *self)
{
    const cq_yarn_program *program = self->script.program;
    uint32_t *reads = must_allocate(program->variables.count, sizeof *reads);
    for (uint32_t i = 0; i < program->code.count; i++)
        if (program->code.items[i].code == OP_VARIABLE)
            reads[program->code.items[i].index]++;
    const point *first = self->script.points, *end = first + self->script.point_count;
    for (const point *at = first; at < end; at++) {
        if (!at->statement || at->statement->kind != CQ_YARN_SET)
            continue;
        for (const cq_yarn_op *op = &program->code.items[at->statement->values]; op->code < OP_END;
             op++)
            reads[at->replaces] -= op->code == OP_VARIABLE && op->index == at->replaces;
    }
    for (const point *at = first; at < end; at++) {
        bool sets = at->statement && at->statement->kind == CQ_YARN_SET;
        const cq_yarn_variable *set = sets ? &program->variables.items[at->replaces] : NULL;
        if (!set || set->is_declared || reads[at->replaces] > 0)
            continue;
        cq_yarn_guess guess = {.typed = set->name};
        for (uint32_t i = 0; i < program->variables.count; i++)
            if (reads[i] > 0 || program->variables.items[i].is_declared)
                cq_yarn_guess_offer(&guess, program->variables.items[i].name);
        if (guess.likely)
            survey_say(self, FINDING_WARNING, (uint32_t)(at - first),
                       "%s is set, but never declared or read; did you mean %s?", set->name,
                       guess.likely);
    }
    free(reads);
}

void report_slips(survey *self)
{
    add_load_warnings(self);
    check_variables(self);
    for (uint32_t at = 0; at < self->script.point_count; at++) {
        const cq_yarn_statement *statement = self->script.points[at].statement;
        if (statement && (statement->kind == CQ_YARN_LINE || statement->kind == CQ_YARN_OPTION)) {
            check_tags(self, at, statement);
            check_markup(self, at, statement->text, NULL);
            check_syntax_in_text(self, at, statement);
            check_pose_tag(self, at);
        }
    }
}
