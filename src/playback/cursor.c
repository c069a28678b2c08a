/* Works through a take's steps: says what each waits for, and turns it into inputs. */
#include "cursor.h"

#include "../base/ticks.h"
#include "../grid/text.h"
#include "../take/words.h"

#include <string.h>

static int64_t later(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

const take_step *replay_step(const replay *self, const take *script)
{
    bool left = !self->stopped && self->step < script->steps.count;
    return left ? &script->steps.steps[self->step] : NULL;
}

bool replay_has_inputs_left(const replay *self, const take *script)
{
    for (size_t i = self->step; i < script->steps.count; i++)
        if (step_is_input(&script->steps.steps[i]))
            return true;
    return self->key < script->keys.count;
}

static bool has_receiver(const take_step *step)
{
    return step->task && strcmp(step->task, TAKE_NOBODY) != 0;
}

static void complete(replay *self, const take_step *step, int64_t tick)
{
    if (step->tick >= 0) {
        self->recorded_at = step->tick;
        self->shift = tick - step->tick;
    }
    self->step++;
    self->typed = 0;
    self->choosing = false;
    self->done_at = tick;
}

/* The key that the step presses next; 0 if it presses none. */
static int key_of(const replay *self, const take_step *step, size_t *bytes)
{
    int key = step->verb == STEP_PRESS ? (int)step->value : 0;
    if (step->verb == STEP_TYPE)
        *bytes = cq_text_decode(step->text + self->typed, strlen(step->text + self->typed), &key);
    if (self->choosing)
        key = self->moves > 0 ? CQ_KEY_DOWN : self->choice_key;
    return key;
}

/* ---- Orders ---- */

/* An input whose receiver started after the input before it keeps its distance from that start,
 * wherever an edit has moved it. Any other keeps its distance from the input before it. */
static replay_order await_receiver(const replay *self, const take_step *step, int key)
{
    int64_t due = step->tick < 0 ? self->done_at : step->tick + self->shift;
    bool follows_start = step->waited >= 0 && step->tick - step->waited >= self->recorded_at;
    runner_cue cue = {.type = CUE_TASK,
                      .key = key,
                      .not_before = follows_start ? 0 : due,
                      .due = due,
                      .waited = step->waited,
                      .page = step->page};
    if (step->tick < 0 && step->waited < 0)
        cue.waited = 0; /* written by hand: as soon as the task runs */
    return (replay_order){.type = ORDER_AWAIT, .cue = cue, .cue_text = step->task};
}

static int64_t begins_at(const replay *self, const take_step *step, int key)
{
    if (step->verb == STEP_SLEEP)
        return later(self->ready, self->done_at) + step->value;
    if (step->tick >= 0 && !has_receiver(step))
        return later(self->ready, step->tick + self->shift);
    /* Before the first tick no task has started, so none could take a press. */
    return later(self->ready, key && step->tick < 0 ? 1 : 0);
}

replay_order replay_next(replay *self, const take *script, int64_t tick, bool ended)
{
    const take_step *step = replay_step(self, script);
    if (!step)
        return (replay_order){.type = ORDER_NONE};
    size_t bytes;
    int key = key_of(self, step, &bytes);
    if (!ended && tick < begins_at(self, step, key))
        return (replay_order){.type = ORDER_SLEEP, .until = begins_at(self, step, key)};
    if (has_receiver(step))
        return await_receiver(self, step, key);
    if (step->verb == STEP_WAIT || step->verb == STEP_EXPECT)
        return (replay_order){.type = step->verb == STEP_WAIT ? ORDER_AWAIT : ORDER_NOW,
                              .cue = {.type = CUE_TEXT},
                              .cue_text = step->text};
    if (step->verb == STEP_CHOOSE && !self->choosing)
        return (replay_order){.type = ORDER_AWAIT, .cue = {.type = CUE_MENU}};
    if (step->verb == STEP_SHOT)
        return (replay_order){.type = ORDER_SHOT};
    if (step_is_input(step) && !ended)
        return (replay_order){.type = ORDER_NOW, .cue = {.type = CUE_NOW, .key = key}};
    complete(self, step, tick);
    return (replay_order){.type = ORDER_DONE};
}

/* ---- Answers ---- */

static void begin_reason(const take *script, const take_step *step, int64_t tick, buffer *why)
{
    if (script->path && step->line > 0)
        buffer_print(why, "%s:%d: ", script->path, step->line);
    buffer_print(why, "replay stopped at %s s: ", ticks_text(tick).text);
}

static void name_awaited(const take_step *step, buffer *why)
{
    if (step->verb == STEP_WAIT) {
        buffer_print(why, "the stage never shows ");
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
    }
}

static replay_verdict give_up(const take *script, const take_step *step,
                              const runner_report *report, buffer *why)
{
    begin_reason(script, step, report->tick, why);
    if (step->verb == STEP_EXPECT) {
        buffer_print(why, "expected ");
        take_write_quoted(step->text, why);
        buffer_print(why, ", which the stage does not show");
        return VERDICT_STOP;
    }
    name_awaited(step, why);
    if (report->ended)
        buffer_print(why, ": the scene has ended");
    else if (report->reason == STOP_TASK_OVER)
        buffer_print(why, ", which is already over");
    else if (report->receiver.note[0])
        buffer_print(why, "\n%s", report->receiver.note);
    else
        buffer_print(why, report->reason == STOP_IDLE ? ": nothing more happens" : " in an hour");
    return VERDICT_STOP;
}

/* `count` if there is none. */
static size_t find_option(const take_step *step, const runner_pair *options, size_t count)
{
    if (!step->text)
        return (size_t)step->value <= count ? (size_t)step->value - 1 : count;
    for (size_t i = 0; i < count; i++)
        if (strcmp(options[i].name, step->text) == 0)
            return i;
    size_t index = 0;
    while (index < count && !same_word(options[index].name, step->text))
        index++;
    return index;
}

static replay_verdict begin_choosing(replay *self, const take *script, const runner *scene,
                                     const runner_report *report, buffer *why)
{
    const take_step *step = replay_step(self, script);
    const runner_pair *options;
    size_t count = runner_pairs(scene, RUNNER_OPTIONS, &options);
    size_t index = find_option(step, options, count);
    if (index < count) {
        bool has_digit = index < 9;
        self->choosing = true;
        self->choice_key = has_digit ? '1' + (int)index : CQ_KEY_ENTER;
        self->moves = has_digit ? 0 : (index + count - report->highlighted) % count;
        return VERDICT_GO_ON;
    }
    begin_reason(script, step, report->tick, why);
    buffer_print(why, "the menu has no option ");
    if (step->text)
        take_write_quoted(step->text, why);
    else
        buffer_print(why, "%d", (int)step->value);
    for (size_t i = 0; i < count; i++) {
        buffer_print(why, i == 0 ? "; it offers " : ", ");
        take_write_quoted(options[i].name, why);
    }
    return VERDICT_STOP;
}

/* After an edit, a press may have nothing left to do, or would do what it was never meant to. */
static bool is_needless(const take_step *step, const runner_receiver *receiver)
{
    if (step->task && !has_receiver(step))
        return receiver->task.bits != 0;
    if (receiver->page == PAGE_NONE || step->page == PAGE_NONE)
        return false;
    return receiver->page > step->page;
}

static replay_verdict give_input(replay *self, const take_step *step, const runner_report *report,
                                 take_step *input)
{
    size_t bytes = 0;
    int key = key_of(self, step, &bytes);
    *input = key ? step_of(STEP_PRESS, key) : step_of(step->verb, step->value);
    self->typed += bytes;
    bool has_more = (step->verb == STEP_TYPE && step->text[self->typed]) ||
                    (self->choosing && self->moves-- > 0) ||
                    (step->page == PAGE_CLOSE && report->receiver.page == PAGE_TURN);

    /* A line written by hand shows its effect to the next one. */
    if (has_more || (step->tick < 0 && step->verb != STEP_AUTO && step->verb != STEP_SPEED))
        self->ready = report->tick + 1;
    if (!has_more)
        complete(self, step, report->tick);
    return VERDICT_INPUT;
}

replay_verdict replay_answer(replay *self, const take *script, const runner *scene,
                             const runner_report *report, take_step *input, buffer *why)
{
    const take_step *step = replay_step(self, script);
    bool cued = report->reason == STOP_CUED;
    bool hopeless = report->ended || step->verb == STEP_EXPECT || report->reason == STOP_IDLE ||
                    report->reason == STOP_TASK_OVER || report->reason == STOP_OVERDUE;
    bool already_read = report->reason == STOP_TASK_OVER && step->page != PAGE_NONE;

    if (step->verb == STEP_SHOT || already_read ||
        (cued && (!step_is_input(step) || is_needless(step, &report->receiver)))) {
        complete(self, step, report->tick);
        return VERDICT_GO_ON;
    }
    if (!cued)
        return hopeless ? give_up(script, step, report, why) : VERDICT_GO_ON;
    if (step->verb == STEP_CHOOSE && !self->choosing)
        return begin_choosing(self, script, scene, report, why);
    return give_input(self, step, report, input);
}
