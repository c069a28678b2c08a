/* What every task has, and the table that says how its kind behaves. */
#ifndef CUELINE_ENGINE_TASK_H
#define CUELINE_ENGINE_TASK_H

#include <cueline/inspect.h>
#include <stdlib.h>
#include <string.h>

#include "units.h"

/* Addresses from `begin` up to `end`. */
typedef struct {
    uintptr_t begin, end;
} cq_span;

static inline bool cq_spans_meet(cq_span a, cq_span b)
{
    return a.begin < b.end && b.begin < a.end;
}

/* A hook that returns a task returns the one whose turn is next, or NULL if nothing more follows
 * at this instant. That is how a tree of any depth runs without recursion. */
typedef struct cq_type {
    const char *name;
    const char *still_waiting; /* how a dump says that it still waits: "false" */
    unsigned traits;
    bool is_invalid;   /* it stands for a mistake, and cannot run */
    bool is_group;     /* its struct begins with a cq_group */
    bool builds_child; /* as it starts, so adoption cannot see it */
    bool concurrent;   /* its children run side by side */

    cq_task *(*start)(cq_queue *queue, cq_task *task);
    cq_task *(*resume)(cq_queue *queue, cq_task *task); /* what it waited for has come */
    cq_task *(*poll)(cq_queue *queue, cq_task *task);
    cq_task *(*child_over)(cq_queue *queue, cq_task *task, cq_task *child);
    void (*stop)(cq_queue *queue, cq_task *task); /* it has just ended; calls no user code */

    /* Called before and after its clock, speed or pause changes. `place` lists its ticket. */
    void (*unplace)(cq_queue *queue, cq_task *task);
    void (*place)(cq_queue *queue, cq_task *task);

    /* What it may write, and for a kind that takes a motion to do so, how to stop for good. */
    cq_span (*aim)(const cq_task *task);
    void (*forget)(cq_queue *queue, cq_task *task);

    void (*inspect)(const cq_task *task, cq_info *info);
    void (*describe)(cq_queue *queue, cq_task *task, cq_description *description);
    void (*destroy)(cq_task *task);
} cq_type;

/* Past CQ_OVER, the state also holds the ending. */
enum { CQ_WAITING, CQ_RUNNING, CQ_OVER };

enum {
    CQ_HAS_EXTRA = 1 << 0,
    CQ_QUEUED = 1 << 1,
    CQ_PAUSED = 1 << 2,      /* by cq_pause on this task */
    CQ_UNDER_PAUSE = 1 << 3, /* it or an ancestor is paused */
    CQ_STARTED = 1 << 4,     /* not set for a task cancelled before its turn */
    CQ_READY = 1 << 5,       /* its ticket is on a list of tasks whose turn has come */
    CQ_USED_INPUT = 1 << 6,  /* it or a descendant used a press or a signal */
    CQ_SKIP_WANTED = 1 << 7
};

/* What few tasks have, kept out of the task. */
typedef struct cq_extra {
    const char *file;
    double speed;
    cq_task *task; /* set while it is on the queue's list of names */
    struct cq_extra *earlier, *later;
    bool named;
    char name[];
} cq_extra;

struct cq_task {
    const cq_type *type;
    cq_task *parent, *next;
    union {
        const char *file;
        cq_extra *extra; /* with CQ_HAS_EXTRA */
    };
    int32_t line;    /* negative for a part */
    uint32_t ticket; /* 0 for none */
    uint32_t slot;   /* in the table of ids; 0 until somebody asks for its id */
    uint8_t state, flags;
    uint8_t clock;  /* 0, or the depth of the skip that plays it */
    uint8_t detail; /* the kind's own; a group: its callback depth or CQ_LOST_A_CHILD */
};

/* The most of each that a tree can use at one time. */
typedef struct {
    uint32_t tickets, motions;
} cq_needs;

enum { CQ_LOST_A_CHILD = UINT8_MAX }; /* memory ran out while it was built */

typedef struct {
    cq_task task;
    cq_task *first;
    union {
        cq_task *last; /* while it is built */
        double rate;   /* while it runs: its speed times its ancestors' */
    };
    union {
        cq_needs needs; /* while the queue adopts it */
        cq_time started_at;
    };
} cq_group;

static inline cq_group *cq_as_group(cq_task *task)
{
    return (cq_group *)task;
}

static inline cq_task *cq_first_of(const cq_task *task)
{
    return task->type->is_group ? ((const cq_group *)task)->first : NULL;
}

static inline bool cq_is_over(const cq_task *task)
{
    return task->state >= CQ_OVER;
}

static inline cq_ending cq_ending_of(const cq_task *task)
{
    return (cq_ending)(task->state - CQ_OVER);
}

static inline bool cq_is_part(const cq_task *task)
{
    return task->line < 0;
}

static inline void cq_flags_clear(cq_task *task, unsigned flags)
{
    task->flags = (uint8_t)(task->flags & ~flags);
}

static inline const char *cq_name_of(const cq_task *task)
{
    return task->flags & CQ_HAS_EXTRA && task->extra->named ? task->extra->name : NULL;
}

/* ---- task.c ---- */

/* Zeroed but for the type and the source. NULL if memory ran out. */
static inline void *cq_task_new(const cq_type *type, size_t size, cq_source source)
{
    cq_task *task = malloc(size);
    if (!task)
        return NULL;
    memset(task + 1, 0, size - sizeof *task);
    *task = (cq_task){.type = type, .file = source.file, .line = source.line};
    return task;
}

/* Stands for any task that could not be allocated. It is never written to or freed. */
cq_task *cq_out_of_memory(void);

/* A task that stands for a bad call of `builder`. */
cq_task *cq_refused(cq_source source, const char *builder, const char *cause);

/* Whether the queue must refuse a tree with this task in it, and if so, why. */
static inline bool cq_is_invalid(const cq_task *task)
{
    return task->type->is_invalid || (task->type->is_group && task->detail == CQ_LOST_A_CHILD);
}

const char *cq_error_of(const cq_task *task);

/* Makes `child` the group's last, or else marks the group as one to refuse. */
void cq_group_add(cq_group *group, cq_task *child, cq_source source);

/* The task, or for NULL an empty part that finishes as it starts. */
cq_task *cq_or_nothing(cq_task *task);

/* The source of the nearest task, from this one up, that is not a part. */
cq_source cq_source_of(const cq_task *task);

/* Gives a task its extra, with room for `name` if that is not NULL. */
bool cq_extra_give(cq_task *task, const char *name);

/* Frees one task whose children are gone. */
void cq_task_destroy(cq_task *task);

#endif
