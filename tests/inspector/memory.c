/* Each allocation of the feed and the inspector is failed in turn. */
#include "../support/allocator.h"
#include "rig.h"

static size_t to_pane(const char *bytes, size_t size, void *pane)
{
    inspector_read(pane, bytes, size);
    return size;
}

static void debug_a_little(cq_queue *queue, cq_feed *feed, inspector *pane, cq_grid *screen)
{
    inspector_status status = {.focused = true};
    inspector_layout layout = inspector_arrange(screen->columns, screen->rows, 0, 0);
    for (const char *key = "bj4"; *key; key++) {
        cq_update(queue, 0.6);
        cq_feed_sample(feed);
        cq_feed_flush(feed);
        inspector_key(pane, &status, *key);
        cq_feed_set_breakpoints(feed, inspector_breakpoints(pane));
        inspector_draw(pane, &status, &layout, screen);
    }
}

TEST(a_failed_allocation_loses_no_task_without_saying_so)
{
    cq_grid screen;
    ck_assert(cq_grid_init(&screen, 80, 24));
    long failing = 0;
    for (bool failed = true; failed;) {
        cq_queue *queue = cq_queue_new();
        cq_add(queue, cq_forever(cq_seq(cq_named("rest", cq_delay(1)), cq_wait("bell"))));

        allocator_fail(failing++, false);
        inspector *pane = inspector_new();
        cq_feed *feed = pane ? cq_feed_new(queue, 0, to_pane, pane) : NULL;
        if (feed)
            debug_a_little(queue, feed, pane, &screen);
        failed = allocator.calls >= failing;
        allocator_fail(-1, false);

        ck_assert(feed ? pane->known.tree.count == 4 || pane->known.tree.incomplete : failed);
        cq_feed_free(feed);
        inspector_free(pane);
        cq_queue_free(queue);
    }
    ck_assert_int_gt(failing, 15);
    cq_grid_release(&screen);
}
END_TEST
