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

/* Ids last for one run. A key is made from the task's place in the tree, and outlasts it. */
typedef enum { BY_ID, BY_KEY, TASK_INDEXES } task_index;

/* What a task is, apart from its state. */
typedef struct {
    uint64_t id, parent;
    const char *kind, *name, *file; /* "" for none */
    int line;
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

    bool started, finished, paused, overruled;
    bool gone;    /* it has left the queue */
    bool ambient; /* it is a forever loop, or in one */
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
    bool incomplete; /* a task was left out, for a limit or for want of memory */

    task_list leaves, ambient_leaves; /* running with no running child, oldest first */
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
task *task_past(const task *from, const task *top);

/* Of a running task: 0 to 1, or negative if unknown. */
double task_progress(const task *of, double now);

/* Whether a running task is on its way, and not waiting for something to happen. */
static inline bool task_advances(const task *of, double now)
{
    double progress = task_progress(of, now);
    return progress >= 0 && progress < 1;
}

/* A seq, a par or a race. */
bool task_is_list(const task *of);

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
