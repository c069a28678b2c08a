/* A command as a task: the game's, the stage's, or one that acts on the script's own threads. */
#include "perform.h"

#include "host.h"

#include <stdlib.h>

typedef struct {
    cq_story_run *run;
    cq_thread *thread; /* that has come to it; NULL for a job from a save */
    const cq_phrase *phrase;
    bool is_restored;
    cq_thread *started; /* by a <<run>> */

    cq_source source;
    cq_command_words words;
    bool is_endless, is_stage_task;
} command_call;

static cq_task *call_host(const command_call *call, const cq_host_command *command)
{
    const char **words = calloc(call->words.count + 1, sizeof *words);
    cq_script_host *host = words ? cq_script_host_of(call->run->script->stage) : NULL;
    if (!host) {
        free(words);
        return cq_run_out_of_memory(call->run, call->source);
    }
    for (size_t i = 0; i < call->words.count; i++)
        words[i] = call->words.words[i].text;
    host->restores_command = call->is_restored;
    cq_task *task = command->call(call->run->queue, (int)call->words.count, words, command->data);
    host->restores_command = false;
    free(words);
    return task;
}

static cq_task *start_thread(command_call *call, const cq_arguments *arguments)
{
    uint32_t node = cq_yarn_find_node(call->run->script->program, arguments->name);
    if (!call->started && !(call->started = cq_thread_new(call->run, node)))
        return cq_run_out_of_memory(call->run, call->source);
    cq_task *task = cq_thread_task(call->started);
    return arguments->object.stage ? cq_with_at(CQ_PART, arguments->object, task) : task;
}

static cq_task *wait_for_jobs(const command_call *call, cq_arguments *arguments, bool is_race)
{
    cq_job_wait *wait = &call->thread->wait;
    cq_strings_release(&wait->labels);
    *wait = (cq_job_wait){.labels = arguments->items, .is_race = is_race};
    arguments->items = (cq_strings){0};
    return cq_jobs_wait(call->thread);
}

static cq_task *build(command_call *call, const cq_stage_command *command, cq_arguments *arguments)
{
    /* After an edit, a saved job's command may no longer be one that can be a job. */
    if (!call->thread && command->flow != (call->started ? CQ_FLOW_RUN : CQ_FLOW_NONE))
        return NULL;
    switch (command->flow) {
    case CQ_FLOW_RUN:
        return start_thread(call, arguments);
    case CQ_FLOW_JOIN:
    case CQ_FLOW_RACE:
        return wait_for_jobs(call, arguments, command->flow == CQ_FLOW_RACE);
    case CQ_FLOW_CANCEL:
    case CQ_FLOW_SKIP:
        for (const char *const *label = arguments->list; *label; label++)
            cq_jobs_end(call->run, *label, command->flow == CQ_FLOW_SKIP ? cq_skip : cq_cancel);
        return NULL;
    case CQ_FLOW_MENU:
        return cq_phrase_set(&call->thread->menu, call->phrase->statement, call->phrase->values)
                   ? NULL
                   : cq_run_out_of_memory(call->run, call->source);
    default:
        call->is_endless = command->is_endless && command->is_endless(arguments);
        call->is_stage_task = true;
        if (call->thread)
            call->thread->asks_player = command->asks_player && !call->words.label;
        return command->build(arguments);
    }
}

static cq_task *call_command(command_call *call)
{
    cq_script *script = call->run->script;
    const char *name = call->words.count ? call->words.words[0].text : "";
    const cq_host_command *own = cq_script_host_command(script, name);
    if (own)
        return call_host(call, own);

    cq_arguments arguments = {.script = script,
                              .source = call->source,
                              .phrase = call->phrase,
                              .is_restored = call->is_restored};
    arguments.has_row = !call->words.label;
    const cq_stage_command *command = cq_command_read(&arguments, &call->words);
    cq_task *task = command ? build(call, command, &arguments) : NULL;
    if (!command && !arguments.cause[0])
        cq_run_out_of_memory(call->run, call->source);
    else if (!command && !cq_strings_has(&script->game_commands, name))
        cq_stage_report(script->stage, call->source, false, arguments.cause);
    cq_arguments_release(&arguments);
    return task;
}

static cq_task *start_job(const command_call *call, cq_task *task)
{
    cq_story_run *run = call->run;
    cq_phrase command = {0};
    bool has_room = run->jobs.count < CQ_MOST_JOBS;
    /* A game's command may have ended the thread. */
    bool goes_on = !cq_finished(run->queue, cq_current(run->queue));
    cq_job *job = has_room && goes_on &&
                          cq_phrase_set(&command, call->phrase->statement, call->phrase->values)
                      ? cq_job_new(run, call->thread, call->words.label)
                      : NULL;
    if (!job) {
        cq_task_free(task);
        cq_thread_free(call->started);
        cq_phrase_release(&command);
        if (!has_room)
            return cq_run_fault(
                run, call->source,
                "10,000 commands and threads are running beside the script already");
        return goes_on ? cq_run_out_of_memory(run, call->source) : NULL;
    }
    job->command = command;
    job->thread = call->started;
    job->is_endless = call->is_endless;
    job->is_stage_task = call->is_stage_task;
    cq_job_give(job, task);
    return job->label ? cq_job_launch(job) : cq_job_take(job);
}

static cq_task *build_command(cq_queue *queue, void *data)
{
    (void)queue;
    command_call *call = data;
    call->source = cq_script_source(call->run->script, call->phrase->statement);
    call->words = cq_command_split(cq_phrase_text(call->phrase));
    if (!call->words.split)
        return cq_run_out_of_memory(call->run, call->source);
    cq_task *task = call_command(call);
    if (task && !call->started && call->words.label && *call->words.label)
        task = cq_named_at(call->source, call->words.label, task);
    if (task && call->thread && (call->words.label || call->started))
        task = start_job(call, task);
    else if (call->thread)
        call->thread->plays_stage_task = call->is_stage_task;
    free(call->words.split);
    return task;
}

static cq_task *build_statement(cq_queue *queue, void *data)
{
    cq_frame *frame = data;
    cq_thread *thread = frame->thread;
    const cq_phrase *phrase = frame->due == CQ_YARN_NONE ? &thread->recap : &thread->phrase;
    command_call call = {.run = thread->run, .thread = thread, .phrase = phrase};
    call.is_restored = thread->progress != CQ_NOT_STARTED;
    thread->progress = CQ_NOT_STARTED;
    thread->plays_stage_task = !phrase->statement || phrase->statement->kind == CQ_YARN_LINE;
    if (!phrase->statement)
        return cq_perform_options(frame, &cq_frame_node(frame)->statements[frame->due]);
    if (phrase->statement->kind == CQ_YARN_LINE)
        return cq_perform_line(thread, phrase);
    if (thread->inner && thread->inner->task) /* from a save */
        return cq_job_take(thread->inner);
    return build_command(queue, &call);
}

static cq_task *build_from(cq_story_run *run, uint32_t progress, cq_builder *builder, void *data)
{
    return progress < CQ_FIRST_STAGE_TASK
               ? builder(run->queue, data)
               : cq_stage_resume(run->script->stage, progress - CQ_FIRST_STAGE_TASK, builder, data);
}

cq_task *cq_perform(cq_frame *frame)
{
    return build_from(frame->thread->run, frame->thread->progress, build_statement, frame);
}

cq_task *cq_perform_saved_job(cq_queue *queue, void *data)
{
    (void)queue;
    cq_job *job = data;
    command_call call = {.run = job->run,
                         .phrase = &job->command,
                         .is_restored = job->progress != CQ_NOT_STARTED,
                         .started = job->thread};
    cq_task *task = build_from(job->run, job->progress, build_command, &call);
    job->is_stage_task = call.is_stage_task;
    return task;
}
