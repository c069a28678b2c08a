/* Jobs, and what waits for them. */
#include "jobs.h"

#include "thread.h"

#include <cueline/inspect.h>
#include <stdlib.h>

/* ---- Ending jobs ---- */

static void end_job(cq_queue *queue, cq_job *job, void (*end)(cq_queue *, cq_id))
{
    if (job->id.bits)
        end(queue, job->id);
    else if (job->on_start != cq_cancel)
        job->on_start = end;
}

static bool has_label(const cq_job *job, const char *label)
{
    return job->label && strcmp(job->label, label) == 0 && job->on_start != cq_cancel;
}

/* Ending one job ends others, but none is freed before the running callback has returned, and one
 * that is over still leads to the newer ones. */
void cq_jobs_end(cq_story_run *run, const char *label, void (*end)(cq_queue *, cq_id))
{
    for (cq_job *job = run->jobs.oldest; job && run->running; job = job->newer)
        if (job->run && has_label(job, label))
            end_job(run->queue, job, end);
}

/* ---- Waiting for jobs ---- */

static bool is_awaited(const cq_job *job, const cq_thread *thread)
{
    const cq_strings *labels = &thread->wait.labels;
    if (!job->run || !job->label || job->thread == thread || job->on_start == cq_cancel)
        return false;
    return labels->count ? cq_strings_has(labels, job->label)
                         : job->owner == thread && !job->is_endless;
}

/* For a race: the first label that no job has any longer, or NULL. */
static const char *winner(const cq_thread *thread)
{
    const cq_strings *labels = &thread->wait.labels;
    for (size_t i = 0; i < labels->count; i++) {
        const cq_job *job = thread->run->jobs.oldest;
        while (job && !has_label(job, labels->items[i]))
            job = job->newer;
        if (!job)
            return labels->items[i];
    }
    return NULL;
}

static void review_wait(const cq_thread *thread)
{
    if (!thread->wait.id.bits)
        return;
    const cq_job *job = thread->run->jobs.oldest;
    while (job && !is_awaited(job, thread))
        job = job->newer;
    if (!job || (thread->wait.is_race && winner(thread)))
        cq_finish(thread->run->queue, thread->wait.id);
}

static void start_wait(cq_queue *queue, void *state)
{
    cq_thread *thread = state;
    thread->wait.id = cq_current(queue);
    review_wait(thread);
}

/* Skipping a wait skips what it waits for. The first label wins a race that is skipped. */
static void stop_wait(cq_queue *queue, void *state, cq_ending ending)
{
    cq_thread *thread = state;
    cq_story_run *run = thread->run;
    thread->wait.id = (cq_id){0};
    if (ending == CQ_CANCELLED)
        return;
    const char *won = thread->wait.is_race ? winner(thread) : NULL;
    if (thread->wait.is_race && !won)
        won = thread->wait.labels.items[0];
    for (cq_job *job = run->jobs.oldest; job && run->running; job = job->newer)
        if (is_awaited(job, thread))
            end_job(queue, job, won && strcmp(job->label, won) != 0 ? cq_cancel : cq_skip);
}

/* A skip of part of the script starts no slots, so the join itself runs the jobs that wait for one.
 */
cq_task *cq_jobs_wait(cq_thread *thread)
{
    static const cq_kind kind = {.start = start_wait, .stop = stop_wait};
    cq_task *wait = cq_custom_at(CQ_PART, &kind, thread);
    if (!cq_skipping(thread->run->queue))
        return wait;
    cq_task *all = cq_par_at(CQ_PART, NULL);
    for (cq_job *job = thread->run->jobs.oldest, *newer; job; job = newer) {
        newer = job->newer;
        if (job->task && is_awaited(job, thread))
            all = cq_append_at(CQ_PART, all, cq_job_take(job));
    }
    return cq_append_at(CQ_PART, all, wait);
}

/* ---- A job ---- */

static bool waits_for_slot(const cq_job *job)
{
    return job->task && job->label;
}

static void unlist(cq_job *job)
{
    cq_jobs *jobs = &job->run->jobs;
    *(job->older ? &job->older->newer : &jobs->oldest) = job->newer;
    *(job->newer ? &job->newer->older : &jobs->newest) = job->older;
    jobs->count--;
    jobs->waiting -= waits_for_slot(job);
    if (job->owner && job->owner->inner == job)
        job->owner->inner = NULL;
    job->run = NULL;
}

static void start_job(cq_queue *queue, void *state)
{
    cq_job *job = state;
    job->id = cq_current(queue);
    if (job->on_start)
        job->on_start(queue, job->id);
}

/* What a thread has started outlasts it, unless it is cancelled. After a <<run>> with no &, that
 * belongs to the thread that waited, as after a detour. */
static void stop_job(cq_queue *queue, void *state, cq_ending ending)
{
    (void)ending;
    cq_job *job = state;
    cq_story_run *run = job->run;
    if (!run)
        return;
    unlist(job);
    for (cq_job *other = run->jobs.oldest; job->thread && other; other = other->newer) {
        if (other->owner != job->thread)
            continue;
        other->owner = job->label ? NULL : job->owner;
        if (job->thread->was_cancelled && run->running && other->run)
            end_job(queue, other, cq_cancel);
    }
    if (!run->running || cq_finished(queue, run->id))
        return;
    review_wait(run->story);
    for (const cq_job *other = run->jobs.oldest; other && run->running; other = other->newer)
        if (other->run && other->thread)
            review_wait(other->thread);
}

static void destroy_job(void *state)
{
    cq_job *job = state;
    if (job->run) /* the queue refused it */
        stop_job(job->run->queue, job, CQ_CANCELLED);
    cq_thread_free(job->thread);
    cq_phrase_release(&job->command);
    free(job->label);
    free(job);
}

static void describe_thread(const cq_queue *queue, void *state, cq_description *description)
{
    (void)queue, (void)state;
    description->text[0] = '\0';
    description->progress = -1;
}

cq_job *cq_job_new(cq_story_run *run, cq_thread *owner, const char *label)
{
    cq_jobs *jobs = &run->jobs;
    cq_job *job = malloc(sizeof *job);
    char *copy = label ? cq_duplicate(label) : NULL;
    if (!job || (label && !copy)) {
        free(job);
        free(copy);
        return NULL;
    }
    *job = (cq_job){.older = jobs->newest, .run = run, .owner = owner, .label = copy};
    *(jobs->newest ? &jobs->newest->newer : &jobs->oldest) = job;
    jobs->newest = job;
    jobs->count++;
    if (!label)
        owner->inner = job;
    return job;
}

void cq_job_give(cq_job *job, cq_task *task)
{
    job->task = task;
    job->run->jobs.waiting += waits_for_slot(job);
}

/* A command's own task is its row. A thread's row is this wrap, which takes the task's name. */
cq_task *cq_job_take(cq_job *job)
{
    static const cq_kind kind = {"thread", start_job, NULL, stop_job, destroy_job, describe_thread};
    cq_source source = cq_script_source(job->run->script, job->command.statement);
    cq_task *task = job->task;
    job->run->jobs.waiting -= waits_for_slot(job);
    job->task = NULL;
    if (job->thread && job->label && *job->label)
        task = cq_named_at(source, job->label, task);
    return cq_wrap_at(job->thread ? source : CQ_PART, &kind, job, task);
}

void cq_jobs_release(cq_jobs *jobs)
{
    for (cq_job *job = jobs->newest, *older; job; job = older) { /* each before its owner */
        older = job->older;
        unlist(job);
        if (job->task) {
            cq_task_free(job->task);
            destroy_job(job);
        }
    }
    free(jobs->idle);
    *jobs = (cq_jobs){0};
}

/* ---- Slots ---- */

/* Slots are added ahead of need, so that a job always starts before its thread goes on. */
enum { FIRST_SLOTS = 8, SPARE_SLOTS = 4 };

static bool needs_a_slot(const cq_jobs *jobs)
{
    return jobs->waiting > jobs->woken;
}

static void start_idling(cq_queue *queue, void *state)
{
    cq_jobs *jobs = &((cq_story_run *)state)->jobs;
    if (needs_a_slot(jobs)) {
        jobs->woken++;
        cq_finish(queue, cq_current(queue));
    } else {
        jobs->idle[jobs->idle_count++] = cq_current(queue);
    }
}

static void await_growth(cq_queue *queue, void *state)
{
    cq_jobs *jobs = &((cq_story_run *)state)->jobs;
    jobs->growth = cq_current(queue);
    if (jobs->idle_count < SPARE_SLOTS)
        cq_finish(queue, jobs->growth);
}

/* Only cq_finish ends this wait: a skip would pass a plain one. */
static cq_task *wait_until_woken(cq_story_run *run, void (*start)(cq_queue *, void *))
{
    return cq_wrap_at(CQ_PART, &(cq_kind){.start = start}, run, CQ_LOOP_PART(CQ_WAIT_PART()));
}

static cq_task *take_oldest(cq_queue *queue, void *data)
{
    cq_jobs *jobs = &((cq_story_run *)data)->jobs;
    if (jobs->idle_count < SPARE_SLOTS)
        cq_finish(queue, jobs->growth);
    cq_job *oldest = NULL;
    size_t left = jobs->waiting;
    for (cq_job *job = jobs->newest; job && left; job = job->older) {
        left -= waits_for_slot(job);
        oldest = job;
    }
    jobs->woken--;
    return oldest ? cq_job_take(oldest) : NULL;
}

static void fail_to_grow(cq_queue *queue, void *run)
{
    (void)queue;
    cq_run_out_of_memory(run, (cq_source){0});
}

static cq_task *add_slots(cq_queue *queue, void *data)
{
    (void)queue;
    cq_story_run *run = data;
    cq_jobs *jobs = &run->jobs;
    size_t added = jobs->slot_count ? jobs->slot_count : FIRST_SLOTS;
    cq_id *idle = realloc(jobs->idle, (jobs->slot_count + added) * sizeof *idle);
    if (!idle)
        return NULL;
    jobs->idle = idle;
    jobs->slot_count += added;
    cq_task *slots = cq_par_at(CQ_PART, NULL);
    while (added--) {
        cq_task *pass =
            CQ_SEQ_PART(wait_until_woken(run, start_idling), CQ_LAZY_PART(take_oldest, run));
        slots = cq_append_at(CQ_PART, slots, CQ_LOOP_PART(pass));
    }
    return cq_append_at(CQ_PART, slots, cq_jobs_task(run));
}

cq_task *cq_jobs_task(cq_story_run *run)
{
    return CQ_SEQ_PART(wait_until_woken(run, await_growth), CQ_LAZY_PART(add_slots, run),
                       cq_call_at(CQ_PART, NULL, fail_to_grow, run));
}

/* During a skip of only part of the script, no slot starts before the skip is over. The command
 * would then undo the ones after it, so its row plays it. */
static cq_task *take_if_left(cq_queue *queue, void *data)
{
    (void)queue;
    const cq_thread *owner = data;
    cq_job *job = owner->run->jobs.newest;
    bool is_left = job && job->task && job->owner == owner && !job->thread && !job->is_endless &&
                   job->command.statement == owner->phrase.statement;
    return is_left ? cq_job_take(job) : NULL;
}

cq_task *cq_job_launch(cq_job *job)
{
    cq_queue *queue = job->run->queue;
    cq_jobs *jobs = &job->run->jobs;
    if (needs_a_slot(jobs) && jobs->idle_count) {
        jobs->woken++;
        cq_finish(queue, jobs->idle[--jobs->idle_count]);
    }
    return cq_skipping(queue) ? CQ_LAZY_PART(take_if_left, job->owner) : NULL;
}
