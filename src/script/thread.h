/* A thread: a place in the script, and the task that plays one node after another from there. */
#ifndef CUELINE_SCRIPT_THREAD_H
#define CUELINE_SCRIPT_THREAD_H

#include "run.h"

typedef struct {
    cq_phrase phrase;
    bool available;
} cq_offered_option;

typedef struct cq_script_thread {
    cq_story_run *run;
    cq_id id;
    uint32_t next_node;            /* to be entered, by a jump or a detour; or none */
    struct cq_script_frame *frame; /* the node that it is in, or NULL between two */
    size_t entries_in_skip;
    bool was_cancelled;

    /* The line, command or options that it has come to. */
    cq_phrase phrase;
    cq_offered_option *options;
    size_t option_count;
    bool asks_player, plays_stage_task;

    cq_phrase menu, prompt; /* a <<menu>> for the next options, and the line that is its prompt */
    cq_job *inner;          /* the thread of a <<run>> without an & */
    cq_job_wait wait;       /* of a <<join>> or a <<race>> */

    /* Where it starts, in place of the top of `next_node`: each detour, and then its own place. */
    cq_yarn_place *resume;
    size_t resume_count;
    bool resumes_phrase; /* the last place has been reached already, and its values are above */
    cq_phrase recap;     /* a line to say first, in place of one that an edit has removed */
    uint32_t progress;   /* of the first task that it plays: see CQ_NOT_STARTED */
    uint32_t number;     /* in the save that is being written */
} cq_thread;

/* NULL if memory ran out. */
cq_thread *cq_thread_new(cq_story_run *run, uint32_t node);
void cq_thread_reset(cq_thread *thread, uint32_t node);
void cq_thread_free(cq_thread *thread);

/* A part, which borrows the thread. */
cq_task *cq_thread_task(cq_thread *thread);

/* Forgets what it had come to. Options use up the <<menu>> before them. */
void cq_thread_move_on(cq_thread *thread);

/* Copies the line, command or options that a step gave. False if memory ran out. */
bool cq_thread_note_event(cq_thread *thread, const cq_yarn_event *event);

#endif
