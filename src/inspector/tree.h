/* The viewer's copy of a queue's tasks, with a bounded number of those that have left it. */
#ifndef CUELINE_INSPECTOR_TREE_H
#define CUELINE_INSPECTOR_TREE_H

#include <cueline/inspect.h>

enum { MOST_TASKS = 1 << 19, KEPT_TREES = 48, KEPT_TASKS = 4096, MOST_SHARED_STRINGS = 1024 };

typedef struct task task;

typedef struct {
    task *first, *last;
    size_t count;
} task_list;

/* Ids last for one run. A key is made from the task's place in the tree, and stays the same in the
 * next run. */
typedef enum { BY_ID, BY_KEY, TASK_INDEXES } task_index;

/* What a task is, apart from its state. */
typedef struct {
    uint64_t id, parent;
    const char *kind, *name, *file; /* "" for none */
    int line;
    unsigned traits; /* CQ_TRAIT_ bits */
    double duration; /* negative unless it is timed */
} task_identity;

struct task {
    uint64_t handles[TASK_INDEXES];
    task *chains[TASK_INDEXES];
    task *parent, *first_child, *last_child, *previous, *next;

    /* A task is in at most one list: of running leaves, or of trees that have left. */
    task_list *list;
    task *earlier, *later;

    const char *kind, *file;
    char *text, *waits_for; /* NULL for none */
    uint64_t serial;        /* in order of arrival */
    uint64_t label_hash, first_text_hash;
    int line, depth, ordinal, children, running_children, finished_children;

    unsigned traits;
    bool started, finished, paused, overruled;
    bool gone;       /* it has left the queue */
    bool background; /* it is an endless loop, or in one */
    cq_ending ending;
    int64_t pass, started_tick;
    double started_at, ended_at, duration; /* each negative if unknown */
    double progress, speed, described_at;
    uint64_t last_span;
    char name[];
};

typedef struct {
    task *root; /* stands for the queue: its children are the trees */
    task **buckets[TASK_INDEXES];
    size_t bucket_count, count, gone_count;
    uint64_t arrivals;
    uint64_t version; /* changes whenever a task is added or freed */
    bool incomplete;  /* a task was left out, for a limit or for want of memory */

    task_list leaves, background_leaves; /* running with no running child, oldest first */
    task_list retired;

    char *shared[MOST_SHARED_STRINGS * 2]; /* kinds and files, which many tasks have in common */
    size_t shared_count;
} task_tree;

bool tree_init(task_tree *tree);
void tree_clear(task_tree *tree);
void tree_release(task_tree *tree);

task *tree_find(const task_tree *tree, task_index index, uint64_t handle);

/* Does nothing if the id is known or the parent is not. */
void tree_add(task_tree *tree, const task_identity *identity);
void tree_start(task_tree *tree, task *starting);
void tree_end(task_tree *tree, task *ending);

/* The subtree waits again, without what had left it. */
void tree_reset(task_tree *tree, task *top);

/* The subtree has left the queue. It stays on show until newer ones push it out. */
void tree_retire(task_tree *tree, task *top);

/* In the order of the rows, within the subtree of `top`; NULL for the whole tree. */
task *task_following(const task *from, const task *top);
task *task_after_subtree(const task *from, const task *top);

/* Of a running task: 0 to 1, or negative if unknown. */
double task_progress(const task *of, double now);

/* Whether a running task has a known progress that is short of its end. */
static inline bool task_advances(const task *of, double now)
{
    double progress = task_progress(of, now);
    return progress >= 0 && progress < 1;
}

/* A seq, a par or a race. Not a wrap of one: its hidden parts would make any count wrong. */
static inline bool task_is_group(const task *of)
{
    return of->traits & CQ_TRAIT_GROUP && !(of->traits & CQ_TRAIT_CUSTOM);
}

/* Whether a running leaf waits for something other than time. Rain, which just runs, does not. */
static inline bool task_is_blocked(const task *of, double now)
{
    const unsigned waits = CQ_TRAIT_TEST | CQ_TRAIT_KEY | CQ_TRAIT_SIGNAL;
    return !task_advances(of, now) && (of->waits_for || of->traits & waits);
}

/* What the progress column says of a task: the first of these that holds. */
typedef enum {
    TASK_ENDED,
    TASK_NOT_RUN,
    TASK_PAUSED,
    TASK_QUEUED,
    TASK_OVERRULED,
    TASK_LOOPING,
    TASK_COUNTING, /* a group whose finished children tell how far it is */
    TASK_ADVANCING,
    TASK_RUNNING
} task_state;

task_state task_state_of(const task *of, double now);

static inline bool task_running(const task *of)
{
    return of->started && !of->finished;
}

static inline bool task_is_top_level(const task *of)
{
    return of->depth == 0;
}

/* Its name, or else its kind. */
static inline const char *task_label(const task *of)
{
    return *of->name ? of->name : of->kind;
}

#endif
