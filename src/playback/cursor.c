/* A place in a take: says what its next step waits for, and turns steps into inputs. */
#include "cursor.h"

#include "../grid/text.h"
#include "../runner/wording.h"
#include "../take/words.h"

#include <string.h>

/* How many pages that the take does not know are turned in a row: before a decision, and after. */
enum { MOST_NEW_LINES = 1000, MOST_NEW_LAST_LINES = 10 };

static const await_type await_for[] = {
    [ABOUT_TEXT] = AWAIT_TEXT, [ABOUT_SOUND] = AWAIT_SOUND, [ABOUT_MUSIC] = AWAIT_MUSIC};

void cursor_rewind(take_cursor *self, bool new_build)
{
    memset(&self->at, 0, sizeof self->at);
    buffer_clear(&self->stop.text);
    if (new_build) {
        buffer_clear(&self->absent_until);
        self->stop_count = 0;
    }
}

void cursor_go_to_end(take_cursor *self, int64_t tick)
{
    cursor_rewind(self, true);
    self->at.step = self->take->steps.count;
    self->at.done_at = self->at.recorded_at = tick;
}

void cursor_release(take_cursor *self)
{
    buffer_release(&self->stop.text);
    buffer_release(&self->absent_until);
}

const take_step *cursor_step(const take_cursor *self)
{
    const step_list *steps = &self->take->steps;
    bool left = !buffer_text_or_null(&self->stop.text) && self->at.step < steps->count;
    return left ? &steps->steps[self->at.step] : NULL;
}

const take_step *cursor_key(const take_cursor *self)
{
    return self->at.key < self->take->keys.count ? &self->take->keys.steps[self->at.key] : NULL;
}

int64_t cursor_key_tick(const take_cursor *self)
{
    const take_step *key = cursor_key(self);
    if (!key || (self->take->is_save && cursor_step(self)))
        return NEVER;
    return key->tick + (self->take->is_save ? self->at.done_at : 0);
}

scene_input cursor_pass_key(take_cursor *self)
{
    return (scene_input){STEP_PRESS, .value = (int)self->take->keys.steps[self->at.key++].value};
}

bool cursor_has_inputs_left(const take_cursor *self)
{
    for (size_t i = self->at.step; i < self->take->steps.count; i++)
        if (step_is_input(&self->take->steps.steps[i]))
            return true;
    return cursor_key(self) != NULL;
}

bool cursor_has_setting_due(const take_cursor *self, int64_t tick)
{
    const take_step *step = cursor_step(self);
    return step && is_setting(step->verb) && self->at.ready <= tick &&
           (step->tick < 0 || step->tick + self->at.shift <= tick);
}

static bool has_receiver(const take_step *step)
{
    return step->task && strcmp(step->task, TAKE_NOBODY) != 0;
}

static void complete(take_cursor *self, const take_step *step, int64_t tick)
{
    if (step->tick >= 0) {
        self->at.recorded_at = step->tick;
        self->at.shift = tick - step->tick;
    }
    self->at.step++;
    self->at.typed = self->at.option_count = 0;
    self->at.lines_passed = 0;
    self->at.ignored = (cq_id){0};
    self->at.done_at = tick;
}

/* The key that the step presses next; 0 if it presses none. */
static int key_of(const take_cursor *self, const take_step *step, size_t *bytes)
{
    int key = step->verb == STEP_PRESS ? (int)step->value : 0;
    if (step->verb == STEP_TYPE || step->verb == STEP_PASTE) {
        const char *rest = step->text + self->at.typed;
        *bytes = cq_text_decode(rest, strlen(rest), &key);
    }
    return self->at.option_count ? key_for_option(self->at.option, self->at.highlighted) : key;
}

/* Looking for a text draws the stage at every tick, which a rewind should not have to repeat.
 * NULL if memory ran out. */
static int64_t *absent_until(take_cursor *self)
{
    buffer *ticks = &self->absent_until;
    while (ticks->length <= self->at.step * sizeof(int64_t) && !ticks->failed)
        buffer_add(ticks, &(int64_t){0}, sizeof(int64_t));
    return ticks->failed ? NULL : (int64_t *)(void *)ticks->bytes + self->at.step;
}

/* ---- What a step needs ---- */

/* An input whose receiver started after the input before it keeps its distance from that start,
 * wherever an edit has moved it. Any other keeps its distance from the input before it. */
static runner_await await_receiver(const take_cursor *self, const take_step *step, int key)
{
    bool by_hand = step->tick < 0 && step->waited < 0; /* given as soon as the task runs */
    return (runner_await){.type = step->dialogue ? AWAIT_DIALOGUE : AWAIT_TASK,
                          .text = step->task,
                          .key = key,
                          .due = step->tick < 0 ? self->at.done_at : step->tick + self->at.shift,
                          .waited = by_hand ? 0 : step->waited,
                          .may_be_early = step->waited >= 0 &&
                                          step->tick - step->waited >= self->at.recorded_at,
                          .page = step->page,
                          .dialogue = step->dialogue,
                          .identity = step->identity,
                          .option = step->option,
                          .lead_in = step->lead_in,
                          .has_twin = step->has_twin,
                          .among = step->among,
                          .since = self->at.done_at,
                          .ignored = self->at.ignored};
}

static int64_t begins_at(take_cursor *self, const take_step *step, int key)
{
    int64_t ready = self->at.ready;
    if (step->verb == STEP_SLEEP)
        return later(ready, self->at.done_at) + step->value;
    if (step->verb == STEP_WAIT && absent_until(self))
        return later(ready, *absent_until(self));
    if (step->tick >= 0 && !has_receiver(step))
        return later(ready, step->tick + self->at.shift);
    /* Before the first tick no task has started, so none could take a press. */
    return later(ready, key && step->tick < 0 ? 1 : 0);
}

step_need cursor_next_need(take_cursor *self, int64_t tick, bool ended)
{
    const take_step *step = cursor_step(self);
    if (!step)
        return (step_need){.type = NEED_NOTHING};
    size_t bytes;
    int key = key_of(self, step, &bytes);
    int64_t begins = begins_at(self, step, key);
    if (!ended && tick < begins)
        return (step_need){NEED_TIME, .until = begins};
    if (has_receiver(step))
        return (step_need){NEED_AWAIT, .await = await_receiver(self, step, key)};
    if (step->verb == STEP_WAIT || step->verb == STEP_EXPECT)
        return (step_need){step->verb == STEP_WAIT ? NEED_AWAIT : NEED_TEST,
                           .await = {await_for[step->value], .text = step->text}};
    if (step->verb == STEP_CHOOSE && !self->at.option_count)
        return (step_need){NEED_AWAIT, .await = {.type = AWAIT_MENU}};
    if (step->verb == STEP_SHOT)
        return (step_need){.type = NEED_SHOT};
    if (step_is_input(step) && !ended)
        return (step_need){NEED_TEST, .await = {AWAIT_RECEIVER, .key = key}};
    complete(self, step, tick);
    return (step_need){.type = NEED_AGAIN};
}

/* ---- Stopping ---- */

static buffer *stop_replay(take_cursor *self, const take_step *step, const runner_report *report)
{
    self->stop.needs_input = report->reason == STOP_IDLE && !step->task;
    self->stop.names_obstacle = false;
    self->stop_count++;
    if (self->take->path && step->line > 0)
        buffer_print(&self->stop.text, "%s:%d: ", self->take->path, step->line);
    buffer_print(&self->stop.text, "replay stopped at %s s: ", ticks_text(report->tick).text);
    return &self->stop.text;
}

static void name_awaited(const take_step *step, buffer *why)
{
    if (step->verb == STEP_WAIT) {
        buffer_print(why, step->value == ABOUT_SOUND   ? "the scene never plays "
                          : step->value == ABOUT_MUSIC ? "the music never becomes "
                                                       : "the stage never shows ");
        take_write_quoted(step->text, why);
    } else if (step->verb == STEP_CHOOSE) {
        buffer_print(why, "no menu opens");
    } else {
        buffer_print(why, "this %s", step_verbs[step->verb]);
        if (step->verb == STEP_PRESS) {
            buffer_print(why, " of ");
            key_write((int)step->value, why);
        }
        buffer_print(why, " cannot reach task %s", step->task);
        if (step->dialogue && (step->option || *step->identity)) {
            buffer_print(why, " (%s ", step->option ? "option" : dialogue_words[step->dialogue]);
            take_write_quoted(step->option ? step->option : step->identity, why);
            buffer_print(why, ")");
        }
    }
}

static void give_up(take_cursor *self, const take_step *step, const runner *scene,
                    const runner_report *report)
{
    buffer *why = stop_replay(self, step, report);
    if (step->verb == STEP_EXPECT) {
        buffer_print(why, "expected ");
        take_write_quoted(step->text, why);
        buffer_print(why, step->value == ABOUT_SOUND ? ", which has not played since the last input"
                          : step->value == ABOUT_MUSIC ? ", which is not the music"
                                                       : ", which the stage does not show");
        return;
    }
    name_awaited(step, why);
    const runner_item *obstacle;
    if (report->ended) {
        buffer_print(why, ": the scene has ended");
    } else if (report->reason == STOP_TASK_OVER) {
        buffer_print(why, ", which is already over");
    } else if (runner_items(scene, RUNNER_OBSTACLE, &obstacle) > 0) {
        buffer_print(why, "\n");
        word_wait(obstacle, true, why);
        self->stop.names_obstacle = true;
    } else {
        buffer_print(why, report->reason == STOP_IDLE ? ": nothing more happens" : " in an hour");
    }
}

void cursor_describe_limit(const take_cursor *self, int64_t tick, buffer *text)
{
    const take_step *step = cursor_step(self);
    if (!step || !self->take->path)
        return;
    buffer_print(text, "%s:%d: ", self->take->path, step->line);
    if (step->verb == STEP_WAIT) {
        buffer_print(text, step->value == ABOUT_TEXT ? "the stage never showed "
                                                     : "the scene never played ");
        take_write_quoted(step->text, text);
        buffer_print(text, " before");
    } else if (step->verb == STEP_CHOOSE && !self->at.option_count) {
        buffer_print(text, "no menu opened before");
    } else {
        buffer_print(text, "still at this line at");
    }
    buffer_print(text, " the limit of %s s\n", ticks_text(tick).text);
}

/* ---- From a report to an input ---- */

/* `count` if there is none. */
static size_t find_option(const take_step *step, const runner_item *options, size_t count)
{
    if (!step->text)
        return (size_t)step->value <= count ? (size_t)step->value - 1 : count;
    for (size_t i = 0; i < count; i++)
        if (strcmp(options[i].name, step->text) == 0)
            return i;
    for (size_t i = 0; i < count; i++)
        if (cq_text_equivalent(options[i].name, step->text))
            return i;
    size_t index = 0;
    while (index < count && !same_word(options[index].name, step->text))
        index++;
    return index;
}

static void report_missing_option(take_cursor *self, const take_step *step, const runner *scene,
                                  const runner_report *report)
{
    const runner_item *options;
    size_t count = runner_items(scene, RUNNER_OPTIONS, &options);
    buffer *why = stop_replay(self, step, report);
    buffer_print(why, "the menu has no option ");
    if (step->text || step->option)
        take_write_quoted(step->text ? step->text : step->option, why);
    else
        buffer_print(why, "%d", (int)step->value);
    for (size_t i = 0; i < count; i++) {
        buffer_print(why, i == 0 ? "; it offers " : ", ");
        take_write_quoted(options[i].name, why);
    }
}

static void report_doubt(take_cursor *self, const take_step *step, const runner_report *report)
{
    buffer *why = stop_replay(self, step, report);
    name_awaited(step, why);
    buffer_print(why, ": after an edit, it is in doubt whether it was meant for %s",
                 report->receiver.note);
}

static void begin_choosing(take_cursor *self, const take_step *step, const runner *scene,
                           const runner_report *report)
{
    const runner_item *options;
    size_t count = runner_items(scene, RUNNER_OPTIONS, &options);
    self->at.option = find_option(step, options, count);
    self->at.highlighted = report->highlighted;
    if (self->at.option < count) {
        self->at.option_count = count;
        return;
    }
    report_missing_option(self, step, scene, report);
}

/* After an edit, a press may have nothing left to do, or would do what it was never meant to. */
static bool is_to_be_dropped(const take_step *step, const runner_receiver *receiver)
{
    if (step->task && !has_receiver(step))
        return receiver->task.bits != 0;
    if (step->dialogue == DIALOGUE_MENU && !step->option)
        return receiver->chooses;
    return step->page != PAGE_NONE && receiver->page > step->page;
}

static scene_input next_input(take_cursor *self, const take_step *step, const runner_report *report)
{
    size_t bytes = 0;
    key_of(self, step, &bytes);
    int key = report->receiver.key;
    bool moves_down = (self->at.option_count || step->option) && key == CQ_KEY_DOWN;
    if (moves_down && self->at.option_count)
        self->at.highlighted = (self->at.highlighted + 1) % self->at.option_count;
    self->at.typed += bytes;
    bool has_more = moves_down || (step->verb == STEP_TYPE && step->text[self->at.typed]) ||
                    (step->page == PAGE_CLOSE && report->receiver.page == PAGE_TURN);

    /* A line written by hand shows its effect to the next one. */
    if (has_more || (step->tick < 0 && !is_setting(step->verb)))
        self->at.ready = report->tick + 1;
    if (!has_more)
        complete(self, step, report->tick);
    if (step->verb <= STEP_PRESS)
        return (scene_input){STEP_PRESS, .value = key};
    return (scene_input){step->verb, (int)step->value, report->receiver.task, step->text};
}

/* ---- After an edit ---- */

/* Whether the step was, as far as can be told, recorded for that task. */
static bool is_for(const take_step *step, const runner_receiver *receiver)
{
    if (!has_receiver(step) || step->dialogue != receiver->dialogue)
        return false;
    bool same_place = strcmp(step->task, receiver->address) == 0;
    if (!step->dialogue)
        return same_place;
    return same_words(step->identity, receiver->identity) ||
           (step->dialogue != DIALOGUE_LINE && same_place && step->among == receiver->among);
}

/* Dropping a step that only reads a line changes no decision. */
static bool only_reads(const take_step *step)
{
    return step->dialogue == DIALOGUE_LINE || step->verb == STEP_END || is_setting(step->verb) ||
           (step->task && !has_receiver(step));
}

/* Whether the awaited line has been removed, since something later in the take has come first. */
static bool is_removed(const take_cursor *self, const runner_receiver *receiver)
{
    const take_step *first = cursor_step(self), *step = first;
    const take_step *end = self->take->steps.steps + self->take->steps.count;
    for (; step < end && only_reads(step); step++)
        if (step->verb != STEP_END && is_for(step, receiver))
            return true;
    if (step < end)
        return is_for(step, receiver);

    /* No decision is left to aim for, and it is better to stop early than to pass unread lines. */
    return receiver->dialogue == DIALOGUE_LINE &&
           (same_words(self->take->open_at_end, receiver->identity) ||
            receiver->among < first->among || self->at.lines_passed == MOST_NEW_LAST_LINES);
}

static scene_input meet_other_task(take_cursor *self, const take_step *step,
                                   const runner_report *report)
{
    const runner_receiver *receiver = &report->receiver;
    if (step->dialogue == DIALOGUE_LINE && is_removed(self, receiver)) {
        complete(self, step, report->tick);
    } else if (receiver->dialogue == DIALOGUE_LINE && self->at.lines_passed++ < MOST_NEW_LINES) {
        self->at.ready = report->tick + 1;
        return (scene_input){STEP_PRESS, .value = CQ_KEY_ENTER};
    } else {
        self->at.ignored = receiver->task;
    }
    return (scene_input){.verb = STEP_NONE};
}

scene_input cursor_accept(take_cursor *self, const runner *scene, const runner_report *report)
{
    const take_step *step = cursor_step(self);
    if (step->verb == STEP_WAIT && absent_until(self))
        *absent_until(self) = report->tick;
    bool met = report->reason == STOP_AWAITED;
    bool cannot_be_met = report->ended || step->verb == STEP_EXPECT ||
                         report->reason == STOP_IDLE || report->reason == STOP_TASK_OVER ||
                         report->reason == STOP_OVERDUE;
    bool already_read = report->reason == STOP_TASK_OVER && step->page != PAGE_NONE;
    already_read |= report->ended && step->dialogue == DIALOGUE_LINE;
    bool would_choose = has_receiver(step) && step->tick >= 0 && !step->dialogue &&
                        self->take->version != 1 && report->receiver.chooses;
    if (report->reason == STOP_OTHER_TASK)
        return meet_other_task(self, step, report);

    if (step->verb == STEP_SHOT || already_read ||
        (met && (!step_is_input(step) || is_to_be_dropped(step, &report->receiver))))
        complete(self, step, report->tick);
    else if (met && step->verb == STEP_CHOOSE && !self->at.option_count)
        begin_choosing(self, step, scene, report);
    else if (met && report->receiver.verdict == MATCH_NO_OPTION)
        report_missing_option(self, step, scene, report);
    else if (met && (report->receiver.verdict == MATCH_IN_DOUBT || would_choose))
        report_doubt(self, step, report);
    else if (met)
        return next_input(self, step, report);
    else if (cannot_be_met)
        give_up(self, step, scene, report);
    return (scene_input){.verb = STEP_NONE};
}
