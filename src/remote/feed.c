/* Follows a queue's events, and decides which records to write: events, samples or a snapshot. */
#include "feed.h"

#include "breakpoints.h"
#include "idset.h"
#include "records.h"
#include "walk.h"

#include <stdlib.h>

/* A sample describes every running task, up to MOST_DESCRIBED. With more, each is likely a cache
 * miss, so it describes only the NEWEST and as many others in turn. After a leap in time, such as a
 * seek, every description is stale, so the limit is higher. */
enum { SNAPSHOT_SLICE = 2048, MOST_DESCRIBED = 256, MOST_AFTER_A_LEAP = 4096, NEWEST = 24 };
#define LEAP_SECONDS 0.25

struct cq_feed {
    cq_queue *queue;
    cq_wire wire;
    void (*notify)(void *data);
    bool behind;      /* events were dropped: nothing more is written until a snapshot begins */
    bool in_snapshot; /* a snapshot is under way, between events */
    cq_id cursor;     /* its next task */

    cq_idset running;
    cq_id newest[NEWEST];
    double described_at;
    uint64_t starts, ends;
    uint64_t tick, written_tick;

    cq_breakpoints breakpoints;
    cq_id hit;
    bool hit_at_finish;
};

static bool inspect(const cq_feed *feed, cq_id id, cq_info *info)
{
    info->size = sizeof *info;
    return cq_inspect(feed->queue, id, info);
}

/* A task, and the events that would have brought it to its present state. */
static bool write_task(cq_feed *feed, cq_id id)
{
    cq_wire *wire = &feed->wire;
    cq_info info;
    if (!inspect(feed, id, &info))
        return true;
    bool fits = cq_record_task(wire, id, &info);
    if (info.finished) {
        fits = fits && cq_record_end(wire, id, -1, &info);
    } else if (info.started) {
        cq_idset_add(&feed->running, id);
        fits = fits && cq_record_start(wire, id, info.started_at);
    }
    if (info.pass || info.paused || info.overruled)
        fits = fits && cq_record_change(wire, id, &info);
    return fits && cq_record_text(wire, feed->queue, id, &info);
}

/* ---- Events ---- */

static bool on_added(cq_feed *feed, cq_id top)
{
    /* A new tree is the queue's last, so an unfinished snapshot will reach it. */
    if (feed->cursor.bits && !cq_walk_parent(feed->queue, top).bits)
        return true;
    for (cq_id id = top; id.bits; id = cq_walk_next(feed->queue, top, id, true))
        if (!write_task(feed, id))
            return false;
    return true;
}

static bool on_removed(cq_feed *feed, cq_id top)
{
    for (cq_id id = feed->cursor; id.bits; id = cq_walk_parent(feed->queue, id))
        if (id.bits == top.bits) {
            feed->cursor = cq_walk_next(feed->queue, (cq_id){0}, top, false);
            break;
        }
    return cq_record_number(&feed->wire, "remove", top.bits);
}

static bool on_started(cq_feed *feed, const cq_event *event)
{
    cq_idset_add(&feed->running, event->task);
    feed->newest[feed->starts % NEWEST] = event->task;
    return cq_record_start(&feed->wire, event->task, event->time);
}

/* The last description is taken here, so it does not depend on which ticks were sampled. */
static bool on_ended(cq_feed *feed, const cq_event *event)
{
    cq_info info;
    cq_idset_remove(&feed->running, event->task);
    return !inspect(feed, event->task, &info) ||
           (cq_record_end(&feed->wire, event->task, event->time, &info) &&
            cq_record_text(&feed->wire, feed->queue, event->task, &info));
}

static bool on_changed(cq_feed *feed, cq_id id)
{
    cq_info info;
    return !inspect(feed, id, &info) || cq_record_change(&feed->wire, id, &info);
}

static bool write_event(cq_feed *feed, const cq_event *event)
{
    if (feed->tick != feed->written_tick && !cq_record_number(&feed->wire, "tick", feed->tick))
        return false;
    feed->written_tick = feed->tick;

    switch (event->type) {
    case CQ_EVENT_ADDED:
        return on_added(feed, event->task);
    case CQ_EVENT_REMOVED:
        return on_removed(feed, event->task);
    case CQ_EVENT_STARTED:
        return on_started(feed, event);
    case CQ_EVENT_ENDED:
        return on_ended(feed, event);
    case CQ_EVENT_RESET:
        return cq_record_number(&feed->wire, "reset", event->task.bits);
    case CQ_EVENT_CHANGED:
        return on_changed(feed, event->task);
    case CQ_EVENT_OVERRULED:
        return cq_record_lost(&feed->wire, event);
    case CQ_EVENT_INPUT:
        return cq_record_input(&feed->wire, event);
    case CQ_EVENT_ERROR:
        return cq_record_error(&feed->wire, event->time, event->text);
    default:
        return true;
    }
}

static void check_breakpoints(cq_feed *feed, cq_id id, bool at_finish)
{
    cq_info info;
    if (feed->breakpoints.count && !feed->hit.bits && inspect(feed, id, &info) &&
        cq_breakpoints_match(&feed->breakpoints, &info, at_finish)) {
        feed->hit = id;
        feed->hit_at_finish = at_finish;
    }
}

static void observe(cq_queue *queue, const cq_event *event, void *data)
{
    (void)queue;
    cq_feed *feed = data;
    if (event->type == CQ_EVENT_STARTED || event->type == CQ_EVENT_ENDED) {
        bool ended = event->type == CQ_EVENT_ENDED;
        ++*(ended ? &feed->ends : &feed->starts);
        check_breakpoints(feed, event->task, ended);
    }
    feed->behind = feed->behind || !write_event(feed, event);
    if (feed->notify)
        feed->notify(feed->wire.sink_data);
}

/* ---- Samples and snapshots ---- */

static bool begin_snapshot(cq_feed *feed)
{
    const char *error = cq_error(feed->queue);
    cq_idset_clear(&feed->running);
    feed->in_snapshot = true;
    feed->cursor = cq_first_child(feed->queue, (cq_id){0});
    return cq_record_word(&feed->wire, "snapshot") &&
           (!error || cq_record_error(&feed->wire, -1, error));
}

/* It leaves half of the buffer to events, so that a snapshot never overflows by itself. */
static bool continue_snapshot(cq_feed *feed)
{
    for (int i = 0; i < SNAPSHOT_SLICE && feed->cursor.bits; i++) {
        if (feed->wire.used > feed->wire.capacity / 2)
            return true;
        if (!write_task(feed, feed->cursor))
            return false;
        feed->cursor = cq_walk_next(feed->queue, (cq_id){0}, feed->cursor, true);
    }
    feed->in_snapshot = feed->cursor.bits != 0;
    return feed->in_snapshot || cq_record_word(&feed->wire, "complete");
}

static bool describe_if_running(cq_feed *feed, cq_id id)
{
    cq_info info;
    return !inspect(feed, id, &info) || !info.started || info.finished ||
           cq_record_text(&feed->wire, feed->queue, id, &info);
}

static bool describe_running(cq_feed *feed)
{
    bool leap = cq_now(feed->queue) - feed->described_at > LEAP_SECONDS;
    bool crowded = feed->running.count > (leap ? MOST_AFTER_A_LEAP : MOST_DESCRIBED);
    feed->described_at = cq_now(feed->queue);
    size_t count = crowded ? NEWEST : feed->running.count;
    bool fits = true;
    for (size_t i = 0; i < count; i++)
        fits = fits && describe_if_running(feed, cq_idset_next(&feed->running));
    for (size_t i = 0; crowded && i < NEWEST; i++)
        fits = fits && describe_if_running(feed, feed->newest[i]);
    return fits;
}

void cq_feed_sample(cq_feed *feed)
{
    cq_wire *wire = &feed->wire;
    if (feed->behind) {
        cq_wire_flush(wire);
        if (wire->used || !begin_snapshot(feed))
            return;
    }
    bool fits = cq_record_time(wire, "sample", cq_now(feed->queue)) &&
                (feed->in_snapshot ? continue_snapshot(feed) : describe_running(feed)) &&
                cq_record_watches(wire, feed->queue) && cq_record_word(wire, "sampled");
    feed->behind = !fits;
}

/* ---- The feed ---- */

cq_feed *cq_feed_new(cq_queue *queue, size_t capacity, cq_feed_sink *sink, void *data)
{
    const size_t least = (size_t)CQ_WIRE_RECORD * 4;
    capacity = capacity < least ? least : capacity;
    cq_feed *feed = calloc(1, sizeof *feed);
    char *bytes = malloc(capacity);
    if (!feed || !bytes || !cq_observe(queue, observe, feed)) {
        free(feed);
        free(bytes);
        return NULL;
    }
    feed->queue = queue;
    feed->wire = (cq_wire){.bytes = bytes, .capacity = capacity, .sink = sink, .sink_data = data};
    cq_record_number(&feed->wire, "cueline", CQ_WIRE_VERSION);

    /* The snapshot of an empty queue costs nothing, and events can follow it at once. */
    feed->behind = cq_count(queue) || !begin_snapshot(feed) || !continue_snapshot(feed);
    return feed;
}

void cq_feed_free(cq_feed *feed)
{
    if (!feed)
        return;
    cq_unobserve(feed->queue, observe, feed);
    cq_breakpoints_set(&feed->breakpoints, "");
    cq_idset_clear(&feed->running);
    free(feed->wire.bytes);
    free(feed);
}

void cq_feed_tick(cq_feed *feed, uint64_t tick)
{
    feed->tick = tick;
}

void cq_feed_flush(cq_feed *feed)
{
    cq_wire_flush(&feed->wire);
}

uint64_t cq_feed_events(const cq_feed *feed)
{
    return feed->starts + feed->ends;
}

void cq_feed_set_breakpoints(cq_feed *feed, const char *text)
{
    cq_breakpoints_set(&feed->breakpoints, text);
    feed->hit = (cq_id){0};
}

bool cq_feed_hit(cq_feed *feed)
{
    cq_id hit = feed->hit;
    feed->hit = (cq_id){0};
    if (hit.bits && !feed->behind)
        feed->behind = !cq_record_hit(&feed->wire, hit, feed->hit_at_finish);
    return hit.bits != 0;
}

void cq_feed_on_event(cq_feed *feed, void (*notify)(void *data))
{
    feed->notify = notify;
}

void cq_feed_host(cq_feed *feed, bool control, bool paused)
{
    if (!feed->behind)
        feed->behind = !cq_record_host(&feed->wire, control, paused);
}
