/* A scene running in a child process: requests go in, and reports come out. */
#ifndef CUELINE_RUNNER_RUNNER_H
#define CUELINE_RUNNER_RUNNER_H

#include "../grid/grid.h"
#include "fault.h"
#include "module.h"
#include "probe.h"
#include "request.h"

typedef struct {
    const scene_module *module;
    const char *folder;      /* of its art */
    const char *node, *save; /* where a script starts; either may be NULL */
    const char *save_file;   /* for messages, or NULL */
    const char *language;    /* that it starts in, or NULL */
    uint64_t seed;
    const scene_variable *variables;
    size_t variable_count;
    probe probes[MOST_PROBES];                        /* the unused ones are zero */
    void (*log_copy)(const char *bytes, size_t size); /* gets what the scene prints, or is NULL */
    bool replaying;
    bool notes_placings; /* for RUNNER_OBJECTS */
    bool load_only;      /* an empty tree stands in for the scene's */
    bool muted;          /* the probes and the output stay as the last child left them */
} runner_setup;

/* It outlasts its children, and so does the last screen. */
typedef struct runner runner;

/* NULL with errno set. */
runner *runner_new(void);
void runner_free(runner *self);

/* Ends any earlier child. If this fails, runner_receive reports a fault. */
void runner_start(runner *self, const runner_setup *setup);

/* One at a time: each is answered by a report or a fault. */
void runner_send(runner *self, const runner_request *request);

/* Has the request under way report after the tick that it is in. */
void runner_interrupt(runner *self);

typedef enum { RUNNER_NO_NEWS, RUNNER_REPORTED, RUNNER_FAULTED } runner_news;

/* Waits for at most that long, and may return sooner with no news. A child can die at any time,
 * so there may be a fault when no request is under way. */
runner_news runner_receive(runner *self, double seconds, runner_report *report);

/* One of these is readable when runner_receive has something to do. Any may be -1. */
enum { RUNNER_DESCRIPTORS = 2 };
void runner_descriptors(const runner *self, int descriptors[RUNNER_DESCRIPTORS]);

/* How many ticks the child has completed, even in mid-request or after a fault. */
int64_t runner_progress(const runner *self);

/* After RUNNER_FAULTED, until the next start. */
const scene_fault *runner_fault(const runner *self);

typedef struct {
    buffer errors, warnings, advice; /* a line each */
    buffer log;                      /* the end of what the scene printed */
} scene_output;

const scene_output *runner_output(const runner *self);
const cq_grid *runner_screen(const runner *self);

/* As of the last report that carried the list. Returns how many items it has. */
size_t runner_items(const runner *self, runner_list list, const runner_item **items);

#endif
