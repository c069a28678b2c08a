/* Keeps what a thread has come to, and enters its nodes one after another. */
#include "thread.h"

#include "node.h"

#include <stdlib.h>

/* A skip takes the first option of every menu, so a story with a hub would never end. */
enum { MOST_ENTRIES_IN_A_SKIP = 1000 };

cq_thread *cq_thread_new(cq_story_run *run, uint32_t node)
{
    cq_thread *thread = malloc(sizeof *thread);
    if (thread)
        *thread = (cq_thread){.run = run, .next_node = node};
    return thread;
}

void cq_thread_move_on(cq_thread *thread)
{
    if (thread->options) {
        for (size_t i = 0; i < thread->option_count; i++)
            cq_phrase_release(&thread->options[i].phrase);
        free(thread->options);
        cq_phrase_release(&thread->menu);
        cq_phrase_release(&thread->prompt);
    }
    cq_phrase_release(&thread->phrase);
    cq_phrase_release(&thread->recap);
    thread->options = NULL;
    thread->option_count = 0;
    thread->resumes_phrase = false;
}

void cq_thread_reset(cq_thread *thread, uint32_t node)
{
    cq_thread_move_on(thread);
    cq_phrase_release(&thread->menu);
    cq_phrase_release(&thread->prompt);
    cq_strings_release(&thread->wait.labels);
    free(thread->resume);
    *thread = (cq_thread){.run = thread->run, .next_node = node};
}

void cq_thread_free(cq_thread *thread)
{
    if (thread)
        cq_thread_reset(thread, CQ_YARN_NONE);
    free(thread);
}

bool cq_thread_note_event(cq_thread *thread, const cq_yarn_event *event)
{
    if (event->kind == CQ_YARN_EVENT_LINE || event->kind == CQ_YARN_EVENT_COMMAND)
        return cq_phrase_set(&thread->phrase, event->statement, event->text.values);
    if (event->kind != CQ_YARN_EVENT_OPTIONS)
        return true;
    if (!(thread->options = calloc(event->option_count + 1, sizeof *thread->options)))
        return false;
    thread->option_count = event->option_count;
    for (size_t i = 0; i < event->option_count; i++) {
        const cq_yarn_option *option = &event->options[i];
        thread->options[i].available = option->available;
        if (!cq_phrase_set(&thread->options[i].phrase, option->statement, option->text.values))
            return false;
    }
    return true;
}

static cq_task *enter_next_node(cq_queue *queue, void *data)
{
    cq_thread *thread = data;
    thread->entries_in_skip = cq_skipping(queue) ? thread->entries_in_skip + 1 : 0;
    if (thread->next_node == CQ_YARN_NONE) {
        cq_finish(queue, thread->id);
        return NULL;
    }
    if (thread->entries_in_skip <= MOST_ENTRIES_IN_A_SKIP)
        return cq_node_task(thread);
    thread->next_node = CQ_YARN_NONE;
    return CQ_WAIT_PART(); /* as a cq_forever does, it ends once nothing timed is left */
}

static void start(cq_queue *queue, void *state)
{
    ((cq_thread *)state)->id = cq_current(queue);
}

static void stop(cq_queue *queue, void *state, cq_ending ending)
{
    (void)queue;
    ((cq_thread *)state)->was_cancelled = ending == CQ_CANCELLED;
}

cq_task *cq_thread_task(cq_thread *thread)
{
    static const cq_kind kind = {.start = start, .stop = stop};
    return cq_wrap_at(CQ_PART, &kind, thread, CQ_LOOP_PART(CQ_LAZY_PART(enter_next_node, thread)));
}
