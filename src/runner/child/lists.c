/* In the child: the lists that a report can carry. */
#include "child.h"

#include "../../base/ticks.h"
#include "outbox.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_WAITING = 20 };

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

typedef bool leaf_filter(const child *self, cq_id task, const cq_info *info);

static bool takes_keys(const child *self, cq_id task, const cq_info *info)
{
    if (strcmp(info->kind, "key") == 0)
        return true;
    const cq_awaited *awaited;
    return task.bits == cq_stage_prompt(self->stage)->task.bits && awaited_keys(self, &awaited) > 0;
}

static bool awaits_signal_or_test(const child *self, cq_id task, const cq_info *info)
{
    (void)self;
    (void)task;
    return strcmp(info->kind, "wait") == 0 || strcmp(info->kind, "until") == 0;
}

static bool is_other_untimed(const child *self, cq_id task, const cq_info *info)
{
    return info->duration < 0 && !takes_keys(self, task, info) &&
           !awaits_signal_or_test(self, task, info);
}

static bool is_timed(const child *self, cq_id task, const cq_info *info)
{
    return info->duration >= 0 && !takes_keys(self, task, info);
}

static bool is_stalled(const child *self, cq_id task, const cq_info *info)
{
    return awaits_signal_or_test(self, task, info) && tick_of(info->started_at) <= self->tick / 2;
}

/* Returns how many leaves there are so far, listed or not. */
static size_t list_leaves(const child *self, leaf_filter *wanted, size_t count, buffer *list)
{
    for (cq_id task = cq_first_child(self->queue, (cq_id){0}); task.bits;
         task = task_after(self->queue, (cq_id){0}, task, is_running(self, task))) {
        cq_info info = task_info(self->queue, task);
        if (!is_running_leaf(self, task) || !wanted(self, task, &info) || count++ >= MOST_WAITING)
            continue;
        add_place(list, info.source);
        end_string(list);
        add_running_task(self, task, list);
        end_string(list);
    }
    return count;
}

/* Those that wait for input come first, and those that will end of themselves last. */
static void list_waiting(const child *self, buffer *list)
{
    leaf_filter *const order[] = {takes_keys, awaits_signal_or_test, is_other_untimed, is_timed};
    size_t count = 0;
    for (size_t i = 0; i < sizeof order / sizeof *order; i++)
        count = list_leaves(self, order[i], count, list);
    if (count > MOST_WAITING) {
        end_string(list);
        buffer_print(list, "and %zu more", count - MOST_WAITING);
        end_string(list);
    }
}

static void list_stalled(const child *self, buffer *list)
{
    list_leaves(self, is_stalled, 0, list);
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

void send_lists(const child *self, unsigned lists)
{
    static void (*const writers[RUNNER_LISTS])(const child *, buffer *) = {
        [RUNNER_VARIABLES] = list_variables, [RUNNER_BACKLOG] = list_backlog,
        [RUNNER_ART_FILES] = list_art_files, [RUNNER_WAITING] = list_waiting,
        [RUNNER_STALLED] = list_stalled,     [RUNNER_OPTIONS] = list_options,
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

void name_obstacle(const child *self, runner_receiver *receiver)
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
