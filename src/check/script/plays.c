/* Plays routes to what the search has found, and reports each finding with its take. */
#include "survey.h"

#include <stdlib.h>

enum {
    MOST_TAKES = 20, /* of faults, and of endings unless all are wanted */
    MOST_PLAYS = 20, /* for one goal, if the stage's rolls differ from the search's */
};

static void want_nothing(survey *self)
{
    memset(self->walk.wanted, 0, self->space.marks_known * sizeof *self->walk.wanted);
}

static bool has_fault_at(const rehearsal *play, const char *message)
{
    const char *end = strstr(message, ": ");
    for (const char *line = buffer_text(&play->faults); *line; line += strcspn(line, "\n") + 1)
        if (strncmp(line, message, (size_t)(end - message) + 1) == 0)
            return true;
    return false;
}

static void add_problems(survey *self)
{
    const rehearsal *play = &self->play;
    buffer line = {0};
    for (int is_advice = 0; is_advice < 2; is_advice++) {
        const char *rest = buffer_text(is_advice ? &play->advice : &play->faults);
        for (size_t length; *rest; rest += length + (rest[length] == '\n')) {
            buffer_clear(&line);
            buffer_add(&line, rest, length = strcspn(rest, "\n"));
            if (is_advice)
                findings_add(self->found, FINDING_WARNING, NULL, buffer_text(&line), NULL);
            else
                survey_add_fault(self, buffer_text(&line), play->take.length ? &play->take : NULL);
        }
    }
    if (play->lost_problems)
        findings_print(self->found, FINDING_DOUBT,
                       "A limit cut the search short: a play keeps only its first 100 problems.");
    buffer_release(&line);
}

void play_route(survey *self)
{
    const rehearsal *play = &self->play;
    rehearsal_play(&self->play, &self->route);
    for (size_t i = 0; i < play->shown.count; i++)
        self->is_played[play->shown.items[i]] = true;
    for (size_t i = 0; play->went_as_planned && i < self->route.marks.count; i++) {
        uint32_t mark = self->route.marks.items[i];
        if (mark >= self->script.point_count && mark < self->space.marks_known)
            self->is_played[mark] = true;
    }
    add_problems(self);
}

/* A live text, or a thread, may roll at moments that the search does not know. */
bool play_to_goal(survey *self)
{
    uint64_t seed = self->job->start->seed;
    buffer_clear(&self->play.faults);
    bool can_be_reached = walker_aim(&self->walk);
    for (int i = 0;
         can_be_reached && i < MOST_PLAYS && walker_find(&self->walk, &self->route, seed); i++) {
        play_route(self);
        if (self->play.went_as_planned || !self->route.draws || self->play.faults.length > 0)
            return self->play.went_as_planned;
        seed = self->route.seed + 1;
    }
    return false;
}

static bool depends_on_timing(const survey *self)
{
    for (uint32_t i = 0; i < self->script.point_count; i++)
        if (self->script.points[i].shares != NONE && is_reached(&self->space, i))
            return true;
    return false;
}

static const char *why_no_take(const survey *self)
{
    return self->walk.distances[0] == NONE
               ? " (no take: it needs a value from one of the game's functions)"
               : " (no take: no seed that was tried leads there)";
}

/* ---- Faults ---- */

static void report_fault(survey *self, uint32_t mark, bool gets_take, bool may_be_false)
{
    const note *fault = note_of(&self->story, mark);
    buffer message = {0};
    buffer_print(&message, "%s", fault->text);
    self->is_faulty[fault->point] = true;
    want_nothing(self);
    self->walk.wanted[mark] = true;
    bool is_played = (gets_take || may_be_false) && play_to_goal(self);
    bool is_shown = (gets_take || may_be_false) && has_fault_at(&self->play, buffer_text(&message));
    if (may_be_false && !is_shown) {
        findings_print(self->found, FINDING_DOUBT, "%s, if the threads' timing differs",
                       buffer_text(&message));
    } else {
        if (gets_take && !is_played && !is_shown)
            buffer_print(&message, "%s", why_no_take(self));
        survey_add_fault(self, buffer_text(&message), is_played ? &self->play.take : NULL);
    }
    buffer_release(&message);
}

void report_faults(survey *self)
{
    bool has_timing = depends_on_timing(self);
    for (uint32_t mark = self->script.point_count, count = 0; mark < self->space.marks_known;
         mark++) {
        const note *each = note_of(&self->story, mark);
        if (each->kind != NOTE_FAULT)
            continue;
        const command_effect *effect = self->script.points[each->point].effect;
        report_fault(self, mark, count++ < MOST_TAKES, has_timing && !(effect && effect->mistake));
    }
}

/* ---- Traps ---- */

static void describe_trap(const survey *self, const trap *found, buffer *text)
{
    const point *at = &self->script.points[found->point];
    bool is_menu = at->statement && at->statement->kind == CQ_YARN_OPTIONS;
    bool blocks = at->effect && (at->effect->is_endless || at->effect->action == DOES_SPAWN ||
                                 at->effect->action >= DOES_JOIN);
    if (at->statement && blocks && !at->effect->is_beside)
        buffer_print(text, "the story waits for ever at %s", at->statement->display);
    else
        buffer_print(text, "the story goes round %s for ever", is_menu ? "this menu" : "from here");
}

static void describe_last_choice(const survey *self, buffer *text)
{
    for (size_t i = self->route.marks.count; self->route.count > 0 && i-- > 0;) {
        uint32_t mark = self->route.marks.items[i];
        const point *at = note_of(&self->story, mark) ? NULL : &self->script.points[mark];
        if (!at || !at->statement || at->statement->kind != CQ_YARN_OPTION)
            continue;
        buffer_print(text, ", as after \"%.60s\" (%s:%u)", at->statement->text,
                     self->script.program->nodes.items[at->node].file, at->statement->line);
        return;
    }
}

static bool has_ending(const survey *self)
{
    for (uint32_t mark = self->script.point_count; mark < self->space.marks_known; mark++)
        if (note_of(&self->story, mark)->kind == NOTE_ENDING)
            return true;
    return false;
}

static void report_trap(survey *self, const trap *found, bool gets_take, bool is_endless)
{
    bool is_played = gets_take && play_to_goal(self);
    buffer text = {0};
    model_locate(&self->script, found->point, true, &text);
    if (found->is_beside) {
        buffer_print(&text, "a thread never ends once it is here, and the story was not searched "
                            "past its start on those routes");
        findings_add(self->found, FINDING_DOUBT, NULL, buffer_text(&text), NULL);
    } else if (!has_ending(self)) {
        buffer_print(&text, is_endless ? "endless: no route has an ending, and "
                                       : "no ending was found, and ");
        describe_trap(self, found, &text);
        findings_add(self->found, FINDING_WARNING, NULL, buffer_text(&text), NULL);
    } else {
        self->is_trap[found->point] = true;
        buffer_print(&text, "dead end: ");
        describe_trap(self, found, &text);
        if (is_played)
            describe_last_choice(self, &text);
        else if (gets_take)
            buffer_print(&text, "%s", why_no_take(self));
        findings_add(self->found, FINDING_FAULT, NULL, buffer_text(&text),
                     is_played ? &self->play.take : NULL);
    }
    buffer_release(&text);
}

void report_traps(survey *self)
{
    bool *is_dead = must_allocate(self->space.states.count, sizeof *is_dead);
    trap *traps;
    size_t count = space_find_traps(&self->space, is_dead, &traps);
    want_nothing(self);
    for (size_t i = count; i-- > 0;) {
        bool gets_take = count - i <= MOST_TAKES;
        if (gets_take)
            space_want_trap(&self->space, is_dead, &traps[i]);
        report_trap(self, &traps[i], gets_take, is_dead[0]);
        numbers_release(&traps[i].states);
    }
    space_want_trap(&self->space, is_dead, NULL);
    free(traps);
    free(is_dead);
}

/* ---- Endings ---- */

void want_endings(survey *self, uint32_t at)
{
    want_nothing(self);
    for (uint32_t mark = self->script.point_count; mark < self->space.marks_known; mark++) {
        const note *each = note_of(&self->story, mark);
        self->walk.wanted[mark] = each->kind == NOTE_ENDING && (at == NONE || each->point == at);
    }
}

/* Its values are unknown here, so a line that has some is given as in the source. */
static void add_without_markup(const cq_yarn_statement *line, buffer *text)
{
    cq_yarn_line *said = line->value_count == 0 && strchr(line->text, '[')
                             ? cq_yarn_render((cq_yarn_text){.text = line->text}, NULL, false)
                             : NULL;
    buffer_print(text, "%s", said ? said->text : line->display);
    free(said);
}

void describe_ending(const survey *self, uint32_t ending, buffer *text)
{
    const point *at = &self->script.points[ending];
    const cq_yarn_statement *last = at->statement;
    const char *title = self->script.program->nodes.items[at->node].title;
    if (last && last->kind == CQ_YARN_LINE_GROUP)
        last += last->other - last->index;
    if (last && last->kind == CQ_YARN_LINE)
        add_without_markup(last, text);
    else
        buffer_print(text, "%s %s", last ? "a stop in" : "the end of", title);
}

void report_endings(survey *self)
{
    bool *is_listed = must_allocate(self->script.point_count, sizeof *is_listed);
    for (uint32_t mark = self->script.point_count, count = 0; mark < self->space.marks_known;
         mark++) {
        note each = *note_of(&self->story, mark);
        if (each.kind == NOTE_ENDING && each.detail != NONE)
            survey_say(self, FINDING_WARNING, each.detail,
                       "the story can end here, with nothing more said, since no option is left");
        if (each.kind != NOTE_ENDING || is_listed[each.point])
            continue;
        is_listed[each.point] = true;
        buffer text = {0};
        model_locate(&self->script, each.point, false, &text);
        buffer_print(&text, "ending: ");
        describe_ending(self, each.point, &text);
        want_endings(self, each.point);
        bool gets_take = (count++ < MOST_TAKES || self->found->wants_takes) &&
                         !findings_interrupted(self->found);
        bool is_played = gets_take && play_to_goal(self);
        if (gets_take && !is_played && self->play.faults.length == 0) {
            buffer_print(&text, "%s", why_no_take(self));
            survey_say(self, FINDING_DOUBT, each.point,
                       "the search reached this ending, but no play did");
        }
        findings_add(self->found, FINDING_ENDING, NULL, buffer_text(&text),
                     is_played ? &self->play.take : NULL);
        buffer_release(&text);
    }
    free(is_listed);
}
