/* A scene running in a child process: requests go in, and reports come out. */
#ifndef CUELINE_RUNNER_RUNNER_H
#define CUELINE_RUNNER_RUNNER_H

#include "../grid/grid.h"
#include "module.h"
#include "request.h"

typedef struct {
    const char *name, *value;
} runner_pair;

typedef struct {
    const scene_module *module;
    const char *file;   /* for messages */
    const char *folder; /* of its art */
    uint64_t seed;
    const runner_pair *variables;
    size_t variable_count;
    const tap *taps;                                  /* MOST_TAPS of them */
    void (*log_copy)(const char *bytes, size_t size); /* may be NULL */
    bool replaying;
    bool load_only; /* an empty tree stands in for the scene's */
    bool muted;     /* the taps and the log stay as the last child left them */
} runner_setup;

/* It outlasts its children, and so does the last screen. */
typedef struct runner runner;

/* NULL with errno set. */
runner *runner_new(void);
void runner_free(runner *self);

/* Ends any earlier child. A failure shows as a fault, once a request has been sent. */
void runner_start(runner *self, const runner_setup *setup);

/* One at a time: each is answered by a report or a fault. */
void runner_send(runner *self, const runner_request *request);

/* Has the request under way report after the tick that it is in. */
void runner_interrupt(runner *self);

typedef enum { RUNNER_BUSY, RUNNER_REPORTED, RUNNER_FAULTED } runner_state;

/* Waits for at most that long. It may return sooner, with RUNNER_BUSY. */
runner_state runner_receive(runner *self, int milliseconds, runner_report *report);

/* Readable when runner_receive has something to do. */
int runner_descriptor(const runner *self);

/* How many ticks the child has completed, even in mid-request or after a fault. */
int64_t runner_progress(const runner *self);

typedef struct {
    buffer fault;
    cq_id fault_task;
    bool built; /* the scene's entry has returned */
    buffer errors, warnings, log;
} runner_news;

const runner_news *runner_heard(const runner *self);
const cq_grid *runner_screen(const runner *self);

/* As of the last report that carried the list. */
size_t runner_pairs(const runner *self, runner_list list, const runner_pair **pairs);

int64_t monotonic_milliseconds(void);

#endif
