/* A run of a script: the task that cq_script_run returns. Its tree is
 *
 *     script
 *       node             the story's own thread, which builds each node afresh as it enters it
 *         row...         a statement, with its lines, branches or the node of its detour
 *       job...           a command with an &, or a thread
 */
#ifndef CUELINE_SCRIPT_RUN_H
#define CUELINE_SCRIPT_RUN_H

#include "jobs.h"

typedef struct cq_script_run {
    struct cq_script_run *next; /* of the script's, from when it is built until it ends */
    cq_script *script;
    cq_queue *queue;
    cq_id id;
    bool running;
    uint32_t first_node;
    struct cq_script_thread *story; /* its own thread */
    cq_jobs jobs;
    char *save; /* that it was restored from, until it starts */

    /* What it has done since time last passed or the player last answered. */
    double instant;
    size_t work;
} cq_story_run;

/* The task of a new run, and in `*made` the run, or NULL if memory ran out. */
cq_task *cq_run_task(cq_script *script, uint32_t node, cq_story_run **made);

/* Ends the run as cancelled, with a fatal problem. Returns NULL, for a builder to return. */
cq_task *cq_run_fault(cq_story_run *run, cq_source source, const char *cause);
cq_task *cq_run_out_of_memory(cq_story_run *run, cq_source source);

/* Counts work. False once there has been so much at one instant that it must be a loop. */
bool cq_run_spend(cq_story_run *run, size_t work);

/* For the engine's builders. A cq_repeat, unlike a cq_forever, goes on in a skip. */
#define CQ_SEQ_PART(...) cq_seq_at(CQ_PART, CQ_LIST(__VA_ARGS__))
#define CQ_LAZY_PART(builder, data) cq_lazy_at(CQ_PART, NULL, builder, data)
#define CQ_LOOP_PART(task) CQ_SEQ_PART(cq_repeat_at(CQ_PART, 1e18, task))
#define CQ_WAIT_PART() cq_custom_at(CQ_PART, &(const cq_kind){.name = NULL}, NULL)

#endif
