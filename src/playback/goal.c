/* Where a playback is to go, and the inputs that it is to give on the way. */
#include "goal.h"

#include <stdlib.h>
#include <string.h>

enum {
    LAST_TICK = MOST_SECONDS * TICKS_A_SECOND,
    RELOAD_SLACK = 3600 * TICKS_A_SECOND, /* how much later than before its moment may come */
    MOST_INPUTS = 4096,
    NO_MODE = -1
};

typedef struct {
    scene_input input;
    int64_t tick;
} queued_input;

struct goal {
    goal_status now;
    int64_t sought_to;   /* ticks before this one meet no breakpoint */
    int64_t search_from; /* a search begins once earlier goals have been played out */
    buffer name;

    /* The user's auto mode, while a search for a task has AUTO_ALL in its place; or NO_MODE. */
    int own_auto;

    /* So many ticks after so many of the take's steps. */
    struct {
        bool is_owed; /* a reload has yet to get there */
        size_t steps;
        int64_t ticks, limit;
    } moment;

    queued_input inputs[MOST_INPUTS];
    int64_t next_input_at; /* each input has a tick to itself */
};

goal *goal_new(void)
{
    goal *self = calloc(1, sizeof *self);
    if (self) {
        self->now.state = GOAL_APPROACHING;
        self->own_auto = NO_MODE;
    }
    return self;
}

void goal_free(goal *self)
{
    if (!self)
        return;
    goal_drop_inputs(self);
    buffer_release(&self->name);
    free(self);
}

const goal_status *goal_now(const goal *self)
{
    return &self->now;
}

/* ---- Setting it ---- */

static void set(goal *self, goal_state state, int64_t tick, goal_outcome outcome)
{
    self->now.state = state;
    self->now.tick = self->sought_to = sooner(later(tick, 0), LAST_TICK);
    self->now.outcome = outcome;
}

/* The inputs that were meant for later are given there. */
static void stop_at(goal *self, int64_t tick, goal_outcome outcome)
{
    for (size_t i = 0; i < self->now.inputs_queued; i++)
        self->inputs[i].tick = 0;
    set(self, GOAL_APPROACHING, tick, outcome);
}

void goal_advance(goal *self, int64_t ticks)
{
    if (self->now.state == GOAL_SEARCHING || self->now.state == GOAL_HALTING)
        return;
    if (self->now.state == GOAL_ARRIVED)
        self->now.kind = GOAL_PLAY;
    self->now.state = GOAL_APPROACHING;
    self->now.outcome = OUTCOME_NONE;
    self->now.tick += sooner(ticks, LAST_TICK - self->now.tick);
}

void goal_seek(goal *self, goal_kind kind, int64_t tick)
{
    set(self, GOAL_APPROACHING, tick, OUTCOME_NONE);
    self->now.kind = kind;
    self->moment.is_owed = false;
}

void goal_search(goal *self, goal_kind kind, int64_t reached, int64_t ticks, const char *name)
{
    self->search_from = self->now.state == GOAL_SEARCHING ? reached : self->now.tick;
    goal_seek(self, kind, self->search_from + sooner(ticks, LAST_TICK));
    self->now.state = GOAL_SEARCHING;
    buffer_clear(&self->name);
    buffer_print(&self->name, "%s", name ? name : "");
}

void goal_after_reload(goal *self, const take_cursor *cursor, int64_t tick)
{
    if (!self->moment.is_owed) {
        self->moment.steps = cursor->at.step;
        self->moment.ticks = tick - cursor->at.done_at;
        self->moment.limit = tick + RELOAD_SLACK;
    }
    self->moment.is_owed = true;
    self->now.kind = GOAL_MOMENT;
    set(self, GOAL_SEARCHING, self->moment.limit, OUTCOME_NONE);
}

void goal_halt(goal *self, int64_t reached, bool awaits_report)
{
    stop_at(self, reached, OUTCOME_NONE);
    self->now.kind = GOAL_PLAY;
    if (awaits_report)
        self->now.state = GOAL_HALTING;
}

void goal_end_at_replay_stop(goal *self, int64_t tick)
{
    set(self, GOAL_APPROACHING, tick, OUTCOME_NONE);
}

/* ---- Inputs ---- */

static void queue_input(goal *self, scene_input input, int64_t tick)
{
    bool has_room = self->now.inputs_queued < MOST_INPUTS;
    if (has_room && (!input.text || (input.text = strdup(input.text))))
        self->inputs[self->now.inputs_queued++] = (queued_input){input, tick};
    else
        self->now.inputs_lost++;
}

void goal_add_input(goal *self, scene_input input)
{
    queue_input(self, input, self->now.tick);
    goal_advance(self, is_setting(input.verb) ? 0 : 1);
    if (input.verb == STEP_HURRY)
        self->now.kind = GOAL_DECISION;
    if (input.verb == STEP_AUTO)
        self->own_auto = NO_MODE;
}

static int64_t next_input_tick(const goal *self)
{
    return self->now.inputs_queued == 0 ? NEVER : later(self->inputs[0].tick, self->next_input_at);
}

const scene_input *goal_due_input(const goal *self, int64_t tick)
{
    return next_input_tick(self) <= tick ? &self->inputs[0].input : NULL;
}

void goal_input_given(goal *self, int64_t tick)
{
    step_verb verb = self->inputs[0].input.verb;
    free((char *)self->inputs[0].input.text);
    memmove(self->inputs, self->inputs + 1, --self->now.inputs_queued * sizeof *self->inputs);
    self->moment.is_owed = false;
    if (is_setting(verb))
        return;
    self->next_input_at = tick + 1;
    self->now.tick = later(self->now.tick, tick + 1);
    if (verb == STEP_HURRY) {
        self->now.kind = GOAL_DECISION;
        set(self, GOAL_SEARCHING, tick + LONGEST_HURRY, OUTCOME_NONE);
        self->search_from = tick;
    }
}

void goal_drop_inputs(goal *self)
{
    self->now.inputs_lost += self->now.inputs_queued;
    while (self->now.inputs_queued > 0)
        free((char *)self->inputs[--self->now.inputs_queued].input.text);
    self->next_input_at = 0;
}

/* ---- Getting there ---- */

static runner_search search_of(const goal *self)
{
    static const runner_search searches[GOAL_MOMENT + 1] = {[GOAL_EVENT] = FIND_EVENT,
                                                            [GOAL_TASK] = FIND_TASK,
                                                            [GOAL_MENU] = FIND_MENU,
                                                            [GOAL_DECISION] = FIND_DECISION};
    return self->now.state == GOAL_SEARCHING ? searches[self->now.kind] : FIND_NOTHING;
}

/* Past the take's end, a search for a task plays as --auto would. The user's own mode comes back
 * when the playback next comes to rest there, so a fault or a rewind on the way cannot lose it. */
static void review_auto(goal *self, const runner_report *last)
{
    if (search_of(self) == FIND_TASK && self->own_auto == NO_MODE && last->automatic != AUTO_ALL) {
        self->own_auto = (int)last->automatic;
        queue_input(self, (scene_input){.verb = STEP_AUTO, .value = AUTO_ALL}, 0);
    } else if (self->own_auto != NO_MODE && self->now.state != GOAL_SEARCHING &&
               last->tick >= self->now.tick) {
        if (last->automatic != (auto_mode)self->own_auto)
            queue_input(self, (scene_input){.verb = STEP_AUTO, .value = self->own_auto}, 0);
        self->own_auto = NO_MODE;
    }
}

void goal_review(goal *self, const take_cursor *cursor, const runner_report *last, bool takes_input)
{
    bool take_is_over = !cursor_step(cursor) && (!cursor_key(cursor) || last->ended);
    bool searching = self->now.state == GOAL_SEARCHING;
    if (self->now.inputs_queued > 0 && self->now.tick < self->next_input_at)
        self->now.tick = self->next_input_at; /* a halt has come between two inputs */
    if (searching && self->now.kind == GOAL_MOMENT && cursor->at.step >= self->moment.steps)
        set(self, GOAL_APPROACHING, cursor->at.done_at + self->moment.ticks, OUTCOME_FOUND);
    else if (searching && self->now.kind == GOAL_RESUME && cursor->take->is_save &&
             !cursor_step(cursor))
        set(self, GOAL_APPROACHING, last->tick, OUTCOME_FOUND);
    else if (searching && take_is_over &&
             (self->now.kind == GOAL_TAKE_END || self->now.kind == GOAL_RESUME))
        set(self, GOAL_APPROACHING, last->tick + (!takes_input && !last->ended),
            OUTCOME_FOUND); /* the last input has a tick to show its effect */
    else if (take_is_over && takes_input && self->now.inputs_queued == 0 && !last->ended)
        review_auto(self, last);
}

int64_t goal_next_stop(const goal *self, int64_t tick)
{
    int64_t until = sooner(self->now.tick, next_input_tick(self));
    if (self->sought_to > tick)
        until = sooner(until, self->sought_to);
    if (search_of(self) != FIND_NOTHING && self->search_from > tick)
        until = sooner(until, self->search_from);
    return until;
}

bool goal_aim(const goal *self, int64_t tick, runner_request *request)
{
    request->search = tick >= self->search_from ? search_of(self) : FIND_NOTHING;
    request->search_name = request->search == FIND_TASK ? buffer_text(&self->name) : NULL;
    return tick >= self->sought_to;
}

bool goal_is_catching_up(const goal *self)
{
    return self->now.state != GOAL_ARRIVED &&
           (self->now.kind == GOAL_TASK || self->now.kind == GOAL_RESUME ||
            self->now.kind == GOAL_MOMENT);
}

bool goal_ends_when_idle(const goal *self)
{
    return search_of(self) != FIND_NOTHING;
}

/* The goal may have changed since the request was sent, so its reason may no longer count. */
void goal_accept(goal *self, const runner_report *report, bool is_stuck)
{
    if (report->reason == STOP_FOUND && search_of(self) != FIND_NOTHING)
        stop_at(self, report->tick, OUTCOME_FOUND);
    else if (report->reason == STOP_BREAK && report->tick > self->sought_to)
        stop_at(self, report->tick, OUTCOME_BREAK);
    else if (is_stuck)
        stop_at(self, report->tick, OUTCOME_STUCK);
    else if (self->now.state == GOAL_HALTING)
        stop_at(self, report->tick, OUTCOME_NONE);
}

void goal_arrive(goal *self, int64_t tick)
{
    if (self->now.kind == GOAL_MOMENT && self->now.outcome == OUTCOME_FOUND &&
        tick >= self->now.tick)
        self->moment.is_owed = false;
    set(self, GOAL_ARRIVED, tick, self->now.outcome);
    goal_drop_inputs(self);
}
