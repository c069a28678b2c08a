/* Takes a playback to its goal: starts children, and acts on what they report. */
#include "state.h"

#include <string.h>

enum { LONGEST_HURRY = 601 * TICKS_A_SECOND };

/* A muted child replays up to a fault, for its screen, while the taps keep what the fault left. */
static void start_child(playback *self, bool muted)
{
    runner_setup setup = {.module = &self->module,
                          .file = self->file,
                          .folder = self->folder,
                          .seed = self->script.seed,
                          .variables = self->script.variables,
                          .variable_count = self->script.variable_count,
                          .taps = self->options.taps,
                          .log_copy = self->options.log_copy,
                          .replaying =
                              self->restarted || self->options.guarded || self->catching_up,
                          .muted = muted};
    runner_start(self->process, &setup);
    self->restarted = true;
    self->child = CHILD_NEW;
    self->asked = FOR_NOTHING;
    self->action = (runner_action){0};
    self->report.tick = self->live_ready = 0;
    self->report.ended = self->told = self->armed = self->shown = self->halting = false;
    self->cursor = (replay){0};
    steps_release(&self->history);
    buffer_clear(&self->stopped);
    if (!muted)
        buffer_clear(&self->fault);
}

static void accept_fault(playback *self)
{
    const runner_news *news = runner_heard(self->process);
    bool first = !buffer_text_or_null(&self->fault);
    self->child = CHILD_DEAD;
    self->asked = FOR_NOTHING;
    if (first) {
        buffer_print(&self->fault, "%s", buffer_text(&news->fault));
        self->status.fault_task = news->fault_task;
        self->fault_tick = runner_progress(self->process);
        settle_at(self, self->fault_tick);
        self->played = self->goal > self->played ? self->goal : self->played;
    }
    self->live_count = 0;
    if (first && news->built && self->columns >= 0)
        start_child(self, true);
}

static void accept_live_input(playback *self)
{
    live_input input = self->live[0];
    memmove(self->live, self->live + 1, --self->live_count * sizeof input);
    record_input(self, step_of(input.verb, input.value), true);
    int64_t tick = self->report.tick;
    if (input.verb == STEP_AUTO || input.verb == STEP_SPEED)
        return;
    self->live_ready = tick + 1;
    if (self->goal <= tick)
        self->goal = tick + 1;
    if (input.verb == STEP_HURRY) {
        settle_at(self, tick + LONGEST_HURRY);
        self->search = FIND_DECISION;
        self->search_from = tick;
    }
}

/* Only the first time does a replay's stop hold the playback there. */
static void stop_replay(playback *self, const take_step *step)
{
    self->cursor.stopped = true;
    self->status.stopped_waiting = self->report.reason == STOP_IDLE && !step->task;
    if (!self->stop_is_known)
        settle_at(self, self->report.tick);
    self->stop_is_known = true;
}

static void accept_step(playback *self)
{
    const take_step *step = replay_step(&self->cursor, &self->script);
    if (step->verb == STEP_SHOT && self->report.shown)
        self->options.shot(step, self->report.tick, runner_screen(self->process),
                           self->options.shot_data);
    take_step input;
    replay_verdict verdict = replay_answer(&self->cursor, &self->script, self->process,
                                           &self->report, &input, &self->stopped);
    if (verdict == VERDICT_INPUT)
        record_input(self, input, false);
    else if (verdict == VERDICT_STOP)
        stop_replay(self, step);
}

static void accept_report(playback *self)
{
    const runner_report *report = &self->report;
    purpose reason = self->asked;
    self->asked = FOR_NOTHING;
    self->child = CHILD_WELL;
    self->shown = self->showing && report->shown;
    if (report->tick > self->played)
        self->played = report->tick;
    if (self->halting)
        self->goal = self->sought_to = report->tick;
    self->halting = false;

    if (reason == FOR_STEP)
        accept_step(self);
    if (reason == FOR_KEY)
        record_input(self, step_of(STEP_PRESS, self->script.keys.steps[self->cursor.key++].value),
                     false);
    if (reason == FOR_LIVE && self->live_count > 0 && !report->ended)
        accept_live_input(self);

    /* A seek may have replaced the search or the advance that this report is about. */
    bool found = report->reason == STOP_FOUND && self->search != FIND_NOTHING;
    bool at_break = report->reason == STOP_BREAK && report->tick > self->sought_to;
    bool idle = report->reason == STOP_IDLE && reason == FOR_TIME && self->live_count == 0 &&
                (self->options.headless || self->search != FIND_NOTHING);
    if (found || at_break || idle) {
        self->status.found = found;
        self->status.at_break = at_break;
        self->status.stuck = idle;
        settle_early(self, report->tick);
    }
    if (report->tick > self->goal)
        self->child = CHILD_OUTDATED;
}

static void arrive(playback *self)
{
    bool short_of_goal = self->child == CHILD_DEAD || self->report.tick < self->goal;
    if (self->nears_moment && !short_of_goal)
        self->owes_moment = false;
    settle_at(self, self->child == CHILD_DEAD ? self->goal : self->report.tick);
    if (self->catching_up)
        self->played = self->goal;
    self->live_count = 0;
    self->catching_up = false;
    self->arrived = true;
    refresh_status(self);
    record_position(self, self->status.due_in > 1);
    refresh_status(self);
}

bool playback_work(playback *self, int milliseconds)
{
    int64_t deadline = monotonic_milliseconds() + milliseconds;
    for (int64_t left = milliseconds;;) {
        if (self->child == CHILD_OUTDATED)
            start_child(self, false);
        if (self->asked == FOR_NOTHING && (self->child == CHILD_DEAD || !send_next_request(self))) {
            arrive(self);
            return true;
        }
        self->arrived = false;
        if (milliseconds >= 0 && left < 0)
            break;
        runner_state state = runner_receive(self->process, (int)left, &self->report);
        if (state == RUNNER_REPORTED)
            accept_report(self);
        else if (state == RUNNER_FAULTED)
            accept_fault(self);
        if (milliseconds >= 0)
            left = deadline - monotonic_milliseconds() - (state == RUNNER_BUSY);
    }
    refresh_status(self);
    return false;
}
