/* Takes a scene to its goal: starts children, sends them requests, and acts on their reports. */
#include "playback.h"

#include "../base/clock.h"
#include "../base/filename.h"
#include "../runner/wording.h"
#include "../take/save.h"
#include "plan.h"
#include "recorder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    RESUME_SLACK = 3600 * TICKS_A_SECOND,
    LAST_CODE = 0xFFFFFF,
    ROOM_FOR_LAST_INPUT = TAKE_LINE_BYTES
};

typedef enum {
    CHILD_NEEDED, /* there is none, or it is past the goal or of an old build */
    CHILD_NEW,    /* it has yet to report */
    CHILD_READY,
    CHILD_DEAD
} child_state;

struct playback {
    playback_options options;
    goal *goal;
    recorder recorder;
    take_cursor cursor;
    scene_module module;
    buffer build_error;

    runner *runner;
    child_state child;
    purpose asked;
    runner_request request; /* the latest of each */
    runner_report report;
    scene_input unsent; /* recorded, and to go with the next request */
    runner_view view;
    int64_t played_to; /* ticks before this one are a replay; negative before the first child */
    int64_t origin;    /* the tick of the save that the play began from, or 0 */

    scene_fault fault;
    buffer fault_text;
    size_t inputs_refused;
    playback_status status;
};

static bool has_fault(const playback *self)
{
    return self->fault.type != FAULT_NONE;
}

static int64_t reached(const playback *self)
{
    return self->child == CHILD_NEEDED ? 0 : runner_progress(self->runner);
}

/* ---- Opening and closing ---- */

/* All but its module, its goal and its runner. */
static playback *create(const playback_options *options, struct take *take, buffer *error)
{
    playback *self = calloc(1, sizeof *self);
    if (!self) {
        take_release(take);
        buffer_print(error, "out of memory");
        return NULL;
    }
    char *scene = options->demo ? NULL : realpath(options->file, NULL);
    recorder_open(&self->recorder, take,
                  scene ? scene : strdup(options->demo ? options->demo : options->file));
    self->options = *options;
    self->cursor.take = &self->recorder.take;
    self->played_to = -1;
    self->status.text_speed = 1;
    self->recorder.keeps_no_old_takes = options->keeps_no_old_takes;
    return self;
}

static bool make_runner(playback *self, buffer *error)
{
    return (self->recorder.scene && (self->goal = goal_new()) && (self->runner = runner_new())) ||
           buffer_fail(error, "%s: cannot start: %s", self->options.file, strerror(errno));
}

playback *playback_open(const playback_options *options, struct take *take, buffer *error)
{
    playback *self = create(options, take, error);
    if (!self)
        return NULL;
    module_open(&self->module, options->file, options->headers);
    if (module_wait(&self->module, INFINITY) != BUILD_DONE)
        buffer_print(error, "%s", buffer_text(&self->module.built.messages));
    else if (make_runner(self, error))
        return self;
    playback_close(self, error);
    return NULL;
}

bool playback_close(playback *self, buffer *error)
{
    runner_free(self->runner);
    bool complete = recorder_close(&self->recorder, error);
    goal_free(self->goal);
    cursor_release(&self->cursor);
    module_release(&self->module);
    buffer_release(&self->build_error);
    buffer_release(&self->fault_text);
    free(self);
    return complete;
}

bool playback_record(playback *self, const char *path, buffer *error)
{
    if (path && filename_same_file(path, self->options.file))
        return buffer_fail(error, "%s: will not record over the scene itself", path);
    return recorder_open_file(&self->recorder, path, error);
}

const scene_module *playback_module(const playback *self)
{
    return &self->module;
}

const struct take *playback_take(const playback *self)
{
    return &self->recorder.take;
}

const step_list *playback_given(const playback *self)
{
    return &self->recorder.given;
}

void playback_set_replaying(playback *self, bool always)
{
    self->options.always_replaying = always;
}

void playback_write_take(const playback *self, buffer *text)
{
    journal_write(&self->recorder.file, &self->recorder.take, self->recorder.scene, text);
}

/* A script that has not begun, or has ended, has no save of its own. */
bool playback_write_save(playback *self, buffer *text)
{
    const runner_item *save;
    size_t count = self->module.script ? playback_fetch(self, RUNNER_SAVE, &save) : 0;
    if (has_fault(self))
        return buffer_fail(text, "a scene cannot be saved after a fault");
    buffer so_far = {0};
    if (count > 0) {
        buffer_print(text, "%s", save->name);
    } else {
        recorder_write_given(&self->recorder, &self->report, &so_far);
        save_from_take(&so_far, text);
    }
    buffer_release(&so_far);
    size_t limit = self->options.most_file_bytes;
    if (limit == 0 || text->length <= limit)
        return !text->failed;
    buffer_clear(text);
    return buffer_fail(text, "a save may have at most %zu bytes here", limit);
}

/* ---- Saying where to go ---- */

static void replace_child(playback *self, bool new_build)
{
    self->child = CHILD_NEEDED;
    self->asked = FOR_NOTHING;
    self->unsent = (scene_input){.verb = STEP_NONE};
    self->report = (runner_report){0};
    cursor_rewind(&self->cursor, new_build);
    recorder_rewind(&self->recorder, new_build);
}

/* Leaves any fault behind, with the inputs that were meant for the old child. */
static void start_over(playback *self, bool new_build)
{
    replace_child(self, new_build);
    goal_drop_inputs(self->goal);
    self->fault.type = FAULT_NONE;
}

void playback_advance(playback *self, int64_t ticks)
{
    if (ticks > 0 && !has_fault(self))
        goal_advance(self->goal, ticks);
}

static void seek(playback *self, goal_kind kind, int64_t tick)
{
    if (has_fault(self) && tick > goal_now(self->goal)->tick)
        return;
    goal_seek(self->goal, kind, tick);
    if (has_fault(self) || goal_now(self->goal)->tick < reached(self))
        start_over(self, false);
    else if (goal_now(self->goal)->tick < self->request.until)
        runner_interrupt(self->runner);
}

void playback_seek(playback *self, int64_t tick)
{
    seek(self, GOAL_TICK, tick);
}

void playback_search(playback *self, goal_kind kind, int64_t ticks, const char *name)
{
    if (!has_fault(self))
        goal_search(self->goal, kind, reached(self), ticks, name);
}

void playback_resume(playback *self)
{
    const struct take *take = &self->recorder.take;
    int64_t end = self->recorder.last_tick;
    if (take->resumes && (take->resume_at < end || end == 0))
        seek(self, GOAL_RESUME, take->resume_at);
    else
        playback_search(self, GOAL_RESUME, end + RESUME_SLACK, NULL);
}

static void replay_new_take(playback *self, goal_kind kind, int64_t tick)
{
    cursor_rewind(&self->cursor, true);
    start_over(self, false);
    goal_seek(self->goal, kind, tick);
    self->played_to = tick;
}

const char *playback_language(const playback *self)
{
    return steps_last_language(&self->recorder.given);
}

void playback_restart(playback *self)
{
    recorder_restart(&self->recorder, self->status.automatic,
                     speed_of_factor(self->status.text_speed));
    replay_new_take(self, GOAL_TICK, 0);
    self->origin = 0;
}

static bool reaches_save(playback *trial, buffer *error)
{
    playback_view(trial, -1, -1, false);
    if (trial->recorder.take.is_save)
        playback_resume(trial);
    playback_work(trial, -1);
    const playback_status *now = playback_now(trial);
    const char *cause = now->fault ? now->fault : now->stopped;
    if (!cause && now->ended && (now->has_failed || now->tick == 0))
        cause = now->errors; /* as when a script refuses to be restored */
    return !cause || buffer_fail(error, "%s", cause);
}

bool playback_load(playback *self, const char *name, const buffer *save, buffer *error)
{
    struct take take = {0};
    playback_options options = {.file = self->options.file,
                                .folder = self->options.folder,
                                .demo = self->options.demo,
                                .always_replaying = true};
    playback *trial = save_parse(&take, name, save, self->recorder.scene, error)
                          ? create(&options, &take, error)
                          : NULL;
    take_release(&take);
    if (!trial)
        return false;
    trial->module = self->module; /* borrowed, so that nothing is compiled */
    bool good = make_runner(trial, error) && reaches_save(trial, error);
    if (good) {
        self->origin = trial->status.tick;
        recorder_adopt(&self->recorder, &trial->recorder, self->origin);
        replay_new_take(self, GOAL_RESUME, self->origin);
    }
    trial->module = (scene_module){0};
    playback_close(trial, error);
    return good;
}

/* After a fault, the line that is open is the one that led to it, and the one to go back to. */
bool playback_roll_back(playback *self)
{
    const runner_reading *reading = &self->report.reading;
    bool leaves_stop = reading->is_at_stop && !has_fault(self);
    int64_t tick = reading->stops[leaves_stop];
    int64_t from = leaves_stop ? reading->stops[0] : self->report.tick;
    if (self->child != CHILD_READY || tick < 0 || from <= self->origin)
        return false;
    tick = later(tick, self->origin);
    recorder_roll_back(&self->recorder, tick, cursor_has_inputs_left(&self->cursor));
    replay_new_take(self, GOAL_TICK, tick);
    return true;
}

void playback_halt(playback *self)
{
    if (goal_now(self->goal)->state == GOAL_ARRIVED || has_fault(self))
        return;
    goal_halt(self->goal, reached(self), self->asked != FOR_NOTHING);
    runner_interrupt(self->runner);
}

void playback_cancel_seek(playback *self)
{
    if (goal_now(self->goal)->kind == GOAL_DECISION &&
        goal_now(self->goal)->state == GOAL_SEARCHING && recorder_undo(&self->recorder, STEP_HURRY))
        start_over(self, false);
    playback_seek(self, self->status.tick);
}

static bool take_is_full(const playback *self)
{
    const journal *file = &self->recorder.file;
    size_t limit = self->options.most_file_bytes;
    return limit > 0 && file->head.length + file->inputs.length + ROOM_FOR_LAST_INPUT > limit;
}

void playback_give(playback *self, scene_input input)
{
    bool is_no_key = input.verb == STEP_PRESS && (input.value <= 0 || input.value > LAST_CODE);
    if (is_no_key || has_fault(self) ||
        (goal_now(self->goal)->state == GOAL_ARRIVED && self->report.ended))
        return;
    if (goal_now(self->goal)->state == GOAL_SEARCHING)
        playback_halt(self);
    goal_add_input(self->goal, input);
}

void playback_choose(playback *self, size_t option)
{
    size_t presses = self->report.option_count + 1;
    for (int key = CQ_KEY_DOWN;
         key == CQ_KEY_DOWN && self->report.dialogue == DIALOGUE_MENU && presses-- > 0;) {
        key = key_for_option(option, self->report.highlighted);
        playback_give(self, (scene_input){STEP_PRESS, .value = key});
        playback_work(self, -1);
    }
}

bool playback_reload(playback *self, scene_module *module)
{
    bool built = module->state == BUILD_DONE;
    buffer_clear(&self->build_error);
    if (built) {
        scene_module old = self->module;
        self->module = *module;
        *module = old;
        goal_after_reload(self->goal, &self->cursor,
                          has_fault(self) ? goal_now(self->goal)->tick : self->report.tick);
        if (!cursor_step(&self->cursor) && !has_fault(self))
            recorder_mark_end(&self->recorder, &self->report);
        start_over(self, true);
    } else {
        buffer_print(&self->build_error, "%s", buffer_text(&module->built.messages));
    }
    module_release(module);
    return built;
}

/* ---- Requests ---- */

static bool replays_all(const playback *self)
{
    return self->options.always_replaying || goal_is_catching_up(self->goal);
}

/* After a fault, a muted child replays up to it for the picture. The probes keep what it left. */
runner_setup playback_setup(const playback *self)
{
    const struct take *take = &self->recorder.take;
    runner_setup setup = {.module = &self->module,
                          .folder = self->options.folder,
                          .node = take->node,
                          .language = steps_first_language(&take->steps),
                          .save = buffer_text_or_null(&take->save),
                          .save_file = take->path,
                          .seed = take->seed,
                          .variables = take->variables,
                          .variable_count = take->variable_count,
                          .log_copy = self->options.log_copy,
                          .replaying = self->played_to >= 0 || replays_all(self),
                          .notes_placings = self->options.can_be_staged,
                          .muted = has_fault(self)};
    memcpy(setup.probes, self->options.probes, sizeof setup.probes);
    return setup;
}

static void start_child(playback *self)
{
    runner_setup setup = playback_setup(self);
    runner_start(self->runner, &setup);
    self->child = CHILD_NEW;
}

static bool is_same_aim(const runner_aim *a, const runner_aim *b)
{
    return a->pointer_x == b->pointer_x && a->pointer_y == b->pointer_y &&
           a->holds_crop == b->holds_crop && a->crop_x == b->crop_x && a->crop_y == b->crop_y;
}

static bool view_is_current(const playback *self)
{
    const runner_view *made = &self->request.view, *wanted = &self->view;
    return self->report.shown && made->columns == wanted->columns && made->rows == wanted->rows &&
           made->sampled == wanted->sampled && !(wanted->lists & ~made->lists) &&
           is_same_aim(&made->aim, &wanted->aim);
}

static void send_request(playback *self, purpose reason, runner_request request)
{
    const probe *debugger = &self->options.probes[0];
    int64_t tick = self->report.tick;
    request.input = self->unsent;
    request.replaying_until = replays_all(self) ? NEVER : self->played_to;
    if (request.until > tick && goal_aim(self->goal, tick, &request) && debugger->breakpoints)
        request.breakpoints = debugger->breakpoints(debugger);
    if (request.breakpoints && !*request.breakpoints)
        request.breakpoints = NULL; /* which saves the child a read at each tick */
    if (request.until == goal_now(self->goal)->tick &&
        (request.until > tick || reason == FOR_TIME)) {
        request.show = true;
        request.view = self->view;
    }
    runner_send(self->runner, &request);
    self->request = request;
    self->unsent = (scene_input){.verb = STEP_NONE};
    self->asked = reason;
}

/* Sends none if the child is at the goal, with the view made. */
static void send_next_request(playback *self)
{
    runner_request request = {0};
    bool input_pending = self->unsent.verb != STEP_NONE;
    purpose reason = goal_now(self->goal)->tick > 0 ? FOR_TIME : FOR_NOTHING;
    if (self->child == CHILD_READY)
        reason = plan_request(self->goal, &self->cursor, &self->report,
                              !input_pending && !has_fault(self), self->options.headless, &request);
    request.show = request.show && self->options.shot && !has_fault(self);
    if (reason != FOR_NOTHING)
        send_request(self, reason, request);
    else if (input_pending || !view_is_current(self))
        send_request(self, FOR_TIME,
                     (runner_request){.until = request.until, .show = true, .view = self->view});
}

/* ---- Reports ---- */

static void give_replayed(playback *self, scene_input input)
{
    if (input.verb == STEP_NONE)
        return;
    recorder_add_replayed(&self->recorder, input, &self->report,
                          cursor_has_inputs_left(&self->cursor));
    self->unsent = input;
}

static void give_live(playback *self, scene_input input)
{
    bool needs_address = input.verb == STEP_SKIP || input.verb == STEP_CANCEL;
    if ((needs_address && !self->report.receiver.address[0]) || take_is_full(self)) {
        self->inputs_refused++; /* what cannot be recorded is not done */
    } else {
        self->unsent = recorder_add_live(&self->recorder, input, &self->report,
                                         cursor_has_inputs_left(&self->cursor));
        cursor_go_to_end(&self->cursor, self->report.tick);
        self->played_to = self->report.tick;
    }
    goal_input_given(self->goal, self->report.tick);
}

static void accept_step(playback *self)
{
    const take_step *step = cursor_step(&self->cursor);
    if (step->verb == STEP_SHOT && self->report.shown)
        self->options.shot(step, self->report.tick, runner_screen(self->runner),
                           self->options.shot_data);
    give_replayed(self, cursor_accept(&self->cursor, self->runner, &self->report));

    /* Only the first replay halts where it stops, so that later seeks may pass that place. */
    if (buffer_text_or_null(&self->cursor.stop.text) && self->cursor.stop_count == 1)
        goal_end_at_replay_stop(self->goal, self->report.tick);
}

static void accept_report(playback *self)
{
    const runner_report *report = &self->report;
    purpose reason = self->asked;
    self->asked = FOR_NOTHING;
    self->child = CHILD_READY;
    self->played_to = later(self->played_to, report->tick);
    goal_accept(self->goal, report,
                report->reason == STOP_IDLE && reason == FOR_TIME &&
                    !goal_now(self->goal)->inputs_queued &&
                    (self->options.headless || goal_ends_when_idle(self->goal)));

    const scene_input *input = goal_due_input(self->goal, report->tick);
    if (reason == FOR_STEP)
        accept_step(self);
    else if (reason == FOR_KEY)
        give_replayed(self, cursor_pass_key(&self->cursor));
    else if (reason == FOR_INPUT && input && !report->ended)
        give_live(self, *input);
    if (report->tick > goal_now(self->goal)->tick)
        replace_child(self, false);
}

static void accept_fault(playback *self, const scene_fault *fault)
{
    bool is_first = !has_fault(self);
    self->child = CHILD_DEAD;
    self->asked = FOR_NOTHING;
    if (!is_first)
        return;
    self->fault = *fault;
    buffer_clear(&self->fault_text);
    word_fault(fault, self->options.file, true, &self->fault_text);
    self->status.tick = reached(self);
    self->played_to = later(self->played_to, self->status.tick);
    goal_drop_inputs(self->goal);
    goal_halt(self->goal, self->status.tick, false);
    if (fault->phase >= PHASE_RUNNING && self->view.columns >= 0)
        replace_child(self, false);
}

static void receive(playback *self, double seconds)
{
    runner_news news = runner_receive(self->runner, seconds, &self->report);
    if (news == RUNNER_REPORTED)
        accept_report(self);
    else if (news == RUNNER_FAULTED)
        accept_fault(self, runner_fault(self->runner));
    if (self->recorder.failed && !has_fault(self))
        accept_fault(self, &(scene_fault){FAULT_REFUSED, .name = "out of memory for the take"});
}

static void arrive(playback *self)
{
    runner_report report = self->report;
    bool take_is_over = !cursor_step(&self->cursor) && !cursor_key(&self->cursor);
    if (!take_is_over && !report.ended)
        report.due_in = 1; /* any tick may bring the take's next line */
    if (has_fault(self)) {
        report.tick = goal_now(self->goal)->tick;
        report.due_in = NEVER;
        report.ended = report.wants_q = report.wants_key = false;
        report.dialogue = DIALOGUE_NONE;
    }
    if (goal_is_catching_up(self->goal))
        self->played_to = report.tick;
    if (goal_now(self->goal)->kind == GOAL_RESUME && self->recorder.take.is_save)
        self->origin = report.tick;
    goal_arrive(self->goal, report.tick);
    recorder_note_arrival(&self->recorder, &report, has_fault(self),
                          cursor_has_inputs_left(&self->cursor));

    playback_status *status = &self->status;
    status->tick = report.tick;
    status->due_in = report.due_in;
    status->ended = report.ended;
    status->take_is_over = take_is_over;
    status->wants_q = report.wants_q;
    status->reading = report.reading;
    status->wants_key = report.wants_key;
    status->deciding = report.dialogue > DIALOGUE_LINE;
    status->asking = report.dialogue == DIALOGUE_QUESTION;
    if (report.stage_columns == 0)
        return; /* no child lived to report */
    status->automatic = report.automatic;
    status->text_speed = speed_factor(report.text_speed);
    status->stage_columns = report.stage_columns;
    status->stage_rows = report.stage_rows;
}

static bool is_busy(const playback *self)
{
    return goal_now(self->goal)->state != GOAL_ARRIVED || self->asked != FOR_NOTHING ||
           (self->child != CHILD_DEAD && !view_is_current(self));
}

playback_progress playback_work(playback *self, int milliseconds)
{
    playback_progress progress = is_busy(self) ? PLAYBACK_REDRAWN : PLAYBACK_AT_REST;
    double deadline = milliseconds < 0 ? INFINITY : clock_seconds() + milliseconds / 1000.0;
    if (self->asked != FOR_NOTHING || (!is_busy(self) && self->child == CHILD_READY))
        receive(self, 0);
    for (;;) {
        if (self->child == CHILD_NEEDED)
            start_child(self);
        if (self->asked == FOR_NOTHING && self->child != CHILD_DEAD)
            send_next_request(self);
        double left = deadline - clock_seconds();
        if (self->asked == FOR_NOTHING || left <= 0)
            break;
        receive(self, left);
    }
    if (self->asked != FOR_NOTHING) {
        progress = PLAYBACK_BUSY;
    } else if (goal_now(self->goal)->state != GOAL_ARRIVED) {
        progress = PLAYBACK_ARRIVED;
        arrive(self);
    }
    playback_now(self);
    return progress;
}

void playback_descriptors(const playback *self, int descriptors[RUNNER_DESCRIPTORS])
{
    runner_descriptors(self->runner, descriptors);
}

/* ---- Looking ---- */

static int64_t furthest_tick(const playback *self)
{
    const step_list *keys = &self->recorder.take.keys;
    int64_t last_key = keys->count > 0 ? keys->steps[keys->count - 1].tick : 0;
    return later(later(self->recorder.last_tick + self->cursor.at.shift, last_key),
                 self->recorder.file.end);
}

const playback_status *playback_now(playback *self)
{
    playback_status *status = &self->status;
    const scene_output *output = runner_output(self->runner);
    status->busy = is_busy(self);
    status->goal = *goal_now(self->goal);
    status->seeking = status->goal.kind != GOAL_PLAY && status->goal.state != GOAL_ARRIVED;
    status->reached = reached(self);
    status->furthest = furthest_tick(self);
    status->has_failed = has_fault(self) || self->report.ended_on_error;
    status->save_is_stale =
        status->tick == 0 && self->recorder.take.save.length > 0 && output->warnings.length > 0;
    status->take_is_full = take_is_full(self);
    status->found = status->goal.outcome == OUTCOME_FOUND;
    status->at_break = status->goal.outcome == OUTCOME_BREAK;
    status->stuck = status->goal.outcome == OUTCOME_STUCK;
    status->fault = has_fault(self) ? buffer_text(&self->fault_text) : NULL;
    status->cause = &self->fault;
    status->errors = buffer_text_or_null(&output->errors);
    status->warnings = buffer_text_or_null(&output->warnings);
    status->advice = buffer_text_or_null(&output->advice);
    status->log = buffer_text(&output->log);
    status->stopped = buffer_text_or_null(&self->cursor.stop.text);
    status->stop = &self->cursor.stop;
    status->build_error = buffer_text_or_null(&self->build_error);
    status->build_warnings = buffer_text_or_null(&self->module.built.messages);
    status->take_error = buffer_text_or_null(&self->recorder.file.error);
    status->take_file = buffer_text_or_null(&self->recorder.file.path);
    status->old_take = buffer_text_or_null(&self->recorder.file.backup);
    status->goal.inputs_lost += self->inputs_refused;
    return status;
}

void playback_describe_limit(const playback *self, buffer *text)
{
    cursor_describe_limit(&self->cursor, self->status.tick, text);
}

void playback_view(playback *self, int columns, int rows, bool sampled)
{
    self->view.columns = columns < CQ_STAGE_LIMIT ? columns : CQ_STAGE_LIMIT;
    self->view.rows = rows < CQ_STAGE_LIMIT ? rows : CQ_STAGE_LIMIT;
    self->view.sampled = sampled;
}

void playback_aim(playback *self, runner_aim aim)
{
    self->view.aim = aim;
}

void playback_want(playback *self, runner_list list, bool wanted)
{
    self->view.lists = (self->view.lists & ~(1U << list)) | (unsigned)wanted << list;
}

const cq_grid *playback_screen(const playback *self)
{
    return runner_screen(self->runner);
}

size_t playback_list(const playback *self, runner_list list, const runner_item **items)
{
    return runner_items(self->runner, list, items);
}

size_t playback_fetch(playback *self, runner_list list, const runner_item **items)
{
    playback_want(self, list, true);
    playback_work(self, -1);
    playback_want(self, list, false);
    return playback_list(self, list, items);
}

void playback_list_files(const playback *self, buffer *paths)
{
    const runner_item *art;
    buffer_add(paths, self->options.file, strlen(self->options.file) + 1);
    buffer_add(paths, self->module.built.sources.bytes, self->module.built.sources.length);
    for (size_t i = 0, count = playback_list(self, RUNNER_ART_FILES, &art); i < count; i++)
        buffer_add(paths, art[i].name, strlen(art[i].name) + 1);
}
