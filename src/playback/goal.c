/* Where a playback is to go, and the inputs that it is to give on the way. */
#include "state.h"

#include "../base/ticks.h"

#include <math.h>
#include <string.h>

static const int64_t last_tick = (int64_t)MOST_SECONDS * TICKS_A_SECOND;

static bool is_searching(const playback *self)
{
    return self->search != FIND_NOTHING || self->seeks_take_end || self->seeks_moment;
}

void queue_input(playback *self, live_input input)
{
    if (self->live_count < MOST_LIVE_INPUTS)
        self->live[self->live_count++] = input;
}

void settle_at(playback *self, int64_t tick)
{
    if (self->borrowed_auto)
        queue_input(self, (live_input){.verb = STEP_AUTO, .value = (int)self->own_auto});
    self->goal = self->sought_to = tick < last_tick ? tick : last_tick;
    self->search = FIND_NOTHING;
    self->seeks_take_end = self->seeks_moment = self->nears_moment = false;
    self->borrowed_auto = self->halting = false;
    self->arrived = false;
}

void settle_early(playback *self, int64_t tick)
{
    for (size_t i = 0; i < self->live_count; i++)
        self->live[i].tick = 0;
    settle_at(self, tick);
}

static void forget_outcome(playback *self)
{
    self->arrived = self->status.found = self->status.at_break = self->status.stuck = false;
}

/* Where a new search or input starts from. */
static int64_t starting_tick(const playback *self)
{
    return is_searching(self) ? runner_progress(self->process) : self->goal;
}

void playback_advance(playback *self, int64_t ticks)
{
    if (ticks <= 0 || is_searching(self) || self->halting || buffer_text_or_null(&self->fault))
        return;
    self->goal = ticks < last_tick - self->goal ? self->goal + ticks : last_tick;
    forget_outcome(self);
    refresh_status(self);
}

void playback_seek(playback *self, int64_t tick)
{
    bool faulted = buffer_text_or_null(&self->fault);
    int64_t reached = faulted ? self->fault_tick : runner_progress(self->process);
    if (faulted && tick > reached)
        return;
    settle_at(self, tick > 0 ? tick : 0);
    self->owes_moment = false;
    if (self->goal < reached || faulted) {
        self->child = CHILD_OUTDATED;
        self->live_count = 0;
    } else if (self->goal < self->asked_until) {
        runner_interrupt(self->process);
    }
    forget_outcome(self);
    refresh_status(self);
}

/* False if there is no going on. */
static bool begin_search(playback *self, runner_search search, int64_t ticks)
{
    forget_outcome(self);
    if (buffer_text_or_null(&self->fault))
        return false;
    int64_t start = starting_tick(self);
    settle_at(self, ticks < last_tick ? start + ticks : last_tick);
    self->search = search;
    self->search_from = start;
    self->owes_moment = false;
    refresh_status(self);
    return true;
}

void playback_seek_event(playback *self, int64_t ticks)
{
    begin_search(self, FIND_EVENT, ticks);
}

void playback_seek_menu(playback *self, int64_t ticks)
{
    begin_search(self, FIND_MENU, ticks);
}

void playback_seek_task(playback *self, const char *name, int64_t ticks)
{
    buffer_clear(&self->search_name);
    buffer_print(&self->search_name, "%s", name);
    self->catching_up = begin_search(self, FIND_TASK, ticks);
}

void playback_seek_take_end(playback *self, int64_t ticks)
{
    self->seeks_take_end = begin_search(self, FIND_NOTHING, ticks);
}

void playback_resume(playback *self)
{
    enum { SLACK = 3600 * TICKS_A_SECOND };
    int64_t end = take_last_tick(&self->script);
    if (self->script.resumes && (self->script.resume_at < end || end == 0))
        playback_seek(self, self->script.resume_at);
    else
        playback_seek_take_end(self, end + SLACK);
    self->catching_up = true;
}

void playback_halt(playback *self)
{
    if (self->arrived || buffer_text_or_null(&self->fault))
        return;
    settle_early(self, self->child == CHILD_OUTDATED ? 0 : runner_progress(self->process));
    self->halting = self->asked != FOR_NOTHING && self->child != CHILD_OUTDATED;
    runner_interrupt(self->process);
    refresh_status(self);
}

static void give(playback *self, live_input input)
{
    if (buffer_text_or_null(&self->fault) || (self->arrived && self->report.ended))
        return;
    if (is_searching(self))
        playback_halt(self);
    input.tick = self->goal;
    queue_input(self, input);
    if (input.verb != STEP_AUTO && input.verb != STEP_SPEED)
        playback_advance(self, 1);
    forget_outcome(self);
}

void playback_press(playback *self, int key)
{
    if (key > 0 && key <= 0xFFFFFF)
        give(self, (live_input){.verb = STEP_PRESS, .value = key});
}

void playback_skip(playback *self, cq_id task)
{
    give(self, (live_input){.verb = STEP_SKIP, .task = task});
}

void playback_cancel(playback *self, cq_id task)
{
    give(self, (live_input){.verb = STEP_CANCEL, .task = task});
}

void playback_set_auto(playback *self, auto_mode mode)
{
    give(self, (live_input){.verb = STEP_AUTO, .value = (int)mode});
}

static int thousandths_of(double factor)
{
    return factor > 1000 ? SPEED_INSTANT : (int)lround(fmax(factor * SPEED_NORMAL, 1));
}

void playback_set_text_speed(playback *self, double factor)
{
    give(self, (live_input){.verb = STEP_SPEED, .value = thousandths_of(factor)});
}

void playback_skip_to_decision(playback *self)
{
    give(self, (live_input){.verb = STEP_HURRY});
}

void playback_restart(playback *self)
{
    take_step settings[] = {step_of(STEP_AUTO, self->status.automatic),
                            step_of(STEP_SPEED, thousandths_of(self->status.text_speed))};
    const int64_t defaults[] = {AUTO_OFF, SPEED_NORMAL};
    if (self->record.count > 0)
        shelve_take(self);
    steps_release(&self->history);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        settings[i].tick = 0;
        if (settings[i].value != defaults[i])
            steps_add(&self->history, &settings[i]);
    }
    drop_future(self, 0);
    self->child = CHILD_OUTDATED;
    settle_at(self, 0);
    self->live_count = 0;
    self->owes_moment = false;
    forget_outcome(self);
    refresh_status(self);
}
