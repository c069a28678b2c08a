/* A node as a tree. A row is a label for the inspector; its task is built only as it starts. */
#include "node.h"

#include "../grid/text.h"
#include "perform.h"

#include <cueline/inspect.h>
#include <stdio.h>
#include <stdlib.h>

/* What entering a node and playing a statement cost, beside building its rows. */
enum { WORK_OF_A_NODE = 16, WORK_OF_A_TASK = 16 };

static const char resume_name[] = "the saved place";

static const cq_yarn_statement *statement_of(const cq_row *row)
{
    return &cq_frame_node(row->frame)->statements[row - row->frame->rows];
}

uint32_t cq_statement_after(const cq_yarn_node *node, const cq_yarn_statement *statement)
{
    uint32_t depth = statement->depth, index = statement->index + 1;
    for (; index < node->statement_count; index++) {
        const cq_yarn_statement *next = &node->statements[index];
        if (next->depth <= depth && !next->is_clause)
            break;
        depth = next->depth < depth ? next->depth : depth;
    }
    return index;
}

/* ---- Playing a row ---- */

static cq_id row_of_part(cq_queue *queue)
{
    cq_info info = {.size = sizeof info};
    cq_inspect(queue, cq_current(queue), &info);
    return info.parent;
}

/* Ends the row, and then its node; for a jump or a stop, the nodes that detoured to it too. */
static cq_task *leave(cq_queue *queue, const cq_frame *frame, bool leaves_all)
{
    if (leaves_all)
        frame->thread->next_node = frame->target;
    while (leaves_all && frame->caller)
        frame = frame->caller;
    cq_id node = frame->id;
    cq_finish(queue, row_of_part(queue));
    cq_finish(queue, node);
    return NULL;
}

static cq_task *play_row(cq_queue *queue, void *data)
{
    const cq_row *row = data;
    cq_frame *frame = row->frame;
    const cq_yarn_statement *statement = statement_of(row);
    if ((!statement->is_clause && !cq_frame_reach(frame, statement->index)) ||
        frame->due != statement->index)
        return NULL;
    frame->playing = cq_current(queue);
    frame->after = statement->next;
    cq_run_spend(frame->thread->run, WORK_OF_A_TASK);
    switch (statement->kind) {
    case CQ_YARN_JUMP:
    case CQ_YARN_STOP:
    case CQ_YARN_RETURN:
        return leave(queue, frame, statement->kind != CQ_YARN_RETURN);
    case CQ_YARN_DETOUR:
    case CQ_YARN_NODE_GROUP:
        frame->thread->next_node = frame->target;
        return cq_node_task(frame->thread);
    default:
        return cq_perform(frame);
    }
}

static bool is_taken(cq_queue *queue, void *data)
{
    (void)queue;
    const cq_row *row = data;
    const cq_yarn_statement *statement = statement_of(row);
    return (statement->is_clause || cq_frame_reach(row->frame, statement->index)) && row->taken;
}

static void stop_row(cq_queue *queue, void *state, cq_ending ending)
{
    (void)queue;
    cq_frame *frame = ((const cq_row *)state)->frame;
    cq_thread *thread = frame->thread;
    if (thread->asks_player && ending == CQ_FINISHED)
        thread->run->work = 0;
    thread->asks_player = false;
    if (ending == CQ_CANCELLED)
        frame->after = cq_statement_after(cq_frame_node(frame), statement_of(state));
}

/* ---- What the inspector shows ---- */

/* The row's kind: for a statement in << >>, its first word. Returns the rest of its text. */
static const char *label_row(const cq_yarn_statement *statement, char *kind, size_t size)
{
    const char *text = statement->display;
    switch (statement->kind) {
    case CQ_YARN_LINE:
    case CQ_YARN_OPTION:
        memcpy(kind, statement->kind == CQ_YARN_LINE ? "line\0\0" : "option", sizeof "option");
        text += strncmp(text, "->", 2) == 0 || strncmp(text, "=>", 2) == 0 ? 2 : 0;
        return text + strspn(text, " \t");
    case CQ_YARN_OPTIONS:
    case CQ_YARN_LINE_GROUP:
    case CQ_YARN_NODE_GROUP:
        snprintf(kind, size, "%s", statement->kind == CQ_YARN_OPTIONS ? "options" : "group");
        return "";
    default:
        text += strspn(text, "< \t");
        size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz_");
        bool is_word = length && length < size && strchr(" \t>", text[length]);
        snprintf(kind, size, "%.*s", is_word ? (int)length : 7, is_word ? text : "command");
        text += is_word ? length : 0;
        return text + strspn(text, " \t");
    }
}

/* A row shows the progress of the task that it plays, and what that waits for. */
static void describe_playing(const cq_frame *frame, cq_description *description)
{
    cq_queue *queue = frame->thread->run->queue;
    cq_description inner;
    for (cq_id id = frame->playing; (id = cq_next_running(queue, frame->playing, id)).bits;) {
        if (cq_describe(queue, id, &inner) && inner.waits_for[0]) {
            memcpy(description->waits_for, inner.waits_for, sizeof inner.waits_for);
            description->progress = inner.progress;
            return;
        }
    }
}

static void describe_row(const cq_queue *queue, void *state, cq_description *description)
{
    (void)queue;
    const cq_yarn_statement *statement = statement_of(state);
    const cq_frame *frame = ((const cq_row *)state)->frame;
    char kind[24], text[2 * sizeof description->text];
    snprintf(text, sizeof text, "%s", label_row(statement, kind, sizeof kind));
    size_t length = strlen(text);
    if (!statement->text || statement->kind == CQ_YARN_COMMAND)
        if (length >= 2 && strcmp(text + length - 2, ">>") == 0)
            text[length - 2] = '\0';
    cq_text_sanitize(text, description->text, sizeof description->text);
    description->progress = -1;
    if (frame->due != statement->index || !statement->text)
        return;
    if (frame->thread->plays_stage_task && !frame->thread->inner)
        describe_playing(frame, description);
    else if (frame->thread->wait.id.bits)
        snprintf(description->waits_for, sizeof description->waits_for, "%s to end",
                 frame->thread->wait.is_race        ? "one of them"
                 : frame->thread->wait.labels.count ? "those"
                                                    : "all that its thread has started");
}

/* The engine describes a task that is over only if it has this hook. The frame owns its rows. */
static void keep_row(void *state)
{
    (void)state;
}

/* ---- Building ---- */

typedef struct {
    cq_frame *frame;
    const cq_yarn_node *node;
    uint32_t next;  /* the statement to build */
    uint32_t entry; /* the one to start at; none for the first */
} builder;

static cq_task *play_recap(cq_queue *queue, void *data)
{
    cq_frame *frame = data;
    if (frame->due != CQ_YARN_NONE || !frame->thread->recap.statement)
        return NULL;
    frame->playing = cq_current(queue);
    return cq_perform(frame);
}

static cq_task *mark_entry(const builder *self, uint32_t index, cq_task *task)
{
    if (index != self->entry)
        return task;
    return cq_named_at(CQ_PART, resume_name,
                       CQ_SEQ_PART(CQ_LAZY_PART(play_recap, self->frame), task));
}

static bool may_be_passed(const cq_yarn_statement *statement)
{
    return statement->kind == CQ_YARN_IF || statement->is_clause ||
           statement->condition != CQ_YARN_NONE || statement->once != CQ_YARN_NONE;
}

/* With the deeper statements after it. The compiler limits how deep they go. */
static cq_task *build_row(builder *self) /* NOLINT(misc-no-recursion) */
{
    const cq_yarn_statement *statement = &self->node->statements[self->next];
    cq_row *row = &self->frame->rows[self->next++];
    cq_task *task = CQ_LAZY_PART(play_row, row);
    for (bool first = true; self->next < self->node->statement_count &&
                            self->node->statements[self->next].depth > statement->depth;
         first = false)
        task = cq_append_at(CQ_PART, first ? CQ_SEQ_PART(task) : task, build_row(self));

    char name[24];
    label_row(statement, name, sizeof name);
    cq_kind kind = {.name = name, .stop = stop_row, .destroy = keep_row, .describe = describe_row};
    task = cq_wrap_at((cq_source){self->node->file, (int)statement->line}, &kind, row, task);
    if (may_be_passed(statement))
        task = cq_if_at(CQ_PART, NULL, is_taken, row, task, NULL);
    return mark_entry(self, statement->index, task);
}

/* The story counts a visit as it reaches the end. */
static void reach_end(cq_queue *queue, void *data)
{
    (void)queue;
    cq_frame *frame = data;
    cq_frame_reach(frame, cq_frame_node(frame)->statement_count);
}

static void start_node(cq_queue *queue, void *state)
{
    cq_frame *frame = state;
    frame->id = cq_current(queue);
    frame->thread->frame = frame;
}

static void stop_node(cq_queue *queue, void *state, cq_ending ending)
{
    (void)queue, (void)ending;
    const cq_frame *frame = state;
    frame->thread->frame = frame->caller;
}

static void describe_node(const cq_queue *queue, void *state, cq_description *description)
{
    (void)queue, (void)state;
    description->text[0] = '\0';
}

static cq_frame *new_frame(cq_thread *thread, uint32_t index)
{
    const cq_yarn_node *node = &thread->run->script->nodes[index];
    cq_frame *frame = malloc(sizeof *frame + node->statement_count * sizeof(cq_row));
    if (!frame)
        return NULL;
    *frame = (cq_frame){.thread = thread,
                        .caller = thread->frame,
                        .node = index,
                        .depth = thread->frame ? thread->frame->depth + 1 : 0,
                        .first_once = CQ_YARN_NONE,
                        .due = CQ_YARN_NONE};
    for (uint32_t i = node->statement_count; i-- > 0;) {
        frame->rows[i] = (cq_row){.frame = frame, .next_once = frame->first_once};
        if (node->statements[i].kind == CQ_YARN_IF && node->statements[i].once != CQ_YARN_NONE)
            frame->first_once = i;
    }
    return frame;
}

/* Takes the frame's place from its thread's `resume`, and returns its statement. */
static uint32_t resume(cq_frame *frame)
{
    cq_thread *thread = frame->thread;
    uint32_t index = frame->after = thread->resume[frame->depth].statement;
    bool is_last = frame->depth + 1 == thread->resume_count;
    if (!is_last || thread->resumes_phrase) {
        frame->due = index;
        frame->rows[index].taken = true;
    }
    if (is_last) {
        free(thread->resume);
        thread->resume = NULL;
    } else {
        frame->target = thread->resume[frame->depth + 1].node;
    }
    return index;
}

cq_task *cq_node_task(cq_thread *thread)
{
    static const cq_kind kind = {"node", start_node, NULL, stop_node, free, describe_node};
    cq_story_run *run = thread->run;
    uint32_t index = thread->next_node;
    builder self = {.node = &run->script->nodes[index], .entry = CQ_YARN_NONE};
    cq_source source = {self.node->file, (int)self.node->line};
    thread->next_node = CQ_YARN_NONE;
    if (!cq_run_spend(run, WORK_OF_A_NODE + self.node->statement_count))
        return cq_skipping(run->queue)
                   ? NULL
                   : cq_run_fault(run, source,
                                  "this node is part of a loop that takes no time: "
                                  "it needs a line, options or a <<wait>>");
    if (!(self.frame = new_frame(thread, index)))
        return cq_run_out_of_memory(run, source);
    if (thread->resume)
        self.entry = resume(self.frame);

    cq_task *rows = CQ_SEQ_PART();
    while (self.next < self.node->statement_count)
        rows = cq_append_at(CQ_PART, rows, build_row(&self));
    cq_task *end = mark_entry(&self, self.next, cq_call_at(CQ_PART, NULL, reach_end, self.frame));
    rows = cq_append_at(CQ_PART, rows, end);
    if (self.entry != CQ_YARN_NONE)
        rows = cq_from_at(CQ_PART, resume_name, rows);
    return cq_named_at(source, self.node->name, cq_wrap_at(source, &kind, self.frame, rows));
}
