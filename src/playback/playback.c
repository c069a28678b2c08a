/* Opens, reloads and closes a playback, and answers questions about it. */
#include "state.h"

#include "../base/filename.h"
#include "../base/ticks.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* How much later than before a reload looks for its moment. */
enum { RELOAD_SLACK = 3600 * TICKS_A_SECOND };

static bool build(playback *self, scene_module *module, buffer *error)
{
    bool built = module_open(module, self->file, self->headers);
    buffer *sources = &module->built.sources;
    if (sources->length > 0) {
        buffer_release(&self->sources);
        self->sources = *sources;
        *sources = (buffer){0};
    }
    if (built)
        return true;
    buffer_print(error, "%s", buffer_text(&module->built.messages));
    module_release(module);
    return false;
}

static bool copy_names(playback *self, const playback_options *options)
{
    self->file = strdup(options->file);
    self->headers = strdup(options->headers);
    self->folder = options->folder ? strdup(options->folder) : filename_folder(options->file);
    self->scene = options->demo ? strdup(options->demo) : realpath(options->file, NULL);
    if (!self->scene)
        self->scene = strdup(options->file);
    return self->file && self->headers && self->folder && self->scene;
}

playback *playback_open(const playback_options *options, take *script, buffer *error)
{
    playback *self = calloc(1, sizeof *self);
    if (!self) {
        take_release(script);
        buffer_print(error, "out of memory");
        return NULL;
    }
    self->options = *options;
    self->module.descriptor = -1;
    self->script = *script;
    *script = (take){0};
    self->child = CHILD_OUTDATED;
    self->process = runner_new();
    if (!self->process || !copy_names(self, options)) {
        buffer_print(error, "%s: cannot start: %s", options->file, strerror(errno));
    } else if (build(self, &self->module, error)) {
        refresh_status(self);
        return self;
    }
    playback_close(self, error);
    return NULL;
}

bool playback_close(playback *self, buffer *error)
{
    if (self->record.open)
        record_position(self, false);
    bool complete = journal_close(&self->record, error) || self->on_shelf;
    runner_free(self->process);
    module_release(&self->module);
    take_release(&self->script);
    steps_release(&self->history);
    buffer *buffers[] = {&self->sources, &self->search_name, &self->fault,
                         &self->stopped, &self->build_error, &self->old_take};
    for (size_t i = 0; i < sizeof buffers / sizeof(buffer *); i++)
        buffer_release(buffers[i]);
    for (int i = 0; i < MOST_TAPS; i++)
        buffer_release(&self->tells[i]);
    free(self->file);
    free(self->headers);
    free(self->folder);
    free(self->scene);
    free(self);
    return complete;
}

bool playback_reload(playback *self)
{
    scene_module module;
    buffer_clear(&self->build_error);
    bool built = build(self, &module, &self->build_error);
    if (built) {
        module_release(&self->module);
        self->module = module;
        if (!self->owes_moment)
            self->destination =
                (moment){self->cursor.step, self->status.tick - self->cursor.done_at};
        settle_at(self, self->status.tick + RELOAD_SLACK);
        self->live_count = 0;
        self->seeks_moment = self->owes_moment = self->catching_up = true;
        self->record_is_stale = true;
        self->script_is_history = false;
        self->stop_is_known = false;
        self->child = CHILD_OUTDATED;
    }
    refresh_status(self);
    return built;
}

const char *playback_watched_file(const playback *self, size_t index)
{
    if (index-- == 0)
        return self->file;
    const buffer *sources = &self->sources;
    for (size_t at = 0; at < sources->length; at += strlen(sources->bytes + at) + 1)
        if (index-- == 0)
            return sources->bytes + at;
    const runner_pair *art;
    return index < playback_list(self, RUNNER_ART_FILES, &art) ? art[index].name : NULL;
}

void playback_view(playback *self, int columns, int rows, bool sampled)
{
    columns = columns < CQ_STAGE_LIMIT ? columns : CQ_STAGE_LIMIT;
    rows = rows < CQ_STAGE_LIMIT ? rows : CQ_STAGE_LIMIT;
    if (columns == self->columns && rows == self->rows && sampled == self->sampled)
        return;
    self->columns = columns;
    self->rows = rows;
    self->sampled = sampled;
    self->shown = self->showing = false;
}

void playback_want(playback *self, runner_list list, bool wanted)
{
    unsigned bit = 1U << list;
    if (wanted && !(self->lists & bit))
        self->shown = self->showing = false;
    self->lists = wanted ? self->lists | bit : self->lists & ~bit;
}

void playback_tell(playback *self, int tap_index, const char *text)
{
    buffer *tell = &self->tells[tap_index];
    if (strcmp(buffer_text(tell), text) == 0)
        return;
    buffer_clear(tell);
    buffer_print(tell, "%s", text);
    self->told = false;
}

size_t playback_list(const playback *self, runner_list list, const runner_pair **pairs)
{
    return runner_pairs(self->process, list, pairs);
}

const playback_status *playback_now(const playback *self)
{
    return &self->status;
}

const char *playback_log(const playback *self)
{
    return buffer_text(&runner_heard(self->process)->log);
}

void playback_add_pending(const playback *self, buffer *text)
{
    const take_step *step = replay_step(&self->cursor, &self->script);
    if (!step || !self->script.path)
        return;
    buffer_print(text, "%s:%d: ", self->script.path, step->line);
    if (step->verb == STEP_WAIT) {
        buffer_print(text, "the stage never showed ");
        take_write_quoted(step->text, text);
        buffer_print(text, " before");
    } else if (step->verb == STEP_CHOOSE && !self->cursor.choosing) {
        buffer_print(text, "no menu opened before");
    } else {
        buffer_print(text, "still at this line at");
    }
    buffer_print(text, " the limit of %s s\n", ticks_text(self->status.tick).text);
}

const cq_grid *playback_screen(const playback *self)
{
    return runner_screen(self->process);
}

int playback_descriptor(const playback *self)
{
    return runner_descriptor(self->process);
}

/* While the take has lines left, any tick may bring one. */
static void describe_arrival(playback *self)
{
    playback_status *status = &self->status;
    const runner_report *report = &self->report;
    const take_step *step = replay_step(&self->cursor, &self->script);
    status->take_is_over = !step && self->cursor.key == self->script.keys.count;
    status->tick = self->goal;
    status->due_in = status->take_is_over || report->ended ? report->due_in : 1;
    status->ended = report->ended;
    status->wants_q = report->wants_q;
    status->wants_key = report->wants_key;
    status->deciding = report->deciding;
    status->automatic = report->automatic;
    status->text_speed =
        report->text_speed == SPEED_INSTANT ? INFINITY : (double)report->text_speed / SPEED_NORMAL;
    status->stage_columns = report->stage_columns;
    status->stage_rows = report->stage_rows;
    if (buffer_text_or_null(&self->fault)) {
        status->due_in = NEVER;
        status->ended = status->wants_q = status->wants_key = status->deciding = false;
    }
}

void refresh_status(playback *self)
{
    playback_status *status = &self->status;
    const runner_news *news = runner_heard(self->process);
    if (self->arrived)
        describe_arrival(self);
    status->reached = runner_progress(self->process);
    status->goal = self->goal;
    int64_t recorded = take_last_tick(&self->script) + self->cursor.shift;
    const step_list *keys = &self->script.keys;
    if (keys->count > 0 && keys->steps[keys->count - 1].tick > recorded)
        recorded = keys->steps[keys->count - 1].tick;
    status->furthest = recorded > self->record.end ? recorded : self->record.end;
    status->fault = buffer_text_or_null(&self->fault);
    status->errors = buffer_text_or_null(&news->errors);
    status->warnings = buffer_text_or_null(&news->warnings);
    status->stopped = buffer_text_or_null(&self->stopped);
    status->build_error = buffer_text_or_null(&self->build_error);
    status->build_warnings = buffer_text_or_null(&self->module.built.messages);
    status->take_error = buffer_text_or_null(&self->record.error);
    status->take_file = buffer_text_or_null(&self->record.path);
    status->old_take = buffer_text_or_null(&self->old_take);
}
