/* Puts faults and waits into words. Everything else handles them as data. */
#ifndef CUELINE_RUNNER_WORDING_H
#define CUELINE_RUNNER_WORDING_H

#include "../base/buffer.h"
#include "fault.h"
#include "request.h"

#include <cueline/scene.h>

/* Without `timed`, the words are the same whenever it happens, so repeats can be told. */

/* "file:line: task crashed with ..., at 2 s". `file` stands in if the fault names none. */
void word_fault(const scene_fault *fault, const char *file, bool timed, buffer *text);

/* "file:line: message". */
void word_problem(const cq_problem *problem, buffer *text);

/* "file:line: task waits for ..., since 2 s". */
void word_wait(const runner_item *wait, bool timed, buffer *text);

/* A line for each, timed, after `indent`. */
void word_waits(const runner_item *waits, size_t count, const char *indent, buffer *text);

#endif
