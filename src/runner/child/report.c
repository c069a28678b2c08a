/* In the child: tells the parent how the scene stands. */
#include "child.h"

#include "../../base/ticks.h"
#include "outbox.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

enum { ERROR_BYTES = 32 << 10, DEEPEST_STACK = 64 << 20 };

/* A loop may make the same mistake at each pass. */
static void send_once(child *self, int type, const char *text)
{
    buffer *sent = &self->errors_sent;
    size_t size = strlen(text) + 1;
    if (sent->length > ERROR_BYTES ||
        (sent->length && memmem(sent->bytes, sent->length, text, size)))
        return;
    buffer_add(sent, text, size);
    outbox_send(type, 0, text, size - 1);
}

void report_error(child *self, const char *text)
{
    send_once(self, MESSAGE_ERROR, text);
}

void report_problems(child *self)
{
    for (const cq_problem *problem; (problem = cq_stage_problem(self->stage, self->problems_sent));
         self->problems_sent++) {
        buffer text = {0};
        if (problem->file)
            buffer_print(&text, "%s:%d: ", problem->file, problem->line);
        buffer_print(&text, "%s", problem->message);
        send_once(self, problem->fatal ? MESSAGE_ERROR : MESSAGE_WARNING, buffer_text(&text));
        buffer_release(&text);
    }
}

static void report_dead_local(child *self, cq_id task, const cq_info *info)
{
    bool writes = strcmp(info->kind, "tween") == 0;
    char label[NOTE_SIZE];
    if (writes || has_callback_label(info->kind))
        task_label(self->queue, task, label, sizeof label);
    else /* a describe hook of the scene's own would read the dead state */
        (void)snprintf(label, sizeof label, "%s", info->kind);
    buffer text = {0};
    buffer_print(&text,
                 "%s:%d: %s: its %s is a local variable, which is gone once the scene's function "
                 "has returned; make it static, or get it from cq_stage_alloc",
                 info->source.file ? info->source.file : "?", info->source.line, label,
                 writes ? "target" : "data");
    send_once(self, writes ? MESSAGE_ERROR : MESSAGE_WARNING, buffer_text(&text));
    buffer_release(&text);
}

/* The stack grows down, and nothing else is mapped in the room that it may grow into. */
void report_dead_locals(child *self, const void *frame)
{
    struct rlimit limit;
    bool limited = getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < DEEPEST_STACK;
    size_t size = limited ? limit.rlim_cur : DEEPEST_STACK;
    const char *dead = (const char *)frame - size;
    for (cq_id task = cq_first_child(self->queue, (cq_id){0}); task.bits;
         task = task_after(self->queue, (cq_id){0}, task, true)) {
        cq_info info = task_info(self->queue, task);
        if ((uintptr_t)info.borrowed - (uintptr_t)dead < size)
            report_dead_local(self, task, &info);
    }
    cq_forget(self->queue, dead, size);
}

static void draw_view(child *self, const runner_request *request, runner_report *report)
{
    report->columns = request->columns ? request->columns : report->stage_columns;
    report->rows = request->rows ? request->rows : report->stage_rows;
    uint64_t revision = cq_stage_revision(self->stage);
    report->drawn = revision != self->drawn_revision || report->columns != self->drawn.columns ||
                    report->rows != self->drawn.rows;
    if (!report->drawn)
        return;
    cq_cell *page = self->shared->pages[!self->shared->shown_page];
    self->drawn = cq_grid_over(page, report->columns, report->rows);
    self->drawn_revision = revision;
    draw_stage(self, &self->drawn);
}

static void show(child *self, const runner_request *request, runner_report *report)
{
    report->shown = true;
    if (request->columns >= 0 && request->rows >= 0)
        draw_view(self, request, report);
    for (int i = 0; request->sampled && i < MOST_TAPS; i++)
        if (self->taps[i].sample)
            self->taps[i].sample(&self->taps[i]);
    send_lists(self, request->lists);
}

static int64_t ticks_until_due(const child *self)
{
    int key;
    int64_t pilot = pilot_due(self, &key);
    int64_t due_in = pilot == NEVER ? NEVER : pilot - self->tick + 1;
    double seconds = cq_next_due(self->queue);
    if (seconds < MOST_SECONDS && tick_of(seconds) < due_in)
        due_in = tick_of(seconds);
    else if (!isinf(seconds) && due_in == NEVER)
        due_in = tick_of(MOST_SECONDS);
    return due_in < 1 || self->pressed ? 1 : due_in;
}

static bool wants_q(const child *self)
{
    const cq_awaited *awaited;
    size_t count = awaited_keys(self, &awaited);
    for (size_t i = 0; i < count; i++)
        if (awaited[i].key == 'q')
            return true;
    return cq_stage_prompt(self->stage)->state == CQ_PROMPT_QUESTION;
}

void report_send(child *self, const runner_request *request, stop_reason reason)
{
    const cq_prompt *prompt = cq_stage_prompt(self->stage);
    runner_report report = {
        .reason = reason,
        .tick = self->tick,
        .ended = has_ended(self),
        .deciding = prompt->state == CQ_PROMPT_MENU || prompt->state == CQ_PROMPT_QUESTION,
        .highlighted = prompt->highlighted,
        .stage_columns = cq_stage_columns(self->stage),
        .stage_rows = cq_stage_rows(self->stage),
        .automatic = self->automatic,
        .text_speed = self->text_speed,
    };
    report.wants_q = !report.ended && wants_q(self);
    const cq_awaited *awaited;
    report.wants_key = !report.ended && awaited_keys(self, &awaited) > 0;
    report.due_in = report.ended ? NEVER : ticks_until_due(self);
    if (reason == STOP_CUED)
        cue_name_receiver(self, &request->cue, &report.receiver);
    if (reason == STOP_CUED && request->cue.type == CUE_MENU)
        send_lists(self, 1U << RUNNER_OPTIONS);
    if (reason == STOP_IDLE || reason == STOP_OVERDUE)
        name_obstacle(self, &report.receiver);
    if (request->show && reason != STOP_CUED && (self->tick >= request->until || report.ended))
        show(self, request, &report);
    report_problems(self);
    outbox_flush_taps();
    outbox_send(MESSAGE_REPORT, 0, &report, sizeof report);
    outbox_flush();
}
