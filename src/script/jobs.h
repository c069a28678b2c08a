/* Jobs: the commands and threads that run beside a script, and what waits for them. */
#ifndef CUELINE_SCRIPT_JOBS_H
#define CUELINE_SCRIPT_JOBS_H

#include "text.h"

enum { CQ_MOST_JOBS = 10000 };

/* How far a saved task had come. From CQ_FIRST_STAGE_TASK on, it gives an index for
 * cq_stage_resume.
 */
enum { CQ_NOT_STARTED, CQ_STARTS_AGAIN, CQ_FIRST_STAGE_TASK };

struct cq_script_run;
struct cq_script_thread;

typedef struct cq_job {
    struct cq_job *older, *newer;
    struct cq_script_run *run;       /* NULL once it is over */
    struct cq_script_thread *owner;  /* the thread that started it; NULL once that has ended */
    struct cq_script_thread *thread; /* of a <<run>>, which it owns; or NULL */
    cq_phrase command;
    char *label; /* "" for none; NULL for a <<run>> without an & */
    bool is_endless, is_stage_task;
    uint32_t progress; /* if it comes from a save */

    cq_task *task;                       /* until it is given a place in the tree */
    cq_id id;                            /* once it has started */
    void (*on_start)(cq_queue *, cq_id); /* a cancel or a skip that came before then */
} cq_job;

/* The engine adds no child to a running group. So jobs run in slots: loops under the script's task
 * that wait for a job, and double in number when few are idle. A pause or a skip of the script
 * therefore reaches its jobs. */
typedef struct {
    cq_job *oldest, *newest;
    size_t count, waiting; /* `waiting` are waiting for a slot */

    cq_id *idle; /* the wait of each slot that has no job */
    size_t idle_count, slot_count, woken;
    cq_id growth; /* the wait that more slots follow */
} cq_jobs;

typedef struct {
    cq_id id; /* while it runs */
    cq_strings labels;
    bool is_race;
} cq_job_wait;

/* The part that holds a run's slots. */
cq_task *cq_jobs_task(struct cq_script_run *run);
void cq_jobs_release(cq_jobs *jobs);

/* Adds a job, which then needs its command, any thread, and its task. NULL if memory ran out. */
cq_job *cq_job_new(struct cq_script_run *run, struct cq_script_thread *owner, const char *label);
void cq_job_give(cq_job *job, cq_task *task);

/* Has a slot start the job. Returns what the command's row should play, or NULL. */
cq_task *cq_job_launch(cq_job *job);

/* The job's task, for a row to play in place of a slot. */
cq_task *cq_job_take(cq_job *job);

/* Applies cq_cancel or cq_skip to each job with that label. */
void cq_jobs_end(struct cq_script_run *run, const char *label, void (*end)(cq_queue *, cq_id));

/* The task of the thread's `wait`. */
cq_task *cq_jobs_wait(struct cq_script_thread *thread);

#endif
