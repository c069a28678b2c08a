/* Plays a scene again and again, by other routes through its menus, and notes what goes wrong. */
#include "search.h"

#include "../runner/wording.h"

#include <string.h>

/* The same fault comes at other times in other plays, so it is known by its `timeless` words. */
static void note_fault(check_search *self, const char *timeless, const char *line)
{
    buffer entry = {0};
    buffer_print(&entry, "\n%s\n", timeless);
    if (!strstr(buffer_text(&self->reported), buffer_text(&entry))) {
        buffer_add(&self->reported, entry.bytes, entry.length);
        buffer_print(&self->fresh, "%s\n", line);
        self->faults++;
    }
    buffer_release(&entry);
}

/* `lines` may be NULL. */
static void note_lines(check_search *self, const char *lines)
{
    for (size_t length; lines && *lines; lines += length + (lines[length] == '\n')) {
        buffer line = {0};
        buffer_add(&line, lines, length = strcspn(lines, "\n"));
        note_fault(self, buffer_text(&line), buffer_text(&line));
        buffer_release(&line);
    }
}

static void review_unfinished_play(check_search *self, const playback_status *now)
{
    const runner_item *waits;
    runner_list list = now->stuck || self->must_end ? RUNNER_WAITING : RUNNER_STALLED;
    size_t count = playback_fetch(self->play, list, &waits);
    for (size_t i = 0; i < count; i++) {
        buffer timeless = {0}, line = {0};
        word_wait(&waits[i], false, &timeless);
        word_wait(&waits[i], true, &line);
        if (now->stuck)
            buffer_print(&line, "; nothing can satisfy it");
        else
            buffer_print(&line, "; the scene has not ended at the limit of %s s",
                         ticks_text(now->tick).text);
        note_fault(self, buffer_text(&timeless), buffer_text(&line));
        buffer_release(&timeless);
        buffer_release(&line);
    }
    if (count > 0 || self->endless.length > 0)
        return;
    count = playback_fetch(self->play, RUNNER_WAITING, &waits);
    word_waits(waits, count, "  ", &self->endless);
}

static void review_play(check_search *self, bool cut_short)
{
    const playback_status *now = playback_now(self->play);
    buffer_clear(&self->fresh);
    note_lines(self, now->errors);
    note_lines(self, now->warnings);
    if (now->fault) {
        buffer timeless = {0};
        word_fault(now->cause, self->file, false, &timeless);
        note_fault(self, buffer_text(&timeless), now->fault);
        buffer_release(&timeless);
    }
    note_lines(self, now->stopped);
    if (!now->ended && !now->fault && !now->stopped && !cut_short)
        review_unfinished_play(self, now);
    self->went_wrong |= !now->ended && !cut_short;
    self->hit_choices |= cut_short;
    self->plays++;
    self->after_play(self, &self->fresh, self->data);
}

static void play_through(check_search *self)
{
    playback *play = self->play;
    const playback_status *now = playback_now(play);
    bool cut_short = false;
    while (!cut_short) {
        playback_search(play, GOAL_MENU, later(self->limit - now->tick, 0), NULL);
        playback_work(play, -1);
        open_menu menu;
        menu.option_count = playback_list(play, RUNNER_OPTIONS, &menu.options);
        menu.variable_count = playback_list(play, RUNNER_VARIABLES, &menu.variables);
        if (!now->found || now->ended || menu.option_count == 0)
            break;
        cut_short = self->ways.depth == MOST_CHOICES;
        if (!cut_short)
            playback_choose(play, branches_choose(&self->ways, &menu));
    }
    review_play(self, cut_short);
}

static void rewind_to(playback *play, int64_t tick)
{
    playback_seek(play, tick);
    playback_work(play, -1);
}

/* A play that crashes or hangs is slow, so after one only untried options are played. */
static void play_branches(check_search *self, auto_mode mode, int64_t start)
{
    playback_give(self->play, (scene_input){STEP_AUTO, .value = (int)mode});
    playback_work(self->play, -1);
    play_through(self);
    while (self->plays < self->most_plays && branches_next(&self->ways, self->went_wrong)) {
        rewind_to(self->play, start);
        play_through(self);
    }
}

/* Whatever --take and --keys give is played first, and the search starts where that ends. */
void check_run(check_search *self)
{
    playback *play = self->play;
    playback_want(play, RUNNER_OPTIONS, true);
    playback_want(play, RUNNER_VARIABLES, true);
    playback_search(play, GOAL_TAKE_END, self->limit, NULL);
    playback_work(play, -1);
    if (playback_now(play)->stopped) {
        review_play(self, false);
        return;
    }
    int64_t start = playback_now(play)->tick;
    play_branches(self, AUTO_KEYS, start);

    /* A key that skips the intro would hide all of it, so the keys are then left alone. */
    if (self->seen.key_won_race && self->plays < self->most_plays) {
        branches_start_over(&self->ways);
        rewind_to(play, start);
        play_branches(self, AUTO_NEEDED, start);
    }
}

static void add_limits_met(const check_search *self, buffer *text)
{
    static const char cut[] = "A limit cut the search short";
    size_t left = branches_left(&self->ways);
    if (left > 0 && self->went_wrong)
        buffer_print(text, "%s: after a play that does not end, only untried options are played.\n",
                     cut);
    else if (left > 0)
        buffer_print(text, "%s: after %d play%s, %zu %s left (see --plays).\n", cut, self->plays,
                     self->plays == 1 ? "" : "s", left,
                     left == 1 ? "way through the menus is" : "ways through the menus are");
    if (self->ways.hit_visits)
        buffer_print(text, "%s: a menu that loops is explored for its first %d visits.\n", cut,
                     MOST_VISITS);
    if (self->endless.length > 0)
        buffer_print(text, "%s: the scene was still playing after an hour, in:\n%s", cut,
                     buffer_text(&self->endless));
    if (self->hit_choices)
        buffer_print(text, "%s: a play makes at most %d choices.\n", cut, MOST_CHOICES);
    if (self->ways.hit_branches || self->seen.failed)
        buffer_print(text, "%s: there are too many branches or tasks to remember.\n", cut);
}

void check_summarize(const check_search *self, const char *name, buffer *text)
{
    size_t unreached = coverage_list_unreached(&self->seen, text);
    add_limits_met(self, text);
    buffer_print(text, "%s: %d play%s, ", name, self->plays, self->plays == 1 ? "" : "s");
    if (self->faults > 0)
        buffer_print(text, "%d fault%s", self->faults, self->faults == 1 ? "" : "s");
    else
        buffer_print(text, "no faults");
    if (unreached > 0)
        buffer_print(text, ", %zu task%s never reached", unreached, unreached == 1 ? "" : "s");
}

void check_release(check_search *self)
{
    branches_release(&self->ways);
    coverage_release(&self->seen);
    buffer_release(&self->reported);
    buffer_release(&self->fresh);
    buffer_release(&self->endless);
}
