/* Observes a queue and writes what the inspector reads: a snapshot, then events (docs/remote.md).
 * A scene's process and cq_remote both use it, so local and remote are the same. */
#ifndef CUELINE_REMOTE_FEED_H
#define CUELINE_REMOTE_FEED_H

#include <cueline/inspect.h>

typedef struct cq_feed cq_feed;

/* Takes the stream's next bytes and returns how many it took. It is called by cq_feed_flush, and
 * from inside cq_update when the buffer fills. If it takes too few then, events are dropped and a
 * snapshot follows later. A sink that always takes everything loses nothing: replaying to a tick
 * then leaves the inspector the same tree and timeline as playing to it. */
typedef size_t cq_feed_sink(const char *bytes, size_t size, void *data);

/* Buffers up to `capacity` bytes (at least 16 KiB). NULL if memory or the queue's observers ran
 * out. Made before any task is added, it needs no snapshot. Free it before the queue. */
cq_feed *cq_feed_new(cq_queue *queue, size_t capacity, cq_feed_sink *sink, void *data);
void cq_feed_free(cq_feed *feed);

/* For a caller that can rewind: the events from now on are those that a replay to this tick is the
 * first to include. Times cannot tell: a press acts at the instant the tick before it ended. */
void cq_feed_tick(cq_feed *feed, uint64_t tick);

/* Between updates, before a frame is shown: writes what events leave out (the time, what running
 * tasks wait for, their progress, watched values) and the next part of a snapshot that is due.
 * Its cost is bounded. Leave it out for ticks that nobody will see. */
void cq_feed_sample(cq_feed *feed);

/* Offers the buffer to the sink. It holds whole records at every instant, and this does nothing
 * else, so a crash handler may call it to hand over the tree as it was. */
void cq_feed_flush(cq_feed *feed);

/* How many starts and ends there have been: "to the next event" runs until this changes. */
uint64_t cq_feed_events(const cq_feed *feed);

/* Replaces all breakpoints with those in `text`, which is what inspector_breakpoints returns,
 * and forgets any hit. Set them after a replay, not before it. */
void cq_feed_set_breakpoints(cq_feed *feed, const char *text);

/* After an update: whether it met a breakpoint. If so, the stream tells the inspector which. */
bool cq_feed_hit(cq_feed *feed);

/* For cq_remote: `notify` is called with the sink's data after each event of the queue. */
void cq_feed_on_event(cq_feed *feed, void (*notify)(void *data));

/* For cq_remote: tells the viewer what it may do, and whether the queue is held. */
void cq_feed_host(cq_feed *feed, bool control, bool paused);

#endif
