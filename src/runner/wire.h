/* What passes between the two processes. Both are the same program, so structs go as they are. */
#ifndef CUELINE_RUNNER_WIRE_H
#define CUELINE_RUNNER_WIRE_H

#include "../base/system.h"
#include "runner.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>

/* A message from the child is this, then `size` bytes. */
typedef struct {
    uint16_t type, index;
    uint32_t size;
} message_header;

enum {
    MESSAGE_REPORT,
    MESSAGE_PROBE, /* for probe `index` */
    MESSAGE_LIST,  /* list `index`: each item's number, then its three terminated strings */
    MESSAGE_ERROR,
    MESSAGE_ADVICE,
    MESSAGE_WARNING
};

/* Most of a report is its receiver, which is left off when there is none. */
enum { SHORT_REPORT_BYTES = offsetof(runner_report, receiver) };

/* A request is this, then its texts, each with its terminator. */
enum { REQUEST_TEXTS = 7 };

typedef struct {
    runner_request request;
    size_t sizes[REQUEST_TEXTS]; /* 0 for NULL */
} request_header;

static inline const char **request_text(runner_request *request, int index)
{
    return (const char **[REQUEST_TEXTS]){&request->input.text,     &request->await.text,
                                          &request->await.identity, &request->await.option,
                                          &request->await.lead_in,  &request->search_name,
                                          &request->breakpoints}[index];
}

/* False with errno set. */
static inline bool send_whole(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = system_send(socket, (const char *)bytes + done, size - done);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent < 0 ? 0 : (size_t)sent;
    }
    return true;
}

/* The parent sends this to a child that has been blocked for too long. */
#define BLOCKED_SIGNAL SIGXCPU

/* Memory that both see, so that none of this costs a system call or is lost in a crash. */
typedef struct {
    _Atomic int64_t tick;
    _Atomic unsigned pulse; /* changes whenever scene code has returned */
    _Atomic bool interrupted;
    scene_fault fault; /* its phase is always kept up to date */
    int shown_page;    /* the parent reads this page, and the child draws on the other */
    cq_cell pages[2][CQ_STAGE_LIMIT * CQ_STAGE_LIMIT];
} shared_memory;

typedef struct {
    int socket, log;
    pid_t parent;
    shared_memory *shared;
} child_link;

/* In a new fork. */
_Noreturn void child_main(const runner_setup *setup, const child_link *link);

#endif
