/* Writes a save. restore.c reads it, in the same order. */
#include "bookmark.h"
#include "live.h"
#include "node.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    cq_script *script;
    cq_buffer text;
    cq_buffer tasks; /* the IDs for cq_stage_save */
} saver;

/* ---- The story's state ---- */

static void write_story(saver *self)
{
    char name[64];
    cq_story_sample sample = cq_story_sample_of(self->script);
    cq_story_name(self->script, name, sizeof name);
    cq_save_line(&self->text, "story");
    cq_save_string(&self->text, name);
    for (size_t i = 0; i < sample.count; i++)
        cq_save_number(&self->text, sample.hashes[i]);
}

static void write_variables(saver *self)
{
    uint32_t count;
    const cq_yarn_variable *variables = cq_yarn_variables(self->script->program, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (variables[i].is_smart)
            continue;
        cq_save_line(&self->text, "variable");
        cq_save_string(&self->text, variables[i].name);
        cq_save_string(&self->text, cq_yarn_get_text(self->script->story, i));
    }
}

static void write_records(saver *self)
{
    uint32_t count;
    const cq_yarn_record *records = cq_yarn_records(self->script->program, &count);
    for (uint32_t i = 0; i < count; i++) {
        const cq_yarn_record *record = &records[i];
        uint32_t times = cq_yarn_get_record(self->script->story, i);
        if (!times)
            continue;
        cq_save_line(&self->text, record->kind == CQ_YARN_VISITS ? "visits"
                                  : record->kind == CQ_YARN_ONCE ? "once"
                                                                 : "views");
        cq_save_string(&self->text, self->script->nodes[record->node].name);
        cq_save_string(&self->text, record->key);
        cq_save_string(&self->text, strcmp(record->key, record->text_key) ? record->text_key : "");
        cq_save_number(&self->text, times);
    }
}

static void write_live_texts(saver *self)
{
    for (const cq_live_text *live = self->script->live_texts; live; live = live->next) {
        cq_save_line(&self->text, "live");
        cq_save_string(&self->text, live->name);
        cq_reference_write(&self->text, self->script, live->command);
    }
}

/* ---- Threads and jobs ---- */

static void write_values(saver *self, const cq_phrase *phrase)
{
    for (size_t i = 0; i < phrase->statement->value_count; i++) {
        char digits[CQ_YARN_NUMBER_SIZE];
        cq_save_string(&self->text, cq_yarn_type_name(phrase->values[i].type));
        cq_save_string(&self->text, cq_yarn_value_text(phrase->values[i], digits));
    }
}

static void write_phrase(saver *self, const char *word, const cq_phrase *phrase)
{
    if (!phrase->statement)
        return;
    cq_save_line(&self->text, word);
    cq_reference_write(&self->text, self->script, phrase->statement);
    write_values(self, phrase);
}

static void write_progress(saver *self, cq_id task, bool is_the_stages)
{
    size_t index = self->tasks.length / sizeof task;
    if (task.bits && is_the_stages)
        cq_buffer_add(&self->tasks, (const char *)&task, sizeof task);
    cq_save_number(&self->text, !task.bits      ? CQ_NOT_STARTED
                                : is_the_stages ? CQ_FIRST_STAGE_TASK + (uint32_t)index
                                                : CQ_STARTS_AGAIN);
}

static void write_place(saver *self, const cq_frame *frame, uint32_t statement)
{
    const cq_frame *frames[CQ_YARN_MOST_PLACES];
    for (const cq_frame *each = frame; each; each = each->caller)
        frames[each->depth] = each;
    for (uint32_t i = 0; i <= frame->depth; i++) {
        cq_save_line(&self->text, i < frame->depth ? "detour" : "place");
        cq_bookmark_write(&self->text, self->script,
                          (cq_yarn_place){frames[i]->node, /* NOLINT: each depth has a frame */
                                          i < frame->depth ? frames[i]->due : statement});
    }
}

static void write_playing(saver *self, const cq_thread *thread)
{
    cq_save_line(&self->text, "playing");
    write_progress(self, thread->frame->playing, thread->plays_stage_task);
    if (thread->phrase.statement)
        write_values(self, &thread->phrase);
    for (size_t i = 0; i < thread->option_count; i++) {
        cq_save_line(&self->text, "option");
        cq_save_number(&self->text, thread->options[i].available);
        write_values(self, &thread->options[i].phrase);
    }
}

/* A thread is between statements only after a pause, a skip or a cancel from outside. */
static void write_thread(saver *self, const cq_thread *thread)
{
    const cq_frame *frame = thread->frame;
    cq_save_line(&self->text, "thread");
    cq_save_string(&self->text, frame || thread->next_node == CQ_YARN_NONE
                                    ? ""
                                    : self->script->nodes[thread->next_node].name);
    bool is_playing = false;
    if (frame) {
        bool is_over = frame->playing.bits && cq_finished(thread->run->queue, frame->playing);
        bool is_due = frame->due != CQ_YARN_NONE && !frame->playing.bits;
        is_playing = !is_over && (thread->phrase.statement || thread->options);
        write_place(self, frame, is_playing || is_due ? frame->due : frame->after);
        if (is_playing)
            write_playing(self, thread);
        if (thread->recap.statement && !is_over) {
            write_phrase(self, "recap", &thread->recap);
            cq_save_line(&self->text, "recapping");
            write_progress(self, frame->playing, true);
        }
    }
    if (is_playing || !thread->options) {
        write_phrase(self, "menu", &thread->menu);
        write_phrase(self, "prompt", &thread->prompt);
    }
}

static void write_run(saver *self, const cq_story_run *run)
{
    uint32_t threads = run->story->number = 1;
    cq_save_line(&self->text, "run");
    write_thread(self, run->story);
    for (const cq_job *job = run->jobs.oldest; job; job = job->newer) {
        if (job->thread)
            job->thread->number = job->on_start == cq_cancel ? 0 : ++threads;
        if (job->on_start == cq_cancel)
            continue;
        cq_save_line(&self->text, "job");
        cq_save_number(&self->text, job->owner ? job->owner->number : 0);
        cq_save_number(&self->text, job->label != NULL);
        cq_save_string(&self->text, job->label ? job->label : "");
        cq_save_number(&self->text, job->is_endless);
        write_progress(self, job->id, job->is_stage_task);
        write_phrase(self, "command", &job->command);
        if (job->thread)
            write_thread(self, job->thread);
    }
}

/* ---- The whole ---- */

static void write_stage(saver *self)
{
    enum { LIKELY_SIZE = 65536 }; /* so that the stage is mostly written only once */
    cq_buffer_print(&self->text, "\nstage\n");
    size_t start = self->text.length, length = LIKELY_SIZE;
    for (size_t room = 0; length > room;) {
        self->text.length = start;
        char *text = self->tasks.failed ? NULL : cq_buffer_extend(&self->text, room = length);
        length = text ? cq_stage_save(self->script->stage, (const void *)self->tasks.text,
                                      self->tasks.length / sizeof(cq_id), text, room + 1)
                      : 0;
    }
    self->text.failed |= !length;
    self->text.length = start + length;
}

static size_t copy_out(const char *save, size_t length, char *text, size_t size)
{
    if (size) {
        size_t kept = length < size ? length : size - 1;
        memcpy(text, save, kept);
        text[kept] = '\0';
    }
    return length;
}

size_t cq_script_save(const cq_script *script, char *text, size_t size)
{
    if (!script)
        return copy_out("", 0, text, size);
    /* Until a restored run has started, its tasks exist only in the save. */
    for (const cq_story_run *run = script->runs; run; run = run->next)
        if (run->save)
            return copy_out(run->save, strlen(run->save), text, size);

    saver self = {.script = (cq_script *)script}; /* which keeps the outlines that are made */
    cq_save_begin(&self.text);
    write_story(&self);
    for (const cq_story_run *run = script->runs; run; run = run->next)
        write_run(&self, run);
    write_live_texts(&self);
    write_variables(&self);
    write_records(&self);
    write_stage(&self);
    cq_save_end(&self.text);
    size_t length = self.text.failed ? copy_out("", 0, text, size)
                                     : copy_out(self.text.text, self.text.length, text, size);
    free(self.text.text);
    free(self.tasks.text);
    return length;
}
