/* Keeps a playback's take: the steps to replay, the inputs given so far, and their file. */
#include "recorder.h"

#include <stdlib.h>

enum { TICKS_BETWEEN_FLUSHES = 15 };

void recorder_open(recorder *self, struct take *take, char *scene)
{
    bool is_empty = take->steps.count == 0 && take->keys.count == 0;
    *self = (recorder){.take = *take,
                       .scene = scene,
                       .state = is_empty ? FILE_IS_TAKE : FILE_FOLLOWS_TAKE,
                       .last_tick = take_last_tick(take)};
    *take = (struct take){0};
}

bool recorder_open_file(recorder *self, const char *path, buffer *error)
{
    return journal_open(&self->file, &self->take, self->scene, path, error);
}

bool recorder_close(recorder *self, buffer *error)
{
    take_release(&self->take);
    steps_release(&self->given);
    free(self->scene);
    return journal_close(&self->file, error);
}

void recorder_rewind(recorder *self, bool new_build)
{
    steps_cut(&self->given, 0);
    if (new_build)
        self->state = FILE_IS_STALE;
}

static take_step add_given(recorder *self, scene_input input, const runner_report *report)
{
    const runner_receiver *receiver = &report->receiver;
    take_step step = step_of(input.verb, input.value);
    step.text = (char *)input.text;
    step.tick = self->file.resume_at = report->tick;
    if (receiver->address[0]) {
        step.task = (char *)receiver->address;
        step.dialogue = receiver->dialogue;
        step.among = step.dialogue ? receiver->among : 0;
        step.identity = step.dialogue ? (char *)receiver->identity : NULL;
        step.option = receiver->chooses ? (char *)receiver->option : NULL;
        step.lead_in = receiver->chooses && *receiver->lead_in ? (char *)receiver->lead_in : NULL;
        step.has_twin = receiver->chooses && receiver->has_twin;
        step.note =
            step.dialogue && strstr(receiver->note, step.identity) ? NULL : (char *)receiver->note;
        step.waited = receiver->waited;
        step.page = step.verb == STEP_PRESS ? receiver->page : PAGE_NONE;
    } else if (step.verb == STEP_PRESS && !receiver->task.bits && !receiver->unknown) {
        step.task = (char *)TAKE_NOBODY;
    }
    self->failed |= !steps_add(&self->given, &step);
    if (self->given.count > self->file.count)
        self->file.open_at_end[0] = '\0';
    return step;
}

static void back_up(recorder *self)
{
    if (!self->keeps_no_old_takes)
        journal_back_up(&self->file, &self->take, self->scene);
}

static void rewrite_file(recorder *self, int64_t tick)
{
    self->file.end = self->file.resume_at = tick;
    journal_replace(&self->file, &self->given);
    self->state = FILE_FOLLOWS_TAKE;
}

/* Makes the inputs given so far the whole take. */
static void drop_future(recorder *self, int64_t tick)
{
    steps_cut(&self->take.steps, 0);
    steps_cut(&self->take.keys, 0);
    self->take.is_save = false;
    self->take.open_at_end[0] = self->file.open_at_end[0] = '\0';
    for (size_t i = 0; i < self->given.count; i++)
        self->failed |= !steps_add(&self->take.steps, &self->given.steps[i]);
    rewrite_file(self, tick);
    self->state = FILE_IS_TAKE;
    self->last_tick = tick;
}

void recorder_add_replayed(recorder *self, scene_input input, const runner_report *report,
                           bool has_future)
{
    take_step step = add_given(self, input, report);
    if (self->given.count <= self->file.count)
        return;
    if (self->state != FILE_IS_STALE) {
        self->file.end = step.tick;
        journal_append(&self->file, &step);
        return;
    }
    /* An edit has added presses for new lines. The file still has all the user's own. */
    if (has_future && self->last_tick > 0)
        return;
    if (has_future)
        back_up(self);
    rewrite_file(self, step.tick);
}

scene_input recorder_add_live(recorder *self, scene_input input, const runner_report *report,
                              bool has_future)
{
    take_step step = add_given(self, input, report);
    if (has_future)
        back_up(self);
    if (has_future || self->state != FILE_IS_TAKE) {
        drop_future(self, step.tick);
    } else {
        self->failed |= !steps_add(&self->take.steps, &step);
        self->file.end = self->last_tick = step.tick;
        journal_append(&self->file, &step);
    }
    input.text = self->failed ? "" : self->given.steps[self->given.count - 1].text;
    return input;
}

static void note_open_line(const runner_report *report, char identity[IDENTITY_SIZE])
{
    memcpy(identity, report->identity, IDENTITY_SIZE);
    if (report->dialogue != DIALOGUE_LINE)
        identity[0] = '\0';
}

void recorder_mark_end(recorder *self, const runner_report *report)
{
    if (report->tick > 0)
        note_open_line(report, self->take.open_at_end);
}

void recorder_write_given(const recorder *self, const runner_report *report, buffer *text)
{
    journal so_far = {.end = report->tick};
    note_open_line(report, so_far.open_at_end);
    journal_replace(&so_far, &self->given);
    journal_write(&so_far, &self->take, self->scene, text);
    journal_close(&so_far, text);
}

bool recorder_undo(recorder *self, step_verb verb)
{
    size_t count = self->given.count;
    if (count == 0 || self->given.steps[count - 1].verb != verb)
        return false;
    int64_t tick = self->given.steps[count - 1].tick;
    steps_cut(&self->given, count - 1);
    drop_future(self, tick);
    return true;
}

void recorder_restart(recorder *self, auto_mode automatic, int text_speed)
{
    take_step settings[] = {step_of(STEP_AUTO, automatic), step_of(STEP_SPEED, text_speed)};
    const int64_t defaults[] = {AUTO_OFF, SPEED_NORMAL};
    if (self->file.count > 0 || self->take.save.length > 0)
        back_up(self);
    if (self->take.save.length > 0) {
        buffer_clear(&self->take.save);
        journal_change_head(&self->file, &self->take, self->scene);
    }
    step_list before = self->given;
    take_step language = step_of(STEP_LANGUAGE, 0);
    language.tick = 0;
    language.text = (char *)steps_last_language(&before);
    self->given = (step_list){0};
    self->failed |= language.text && !steps_add(&self->given, &language);
    steps_release(&before);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        settings[i].tick = 0;
        if (settings[i].value != defaults[i])
            self->failed |= !steps_add(&self->given, &settings[i]);
    }
    drop_future(self, 0);
}

void recorder_roll_back(recorder *self, int64_t tick, bool has_future)
{
    if (has_future)
        back_up(self);
    step_list kept = {0};
    take_step auto_off = step_of(STEP_AUTO, AUTO_OFF);
    bool is_automatic = false;
    for (size_t i = 0; i < self->given.count; i++) {
        take_step step = self->given.steps[i];
        if (step.tick >= tick && (!is_setting(step.verb) || step.verb == STEP_AUTO))
            continue;
        if (step.verb == STEP_AUTO)
            is_automatic = step.value != AUTO_OFF;
        step.tick = sooner(step.tick, tick);
        self->failed |= !steps_add(&kept, &step);
    }
    auto_off.tick = tick;
    self->failed |= is_automatic && !steps_add(&kept, &auto_off);
    steps_release(&self->given);
    self->given = kept;
    drop_future(self, tick);
}

void recorder_adopt(recorder *self, recorder *other, int64_t tick)
{
    if (self->file.count > 0 || self->take.save.length > 0)
        back_up(self);
    recorder old = *self;
    self->take = other->take;
    self->given = other->given;
    other->take = old.take;
    other->given = old.given;
    self->take.version = 0; /* the given steps were recorded just now */
    journal_change_head(&self->file, &self->take, self->scene);
    drop_future(self, tick);
}

/* A take includes the tick of a fault, so that it reproduces it, but resumes just before. */
void recorder_note_arrival(recorder *self, const runner_report *report, bool faulted,
                           bool has_future)
{
    journal *file = &self->file;
    if (self->state == FILE_IS_STALE && !has_future)
        rewrite_file(self, report->tick);
    file->resume_at = report->ended ? -1 : report->tick;
    file->end = later(file->end, report->tick + faulted);
    if (file->end == report->tick)
        note_open_line(report, file->open_at_end);
    int64_t allowed_lag = report->due_in > 1 ? 1 : TICKS_BETWEEN_FLUSHES;
    if (faulted || llabs(report->tick - self->flushed_at) >= allowed_lag) {
        journal_flush(file);
        self->flushed_at = report->tick;
    }
}
