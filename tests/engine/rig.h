/* What the engine's tests share: a queue, a log of what happened when, and probes that write it. */
#ifndef CUELINE_TESTS_ENGINE_RIG_H
#define CUELINE_TESTS_ENGINE_RIG_H

#include <cueline/inspect.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../support/suite.h"

/* Check forks for each test, so each finds these fresh. */
extern cq_queue *q;
extern float x, y;

/* Entries such as "A@0.5", with a space between them. */
const char *logged(void);
void log_entry(const char *what, double time);
void log_clear(void);

void note(cq_queue *queue, void *text);
#define NOTE(text) cq_call(note, text)

void count_up(cq_queue *queue, void *counter);
bool is_set(cq_queue *queue, void *flag);
bool always(cq_queue *queue, void *unused);
bool never(cq_queue *queue, void *unused);

/* Each takes the name of a task, or of a signal. */
void cancel_named(cq_queue *queue, void *name);
void skip_named(cq_queue *queue, void *name);
void pause_named(cq_queue *queue, void *name);
void resume_named(cq_queue *queue, void *name);
void send(cq_queue *queue, void *name);

typedef struct {
    int starts, steps, stops, destroys;
    int steps_needed; /* 0 for never */
    double elapsed, last_elapsed;
    cq_ending ending;
} probe;

extern const cq_kind stepping_probe, quiet_probe;

void run_for(int updates, double seconds);
cq_info info_of(cq_id id);

/* A small generator, so that a seed means the same everywhere. */
unsigned random_below(uint64_t *state, unsigned limit);

#define assert_logged(text) ck_assert_str_eq(logged(), text)
#define assert_error_has(text)                                                                     \
    ck_assert_msg(cq_error(q) && strstr(cq_error(q), text), "error: %s", cq_error(q))

#endif
