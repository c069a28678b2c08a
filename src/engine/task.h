/* What every task has, and the table that says how its kind behaves. */
#ifndef CUELINE_ENGINE_TASK_H
#define CUELINE_ENGINE_TASK_H

#include <cueline/inspect.h>

#include "allocator.h"
#include "support.h"
#include "units.h"

/* Addresses from `begin` up to `end`. */
typedef struct {
    uintptr_t begin, end;
} cq_span;

enum { CQ_MOST_SPANS = 2 }; /* of one task */

static inline cq_span cq_span_at(const void *memory, size_t size)
{
    uintptr_t begin = (uintptr_t)memory;
    return (cq_span){begin, size < UINTPTR_MAX - begin ? begin + size : UINTPTR_MAX};
}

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
    bool is_invalid;     /* it stands for a mistake, and cannot run */
    bool is_group;       /* its struct begins with a cq_group */
    bool builds_child;   /* as it starts, so adoption cannot see it */
    bool starts_quietly; /* starting it calls and writes nothing */
    bool concurrent;     /* its children run side by side */

    cq_task *(*start)(cq_queue *queue, cq_task *task);
    cq_task *(*resume)(cq_queue *queue, cq_task *task); /* what it waited for has come */
    cq_task *(*poll)(cq_queue *queue, cq_task *task);
    cq_task *(*child_over)(cq_queue *queue, cq_task *task, cq_task *child);
    void (*stop)(cq_queue *queue, cq_task *task); /* it has just ended; calls no user code */
    void (*call_pending)(cq_queue *queue, cq_task *task); /* see pending.c */

    /* Before it starts, cq_from says which child is to run first. `reset` undoes that for a loop's
     * next pass. */
    void (*enter_at)(cq_queue *queue, cq_task *task, cq_task *child);
    void (*reset)(cq_task *task);

    /* Called before and after its clock, speed or pause changes. `place` lists its ticket. */
    void (*unplace)(cq_queue *queue, cq_task *task);
    void (*place)(cq_queue *queue, cq_task *task);

    /* A tween's motions, if it may have more than one. */
    uint32_t (*motion_count)(const cq_task *task);

    /* For cq_forget. `spans` stores the memory that it writes or reads, and returns the count.
     * `forget` follows its ending. `is_spent`: its forgotten children leave it nothing to run. */
    size_t (*spans)(const cq_task *task, cq_span spans[CQ_MOST_SPANS]);
    void (*forget)(cq_queue *queue, cq_task *task);
    bool (*is_spent)(const cq_task *task);

    void (*inspect)(const cq_task *task, cq_info *info);
    void (*describe)(cq_queue *queue, cq_task *task, cq_description *description);
    void (*destroy)(cq_task *task);
} cq_type;

/* Past CQ_OVER, the state also holds the ending. */
enum { CQ_UNQUEUED, CQ_WAITING, CQ_RUNNING, CQ_OVER };

enum {
    CQ_HAS_EXTRA = 1 << 0,
    CQ_FORGOTTEN = 1 << 1,   /* by cq_forget: it never runs again */
    CQ_PAUSED = 1 << 2,      /* by cq_pause on this task */
    CQ_UNDER_PAUSE = 1 << 3, /* it or an ancestor is paused */
    CQ_STARTED = 1 << 4,     /* not set for a task cancelled before its turn */
    CQ_READY = 1 << 5,       /* its ticket is on a list of tasks whose turn has come */
    CQ_USED_INPUT = 1 << 6,  /* it or a descendant used a press or a signal */
    CQ_SKIP_WANTED = 1 << 7
};

/* Left by cq_bind or by cq_from, which each set one member. */
typedef struct {
    const void *entity;
    cq_task *start;
} cq_mark;

/* A task's place on a ring of pending calls; `next` is NULL while it is on none. */
typedef struct cq_pending {
    struct cq_pending *next, *previous;
    cq_task *task;
} cq_pending;

/* What few tasks have, kept out of the task. */
typedef struct cq_extra {
    const char *file;
    double speed;
    cq_task *task; /* set while it is on the queue's list of names */
    struct cq_extra *earlier, *later;
    const char *name; /* after the marks, in the same allocation; or NULL */
    uint32_t mark_count;
    bool has_start; /* among its marks */
    cq_mark marks[];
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
        cq_task *last;      /* while it is built */
        double rate;        /* while it runs: its speed times its ancestors' */
        cq_task *discarded; /* once cq_lazy is over: its child, until that is freed */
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

static inline bool cq_is_queued(const cq_task *task)
{
    return task->state != CQ_UNQUEUED;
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
    return task->flags & CQ_HAS_EXTRA ? task->extra->name : NULL;
}

static inline const char *cq_file_of(const cq_task *task)
{
    return task->flags & CQ_HAS_EXTRA ? task->extra->file : task->file;
}

static inline size_t cq_mark_count(const cq_task *task)
{
    return task->flags & CQ_HAS_EXTRA ? task->extra->mark_count : 0;
}

/* ---- task.c ---- */

/* Sets only the cq_task at its start. NULL if memory ran out. */
static inline void *cq_task_allocate(const cq_type *type, size_t size, cq_source source)
{
    cq_task *task = CQ_MALLOC(size);
    if (task)
        *task = (cq_task){.type = type, .file = source.file, .line = source.line};
    return task;
}

/* Also zeroes the rest. */
static inline void *cq_task_new(const cq_type *type, size_t size, cq_source source)
{
    cq_task *task = cq_task_allocate(type, size, source);
    if (task)
        memset(task + 1, 0, size - sizeof *task);
    return task;
}

/* Stands for any task that could not be allocated. It is never written to or freed. */
cq_task *cq_out_of_memory(void);

/* That task, and then CQ_END. */
extern const cq_task cq_markers[2];

static inline bool cq_is_marker(const cq_task *task)
{
    return task->type == cq_markers->type;
}

/* A task that stands for a bad call of `builder`. */
cq_task *cq_refused(cq_source source, const char *builder, const char *cause);

/* Whether the queue must refuse a tree with this task in it, and if so, why. */
static inline bool cq_is_invalid(const cq_task *task)
{
    return task->type->is_invalid || (task->type->is_group && task->detail == CQ_LOST_A_CHILD);
}

const char *cq_error_of(const cq_task *task);

static inline void cq_group_link(cq_group *group, cq_task *child)
{
    child->parent = &group->task;
    if (group->first)
        group->last->next = child;
    else
        group->first = child;
    group->last = child;
}

/* Makes `child` the group's last, or else marks the group as one to refuse. */
void cq_group_add(cq_group *group, cq_task *child, cq_source source);

/* The common child, which needs none of cq_group_add's checks. */
static inline bool cq_is_free_leaf(const cq_task *task)
{
    return task && !task->parent && !task->type->is_group && !task->type->is_invalid;
}

/* The task, or for NULL an empty part that finishes as it starts. */
cq_task *cq_or_nothing(cq_task *task);

/* The source of the nearest task, from this one up, that is not a part. */
cq_source cq_source_of(const cq_task *task);

/* Frees what a task owns, but not the task. Its children are gone. */
static CQ_HOT void cq_task_clean_up(cq_task *task)
{
    if (task->type->destroy)
        task->type->destroy(task);
    if (task->flags & CQ_HAS_EXTRA)
        CQ_FREE(task->extra);
}

/* ---- marks.c ---- */

/* False if memory ran out. */
bool cq_extra_give(cq_task *task);

/* As a task starts: prepares the way down to each descendant that cq_from named. */
void cq_enter_at_marks(cq_queue *queue, cq_task *top);

#endif
