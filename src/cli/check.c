/* cueline check: plays every branch of a scene's menus, and reports what goes wrong. */
#include "../base/ticks.h"
#include "../check/branches.h"
#include "../check/coverage.h"
#include "../take/store.h"
#include "headless.h"
#include "progress.h"

#include <stdio.h>
#include <string.h>

enum { DEFAULT_PLAYS = 500, MOST_TAKES = 20 };

typedef struct {
    const arguments *line;
    session scene;
    branches ways;
    coverage seen;
    progress meter;
    buffer reported; /* each between line ends */
    int plays, faults, takes;
    bool has_news;   /* the play under way has found a new fault */
    bool went_wrong; /* some play could not go on to the end */
    bool hit_choices;
    buffer endless; /* what still ran in the first play that outlasted the hour */
} checking;

/* The same fault comes at other times in other plays. */
static int length_without_time(const char *message, size_t length)
{
    for (size_t end = length; end > 0; end--)
        if (strncmp(message + end, ", at ", 5) == 0 || strncmp(message + end, ", since ", 8) == 0)
            return (int)end;
    return (int)length;
}

/* Prints each line that has not been printed before. `lines` may be NULL. */
static void report_new(checking *self, const char *lines, const char *remark)
{
    buffer text = {0};
    for (size_t length; lines && *lines; lines += length + (lines[length] == '\n')) {
        length = strcspn(lines, "\n");
        buffer_clear(&text);
        buffer_print(&text, "\n%.*s\n", length_without_time(lines, length), lines);
        if (strstr(buffer_text(&self->reported), buffer_text(&text)))
            continue;
        buffer_add(&self->reported, text.bytes, text.length);
        buffer_clear(&text);
        buffer_print(&text, "%.*s%s", (int)length, lines, remark);
        progress_hide(&self->meter);
        complain_lines(STATUS_FAILED, buffer_text(&text));
        self->faults++;
        self->has_news = true;
    }
    buffer_release(&text);
}

static void keep_take(checking *self)
{
    buffer take_text = {0}, path = {0}, message = {0};
    playback_write_take(self->scene.play, &take_text);
    if (shelf_add(self->scene.source.name, "check", &take_text, &path, &message)) {
        buffer_print(&message, "  To reproduce it: cueline play");
        add_shell_operand(&message, self->scene.source.name);
        buffer_print(&message, " --debug --take");
        add_shell_word(&message, buffer_text(&path));
    } else {
        buffer_print(&message, "; here it is:\n%s", buffer_text(&take_text));
    }
    complain_lines(STATUS_FAILED, buffer_text(&message));
    buffer_release(&take_text);
    buffer_release(&path);
    buffer_release(&message);
}

/* A scene may be meant to go on for ever, unless the user has set a limit. */
static void review_unfinished_play(checking *self)
{
    const playback_status *now = playback_now(self->scene.play);
    bool should_end = now->stuck || has_option(self->line, OPTION_LIMIT);
    buffer waiting = {0}, remark = {0};
    if (now->stuck)
        buffer_print(&remark, "; nothing can satisfy it");
    else
        buffer_print(&remark, "; the scene has not ended at the limit of %s s",
                     ticks_text(now->tick).text);
    headless_add_waiting(&self->scene, should_end ? RUNNER_WAITING : RUNNER_STALLED, &waiting);
    report_new(self, buffer_text(&waiting), buffer_text(&remark));
    if (waiting.length == 0 && self->endless.length == 0)
        headless_add_waiting(&self->scene, RUNNER_WAITING, &self->endless);
    buffer_release(&waiting);
    buffer_release(&remark);
}

static void review_play(checking *self, bool cut_short)
{
    const playback_status *now = playback_now(self->scene.play);
    self->has_news = false;
    report_new(self, now->errors, "");
    report_new(self, now->warnings, "");
    report_new(self, now->fault, "");
    report_new(self, now->stopped, "");
    if (!now->ended && !now->fault && !now->stopped && !cut_short)
        review_unfinished_play(self);
    self->went_wrong |= !now->ended && !cut_short;
    if (self->has_news && self->takes++ < MOST_TAKES)
        keep_take(self);
}

static void pick_option(playback *play, size_t option)
{
    bool has_digit = option < 9;
    for (size_t i = 0; !has_digit && i < option; i++) {
        playback_press(play, CQ_KEY_DOWN);
        playback_work(play, -1);
    }
    playback_press(play, has_digit ? '1' + (int)option : CQ_KEY_ENTER);
    playback_work(play, -1);
}

static void play_through(checking *self, int64_t limit)
{
    playback *play = self->scene.play;
    const playback_status *now = playback_now(play);
    bool cut_short = false;
    while (!cut_short) {
        playback_seek_menu(play, limit > now->tick ? limit - now->tick : 0);
        playback_work(play, -1);
        open_menu menu;
        menu.option_count = playback_list(play, RUNNER_OPTIONS, &menu.options);
        menu.variable_count = playback_list(play, RUNNER_VARIABLES, &menu.variables);
        if (!now->found || now->ended || menu.option_count == 0)
            break;
        cut_short = self->ways.depth == MOST_CHOICES;
        if (!cut_short)
            pick_option(play, branches_choose(&self->ways, &menu));
    }
    self->hit_choices |= cut_short;
    self->plays++;
    review_play(self, cut_short);
}

static int most_plays(const checking *self)
{
    return self->line->plays ? self->line->plays : DEFAULT_PLAYS;
}

/* Once a play has crashed or hung, which is slow, only options that are still untried are played.
 */
static void play_branches(checking *self, auto_mode mode, int64_t start, int64_t limit)
{
    playback *play = self->scene.play;
    playback_set_auto(play, mode);
    playback_work(play, -1);
    play_through(self, limit);
    while (self->plays < most_plays(self) && branches_next(&self->ways, self->went_wrong)) {
        progress_show(&self->meter, "checking: %d plays, %zu to go", self->plays,
                      branches_left(&self->ways));
        playback_seek(play, start);
        playback_work(play, -1);
        play_through(self, limit);
    }
    progress_hide(&self->meter);
}

/* Whatever --take and --keys give is played first, and the search starts where that ends. */
static void explore(checking *self)
{
    playback *play = self->scene.play;
    const playback_status *now = playback_now(play);
    int64_t limit = headless_goal(&self->scene, self->line, DEFAULT_LIMIT);
    playback_want(play, RUNNER_OPTIONS, true);
    playback_want(play, RUNNER_VARIABLES, true);
    playback_seek_take_end(play, limit);
    playback_work(play, -1);
    if (now->stopped) {
        self->plays++;
        review_play(self, false);
        return;
    }
    int64_t start = now->tick;
    play_branches(self, AUTO_KEYS, start, limit);

    /* A key that skips the intro would hide all of it, so the keys are then left alone. */
    if (self->seen.key_cut_in && self->plays < most_plays(self)) {
        branches_start_over(&self->ways);
        playback_seek(play, start);
        playback_work(play, -1);
        play_branches(self, AUTO_NEEDED, start, limit);
    }
}

static void add_limits_met(const checking *self, buffer *text)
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
    if (self->endless.length > 0) {
        buffer_print(text, "%s: the scene was still playing after an hour, in:\n", cut);
        add_safe_lines(text, "  ", buffer_text(&self->endless));
    }
    if (self->hit_choices)
        buffer_print(text, "%s: a play makes at most %d choices.\n", cut, MOST_CHOICES);
    if (self->ways.hit_branches || self->seen.failed)
        buffer_print(text, "%s: there are too many branches or tasks to remember.\n", cut);
}

static void summarize(const checking *self)
{
    buffer text = {0}, safe = {0};
    size_t unreached = coverage_list_unreached(&self->seen, &text);
    add_limits_met(self, &text);
    buffer_print(&text, "%s: %d play%s, ", self->scene.source.name, self->plays,
                 self->plays == 1 ? "" : "s");
    if (self->faults > 0)
        buffer_print(&text, "%d fault%s", self->faults, self->faults == 1 ? "" : "s");
    else
        buffer_print(&text, "no faults");
    if (unreached > 0)
        buffer_print(&text, ", %zu task%s never reached", unreached, unreached == 1 ? "" : "s");
    add_safe_lines(&safe, "", buffer_text(&text));
    (void)fputs(buffer_text(&safe), stdout);
    buffer_release(&text);
    buffer_release(&safe);
}

static int run(const arguments *line)
{
    checking self = {.line = line};
    int status =
        headless_open(&self.scene, line->operands[0], line,
                      (playback_options){.taps = {coverage_tap(&self.seen)}, .guarded = true});
    if (status == STATUS_OK) {
        explore(&self);
        summarize(&self);
        status = session_close(&self.scene, self.faults ? STATUS_FAILED : STATUS_OK);
    }
    branches_release(&self.ways);
    coverage_release(&self.seen);
    buffer_release(&self.reported);
    buffer_release(&self.endless);
    return status;
}

const command check_command = {
    .name = "check",
    .operands = "SCENE",
    .summary = "play every menu branch, and report faults and tasks never reached",
    .details = "Faults are crashes, hangs, refused trees, missing art, unset variables and waits\n"
               "that nothing can satisfy. Each comes with a take that reproduces it. Limits: 500\n"
               "plays, an hour and 200 choices a play, and 4 visits to a menu that loops.",
    .least_operands = 1,
    .most_operands = 1,
    .options = SCENE_OPTIONS | OPTION_PLAYS | OPTION_LOG,
    .run = run,
};
