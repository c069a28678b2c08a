/* A line, a group of options or a command, as the stage's task. */
#ifndef CUELINE_SCRIPT_PERFORM_H
#define CUELINE_SCRIPT_PERFORM_H

#include "commands.h"
#include "node.h"

/* Plays what the frame's thread has come to. NULL for nothing to wait for. */
cq_task *cq_perform(cq_frame *frame);

/* The builder of a job that comes from a save. Its data is the job. */
cq_task *cq_perform_saved_job(cq_queue *queue, void *data);

/* ---- dialogue.c ---- */

cq_task *cq_perform_line(cq_thread *thread, const cq_phrase *line);
cq_task *cq_perform_options(cq_frame *frame, const cq_yarn_statement *group);

#endif
