/* What passes between the two processes. Both are the same program, so structs go as they are. */
#ifndef CUELINE_RUNNER_WIRE_H
#define CUELINE_RUNNER_WIRE_H

#include "runner.h"

#include <stdatomic.h>

/* A message from the child is this, then `size` bytes. */
typedef struct {
    uint16_t type, index;
    uint32_t size;
} message_header;

enum {
    MESSAGE_REPORT,
    MESSAGE_TAP,  /* for tap `index` */
    MESSAGE_LIST, /* list `index`: strings, each with its terminator */
    MESSAGE_ERROR,
    MESSAGE_WARNING
};

/* A request is this, then its texts, each with its terminator. */
enum { REQUEST_TEXTS = 2 + MOST_TAPS };

typedef struct {
    runner_request request;
    size_t sizes[REQUEST_TEXTS]; /* 0 for NULL */
} request_header;

static inline const char **request_text(runner_request *request, int index)
{
    if (index < MOST_TAPS)
        return &request->tells[index];
    return index == MOST_TAPS ? &request->cue_text : &request->search_name;
}

typedef enum { PHASE_LOADING, PHASE_BUILDING, PHASE_RUNNING, PHASE_DRAWING } child_phase;

typedef enum {
    FAULT_NONE,
    FAULT_SIGNAL,
    FAULT_EXIT,
    FAULT_SPIN,
    FAULT_BLOCKED,
    FAULT_REFUSED /* `task_name` is the whole message */
} fault_type;

typedef struct {
    fault_type type;
    int number; /* the signal, or the exit status */
    cq_id task;
    bool is_timed;
    double time; /* as cq_now */
    int line;
    char file[1024], task_kind[64], task_name[2048], callback[160];
} fault_record;

enum { CPU_SECONDS_A_TICK = 2, BLOCKED_SECONDS = 10 };

/* Memory that both see, so that none of this costs a system call or is lost in a crash. */
typedef struct {
    _Atomic int64_t tick;
    _Atomic unsigned pulse; /* changes whenever scene code has returned */
    _Atomic bool interrupted;
    child_phase phase;
    fault_record fault;
    int shown_page; /* the parent reads this page, and the child draws on the other */
    cq_cell pages[2][CQ_STAGE_LIMIT * CQ_STAGE_LIMIT];
} shared_memory;

typedef struct {
    int socket, log;
    int parent;
    shared_memory *shared;
} child_link;

/* In a new fork. */
_Noreturn void child_main(const runner_setup *setup, const child_link *link);

/* The record as "file:line: task: what happened". `file` stands in if it names none. */
void fault_describe(const shared_memory *shared, const char *file, buffer *text);

#endif
