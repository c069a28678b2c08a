/* A node as a tree, with a row for each statement. */
#ifndef CUELINE_SCRIPT_NODE_H
#define CUELINE_SCRIPT_NODE_H

#include "thread.h"

typedef struct {
    struct cq_script_frame *frame;
    uint32_t next_once; /* the next <<once>> of the node after this one, or none */
    bool taken;         /* of a branch, an option or a line that may be passed over */
    bool held, spent;   /* of an <<if>> or a <<once>>: its test, and its flag before the step */
} cq_row;

/* One visit to a node. */
typedef struct cq_script_frame {
    cq_thread *thread;
    struct cq_script_frame *caller; /* the node that detoured to it, or NULL */
    uint32_t node, depth;
    cq_id id;
    uint32_t first_once;

    /* The statement that the last step stopped at, which may be the node's end; or none. */
    uint32_t due;
    uint32_t target; /* the node that a jump or a detour there leads to */
    cq_id playing;   /* the part that holds that statement's task, once it has started */
    uint32_t after;  /* where the node goes on when that has ended */
    cq_row rows[];
} cq_frame;

/* Enters the thread's `next_node`. NULL if that ended the thread or the run. */
cq_task *cq_node_task(cq_thread *thread);

/* Where a node goes on after a statement, its body, and the clauses beside it. */
uint32_t cq_statement_after(const cq_yarn_node *node, const cq_yarn_statement *statement);

/* The story's `tested` hook. */
void cq_node_note_test(void *script, const cq_yarn_statement *statement, bool result);

/* The action that takes an option. Its data is the option's row. */
void cq_node_choose(cq_queue *queue, void *data);

static inline const cq_yarn_node *cq_frame_node(const cq_frame *frame)
{
    return &frame->thread->run->script->nodes[frame->node];
}

/* ---- step.c ---- */

/* Has the story run up to its next event from this statement, unless it is that far already. False
 * if that ended the run. */
bool cq_frame_reach(cq_frame *frame, uint32_t index);

#endif
