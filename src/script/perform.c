/* A command as a task: the game's, the stage's, or one that acts on the script's own threads. */
#include "perform.h"

#include "host.h"

#include <stdlib.h>

typedef struct {
    cq_thread *thread;
    cq_story_run *run;
    const cq_phrase *phrase;
    cq_source source;
    cq_command_words words;
    cq_thread *started; /* by a <<run>> */
    bool is_endless;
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
    host->restores_command = call->thread->resumes_phrase;
    cq_task *task = command->call(call->run->queue, (int)call->words.count, words, command->data);
    host->restores_command = false;
    free(words);
    return task;
}

static cq_task *start_thread(command_call *call, const cq_arguments *arguments)
{
    call->started =
        cq_thread_new(call->run, cq_yarn_find_node(call->run->script->program, arguments->name));
    if (!call->started)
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

    cq_arguments arguments = {.script = script, .source = call->source, .phrase = call->phrase};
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
    if (!call->run->running) { /* a game's command has ended it */
        cq_task_free(task);
        return NULL;
    }
    cq_job *job =
        cq_job_new(call->run, call->thread, call->phrase, call->words.label, task, call->started);
    if (!job)
        return NULL;
    job->is_endless = call->is_endless;
    if (job->label)
        return cq_job_launch(job);
    call->thread->inner = job;
    return cq_job_take(job);
}

static cq_task *perform_command(cq_thread *thread)
{
    command_call call = {.thread = thread, .run = thread->run, .phrase = &thread->phrase};
    call.source = cq_script_source(call.run->script, call.phrase->statement);
    call.words = cq_command_split(cq_phrase_text(call.phrase));
    if (!call.words.split)
        return cq_run_out_of_memory(call.run, call.source);
    cq_task *task = call_command(&call);
    if (task && (call.words.label || call.started))
        task = start_job(&call, task);
    free(call.words.split);
    return task;
}

cq_task *cq_perform(cq_frame *frame, const cq_yarn_statement *statement)
{
    if (statement->kind == CQ_YARN_OPTIONS)
        return cq_perform_options(frame, statement);
    return statement->kind == CQ_YARN_LINE ? cq_perform_line(frame->thread)
                                           : perform_command(frame->thread);
}
