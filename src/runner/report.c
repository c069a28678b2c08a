/* In the child: tells the parent how the scene stands. */
#include "child.h"

#include "outbox.h"
#include "ticks.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_WAITING = 20, ERROR_BYTES = 32 << 10 };

static void add_place(buffer *text, cq_source source)
{
    buffer_print(text, "%s:%d", source.file ? source.file : "?", source.line);
}

static void add_running_task(const child *self, cq_id task, buffer *text)
{
    char label[NOTE_SIZE];
    cq_description description = {0};
    task_label(self->queue, task, label, sizeof label);
    cq_describe(self->queue, task, &description);
    int64_t began = llround(task_info(self->queue, task).started_at * 1000);
    buffer_print(text, "%s %s%s, since %s s", label,
                 description.waits_for[0] ? "waits for " : "runs", description.waits_for,
                 thousandths_text(began).text);
}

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

static void end_string(buffer *list)
{
    buffer_add(list, "", 1);
}

static void add_pair(buffer *list, const char *name, const char *value)
{
    buffer_add(list, name, strlen(name) + 1);
    buffer_add(list, value, strlen(value) + 1);
}

static void list_variables(const child *self, buffer *list)
{
    const char *name;
    for (size_t i = 0; (name = cq_stage_variable(self->stage, i)); i++)
        if (cq_get(self->stage, name))
            add_pair(list, name, cq_get(self->stage, name));
}

static void list_backlog(const child *self, buffer *list)
{
    const cq_line *line;
    for (size_t i = 0; (line = cq_stage_backlog(self->stage, i)); i++)
        add_pair(list, line->answer && !line->speaker[0] ? ">" : line->speaker, line->text);
}

static void list_art_files(const child *self, buffer *list)
{
    const char *path;
    for (size_t i = 0; (path = cq_stage_file(self->stage, i)); i++)
        add_pair(list, path, "");
}

static bool is_running(const child *self, cq_id task)
{
    return cq_started(self->queue, task) && !cq_finished(self->queue, task);
}

static bool is_running_leaf(const child *self, cq_id task)
{
    if (!is_running(self, task))
        return false;
    for (task = cq_first_child(self->queue, task); task.bits;
         task = cq_next_sibling(self->queue, task))
        if (is_running(self, task))
            return false;
    return true;
}

/* Returns how many leaves there are so far, listed or not. */
static size_t list_leaves(const child *self, bool timed, size_t count, buffer *list)
{
    for (cq_id task = cq_first_child(self->queue, (cq_id){0}); task.bits;
         task = task_after(self->queue, (cq_id){0}, task, is_running(self, task))) {
        cq_info info = task_info(self->queue, task);
        if ((info.duration >= 0) != timed || !is_running_leaf(self, task) ||
            count++ >= MOST_WAITING)
            continue;
        add_place(list, info.source);
        end_string(list);
        add_running_task(self, task, list);
        end_string(list);
    }
    return count;
}

/* Those that will not end of themselves come first. */
static void list_waiting(const child *self, buffer *list)
{
    size_t count = list_leaves(self, true, list_leaves(self, false, 0, list), list);
    if (count > MOST_WAITING) {
        end_string(list);
        buffer_print(list, "and %zu more", count - MOST_WAITING);
        end_string(list);
    }
}

static void list_options(const child *self, buffer *list)
{
    const cq_prompt *prompt = cq_stage_prompt(self->stage);
    for (size_t i = 0; prompt->state == CQ_PROMPT_MENU && i < prompt->option_count; i++) {
        buffer_add(list, prompt->options[i], strlen(prompt->options[i]) + 1);
        add_place(list, task_info(self->queue, prompt->task).source);
        end_string(list);
    }
}

static void send_lists(const child *self, unsigned lists)
{
    static void (*const writers[RUNNER_LISTS])(const child *, buffer *) = {
        [RUNNER_VARIABLES] = list_variables, [RUNNER_BACKLOG] = list_backlog,
        [RUNNER_ART_FILES] = list_art_files, [RUNNER_WAITING] = list_waiting,
        [RUNNER_OPTIONS] = list_options,
    };
    static buffer list;
    for (int i = 0; i < RUNNER_LISTS; i++) {
        if (!(lists & 1U << i))
            continue;
        buffer_clear(&list);
        writers[i](self, &list);
        outbox_send(MESSAGE_LIST, i, buffer_text(&list), list.failed ? 0 : list.length);
    }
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

static void name_obstacle(const child *self, runner_receiver *receiver)
{
    const cq_awaited *awaited;
    cq_id task = cq_stage_prompt(self->stage)->task;
    if (!is_running(self, task) && awaited_keys(self, &awaited) > 0)
        task = awaited[0].task;
    if (!task.bits || !is_running(self, task))
        return;
    buffer text = {0};
    add_place(&text, task_info(self->queue, task).source);
    buffer_print(&text, ": ");
    add_running_task(self, task, &text);
    (void)snprintf(receiver->note, sizeof receiver->note, "%s", buffer_text(&text));
    buffer_release(&text);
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
