/* Running a tween: it takes its values over from older tweens, and keeps a motion for each value
 * or pair of floats. The first motion has the task's own ticket, and the others are chained to it.
 */
#include <float.h>

#include "../tweens.h"

static inline cq_motion *motion_of(const cq_queue *queue, uint32_t ticket)
{
    uint32_t index = queue->tickets.all[ticket].motion;
    return index == CQ_NO_MOTION ? NULL : &queue->motions.all[index];
}

static inline uint32_t next_ticket(const cq_queue *queue, uint32_t ticket)
{
    return queue->tickets.all[ticket].next_of_tween;
}

static void write_values(cq_queue *queue, const cq_motion *motion, double progress)
{
    for (int axis = 0; axis <= (motion->format == CQ_PAIR); axis++)
        cq_motion_store(queue, motion, axis, cq_motion_value(queue, motion, axis, progress));
}

/* Between updates a target already holds its value, and its memory may be gone. */
static inline void write_present_value(cq_queue *queue, const cq_task *task,
                                       const cq_motion *motion)
{
    if ((queue->updating || task->clock) && motion->slope != 0 && !(task->flags & CQ_FORGOTTEN))
        write_values(queue, motion, cq_motion_progress(queue, motion));
}

static CQ_HOT void drop_motion(cq_queue *queue, cq_motion *motion)
{
    cq_targets_remove(queue, motion);
    cq_motions_remove(&queue->motions, queue->tickets.all, motion);
}

static void keep_motion(cq_queue *queue, const cq_motion *motion)
{
    uint32_t index = cq_motions_append(&queue->motions, motion->lane);
    queue->motions.all[index] = *motion;
    queue->tickets.all[motion->ticket].motion = index;
    cq_targets_add(queue, motion);
}

/* Sets a motion going from `progress`, at `pace`. */
static CQ_HOT void set_slope(const cq_queue *queue, const cq_task *task, cq_motion *motion,
                             double pace, double progress)
{
    double duration = (double)((const cq_tween_task *)task)->duration;
    double slope = duration > 0 ? pace / duration : 0;
    motion->slope = 0;
    motion->origin = progress;
    if (slope < DBL_MIN)
        return;
    motion->origin = (double)cq_clock_of(queue, task)->now;
    if (progress > 0)
        motion->origin -= progress / slope;
    motion->slope = slope;
    if (!cq_is_narrow(motion))
        motion->length = duration / pace;
}

static void take_over(cq_queue *queue, cq_task *task, const void *value, cq_motion *older)
{
    cq_motion rest = *older;
    cq_task *loser = queue->tickets.all[rest.ticket].task;
    double progress = cq_motion_progress(queue, older);
    int lost = value != rest.target;
    cq_motion_store(queue, older, lost, cq_motion_value(queue, older, lost, progress));
    drop_motion(queue, older);
    if (rest.format == CQ_PAIR) {
        rest.format = CQ_FLOAT;
        rest.target = (float *)rest.target + !lost;
        rest.narrow.from[0] = rest.narrow.from[!lost];
        rest.narrow.to[0] = rest.narrow.to[!lost];
        rest.lane = rest.lane == CQ_IDLE_LANE ? CQ_IDLE_LANE : cq_lane_for(&rest);
        keep_motion(queue, &rest);
    }
    if (progress < 1 && !(loser->detail & CQ_OVERRULED)) {
        loser->detail |= CQ_OVERRULED;
        cq_announce(queue, (cq_event){.type = CQ_EVENT_OVERRULED}, loser, task);
    }
}

/* Takes over each of a starting tween's values. False if an older tween's setter ended the task. */
static inline bool claim_values(cq_queue *queue, cq_task *task, size_t count, size_t size)
{
    task->detail &= (uint8_t)~CQ_OVERRULED;
    const char *value = ((cq_tween_task *)task)->target;
    uintptr_t unclaimed_word = UINTPTR_MAX;
    for (; count; count--, value += size) {
        if (cq_word_of(value) == unclaimed_word || cq_bucket_if_unclaimed(queue, value, CQ_FLOAT)) {
            unclaimed_word = cq_word_of(value);
            continue;
        }
        cq_motion *older = cq_motion_at(queue, value);
        if (older)
            take_over(queue, task, value, older);
    }
    cq_pending_call(queue);
    return task->state == CQ_RUNNING;
}

/* Gives a starting tween a motion under that ticket. The caller sets its ends. */
static CQ_HOT cq_motion *add_motion(cq_queue *queue, cq_task *task, uint32_t ticket, void *target,
                                    cq_format format)
{
    cq_motion head = {.format = (uint8_t)format, .ease = task->detail & CQ_EASE_BITS};
    set_slope(queue, task, &head, cq_pace_of(task), 0);
    uint8_t lane = task->clock || head.slope == 0 ? CQ_IDLE_LANE : cq_lane_for(&head);
    uint32_t index = cq_motions_append(&queue->motions, lane);
    queue->tickets.all[ticket].motion = index;
    queue->tickets.all[ticket].next_of_tween = 0;
    /* Member by member: copying a struct that was just written in parts stalls the processor. */
    cq_motion *motion = &queue->motions.all[index];
    motion->target = target;
    motion->origin = head.origin;
    motion->slope = head.slope;
    motion->ticket = ticket;
    motion->format = head.format;
    motion->ease = head.ease;
    motion->lane = lane;
    cq_targets_add(queue, motion);
    return motion;
}

/* A tween of no length needs only a ticket, as it lands at once. */
static CQ_HOT void begin_timer(cq_queue *queue, cq_task *task)
{
    cq_time duration = ((cq_tween_task *)task)->duration;
    if (duration)
        cq_timer_start(queue, task, duration);
    else
        cq_ticket_give(queue, task);
}

static inline void set_ends(cq_motion *motion, const cq_task *task, int axis, float to)
{
    float from = ((float *)motion->target)[axis];
    motion->narrow.from[axis] = from;
    motion->narrow.to[axis] = task->detail & CQ_RELATIVE ? from + to : to;
}

static CQ_HOT void land_narrow(const cq_motion *motion)
{
    float *target = motion->target;
    target[0] = motion->narrow.to[0];
    if (motion->format == CQ_PAIR)
        target[1] = motion->narrow.to[1];
}

static cq_task *narrow_arrive(cq_queue *queue, cq_task *task)
{
    cq_motion *motion = motion_of(queue, task->ticket);
    if (motion) {
        land_narrow(motion);
        drop_motion(queue, motion);
    }
    return cq_complete_stopped(queue, task);
}

static CQ_COLD cq_task *start_any_narrow(cq_queue *queue, cq_task *task)
{
    const cq_narrow_tween *narrow = (cq_narrow_tween *)task;
    bool is_pair = task->detail & CQ_TWO_FLOATS;
    if (!claim_values(queue, task, 1U + is_pair, sizeof(float)))
        return NULL;
    begin_timer(queue, task);
    cq_motion *motion =
        add_motion(queue, task, task->ticket, narrow->tween.target, is_pair ? CQ_PAIR : CQ_FLOAT);
    set_ends(motion, task, 0, narrow->to[0]);
    if (is_pair)
        set_ends(motion, task, 1, narrow->to[1]);
    return narrow->tween.duration ? NULL : narrow_arrive(queue, task);
}

/* The common case of start_any_narrow: plain time, an absolute destination and no takeover. */
static cq_task *narrow_start(cq_queue *queue, cq_task *task)
{
    const cq_narrow_tween *narrow = (cq_narrow_tween *)task;
    float *target = narrow->tween.target;
    unsigned format = task->detail & CQ_TWO_FLOATS ? CQ_PAIR : CQ_FLOAT;
    unsigned ease = task->detail & CQ_EASE_BITS, lane = 2 * ease + format;
    uint32_t *bucket = cq_bucket_if_unclaimed(queue, target, format);
    if (!bucket || task->detail & (CQ_RELATIVE | CQ_OVERRULED) || !narrow->tween.duration ||
        !cq_keeps_plain_time(task))
        return start_any_narrow(queue, task);

    uint32_t index = cq_motions_append(&queue->motions, lane);
    cq_ticket *ticket = cq_plain_timer_start(queue, task, narrow->tween.duration);
    ticket->motion = index;
    ticket->next_of_tween = 0;
    ticket->next_in_bucket = *bucket;
    cq_motion *motion = &queue->motions.all[index];
    motion->ticket = *bucket = task->ticket;
    motion->target = target;
    motion->origin = (double)ticket->since;
    motion->slope = 1 / (double)narrow->tween.duration;
    motion->narrow.from[0] = target[0];
    motion->narrow.from[1] = target[format == CQ_PAIR];
    memcpy(motion->narrow.to, narrow->to, sizeof narrow->to);
    motion->format = (uint8_t)format;
    motion->ease = (uint8_t)ease;
    motion->lane = (uint8_t)lane;
    return NULL;
}

/* Drops a wide tween's motions, and returns the tickets that it took beyond its own. */
static CQ_HOT void drop_wide(cq_queue *queue, cq_task *task, bool has_arrived)
{
    for (uint32_t ticket = task->ticket, next; ticket; ticket = next) {
        next = next_ticket(queue, ticket);
        CQ_PREFETCH(queue->tickets.all, next * sizeof(cq_ticket));
        cq_motion *motion = motion_of(queue, ticket);
        if (motion) {
            if (!has_arrived)
                write_present_value(queue, task, motion);
            else if (cq_is_narrow(motion))
                land_narrow(motion);
            else
                write_values(queue, motion, 1);
            drop_motion(queue, motion);
        }
        if (ticket != task->ticket)
            cq_ticket_return(&queue->tickets, ticket);
    }
}

static cq_task *wide_arrive(cq_queue *queue, cq_task *task)
{
    drop_wide(queue, task, true);
    cq_complete_stopped(queue, task);
    cq_pending_call(queue);
    return task;
}

/* Adds the motion that begins at value `index`, and returns how many values it moves. */
static CQ_HOT uint32_t add_wide_motion(cq_queue *queue, cq_wide_tween *wide, uint32_t ticket,
                                       uint32_t index)
{
    cq_task *task = &wide->tween.task;
    if (wide->format == CQ_PAIR) {
        bool is_pair = index + 1 < wide->count;
        cq_motion *motion = add_motion(queue, task, ticket, (float *)wide->tween.target + index,
                                       is_pair ? CQ_PAIR : CQ_FLOAT);
        set_ends(motion, task, 0, (float)wide->to[index]);
        if (is_pair)
            set_ends(motion, task, 1, (float)wide->to[index + 1]);
        return 1U + is_pair;
    }
    void *target = (char *)wide->tween.target + index * cq_size_of(wide->format);
    double from =
        wide->format == CQ_SETTER ? wide->extra->from : cq_stored_value(target, wide->format);
    cq_motion *motion = add_motion(queue, task, ticket, target, wide->format);
    motion->has_extra = wide->extra != NULL;
    motion->wide.from = from;
    motion->wide.to = task->detail & CQ_RELATIVE ? from + wide->to[index] : wide->to[index];
    return 1;
}

static cq_task *wide_start(cq_queue *queue, cq_task *task)
{
    cq_wide_tween *wide = (cq_wide_tween *)task;
    if (!claim_values(queue, task, wide->count, cq_size_of(wide->format)))
        return NULL;
    begin_timer(queue, task);
    uint32_t ticket = task->ticket;
    for (uint32_t index = 0;
         (index += add_wide_motion(queue, wide, ticket, index)) < wide->count;) {
        uint32_t last = ticket;
        ticket = cq_ticket_issue(&queue->tickets, task, 0);
        queue->tickets.all[last].next_of_tween = ticket;
    }
    return wide->tween.duration ? NULL : wide_arrive(queue, task);
}

static void narrow_stop(cq_queue *queue, cq_task *task)
{
    cq_motion *motion = task->ticket ? motion_of(queue, task->ticket) : NULL;
    if (motion) {
        write_present_value(queue, task, motion);
        drop_motion(queue, motion);
    }
}

static void wide_stop(cq_queue *queue, cq_task *task)
{
    drop_wide(queue, task, false);
}

static void tween_unplace(cq_queue *queue, cq_task *task)
{
    for (uint32_t ticket = task->ticket; ticket; ticket = next_ticket(queue, ticket)) {
        cq_motion *motion = motion_of(queue, ticket);
        if (!motion)
            continue;
        write_present_value(queue, task, motion);
        motion->origin = cq_motion_progress(queue, motion);
        motion->slope = 0;
    }
    cq_timer_unplace(queue, task);
}

static void tween_place(cq_queue *queue, cq_task *task)
{
    cq_timer_place(queue, task);
    for (uint32_t ticket = task->ticket; ticket; ticket = next_ticket(queue, ticket)) {
        cq_motion *unplaced = motion_of(queue, ticket);
        if (!unplaced)
            continue;
        cq_motion motion = *unplaced;
        drop_motion(queue, unplaced);
        set_slope(queue, task, &motion, cq_pace_of(task), motion.origin);
        motion.lane = task->clock || motion.slope == 0 ? CQ_IDLE_LANE : cq_lane_for(&motion);
        keep_motion(queue, &motion);
    }
}

static size_t narrow_spans(const cq_task *task, cq_span spans[CQ_MOST_SPANS])
{
    size_t size = (task->detail & CQ_TWO_FLOATS ? 2 : 1) * sizeof(float);
    spans[0] = cq_span_at(((const cq_tween_task *)task)->target, size);
    return 1;
}

static size_t wide_spans(const cq_task *task, cq_span spans[CQ_MOST_SPANS])
{
    const cq_wide_tween *wide = (const cq_wide_tween *)task;
    size_t size = wide->count * cq_size_of(wide->format);
    spans[0] = cq_span_at(wide->tween.target, size);
    if (!wide->extra || !wide->extra->chased)
        return 1;
    spans[1] = cq_span_at(wide->extra->chased, size);
    return 2;
}

static uint32_t wide_motion_count(const cq_task *task)
{
    const cq_wide_tween *wide = (const cq_wide_tween *)task;
    return wide->format == CQ_PAIR ? (wide->count + 1) / 2 : wide->count;
}

static void call_setter(cq_queue *queue, cq_task *task)
{
    (void)queue;
    const cq_tween_extra *extra = ((cq_wide_tween *)task)->extra;
    extra->setter(extra->data, extra->pending_value);
}

static void wide_forget(cq_queue *queue, cq_task *task)
{
    (void)queue;
    cq_tween_extra *extra = ((cq_wide_tween *)task)->extra;
    if (extra)
        cq_pending_remove(&extra->pending);
}

const cq_type cq_narrow_tween_type = {
    .name = "tween",
    .traits = CQ_TRAIT_TWEEN,
    .start = narrow_start,
    .resume = narrow_arrive,
    .stop = narrow_stop,
    .unplace = tween_unplace,
    .place = tween_place,
    .spans = narrow_spans,
    .inspect = cq_tween_inspect,
    .describe = cq_narrow_tween_describe,
};

const cq_type cq_wide_tween_type = {
    .name = "tween",
    .traits = CQ_TRAIT_TWEEN,
    .start = wide_start,
    .resume = wide_arrive,
    .stop = wide_stop,
    .call_pending = call_setter,
    .unplace = tween_unplace,
    .place = tween_place,
    .motion_count = wide_motion_count,
    .spans = wide_spans,
    .forget = wide_forget,
    .inspect = cq_wide_tween_inspect,
    .describe = cq_wide_tween_describe,
};
