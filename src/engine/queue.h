/* A queue's state, and what the engine's files offer one another. */
#ifndef CUELINE_ENGINE_QUEUE_H
#define CUELINE_ENGINE_QUEUE_H

#include "heap.h"
#include "motions.h"
#include "spares.h"
#include "uses.h"

enum {
    CQ_MOST_IN_AN_UPDATE = 1000000, /* passes of one loop; trees made by callbacks */
    CQ_DEEPEST_CALLBACKS = 100,     /* that add each other at one instant */
    CQ_MOST_PASSES = 50000000, /* of all loops in an update, since callbacks can build fresh ones */
    CQ_DEEPEST_SKIP = 250,
    CQ_DEEPEST_PENDING = 16,
    CQ_MOST_OBSERVERS = 8,
    CQ_SIGNAL_LISTS = 128,
    CQ_NAME_LISTS = 512,
    CQ_UNWANTED_KEPT = 4
};

/* Clock 0 is the queue's own time. Each skip under way has another, on top of it. */
typedef struct {
    cq_time now;
    float fraction;        /* of a unit, by which the timer that set `now` was rounded */
    cq_ticket_list agenda; /* tasks whose turn comes at this instant */
    cq_ticket_list ended;  /* tasks that a callback cancelled; they go to the front of the agenda */
    cq_ticket_list skips;  /* asked for by a callback, and served when it returns */
    cq_ticket_list untimed; /* in a skip: tasks that end once no timer is left */
    cq_heap timers;
} cq_clock;

/* Presses and signals not yet delivered. */
typedef struct {
    char *bytes;
    size_t capacity, length, read;
} cq_mailbox;

typedef struct {
    cq_time time;
    int key;
    char signal[48];
} cq_unwanted;

typedef struct {
    cq_mailbox posted; /* between updates */
    cq_mailbox sent;   /* by callbacks in this update or skip */
    cq_ticket_list keys, signals[CQ_SIGNAL_LISTS];
    int last_key;
    size_t unwanted_count;
    cq_unwanted unwanted[CQ_UNWANTED_KEPT];
} cq_input_state;

typedef struct {
    cq_task *task;
    uint32_t generation, next_free;
} cq_slot;

typedef struct {
    cq_slot *slots;
    size_t capacity;
    uint32_t used, free;
} cq_ids;

typedef struct {
    cq_extra *first, *last;
} cq_names;

typedef struct {
    char *name;
    cq_watch_type type;
    const void *value;
} cq_watch_entry;

typedef struct {
    const void *tag;
    void *pointer;
} cq_extension_entry;

/* What the trees in a queue can need of its tables. */
typedef struct {
    size_t slots, tickets, motions;
} cq_reserved;

struct cq_queue {
    cq_tickets tickets;
    cq_clock *top;
    unsigned depth; /* of skips under way */

    bool busy; /* inside one of the engine's calls, or a callback of one */
    bool updating;
    bool interrupted; /* a callback left work that must come before the next task */
    bool observing, closing;
    bool held; /* by cq_hold */
    cq_task *current;

    /* What keeps an update finite. An epoch is an update, or one call between updates. */
    uint32_t epoch, trees_made, passes;

    unsigned observer_count;
    struct {
        cq_observer *notify;
        void *data;
    } observers[CQ_MOST_OBSERVERS];

    cq_ticket_list next_update;  /* what starts with the next update */
    cq_ticket_list this_update;  /* the same, while this update's presses are delivered */
    cq_ticket_list paused_turns; /* tasks whose turn came during a pause */
    cq_ticket_list polled[2];    /* to ask, and asked; they swap at each update's end */
    unsigned to_ask;

    cq_pending pending; /* the head of the ring */
    unsigned pending_depth;
    cq_adopter *first_discarded, *last_discarded; /* to free once nothing points into them */

    cq_tree *oldest_tree, *newest_tree, *first_in_turn, *last_in_turn;
    size_t tree_count;
    uint64_t trees_added;
    cq_spares spares;
    cq_reserved reserved, most_reserved;

    cq_motions motions;
    cq_targets targets;
    cq_uses uses;
    cq_ids ids;
    cq_input_state input;
    cq_names names[CQ_NAME_LISTS];
    cq_watch_entry *watches;
    size_t watch_count, watch_capacity;

    void *owner;
    cq_extension_entry *extensions;
    size_t extension_count, extension_capacity;

    char error[512];
    cq_clock *clocks[CQ_DEEPEST_SKIP + 1];
    cq_clock clock;
};

static inline cq_ticket *cq_ticket_of(const cq_queue *queue, const cq_task *task)
{
    return &queue->tickets.all[task->ticket];
}

static inline cq_clock *cq_clock_of(const cq_queue *queue, const cq_task *task)
{
    return queue->clocks[task->clock];
}

static inline cq_ticket *cq_ticket_give(cq_queue *queue, cq_task *task)
{
    task->ticket = cq_ticket_issue(&queue->tickets, task, queue->clock.now);
    return cq_ticket_of(queue, task);
}

static CQ_HOT void cq_ticket_release(cq_queue *queue, cq_task *task)
{
    if (!task->ticket)
        return;
    cq_ticket_return(&queue->tickets, task->ticket);
    task->ticket = 0;
    cq_flags_clear(task, CQ_READY);
}

/* ---- queue.c ---- */

/* Every public call that may end a task or run a hook is bracketed by these. The outermost one
 * settles the queue as it leaves. */
bool cq_call_enter(cq_queue *queue);
void cq_call_leave(cq_queue *queue, bool outermost);

/* ---- events.c ---- */

void cq_fail(cq_queue *queue, cq_source source, const char *cause);
void cq_fail_call(cq_queue *queue, const char *function, const char *cause);
void cq_fail_memory(cq_queue *queue);

/* False, with an error, inside an observer. */
static inline bool cq_may_change(cq_queue *queue, const char *function)
{
    if (queue->observing)
        cq_fail_call(queue, function, "called from an observer, which may only read");
    return !queue->observing;
}

/* Fills in the time, and the ids of the tasks that these are shown as. */
void cq_announce(cq_queue *queue, cq_event event, cq_task *task, cq_task *other);

/* Of `top`, or if it is a part, of each outermost task in it that is not. */
void cq_announce_outermost(cq_queue *queue, cq_event_type type, cq_task *top);

static inline void cq_announce_tree(cq_queue *queue, cq_event_type type, cq_task *top)
{
    if (queue->observer_count)
        cq_announce_outermost(queue, type, top);
}

static inline void cq_announce_task(cq_queue *queue, cq_event_type type, cq_task *task)
{
    if (queue->observer_count && !cq_is_part(task))
        cq_announce_tree(queue, type, task);
}

/* ---- ids.c ---- */

bool cq_ids_reserve(cq_ids *ids, size_t count);
cq_id cq_id_of(cq_queue *queue, cq_task *task);
void cq_id_retire(cq_queue *queue, const cq_task *task);
cq_task *cq_task_of(const cq_queue *queue, cq_id id);

/* The task that `function` is to act on; NULL if it is over or gone, or may not be changed. */
cq_task *cq_task_to_change(cq_queue *queue, cq_id id, const char *function);

void cq_name_enlist(cq_queue *queue, cq_task *task);
void cq_name_unlist(cq_queue *queue, const cq_task *task);

/* ---- adopt.c ---- */

/* Hands a tree to a group that has no child, and reserves all that it can need, so that running
 * it cannot fail. Otherwise frees the tree and sets the error. */
bool cq_adopt(cq_queue *queue, cq_adopter *adopter, cq_task *top);

/* Leaves an adopter's subtree, which is over, to cq_free_discarded. A holder goes with it. */
static inline void cq_discard(cq_queue *queue, cq_adopter *adopter)
{
    queue->reserved.tickets -= adopter->needs.tickets;
    queue->reserved.motions -= adopter->needs.motions;
    adopter->is_discarded = true;
    adopter->next_discarded = NULL;
    if (queue->first_discarded)
        queue->last_discarded->next_discarded = adopter;
    else
        queue->first_discarded = adopter;
    queue->last_discarded = adopter;
    queue->interrupted = true;
}

void cq_free_discarded(cq_queue *queue);

/* ---- trees.c ---- */

/* Takes a tree whose root is over out of the queue. Returns what is to start next, if anything. */
cq_task *cq_tree_retire(cq_queue *queue, cq_task *holder);

/* The holders of the queue's trees, oldest first, linked by `next`. */
cq_task *cq_first_holder(const cq_queue *queue);

static inline bool cq_is_root(const cq_task *task)
{
    return !task->parent->parent;
}

/* How many callbacks, each adding the next at this instant, led to the tree of a running group.
 * Groups inherit it as they start, so that no task has to climb to its holder. */
static inline uint8_t cq_callback_depth(const cq_queue *queue, const cq_task *group)
{
    return ((const cq_group *)group)->started_at == queue->clock.now ? group->detail : 0;
}

/* ---- agenda.c ---- */

/* Puts a task on a list of those whose turn has come. */
void cq_schedule(cq_queue *queue, cq_ticket_list *list, cq_task *task);
void cq_schedule_first(cq_queue *queue, cq_clock *clock, cq_task *task);

/* Gives `task` its turn, unless it is NULL, and then runs all else that is due at this instant. */
void cq_settle(cq_queue *queue, cq_task *task);

/* Runs the queue's own clock through its timers up to `until`. */
void cq_run_timers(cq_queue *queue, cq_time until);

/* ---- endings.c ---- */

/* Ends a task with nothing left running under it, and returns it. */
cq_task *cq_complete(cq_queue *queue, cq_task *task);

/* Ends a task, cancels what is under it, and returns it. */
cq_task *cq_end_subtree(cq_queue *queue, cq_task *task, cq_ending ending);

/* Marks a task and what is under it as over. Calls no user code, and tells no parent. */
void cq_mark_over(cq_queue *queue, cq_task *top, cq_ending ending);

/* As cq_mark_over, and its parent will go on. */
void cq_end_early(cq_queue *queue, cq_task *task, cq_ending ending);

static inline cq_ending cq_natural_ending(const cq_task *task)
{
    return task->clock ? CQ_SKIPPED : CQ_FINISHED;
}

/* As cq_complete, for a task that has no `stop` or has done its work. */
static CQ_HOT cq_task *cq_complete_stopped(cq_queue *queue, cq_task *task)
{
    task->state = (uint8_t)(CQ_OVER + cq_natural_ending(task));
    cq_ticket_release(queue, task);
    cq_announce_task(queue, CQ_EVENT_ENDED, task);
    return task;
}

/* ---- pending.c ---- */

/* Puts a call last on the queue's ring, moving it from any other. */
void cq_pending_add(cq_queue *queue, cq_pending *call, cq_task *task);
void cq_pending_remove(cq_pending *call);
void cq_pending_call_all(cq_queue *queue);

static inline bool cq_has_pending(const cq_queue *queue)
{
    return queue->pending.next != &queue->pending;
}

/* A pending call may cause others, which are made inside it. To spare the C stack, those past
 * CQ_DEEPEST_PENDING are left to the enclosing call's loop. */
static inline void cq_pending_call(cq_queue *queue)
{
    if (cq_has_pending(queue) && queue->pending_depth < CQ_DEEPEST_PENDING)
        cq_pending_call_all(queue);
}

/* ---- pace.c ---- */

/* A task's speed times its ancestors', ignoring pauses. In a skip, a speed of 0 counts as 1. */
static inline double cq_rate_of(const cq_task *task)
{
    double rate = ((const cq_group *)task->parent)->rate;
    if (task->flags & CQ_HAS_EXTRA) {
        rate *= task->extra->speed;
        rate = rate < CQ_LONGEST_SECONDS ? rate : CQ_LONGEST_SECONDS;
    }
    return task->clock && rate == 0 ? 1 : rate;
}

/* Its rate, or 0 under a pause. */
static inline double cq_pace_of(const cq_task *task)
{
    return task->flags & CQ_UNDER_PAUSE ? 0 : cq_rate_of(task);
}

/* The common case: it is on the queue's own clock, at a pace of 1. */
static inline bool cq_keeps_plain_time(const cq_task *task)
{
    return !task->clock && cq_pace_of(task) == 1;
}

/* Takes the pause and the speed of a task's parent. A skip ignores pauses. */
static inline void cq_inherit_pace(cq_task *task)
{
    cq_flags_clear(task, CQ_UNDER_PAUSE);
    if ((task->flags & CQ_PAUSED || task->parent->flags & CQ_UNDER_PAUSE) && !task->clock)
        task->flags |= CQ_UNDER_PAUSE;
    if (task->type->is_group)
        cq_as_group(task)->rate = cq_rate_of(task);
}

/* A change of pace or clock goes between these two. */
void cq_subtree_unplace(cq_queue *queue, cq_task *top);
void cq_subtree_place(cq_queue *queue, cq_task *top, unsigned clock);

/* ---- backdate.c ---- */

/* Sets `order` and `elapsed`, given `duration`. */
void cq_inspect_wait(const cq_queue *queue, const cq_task *task, cq_info *info);

/* ---- timers.c ---- */

/* In the task's own time. */
double cq_timer_units_left(const cq_queue *queue, const cq_task *task);

void cq_timer_start_at_any_pace(cq_queue *queue, cq_task *task, cq_time duration);
void cq_timer_unplace(cq_queue *queue, cq_task *task);
void cq_timer_place(cq_queue *queue, cq_task *task);

/* For a task that keeps plain time. */
static CQ_HOT cq_ticket *cq_plain_timer_start(cq_queue *queue, cq_task *task, cq_time duration)
{
    cq_time now = queue->clock.now;
    uint32_t index = cq_ticket_issue(&queue->tickets, task, now);
    cq_ticket *ticket = &queue->tickets.all[index];
    task->ticket = index;
    ticket->due = now + duration;
    ticket->fraction = 0;
    cq_heap_add_in_order(&queue->clock.timers, &queue->tickets, index);
    return ticket;
}

static CQ_HOT void cq_timer_start(cq_queue *queue, cq_task *task, cq_time duration)
{
    if (cq_keeps_plain_time(task))
        cq_plain_timer_start(queue, task, duration);
    else
        cq_timer_start_at_any_pace(queue, task, duration);
}

/* Moves a clock to its next timer, if that is due by `limit`, and returns the task. */
static CQ_HOT cq_task *cq_timer_next(cq_queue *queue, cq_clock *clock, cq_time limit)
{
    uint32_t index = cq_heap_tied(&clock->timers, queue->tickets.all, clock->now);
    if (!index && !(index = cq_heap_due(&clock->timers, &queue->tickets, limit)))
        return NULL;
    const cq_ticket *ticket = &queue->tickets.all[index];
    if (ticket->later)
        CQ_PREFETCH(queue->motions.all,
                    queue->tickets.all[ticket->later].motion * sizeof(cq_motion));
    clock->now = ticket->due;
    clock->fraction = ticket->fraction;
    return ticket->task;
}

void cq_timer_describe(cq_queue *queue, cq_task *task, cq_time duration,
                       cq_description *description);

/* ---- skip.c ---- */

/* Puts a new private clock on top. False if it cannot. */
bool cq_skip_open(cq_queue *queue);
void cq_skip_serve(cq_queue *queue);

/* Moves the top skip on, or closes it. Returns the task whose turn is next. */
cq_task *cq_skip_advance(cq_queue *queue);

/* ---- input.c and kinds/wait.c ---- */

/* Puts the waits for one press or signal on their agendas. The mailbox is not empty. */
void cq_input_deliver(cq_queue *queue, cq_mailbox *mailbox);

cq_ticket_list *cq_waits_for(cq_queue *queue, int key, const char *signal);
bool cq_wait_wants(const cq_task *task, int key, const char *signal);
bool cq_is_key(int key);

/* ---- polling.c ---- */

/* `asked_in` is the epoch in which it was last asked, in an earlier pass of a loop. */
void cq_poll_start(cq_queue *queue, cq_task *task, uint32_t asked_in);
void cq_poll_place(cq_queue *queue, cq_task *task);
void cq_poll_all(cq_queue *queue);

/* ---- kinds/ ---- */

/* The task inside any wraps, whose time and passes count as the wrap's own. */
cq_task *cq_unwrapped(cq_task *task);

/* The task inside any wraps that have no start, step or stop hook. */
const cq_task *cq_inside_bare_wraps(const cq_task *task);

/* Whether a child is forgotten, and each of the others is too or is an empty group. */
bool cq_children_are_spent(const cq_task *task);

/* Takes a loop that is a part. If it can restart a visible task, its wrap gets CQ_TRAIT_LOOP. */
void cq_wrap_note_loop(cq_task *loop);

void cq_watches_forget(cq_queue *queue, cq_span memory);

/* User code runs between these two. It may do anything, so look at the task's state afterwards. */
static inline void cq_callback_enter(cq_queue *queue, cq_task *task)
{
    queue->current = task;
}

static inline bool cq_callback_leave(cq_queue *queue, const cq_task *task)
{
    queue->current = NULL;
    return task->state == CQ_RUNNING;
}

#endif
