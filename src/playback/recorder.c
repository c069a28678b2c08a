/* Keeps a playback's take up to date: inputs, new futures, and where the play has got to. */
#include "state.h"

#include "../base/filename.h"
#include "../take/store.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { TICKS_BETWEEN_SAVES = 15 };

/* Every line that a recording has. */
static const char recorded_line[] = "^(cueline take [0-9]+|(scene|set) \".*\"|seed [0-9]+|"
                                    "[a-z]+( [^ ]+)? tick [0-9]+( [a-z]+ [^ ]+)*(  # .*)?)$";

static bool is_recording(const buffer *text)
{
    regex_t pattern;
    char *lines = strdup(buffer_text(text));
    bool compiled = lines && regcomp(&pattern, recorded_line, REG_EXTENDED | REG_NOSUB) == 0;
    bool recorded = compiled && strlen(lines) == text->length && strstr(lines, "\nend tick ");
    char *rest = lines;
    for (const char *line; recorded && (line = strsep(&rest, "\r\n"));)
        recorded = !*line || regexec(&pattern, line, 0, NULL, 0) == 0;
    if (compiled)
        regfree(&pattern);
    free(lines);
    return recorded;
}

/* Only a recording may be replaced. It goes to the shelf, since an edit of a number or a note does
 * not show; that must succeed if it is being played, or the part not played again is lost. */
static bool make_way(playback *self, const char *path, buffer *error)
{
    struct stat old;
    if (stat(path, &old) != 0 || !S_ISREG(old.st_mode) || old.st_size == 0)
        return true;
    bool is_played = self->script.path && filename_same_file(path, self->script.path);
    buffer text = {0}, ignored = {0};
    bool clear = buffer_read_file(&text, path, TAKE_BYTES) && is_recording(&text);
    if (clear)
        clear =
            shelf_add(self->scene, "old", &text, &self->old_take, is_played ? error : &ignored) ||
            !is_played;
    else
        buffer_print(error,
                     "%s: will not record over a file that holds anything but a recording; name "
                     "another, or remove it",
                     path);
    buffer_release(&text);
    buffer_release(&ignored);
    return clear;
}

bool playback_record(playback *self, const char *path, buffer *error)
{
    if (path && filename_same_file(path, self->file))
        return buffer_fail(error, "%s: will not record over the scene itself", path);

    if (path && !make_way(self, path, error))
        return false;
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
