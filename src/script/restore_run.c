/* Reads a run's threads and jobs from a save. */
#include "restore_run.h"

#include "host.h"
#include "perform.h"

#include <stdlib.h>

typedef struct {
    cq_save_reader *reader;
    cq_script *script;
    cq_story_run *run;
    cq_buffer threads; /* pointers, by their numbers from 1; NULL for one that was left out */
} restorer;

static void need(const restorer *self, bool has_memory)
{
    if (!has_memory)
        cq_save_refuse(self->reader, "out of memory");
}

/* ---- Phrases ---- */

/* Reads the rest of the line. Unless they are `wanted` and fit, the phrase is left without values.
 */
static void read_values(const restorer *self, cq_phrase *phrase, const cq_yarn_statement *statement,
                        bool wanted)
{
    cq_buffer values = {0};
    while (cq_save_line_goes_on(self->reader)) {
        const char *name = cq_save_read_string(self->reader);
        const char *text = cq_save_read_string(self->reader);
        cq_yarn_type type = cq_type_named(name, strlen(name));
        cq_yarn_value value = {0};
        if (type == CQ_YARN_ANY || !cq_yarn_value_parse(text, type, &value))
            cq_save_refuse_damage(self->reader);
        cq_buffer_add(&values, (const char *)&value, sizeof value);
    }
    need(self, !values.failed);
    *phrase = (cq_phrase){statement, NULL};
    if (statement && wanted && !self->reader->cause[0] &&
        values.length == statement->value_count * sizeof(cq_yarn_value))
        need(self, cq_phrase_set(phrase, statement, (const void *)values.text));
    free(values.text);
}

static bool read_phrase(const restorer *self, const char *word, cq_yarn_statement_kind kind,
                        cq_phrase *phrase)
{
    if (!cq_save_has_line(self->reader, word))
        return false;
    bool is_reworded;
    const cq_yarn_statement *statement =
        cq_reference_read(self->reader, self->script, kind, &is_reworded);
    read_values(self, phrase, statement, !is_reworded);
    return true;
}

static void give_values(cq_story_run *run, cq_phrase *phrase)
{
    const cq_yarn_statement *statement = phrase->statement;
    if (!statement || phrase->values || !statement->value_count)
        return;
    cq_yarn_text text;
    run->script->is_busy = true;
    if (!cq_yarn_evaluate(run->script->story, statement, &text) ||
        !cq_phrase_set(phrase, statement, text.values))
        cq_phrase_release(phrase);
    run->script->is_busy = false;
}

static void give_thread_values(cq_thread *thread)
{
    cq_phrase *phrases[] = {&thread->phrase, &thread->menu, &thread->prompt, &thread->recap};
    for (size_t i = 0; i < CQ_COUNT(phrases); i++)
        give_values(thread->run, phrases[i]);
    thread->resumes_phrase &= thread->phrase.statement || thread->options;
}

void cq_restore_phrases(cq_story_run *run)
{
    give_thread_values(run->story);
    for (cq_job *job = run->jobs.oldest; job; job = job->newer) {
        const cq_yarn_statement *command = job->command.statement;
        give_values(run, &job->command);
        if (!job->command.statement) {
            job->command.statement = command; /* for its row */
            job->on_start = cq_cancel;
        }
        if (job->thread)
            give_thread_values(job->thread);
    }
}

/* ---- Threads ---- */

static const cq_yarn_statement *statement_at(const cq_script *script, cq_yarn_place place)
{
    const cq_yarn_node *node = &script->nodes[place.node];
    return place.statement < node->statement_count ? &node->statements[place.statement] : NULL;
}

static void warn_of_edit(const restorer *self, const cq_bookmark *bookmark)
{
    const cq_yarn_node *node = &self->script->nodes[bookmark->place.node];
    const cq_yarn_statement *next = statement_at(self->script, bookmark->place);
    const cq_yarn_statement *shown = bookmark->earlier_line ? bookmark->earlier_line : next;
    cq_script_report(
        self->script->stage, (cq_source){node->file, (int)(shown ? shown->line : node->end_line)},
        false, "the line at which the save was made is gone, so %.100s resumes here, at %s",
        node->title, bookmark->earlier_line ? "the nearest earlier line" : "the nearest place");
}

/* Returns the last that it keeps. If a detour is gone, the thread resumes in its node. */
static cq_bookmark read_places(const restorer *self, cq_thread *thread)
{
    cq_bookmark last = {.finding = CQ_FOUND_UNCHANGED}, next;
    cq_buffer places = {0};
    for (bool is_detour = true; is_detour;) {
        is_detour = cq_save_has_line(self->reader, "detour");
        if (!is_detour && !cq_save_has_line(self->reader, "place")) {
            if (places.length)
                cq_save_refuse_damage(self->reader);
            break;
        }
        if (!cq_bookmark_read(self->reader, self->script, &next) || last.finding == CQ_NOT_FOUND)
            continue;
        last = next;
        cq_buffer_add(&places, (const char *)&last.place, sizeof last.place);
    }
    need(self, !places.failed);
    thread->resume = (void *)places.text;
    thread->resume_count = places.length / sizeof last.place;
    cq_yarn_thread trial;
    if (!cq_yarn_put(self->script->program, &trial, thread->resume, thread->resume_count,
                     CQ_YARN_BEFORE))
        cq_save_refuse_damage(self->reader);
    if (thread->resume_count)
        thread->next_node = thread->resume[0].node;
    if (last.finding == CQ_NOT_FOUND && !self->reader->cause[0]) {
        warn_of_edit(self, &last);
        thread->recap.statement = last.earlier_line;
    }
    return last;
}

/* With no `group`, they are passed over, and the story works them out afresh. */
static void read_options(const restorer *self, cq_thread *thread, const cq_yarn_statement *group)
{
    const cq_yarn_statement *statements = group ? group - group->index : NULL;
    size_t count = 0;
    for (uint32_t i = group ? group->other : CQ_YARN_NONE; i != CQ_YARN_NONE;
         i = statements[i].other)
        count++;
    if (group)
        need(self, (thread->options = calloc(count + 1, sizeof *thread->options)) != NULL);
    for (const cq_yarn_statement *option = group; cq_save_has_line(self->reader, "option");) {
        cq_offered_option unwanted;
        option = option && option->other != CQ_YARN_NONE ? &statements[option->other] : NULL;
        cq_offered_option *offer = option ? &thread->options[thread->option_count++] : &unwanted;
        offer->available = cq_save_read_number(self->reader, 1);
        read_values(self, &offer->phrase, option, true);
        if (option && option->value_count && !offer->phrase.values)
            cq_save_refuse_damage(self->reader);
    }
    if (thread->option_count != count)
        cq_save_refuse_damage(self->reader);
}

static void read_playing(const restorer *self, cq_thread *thread, const cq_bookmark *bookmark)
{
    uint32_t progress = cq_save_read_number(self->reader, UINT32_MAX);
    const cq_yarn_statement *statement = thread->resume_count && bookmark->finding != CQ_NOT_FOUND
                                             ? statement_at(self->script, bookmark->place)
                                             : NULL;
    bool is_group = statement && statement->kind == CQ_YARN_OPTIONS;
    bool is_phrase =
        statement && (statement->kind == CQ_YARN_LINE || statement->kind == CQ_YARN_COMMAND);
    read_values(self, &thread->phrase, is_phrase ? statement : NULL,
                bookmark->finding != CQ_FOUND_REWORDED);
    read_options(self, thread,
                 is_group && bookmark->finding == CQ_FOUND_UNCHANGED ? statement : NULL);
    thread->resumes_phrase = is_phrase || thread->options;
    if (is_phrase || is_group)
        thread->progress = progress;
}

static void read_thread(restorer *self, cq_thread *thread)
{
    thread->next_node = cq_bookmark_read_node(self->reader, self->script);
    cq_bookmark bookmark = read_places(self, thread);
    if (cq_save_has_line(self->reader, "playing"))
        read_playing(self, thread, &bookmark);
    else if (read_phrase(self, "recap", CQ_YARN_LINE, &thread->recap) &&
             cq_save_has_line(self->reader, "recapping"))
        thread->progress = cq_save_read_number(self->reader, UINT32_MAX);
    read_phrase(self, "menu", CQ_YARN_COMMAND, &thread->menu);
    read_phrase(self, "prompt", CQ_YARN_LINE, &thread->prompt);
    if (bookmark.finding == CQ_NOT_FOUND) {
        cq_phrase_release(&thread->prompt);
        cq_phrase_release(&thread->menu);
    }
}

/* ---- Jobs ---- */

static cq_thread *read_owner(const restorer *self)
{
    void *const *threads = (const void *)self->threads.text;
    size_t number =
        cq_save_read_number(self->reader, (uint32_t)(self->threads.length / sizeof *threads));
    return number ? threads[number - 1] : NULL;
}

static void number_thread(restorer *self, void *thread)
{
    cq_buffer_add(&self->threads, (const char *)&thread, sizeof thread);
    need(self, !self->threads.failed);
}

static void read_job(restorer *self)
{
    cq_save_reader *reader = self->reader;
    cq_thread *owner = read_owner(self);
    bool is_beside = cq_save_read_number(reader, 1);
    const char *label = cq_save_read_string(reader);
    bool is_endless = cq_save_read_number(reader, 1);
    uint32_t progress = cq_save_read_number(reader, UINT32_MAX);
    cq_phrase command = {0};
    if (!read_phrase(self, "command", CQ_YARN_COMMAND, &command) ||
        self->run->jobs.count == CQ_MOST_JOBS)
        cq_save_refuse_damage(reader);
    bool has_thread = cq_save_has_line(reader, "thread");
    cq_thread *thread = has_thread ? cq_thread_new(self->run, CQ_YARN_NONE) : NULL;
    need(self, thread || !has_thread);
    if (thread)
        read_thread(self, thread);

    bool has_place = is_beside || (thread && owner && owner->phrase.statement && !owner->inner);
    cq_job *job = NULL;
    if (command.statement && has_place && !reader->cause[0])
        need(self, (job = cq_job_new(self->run, owner, is_beside ? label : NULL)) != NULL);
    else if (is_beside && !reader->cause[0])
        cq_stage_report(self->script->stage, (cq_source){0}, false,
                        "a command that was running beside the script is gone, so it has stopped");
    if (has_thread)
        number_thread(self, job ? thread : NULL);
    if (!job) {
        cq_phrase_release(&command);
        cq_thread_free(thread);
        return;
    }
    job->command = command;
    job->thread = thread;
    job->is_endless = is_endless;
    job->progress = progress;
    cq_job_give(job, CQ_LAZY_PART(cq_perform_saved_job, job));
}

void cq_restore_run(cq_save_reader *reader, cq_story_run *run)
{
    restorer self = {.reader = reader, .script = run->script, .run = run};
    if (!cq_save_has_line(reader, "thread"))
        cq_save_refuse_damage(reader);
    read_thread(&self, run->story);
    number_thread(&self, run->story);
    while (cq_save_has_line(reader, "job"))
        read_job(&self);
    free(self.threads.text);
}
