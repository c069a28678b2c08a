/* Looking into a queue: its tree, its events, and why it waits. See docs/engine.md.
 * Tasks built with CQ_PART never appear here; their children count as their parent's. */
#ifndef CUELINE_INSPECT_H
#define CUELINE_INSPECT_H

#include <cueline/cueline.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The tree ---- */

/* What a task is like. Test these, not its kind's name, which a wrap may replace.
 * A wrap has CQ_TRAIT_CUSTOM and the traits of the task that it wraps. It also has CQ_TRAIT_LOOP if
 * a loop among its parts can restart its children. */
enum {
    CQ_TRAIT_GROUP = 1 << 0,    /* seq, par, race */
    CQ_TRAIT_RACE = 1 << 1,     /* race */
    CQ_TRAIT_LOOP = 1 << 2,     /* repeat, while, forever */
    CQ_TRAIT_ENDLESS = 1 << 3,  /* forever */
    CQ_TRAIT_KEY = 1 << 4,      /* key */
    CQ_TRAIT_SIGNAL = 1 << 5,   /* wait */
    CQ_TRAIT_TEST = 1 << 6,     /* until */
    CQ_TRAIT_TWEEN = 1 << 7,    /* a tween, which writes to `borrowed` */
    CQ_TRAIT_CALLBACK = 1 << 8, /* call, until, if, while, lazy: its text is a callback's name */
    CQ_TRAIT_CUSTOM = 1 << 9    /* custom, wrap: describing it may call a user's hook */
};

/* Strings last as long as the task. */
typedef struct {
    size_t size;      /* the caller sets this to sizeof(cq_info) */
    cq_id parent;     /* zero for the root of a tree */
    const char *kind; /* "seq", "delay", or a cq_kind's name */
    const char *name; /* NULL if it has none */
    cq_source source;
    bool started, finished;
    bool paused;          /* by cq_pause on this very task */
    bool overruled;       /* a tween that lost a value to a later one */
    cq_ending ending;     /* once finished */
    double started_at;    /* while it runs, as cq_now; otherwise negative */
    double duration;      /* of a delay or a tween, wrapped or not; otherwise negative */
    double speed;         /* with its ancestors' speeds; 0 under a pause */
    int64_t pass;         /* of a loop, from 1; otherwise 0 */
    const void *borrowed; /* a tween's target, or the data or state of its callbacks; or NULL */
    unsigned traits;      /* CQ_TRAIT_ bits */
    uint64_t order; /* while it waits itself, above 0: of waits that end together, the lower goes
                       first */
    double elapsed; /* of a running delay or tween, unwrapped: its own time so far; otherwise 0 */
} cq_info;

/* Both return false if the task has left the queue. cq_inspect calls no hook and allocates
 * nothing, so a crash handler may use it. */
CQ_API bool cq_inspect(cq_queue *queue, cq_id id, cq_info *info);
CQ_API bool cq_describe(cq_queue *queue, cq_id id, cq_description *description);

/* The children of the zero id are the queue's trees, oldest first. Zero ends a list. */
CQ_API cq_id cq_first_child(cq_queue *queue, cq_id id);
CQ_API cq_id cq_next_sibling(cq_queue *queue, cq_id id);

/* For saves, these two reach parts too. The first gives the running task after `id` in the subtree
 * of `top`, parents first; zero after the last. */
CQ_API cq_id cq_next_running(cq_queue *queue, cq_id top, cq_id id);

/* Gives a task that waits the `order` that cq_info once gave, and moves a delay or a tween on by
 * `elapsed`, as far as its end. Waits that start later go after it. */
CQ_API void cq_backdate(cq_queue *queue, cq_id id, uint64_t order, double elapsed);

/* The tree as text, with what each running leaf waits for, the watched values and input that
 * nobody wanted. Returns the length that it needs, as snprintf does. */
CQ_API size_t cq_dump(cq_queue *queue, char *text, size_t size);

/* A debugger's pause: while a queue is held, cq_update does nothing and input stays queued. */
CQ_API void cq_hold(cq_queue *queue, bool held);

/* ---- Input ---- */

typedef struct {
    cq_id task;
    int key;            /* 0 for a signal */
    const char *signal; /* NULL for a key */
} cq_awaited;

/* The presses and signals that would be used now, keys first and oldest first.
 * Stores up to `capacity` of them, and returns how many there are. It leaves out a part's wait for
 * a signal whose name starts with "cq_", which is Cueline's own. */
CQ_API size_t cq_awaited_input(cq_queue *queue, cq_awaited *awaited, size_t capacity);

/* "enter", "page-up", "f3", "any", "é", "U+0015". Returns `text`. */
#define CQ_KEY_NAME_SIZE 16
CQ_API const char *cq_key_name(int key, char text[CQ_KEY_NAME_SIZE]);

/* ---- Events ---- */

typedef enum {
    CQ_EVENT_ADDED,   /* `task` arrived with its subtree: a new tree, or what a lazy task built */
    CQ_EVENT_REMOVED, /* `task` is about to leave with its subtree */
    CQ_EVENT_STARTED,
    CQ_EVENT_ENDED,     /* also for a task that was cancelled before it started */
    CQ_EVENT_RESET,     /* `task` is waiting again with its subtree, for a loop's next pass */
    CQ_EVENT_CHANGED,   /* `task` was paused, resumed or given a speed, or began a pass */
    CQ_EVENT_OVERRULED, /* `task` lost a value to the tween `other` */
    CQ_EVENT_INPUT,     /* `task` received `key`, or the signal `text`; zero if nobody wanted it */
    CQ_EVENT_ERROR      /* `text` is the new cq_error */
} cq_event_type;

typedef struct {
    cq_event_type type;
    double time;
    cq_id task, other;
    int key;
    const char *text;
} cq_event;

/* An observer may read the queue but not change it. It ignores types that it does not know. */
typedef void cq_observer(cq_queue *queue, const cq_event *event, void *data);

/* False if the queue has its limit of eight observers. */
CQ_API bool cq_observe(cq_queue *queue, cq_observer *observer, void *data);
CQ_API void cq_unobserve(cq_queue *queue, cq_observer *observer, void *data);

/* ---- Watched values ---- */

typedef enum {
    CQ_WATCH_BOOL,
    CQ_WATCH_INT,
    CQ_WATCH_UNSIGNED,
    CQ_WATCH_LONG,
    CQ_WATCH_UNSIGNED_LONG,
    CQ_WATCH_FLOAT,
    CQ_WATCH_DOUBLE,
    CQ_WATCH_TEXT,
    CQ_WATCH_TEXT_POINTER /* the address of a pointer to text, which may be NULL */
} cq_watch_type;

/* Puts a value on show until cq_forget covers it. A name used again is replaced. */
CQ_API void cq_watch_as(cq_queue *queue, const char *name, cq_watch_type type, const void *value);

/* Writes the value of watch `index` as text and returns its name; NULL past the last. */
CQ_API const char *cq_watched(const cq_queue *queue, size_t index, char *text, size_t size);

#ifdef __cplusplus
}
#else
/* clang-format off */
#define cq_watch(queue, name, pointer)                                                             \
    cq_watch_as(queue, name,                                                                       \
                _Generic((pointer), char **: CQ_WATCH_TEXT_POINTER,                                \
                         const char **: CQ_WATCH_TEXT_POINTER,                                     \
                         char *const *: CQ_WATCH_TEXT_POINTER,                                     \
                         const char *const *: CQ_WATCH_TEXT_POINTER,                               \
                         default: CQ_WATCH_TYPE_(*(pointer))),                                     \
                pointer)
#define CQ_WATCH_TYPE_(value)                                                                      \
    _Generic((value), bool: CQ_WATCH_BOOL, int: CQ_WATCH_INT, unsigned: CQ_WATCH_UNSIGNED,         \
             long: CQ_WATCH_LONG, unsigned long: CQ_WATCH_UNSIGNED_LONG, float: CQ_WATCH_FLOAT,    \
             double: CQ_WATCH_DOUBLE, char: CQ_WATCH_TEXT, char *: CQ_WATCH_TEXT,                  \
             const char *: CQ_WATCH_TEXT)
/* clang-format on */
#endif
#endif
