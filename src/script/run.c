/* A run of a script. */
#include "run.h"

#include "../grid/text.h"
#include "host.h"
#include "names.h"
#include "thread.h"

#include <cueline/inspect.h>
#include <stdio.h>
#include <stdlib.h>

/* In statements built. It keeps a run within the engine's limit of trees made in one update. */
enum { MOST_WORK = 2000000 };

cq_task *cq_run_fault(cq_story_run *run, cq_source source, const char *cause)
{
    cq_stage_report(run->script->stage, source, true, cause);
    cq_cancel(run->queue, run->id);
    return NULL;
}

cq_task *cq_run_out_of_memory(cq_story_run *run, cq_source source)
{
    return cq_run_fault(run, source, "out of memory");
}

bool cq_run_spend(cq_story_run *run, size_t work)
{
    if (run->instant != cq_now(run->queue))
        run->work = 0;
    run->instant = cq_now(run->queue);
    bool has_room = run->work < MOST_WORK;
    run->work += work;
    return has_room;
}

static cq_story_run **link_to(cq_story_run *run)
{
    cq_story_run **link = &run->script->runs;
    while (*link && *link != run)
        link = &(*link)->next;
    return link;
}

static void leave_script(cq_story_run *run)
{
    cq_story_run **link = link_to(run);
    if (*link)
        *link = run->next;
    run->next = NULL;
}

static void start(cq_queue *queue, void *state)
{
    cq_story_run *run = state;
    if (queue != run->queue) {
        cq_stage_report(run->script->stage, (cq_source){0}, true,
                        "cq_script_run: this is not the queue of the script's stage");
        cq_cancel(queue, cq_current(queue));
        return;
    }
    *link_to(run) = run;
    run->id = cq_current(queue);
    run->running = true;
    run->work = 0;
    free(run->save);
    run->save = NULL;
}

/* It is then as it was built, since a loop may start it again. */
static void stop(cq_queue *queue, void *state, cq_ending ending)
{
    (void)queue, (void)ending;
    cq_story_run *run = state;
    run->running = false;
    cq_jobs_release(&run->jobs);
    cq_thread_reset(run->story, run->first_node);
    leave_script(run);
}

static void destroy(void *state)
{
    cq_story_run *run = state;
    cq_jobs_release(&run->jobs);
    cq_thread_free(run->story);
    leave_script(run);
    free(run->save);
    free(run);
}

static void describe(const cq_queue *queue, void *state, cq_description *description)
{
    (void)queue;
    const char *path = ((const cq_story_run *)state)->script->path;
    const char *slash = strrchr(path, '/');
    cq_text_sanitize(slash && slash[1] ? slash + 1 : path, description->text,
                     sizeof description->text);
    description->progress = -1;
}

static void finish(cq_queue *queue, void *data)
{
    cq_finish(queue, ((const cq_story_run *)data)->id);
}

cq_task *cq_run_task(cq_script *script, uint32_t node, cq_story_run **made)
{
    static const cq_kind kind = {"script", start, NULL, stop, destroy, describe};
    cq_source source = {script->nodes[node].file, (int)script->nodes[node].line};
    cq_story_run *run = *made = malloc(sizeof *run);
    if (run) {
        *run = (cq_story_run){
            .script = script, .queue = cq_stage_queue(script->stage), .first_node = node};
        run->story = cq_thread_new(run, node);
    }
    if (!run || !run->story) {
        free(run);
        *made = NULL;
        return cq_invalid_at(source, NULL);
    }
    *link_to(run) = run;
    cq_task *story =
        CQ_SEQ_PART(cq_thread_task(run->story), cq_call_at(CQ_PART, NULL, finish, run));
    cq_task *both = cq_par_at(CQ_PART, CQ_LIST(cq_jobs_task(run), story));
    cq_task *task = cq_wrap_at(source, &kind, run, CQ_SEQ_PART(both));

    /* A wrap that could not be built has destroyed the run, which was the script's newest. */
    const cq_story_run *newest = script->runs;
    while (newest && newest->next)
        newest = newest->next;
    *made = newest == *made ? *made : NULL;
    return task;
}

cq_task *cq_script_run(cq_script *script, const char *name)
{
    if (!script)
        return cq_invalid_at((cq_source){0}, "cq_script_run: the script did not load");
    uint32_t node = cq_script_first_node(script, name);
    cq_story_run *run;
    if (node != CQ_YARN_NONE)
        return cq_run_task(script, node, &run);
    const char *likely = cq_names_guess_node(script, name).likely;
    char cause[400], safe[400];
    snprintf(cause, sizeof cause, "%.200s has no node \"%.60s\"%s%.60s%s", script->path, name,
             likely ? "; did you mean " : "", likely ? likely : "", likely ? "?" : "");
    cq_text_sanitize(cause, safe, sizeof safe);
    return cq_invalid_at((cq_source){0}, safe);
}
