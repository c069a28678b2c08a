/* Keeps a playback's take up to date: inputs, new futures, and where the play has got to. */
#include "state.h"

#include "../runner/filename.h"
#include "shelf.h"

#include <string.h>

enum { TICKS_BETWEEN_SAVES = 15 };

bool playback_record(playback *self, const char *path, buffer *error)
{
    if (path && filename_same_file(path, self->file))
        return buffer_fail(error, "%s: will not record over the scene itself", path);

    /* Going on with a take in its own file must not cost the part that is not played again. */
    if (path && self->script.path && filename_same_file(path, self->script.path)) {
        buffer text = {0};
        take_write_head(&self->script, self->scene, &text);
        for (size_t i = 0; i < self->script.steps.count; i++)
            take_write_step(&self->script.steps.steps[i], &text);
        bool kept = shelf_add(self->scene, "old", &text, &self->old_take, error);
        buffer_release(&text);
        if (!kept)
            return false;
    }
    self->on_shelf = !path;
    bool opened = journal_open(&self->record, &self->script, self->scene, path, error);
    refresh_status(self);
    return opened;
}

void playback_write_take(const playback *self, buffer *text)
{
    journal_write(&self->record, &self->script, self->scene, text);
}

void shelve_take(playback *self)
{
    if (!self->record.open)
        return;
    buffer text = {0}, error = {0};
    playback_write_take(self, &text);
    if (!shelf_add(self->scene, "old", &text, &self->old_take, &error))
        journal_copy(&self->record, &text, &self->old_take);
    buffer_release(&text);
    buffer_release(&error);
}

static void rewrite_record(playback *self)
{
    journal_replace(&self->record, &self->history);
    self->record_is_stale = false;
}

static void follow_history(playback *self, int64_t tick)
{
    size_t count = self->script.steps.count;
    self->cursor = (replay){.step = count, .done_at = tick, .recorded_at = tick};
    self->stop_is_known = self->owes_moment = false;
    buffer_clear(&self->stopped);
    self->record.end = self->record.position = self->played = tick;
    self->script_is_history = true;
}

void drop_future(playback *self, int64_t tick)
{
    steps_release(&self->script.steps);
    steps_release(&self->script.keys);
    for (size_t i = 0; i < self->history.count; i++)
        self->fault.failed |= !steps_add(&self->script.steps, &self->history.steps[i]);
    follow_history(self, tick);
    rewrite_record(self);
}

static void record_live_input(playback *self, const take_step *input)
{
    bool has_future = replay_has_inputs_left(&self->cursor, &self->script);
    if (has_future)
        shelve_take(self);
    if (has_future || self->record_is_stale || !self->script_is_history) {
        drop_future(self, input->tick);
        return;
    }
    self->fault.failed |= !steps_add(&self->script.steps, input);
    follow_history(self, input->tick);
    journal_append(&self->record, input);
}

static void record_replayed_input(playback *self, const take_step *input)
{
    if (self->history.count <= self->record.count)
        return;
    self->record.end = self->record.position = input->tick;
    if (!self->record_is_stale) {
        journal_append(&self->record, input);
        return;
    }
    if (replay_has_inputs_left(&self->cursor, &self->script))
        shelve_take(self);
    rewrite_record(self);
}

static runner_action action_of(const take_step *input, cq_id task)
{
    static const action_type types[STEP_VERBS] = {
        [STEP_PRESS] = ACT_PRESS, [STEP_SKIP] = ACT_SKIP,   [STEP_CANCEL] = ACT_CANCEL,
        [STEP_AUTO] = ACT_AUTO,   [STEP_SPEED] = ACT_SPEED, [STEP_HURRY] = ACT_HURRY,
    };
    return (runner_action){types[input->verb], (int)input->value, task};
}

void record_input(playback *self, take_step input, bool live)
{
    runner_receiver *receiver = &self->report.receiver;
    bool aimed = input.verb == STEP_SKIP || input.verb == STEP_CANCEL;
    if (aimed && !receiver->address[0])
        return; /* what cannot be recorded is not done */
    input.tick = self->report.tick;
    if (receiver->address[0]) {
        input.task = receiver->address;
        input.text = receiver->note;
        input.waited = receiver->waited;
        input.page = receiver->page;
    } else if (input.verb == STEP_PRESS && !receiver->task.bits && !receiver->unknown) {
        input.task = (char *)TAKE_NOBODY;
    }
    self->fault.failed |= !steps_add(&self->history, &input);
    if (live)
        record_live_input(self, &input);
    else
        record_replayed_input(self, &input);
    self->action = action_of(&input, receiver->task);
}

/* A take includes the tick of a fault, so that it reproduces it, but resumes just before. */
void record_position(playback *self, bool resting)
{
    journal *record = &self->record;
    bool faulted = buffer_text_or_null(&self->fault);
    int64_t tick = self->status.tick;
    if (self->record_is_stale && self->arrived &&
        !replay_has_inputs_left(&self->cursor, &self->script)) {
        record->end = record->position = tick;
        rewrite_record(self);
    }
    record->position = tick;
    record->end = tick + faulted > record->end ? tick + faulted : record->end;
    record->resumes = self->on_shelf && !self->status.ended;
    int64_t moved =
        tick > self->saved_position ? tick - self->saved_position : self->saved_position - tick;
    if (faulted || moved >= (resting ? 1 : TICKS_BETWEEN_SAVES)) {
        journal_save_position(record);
        self->saved_position = tick;
    }
}
