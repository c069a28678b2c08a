/* Plays routes that between them show every line and command that the search reached. */
#include "survey.h"

#include <stdlib.h>

enum {
    MOST_SEEDS = 20000, /* in a row that come to nothing new */
    MOST_WORK = 1000000,
    MOST_MEASURING = 20000000 /* in moves; past it, a route heads for only one new line */
};

static bool is_text(const survey *self, uint32_t at)
{
    const cq_yarn_statement *statement = self->script.points[at].statement;
    return statement && statement->text;
}

static bool is_fullest_menu(const survey *self, const note *menu)
{
    for (uint32_t mark = self->script.point_count; mark < self->space.marks_known; mark++) {
        const note *other = note_of(&self->story, mark);
        if (other->kind == NOTE_MENU && other->point == menu->point && other->detail > menu->detail)
            return false;
    }
    return true;
}

static void want_all(survey *self, unsigned where)
{
    for (uint32_t mark = 0; mark < self->space.marks_known; mark++) {
        const note *each = note_of(&self->story, mark);
        bool is_worth_playing = each ? each->kind == NOTE_LOOK ||
                                           (each->kind == NOTE_MENU && is_fullest_menu(self, each))
                                     : is_text(self, mark);
        self->walk.wanted[mark] = is_worth_playing && self->space.marks[mark] == where &&
                                  (where & MARK_IS_IN_STORY || !self->is_played[mark]);
    }
}

/* Returns how many of the route's marks, from that one on, were wanted. */
static size_t tick_off(survey *self, size_t first)
{
    size_t count = 0;
    for (size_t i = first; i < self->route.marks.count; i++) {
        uint32_t mark = self->route.marks.items[i];
        if (mark < self->space.marks_known && self->walk.wanted[mark]) {
            self->walk.wanted[mark] = false;
            count++;
        }
    }
    return count;
}

static void offer_take(survey *self)
{
    const rehearsal *play = &self->play;
    uint64_t *lines = must_allocate(play->shown.count, sizeof *lines);
    size_t count = 0;
    for (size_t i = 0; i < play->shown.count; i++)
        if (is_text(self, play->shown.items[i]) &&
            !self->script.points[play->shown.items[i]].effect)
            lines[count++] = play->shown.items[i];
    if (self->found->wants_takes && play->faults.length == 0)
        take_cover_offer(&self->found->takes, &play->take, lines, count);
    free(lines);
}

static void play_in_each_language(survey *self)
{
    play_route(self);
    offer_take(self);
    const char *first = self->play.language;
    for (size_t i = 0; !first && (self->play.language = survey_language(self, i)); i++)
        play_route(self);
    self->play.language = first;
}

typedef struct {
    uint32_t *to_end;
    bool *endings;
    size_t measured;
} cover_walk;

/* To the nearest line that is new, on to further ones, and then to the nearest ending. Between two
 * measures the old distances still lead somewhere, and any new line on the way counts. */
static void walk_on(survey *self, cover_walk *cover)
{
    walker *walk = &self->walk;
    script_route *route = &self->route;
    for (size_t first = 0; tick_off(self, first) > 0 && route->state != NONE;) {
        first = route->marks.count;
        if ((cover->measured += self->space.edge_count) < MOST_MEASURING && walker_aim(walk))
            walker_go(walk, route, walk->distances, walk->wanted);
        else
            walker_go(walk, route, cover->to_end, walk->wanted);
    }
    if (route->state != NONE && !route->is_apart)
        walker_go(walk, route, cover->to_end, cover->endings);
    tick_off(self, 0);
}

static bool walk_to_new_line(survey *self, uint64_t *seed)
{
    walker *walk = &self->walk;
    if (!walker_aim(walk))
        return false;
    for (size_t left = MOST_SEEDS, most = walk->work + MOST_WORK; left > 0 && walk->work < most;
         left--, ++*seed) {
        walker_start(walk, &self->route, *seed);
        if (walker_go(walk, &self->route, walk->distances, walk->wanted))
            return true;
        if (!self->route.draws)
            break;
    }
    return false;
}

/* The search knows no time, so only a play proves that a thread gets as far as a line. */
static void doubt_unplayed(survey *self, bool in_threads)
{
    size_t count = 0;
    uint32_t first = NONE;
    for (uint32_t mark = self->space.marks_known; mark-- > 0;) {
        const note *each = note_of(&self->story, mark);
        uint32_t at = each ? each->point : mark;
        if ((each ? each->kind == NOTE_LOOK : is_text(self, at)) && self->space.marks[mark] &&
            !self->is_played[mark] &&
            in_threads == (self->play.is_beside && self->play.is_beside[at])) {
            first = at;
            count++;
        }
    }
    if (count > 0)
        survey_say(self, FINDING_DOUBT, first, "the search reached this%s, but %s",
                   count > 1 ? " and more" : "",
                   in_threads ? "no play did; its thread may always be cut off before it"
                              : "found no take that does, so the stage has not tried its art and "
                                "layout");
}

void play_every_line(survey *self)
{
    walker *walk = &self->walk;
    cover_walk cover = {must_allocate(self->space.states.count, sizeof *cover.to_end),
                        must_allocate(self->space.marks_known, sizeof *cover.endings), 0};
    want_endings(self, NONE);
    memcpy(cover.endings, walk->wanted, self->space.marks_known * sizeof *cover.endings);
    space_measure(&self->space, cover.endings, cover.to_end);
    size_t plays = 0;
    for (unsigned where = MARK_IS_REACHED | MARK_IS_IN_STORY; where; where &= where > 1) {
        want_all(self, where);
        for (uint64_t seed = self->job->start->seed;
             !findings_interrupted(self->found) && walk_to_new_line(self, &seed);) {
            findings_progress(self->found, "playing route %zu", ++plays);
            walk_on(self, &cover);
            play_in_each_language(self);
        }
    }
    if (!findings_interrupted(self->found)) {
        doubt_unplayed(self, false);
        doubt_unplayed(self, true);
    }
    free(cover.to_end);
    free(cover.endings);
}
