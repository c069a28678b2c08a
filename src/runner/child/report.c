/* In the child: tells the parent how the scene stands. */
#include "scene.h"

#include "../wording.h"
#include "guard.h"
#include "outbox.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

enum { ERROR_BYTES = 32 << 10, DEEPEST_STACK = 64 << 20 };

/* A loop may make the same mistake at each pass. */
static void send_once(int type, const char *text)
{
    static buffer sent; /* each text with its terminator */
    if (sent.length > ERROR_BYTES)
        return;
    for (size_t at = 0; at < sent.length; at += strlen(sent.bytes + at) + 1)
        if (strcmp(sent.bytes + at, text) == 0)
            return;
    buffer_add(&sent, text, strlen(text) + 1);
    outbox_send(type, 0, text, strlen(text));
}

void report_error(const char *text)
{
    send_once(MESSAGE_ERROR, text);
}

static int64_t last_error_at = -1;

void report_problems(const running_scene *scene)
{
    static size_t sent;
    if (sent < scene->problems_at_load)
        sent = scene->problems_at_load;
    for (const cq_problem *problem; (problem = cq_stage_problem(scene->stage, sent)); sent++) {
        buffer text = {0};
        word_problem(problem, &text);
        if (problem->fatal)
            last_error_at = scene->tick;
        send_once(problem->fatal    ? MESSAGE_ERROR
                  : problem->advice ? MESSAGE_ADVICE
                                    : MESSAGE_WARNING,
                  buffer_text(&text));
        buffer_release(&text);
    }
}

static void report_dead_local(const running_scene *scene, cq_id task, const cq_info *info)
{
    bool writes = (info->traits & (CQ_TRAIT_TWEEN | CQ_TRAIT_CUSTOM)) == CQ_TRAIT_TWEEN;
    char label[NOTE_SIZE];
    if (writes || has_callback_label(info->traits))
        task_label(scene->queue, task, label, sizeof label);
    else /* a describe hook of the scene's own would read the dead state */
        (void)snprintf(label, sizeof label, "%s", info->kind);
    buffer text = {0};
    buffer_print(&text,
                 "%s:%d: %s: its %s is a local variable, which is gone once the scene's function "
                 "has returned; make it static, or get it from cq_stage_alloc",
                 info->source.file ? info->source.file : "?", info->source.line, label,
                 writes ? "target" : "data");
    send_once(writes ? MESSAGE_ERROR : MESSAGE_WARNING, buffer_text(&text));
    buffer_release(&text);
}

/* The stack grows down, and nothing else is mapped in the room that it may grow into. */
void report_dead_locals(const running_scene *scene, const void *frame)
{
    struct rlimit limit;
    bool limited = getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < DEEPEST_STACK;
    size_t size = limited ? limit.rlim_cur : DEEPEST_STACK;
    const char *dead = (const char *)frame - size;
    for (cq_id task = cq_first_child(scene->queue, (cq_id){0}); task.bits;
         task = cq_walk_next(scene->queue, (cq_id){0}, task, true)) {
        cq_info info = task_info(scene->queue, task);
        if ((uintptr_t)info.borrowed - (uintptr_t)dead < size)
            report_dead_local(scene, task, &info);
    }
    cq_forget(scene->queue, dead, size);
}

static void draw(cq_stage *stage, const runner_view *view, shared_memory *shared,
                 runner_report *report)
{
    static cq_grid picture; /* the last one */
    static uint64_t revision;
    report->columns = view->columns ? view->columns : report->stage_columns;
    report->rows = view->rows ? view->rows : report->stage_rows;
    report->drawn = revision != cq_stage_revision(stage) || report->columns != picture.columns ||
                    report->rows != picture.rows;
    if (!report->drawn)
        return;
    picture = cq_grid_over(shared->pages[!shared->shown_page], report->columns, report->rows);
    revision = cq_stage_revision(stage);
    guard_draw(stage, &picture);
}

static int64_t ticks_until_due(const running_scene *scene)
{
    int64_t press_at = autoplay_due(scene, NULL);
    int64_t due_in = press_at == NEVER ? NEVER : press_at - scene->tick + 1;
    double seconds = cq_next_due(scene->queue);
    if (seconds < MOST_SECONDS && tick_of(seconds) < due_in)
        due_in = tick_of(seconds);
    else if (!isinf(seconds) && due_in == NEVER)
        due_in = tick_of(MOST_SECONDS);
    return due_in < 1 || scene->pressed ? 1 : due_in;
}

static void describe_input(const running_scene *scene, runner_report *report)
{
    const cq_prompt *prompt = cq_stage_prompt(scene->stage);
    report->dialogue = identify_dialogue(scene, report->identity);
    report->wants_q = report->dialogue == DIALOGUE_QUESTION;
    report->highlighted = prompt->highlighted;
    report->option_count = prompt->option_count;
    const cq_awaited *awaited;
    size_t count = awaited_keys(scene, &awaited);
    report->wants_key = count > 0;
    for (size_t i = 0; i < count; i++)
        report->wants_q |= awaited[i].key == 'q';
    report->due_in = ticks_until_due(scene);
}

void report_send(const running_scene *scene, const runner_request *request, stop_reason reason,
                 shared_memory *shared)
{
    runner_report report = {
        .reason = reason,
        .tick = scene->tick,
        .due_in = NEVER,
        .ended = has_ended(scene),
        .stage_columns = cq_stage_columns(scene->stage),
        .stage_rows = cq_stage_rows(scene->stage),
        .automatic = autoplay_mode(),
        .text_speed = scene->text_speed,
        .reading = reading_describe(scene),
    };
    if (!report.ended)
        describe_input(scene, &report);
    bool has_receiver = reason == STOP_AWAITED || reason == STOP_OTHER_TASK;
    if (has_receiver)
        await_name_receiver(scene, &request->await, reason, &report.receiver);
    if (reason == STOP_AWAITED && (request->await.type == AWAIT_MENU || report.receiver.verdict))
        send_lists(scene, 1U << RUNNER_OPTIONS);
    if (reason == STOP_IDLE || reason == STOP_OVERDUE)
        send_lists(scene, 1U << RUNNER_OBSTACLE);

    const runner_view *view = &request->view;
    report.shown =
        request->show && !has_receiver && (scene->tick >= request->until || report.ended);
    if (report.shown)
        objects_aim(scene, &view->aim);
    if (report.shown && view->columns >= 0 && view->rows >= 0)
        draw(scene->stage, view, shared, &report);
    if (report.shown && view->sampled)
        outbox_sample_probes();
    if (report.shown)
        send_lists(scene, view->lists);
    report_problems(scene);
    report.ended_on_error = report.ended && last_error_at == scene->tick;
    outbox_flush_probes();
    outbox_send(MESSAGE_REPORT, 0, &report, has_receiver ? sizeof report : SHORT_REPORT_BYTES);
    outbox_flush();
}
