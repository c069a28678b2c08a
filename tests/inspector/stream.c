/* From queue to model: seeks, snapshots, overflow, bounds, and streams that make no sense. */
#include "rig.h"

static float places[4];

static cq_task *build_detour(cq_queue *queue, void *data)
{
    (void)queue, (void)data;
    return cq_seq(cq_delay(0.1), cq_call(do_nothing, NULL), cq_tween(&places[3], 9, 0.2));
}

static void queue_again(cq_queue *queue, void *data)
{
    cq_run(queue, cq_seq(cq_delay(0.35), cq_call(queue_again, data)));
}

/* Loops, lazy tasks, races, and trees that come and go. */
static void add_busy_scene(cq_queue *queue)
{
    memset(places, 0, sizeof places);
    cq_add(queue,
           cq_par(cq_forever(cq_seq(cq_tween(&places[0], 5, 0.3), cq_lazy(build_detour, NULL))),
                  cq_repeat(500, cq_race(cq_delay(0.7), cq_tween(&places[1], 1, 2))),
                  cq_until(flag_is_set, NULL)));
    queue_again(queue, NULL);
}

static const char *all_panels(rig *r)
{
    r->columns = 160;
    r->rows = 45;
    const char *screen = format_text("%s", rig_screen(r));
    return format_text("%s%s", screen, rig_printed(r));
}

static const int ticks[] = {0, 1, 18, 19, 100, 1234, 5 * 60 * 60};

TEST_EACH(seeking_to_a_tick_shows_what_playing_to_it_does, COUNT(ticks))
{
    rig *r = rig_open();
    add_busy_scene(r->queue);
    rig_replay(r, 0);
    rig_play(r, ticks[_i]);
    const char *played = all_panels(r);

    rig_restart(r);
    add_busy_scene(r->queue);
    rig_replay(r, ticks[_i]);
    ck_assert(strcmp(all_panels(r), played) == 0);
}
END_TEST

static const task *still_queued(const task *from)
{
    while (from && from->gone)
        from = from->next;
    return from;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool same_tasks(cq_queue *queue, cq_id id, const task *copy)
{
    cq_id child = cq_first_child(queue, id);
    const task *child_copy = still_queued(copy->first_child);
    for (; child.bits && child_copy; child = cq_next_sibling(queue, child)) {
        cq_info info = {.size = sizeof info};
        if (!cq_inspect(queue, child, &info) || child_copy->handles[BY_ID] != child.bits ||
            child_copy->started != info.started || child_copy->finished != info.finished ||
            (task_running(child_copy) && child_copy->pass != info.pass) ||
            !same_tasks(queue, child, child_copy))
            return false;
        child_copy = still_queued(child_copy->next);
    }
    return !child.bits && !child_copy;
}

static void assert_mirrors_the_queue(rig *r)
{
    ck_assert(inspector_stream_state(r->pane).complete);
    ck_assert(same_tasks(r->queue, (cq_id){0}, r->pane->known.tree.root));
}

TEST(the_model_mirrors_the_queue_at_every_tick)
{
    rig *r = rig_open();
    add_busy_scene(r->queue);
    for (int i = 0; i < 600; i++) {
        rig_play(r, 1);
        assert_mirrors_the_queue(r);
    }
}
END_TEST

TEST_EACH(a_snapshot_spread_over_frames_catches_up_with_a_changing_queue, 8)
{
    rig *r = rig_open();
    for (int i = 0; i < 300; i++) {
        add_busy_scene(r->queue);
        cq_run(r->queue, cq_forever(cq_lazy(build_detour, NULL)));
        cq_run(r->queue, cq_seq(cq_delay(0.002 * i), cq_call(do_nothing, NULL)));
    }
    rig_play(r, 1 + _i * 3);
    rig_attach(r);
    int frames = 0;
    for (; frames < 600 && !inspector_stream_state(r->pane).complete; frames++)
        rig_play(r, 1);
    ck_assert_int_gt(frames, 5);
    assert_mirrors_the_queue(r);
}
END_TEST

TEST(after_an_overflow_a_snapshot_is_sent_again)
{
    rig *r = rig_open();
    add_busy_scene(r->queue);
    rig_play(r, 60);
    r->sink_room = 37;
    rig_play(r, 3600);
    ck_assert_double_lt(inspector_stream_state(r->pane).time, 2);
    r->sink_room = SIZE_MAX;
    rig_play(r, 1);
    assert_mirrors_the_queue(r);
    ck_assert_double_gt(inspector_stream_state(r->pane).time, 61);
}
END_TEST

static void flush_as_a_crash_handler_would(cq_queue *queue, void *data)
{
    (void)queue;
    rig *r = data;
    cq_feed_flush(r->feed);
    r->sink_room = 0;
}

TEST(a_flush_in_mid_update_hands_over_the_tree_as_it_is)
{
    rig *r = rig_open();
    cq_add(r->queue,
           cq_seq(cq_delay(1), cq_named("crash", cq_call(flush_as_a_crash_handler_would, r))));
    rig_replay(r, 90);
    assert_contains(rig_row(r, "delay"), "yes yes done");
    assert_contains(rig_selected_row(r), "crash call");
    assert_contains(rig_selected_row(r), "yes no");
}
END_TEST

TEST(the_model_stops_growing_over_an_hour_of_looping)
{
    rig *r = rig_open();
    add_busy_scene(r->queue);
    size_t most = 0;
    for (int second = 0; second < 3600; second++) {
        rig_replay(r, 60);
        most = r->pane->known.tree.count > most ? r->pane->known.tree.count : most;
    }
    ck_assert_uint_gt(r->pane->known.tree.arrivals, 30000);
    ck_assert_uint_le(most, 20 + KEPT_TREES * 4);
}
END_TEST

static int count_at_a_quarter(rig *r)
{
    int count = 0;
    for (const char *at = rig_printed(r); *at; at++)
        count += at[0] == '2' && at[1] == '5' && at[2] == '%';
    return count;
}

TEST(with_more_running_tasks_than_a_sample_holds_progress_is_still_right)
{
    rig *r = rig_open();
    cq_task *crowd = cq_par();
    for (int i = 0; i < 5000; i++)
        crowd = cq_append(crowd, cq_delay(4));
    cq_add(r->queue, crowd);
    rig_replay(r, 60);
    ck_assert_int_eq(count_at_a_quarter(r), 5000);
}
END_TEST

static void describe_by_the_clock(const cq_queue *queue, void *state, cq_description *description)
{
    (void)state;
    description->progress = cq_now(queue) / 4;
}

TEST(after_a_seek_a_crowd_of_custom_tasks_is_described_afresh)
{
    static const cq_kind walker = {.name = "walker", .describe = describe_by_the_clock};
    rig *r = rig_open();
    for (int i = 0; i < 1000; i++)
        cq_run(r->queue, cq_custom(&walker, NULL));
    rig_replay(r, 60);
    ck_assert_int_eq(count_at_a_quarter(r), 1000);
}
END_TEST

static const char *read_text(rig *r, const char *text)
{
    const char *why = NULL;
    for (; *text && !why; text++)
        why = inspector_read(r->pane, text, 1);
    return why ? why : "";
}

TEST(a_stream_of_version_1_reads_as_documented)
{
    rig *r = rig_open();
    inspector_restart(r->pane);
    ck_assert_str_eq(
        read_text(r, "cueline\t1\nsnapshot\n"
                     "task\t7\t0\t\t41\tuntil\t\tgame.c\tfrom a later version\n"
                     "start\t7\t500000000\ntext\t7\tat_door\tat_door to be true\t\t1000000000\n"
                     "complete\nnovelty\t1\nsample\t12500000000\nwatch\tgold\t3\nsampled\n"),
        "");
    assert_contains(rig_printed(r), "until at_door: false for 12 s, game.c:41");
    assert_contains(rig_printed(r), "gold = 3");
}
END_TEST

TEST(a_stream_that_cannot_be_read_says_why)
{
    rig *r = rig_open();
    inspector_restart(r->pane);
    assert_contains(read_text(r, "SSH-2.0-OpenSSH\n"), "does not speak");
    inspector_restart(r->pane);
    assert_contains(read_text(r, "cueline\t2\n"), "version 2");
    inspector_restart(r->pane);
    ck_assert_str_eq(read_text(r, format_text("cueline\t1\n%4095s\n", "")), "");
    assert_contains(read_text(r, format_text("%4096s", "")), "over 4095 bytes");
}
END_TEST

TEST(records_that_make_no_sense_leave_a_sound_tree)
{
    rig *r = rig_open();
    rig_play(r, 1);
    ck_assert_str_eq(
        read_text(r,
                  "task\t1\t1\ntask\t0\t0\ntask\t2\t0\t\t1\tseq\ntask\t2\t2\ntask\t3\t2\t\t1\tkey\n"
                  "start\t3\t99999999999999999999999\nstart\t3\nend\t9\nremove\t3\nremove\t3\n"
                  "start\t3\ntask\t4\t3\nstart\t2\nremove\t2\nreset\t2\nhit\t77\n\t\t\n"),
        "");
    ck_assert_uint_eq(r->pane->known.tree.count, 2);
    ck_assert_uint_eq(r->pane->known.tree.leaves.count, 0);
    assert_contains(all_panels(r), "key");
}
END_TEST

TEST(the_tasks_of_a_host_that_sends_no_traits_are_known_by_their_kinds)
{
    static const char stream[] = "cueline\t1\nsnapshot\nsample\t2000000000\n"
                                 "task\t1\t0\t\t1\tseq\t\tgame.c\nstart\t1\t0\n"
                                 "task\t2\t1\t\t2\twait\t\tgame.c\nstart\t2\t0\n"
                                 "task\t3\t0\t\t3\tforever\t\tgame.c\nstart\t3\t0\n"
                                 "task\t4\t3\t\t4\tkey\t\tgame.c\nstart\t4\t0\n"
                                 "complete\nsampled\n";
    rig *r = rig_open();
    inspector_restart(r->pane);
    ck_assert_ptr_null(inspector_read(r->pane, stream, sizeof stream - 1));
    assert_contains(rig_row(r, "seq"), "0 of 1");
    assert_contains(rig_selected_row(r), "wait");
    assert_contains(rig_printed(r), "wait: not sent for 2 s");
    assert_contains(rig_printed(r), "key: not pressed for 2 s");
}
END_TEST
