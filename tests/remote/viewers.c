/* What viewers can do to a host, and what they cannot. */
#include "host.h"

#include <inttypes.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

static const char *about(host *game, const char *verb, const char *name)
{
    return format_text("%s\t%" PRIu64, verb, cq_find(game->queue, name).bits);
}

TEST(a_viewer_gets_a_snapshot_and_then_events)
{
    host *game = host_open(false);
    host_frames(game, 30);
    int viewer = viewer_connect(game);
    viewer_say(viewer, "sample\n");
    host_frames(game, 1);
    const char *heard = viewer_hear(viewer);
    assert_contains(heard, "cueline\t1\nsnapshot\nsample\t500000000\n");
    assert_contains(heard, "\t41\tuntil\tdoor\tgame.c\t320\n");
    assert_contains(heard, "complete\nsampled\nhost\t0\t0\n");
    host_frames(game, 30);
    assert_contains(viewer_hear(viewer),
                    format_text("%s\t1000000000\n", about(game, "start", "second")));
}
END_TEST

TEST(without_leave_a_viewer_controls_nothing)
{
    host *game = host_open(false);
    int viewer = viewer_connect(game);
    viewer_say(viewer, format_text("pause\nstep\nbreak\tstarted\t0\t\tsecond\t\n%s\n%s\n",
                                   about(game, "skip", "second"), about(game, "cancel", "second")));
    host_frames(game, 90);
    ck_assert_int_eq(host_ticks(game), 90);
    ck_assert(!cq_finished(game->queue, cq_find(game->queue, "second")));
}
END_TEST

TEST(pause_and_step_work_while_the_host_keeps_updating)
{
    static const struct {
        const char *request;
        long ticks;
    } script[] = {{"pause\n", 0},
                  {"step\n", 1},
                  {"step\nstep\nstep\n", 4},
                  {"next\n", 60},
                  {"advance\t1000000000\n", 120},
                  {"resume\n", 220}};
    host *game = host_open(true);
    int viewer = viewer_connect(game);
    for (size_t i = 0; i < COUNT(script); i++) {
        viewer_say(viewer, script[i].request);
        host_frames(game, 100);
        ck_assert_int_eq(host_ticks(game), script[i].ticks);
        ck_assert_int_eq(cq_remote_paused(game->remote), i + 1 < COUNT(script));
    }
}
END_TEST

TEST(a_step_waits_for_a_host_that_polls_more_often_than_it_updates)
{
    host *game = host_open(true);
    viewer_say(viewer_connect(game), "step\n");
    for (int i = 0; i < 5; i++)
        cq_remote_poll(game->remote);
    host_frames(game, 5);
    ck_assert_int_eq(host_ticks(game), 1);
}
END_TEST

TEST(skip_and_cancel_act_on_the_hosts_tasks)
{
    host *game = host_open(true);
    int viewer = viewer_connect(game);
    host_frames(game, 1);
    viewer_say(viewer, format_text("%s\n%s\nskip\t0\ncancel\t18446744073709551615\n",
                                   about(game, "skip", "first"), about(game, "cancel", "second")));
    host_frames(game, 1);
    ck_assert(cq_started(game->queue, cq_find(game->queue, "door")));
    ck_assert_uint_eq(cq_count(game->queue), 1);
}
END_TEST

TEST(a_breakpoint_pauses_the_host_after_that_frame)
{
    host *game = host_open(true);
    int viewer = viewer_connect(game);
    viewer_say(viewer, "sample\nbreak\tfinished\t0\t\tsecond\t\n");
    host_frames(game, 500);
    ck_assert_int_eq(host_ticks(game), 180);
    assert_contains(viewer_hear(viewer),
                    format_text("%s\tfinished\n", about(game, "hit", "second")));
}
END_TEST

enum { VIEWER_LEAVES, HOST_FORBIDS, HOST_CLOSES, WAYS_OUT };

TEST_EACH(a_pause_never_outlasts_its_viewer_or_its_permission, WAYS_OUT)
{
    host *game = host_open(true);
    int viewer = viewer_connect(game);
    viewer_say(viewer, "pause\n");
    host_frames(game, 10);
    if (_i == VIEWER_LEAVES) {
        close(viewer);
    } else if (_i == HOST_FORBIDS) {
        cq_remote_allow_control(game->remote, false);
    } else {
        cq_remote_close(game->remote);
        game->remote = NULL;
    }
    host_frames(game, 10);
    ck_assert_int_eq(host_ticks(game), 10);
}
END_TEST

TEST(a_viewer_that_falls_silent_loses_its_pause_its_breakpoints_and_its_seat)
{
    host *game = host_open(true);
    for (int i = 0; i < 3; i++)
        viewer_connect(game);
    viewer_say(viewer_connect(game), "break\tstarted\t0\t\tsecond\t\npause\n");
    host_frames(game, 1);
    ck_assert(cq_remote_paused(game->remote));
    ck_assert(viewer_is_dismissed(viewer_connect(game)));

    for (int i = 0; i < 3000 && cq_remote_paused(game->remote); i++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        cq_remote_poll(game->remote);
    }
    host_frames(game, 100);
    ck_assert_int_eq(host_ticks(game), 100);
    ck_assert(!viewer_is_dismissed(viewer_connect(game)));
}
END_TEST

TEST(a_viewer_that_stops_reading_holds_nothing_up_and_recovers)
{
    host *game = host_open(false);
    for (int i = 0; i < 100; i++)
        cq_run(game->queue, cq_forever(cq_delay(0.01)));
    int viewer = viewer_connect(game);
    viewer_say(viewer, "sample\n");
    host_frames(game, 1);
    viewer_hear(viewer);
    host_frames(game, 2000);
    ck_assert_int_eq(host_ticks(game), 2001);

    size_t backlog = 0;
    for (size_t got; (got = strlen(viewer_hear(viewer))); backlog += got)
        cq_remote_poll(game->remote);
    ck_assert_uint_lt(backlog, 2 << 20);
    viewer_say(viewer, "sample\n");
    cq_remote_poll(game->remote);
    assert_contains(viewer_hear(viewer), "snapshot\n");
}
END_TEST

TEST(a_viewer_that_dies_in_mid_stream_raises_no_signal)
{
    host *game = host_open(false);
    int viewer = viewer_connect(game);
    viewer_say(viewer, "sample\n");
    shutdown(viewer, SHUT_RD);
    host_frames(game, 100);
    ck_assert_int_eq(host_ticks(game), 100);
    ck_assert_int_eq(send(viewer, "\n", 1, MSG_NOSIGNAL), -1);
}
END_TEST

TEST_EACH(a_viewer_that_sends_rubbish_is_dismissed, 3)
{
    const char *rubbish[] = {"GET / HTTP/1.0\r\npause\n", "cueline\t2\npause\n",
                             format_text("cueline\t1\n%140000s", "")};
    host *game = host_open(true);
    int viewer = socket_to(SOCKET);
    viewer_say(viewer, rubbish[_i]);
    host_frames(game, 100);
    ck_assert_int_eq(host_ticks(game), 100);
    ck_assert(viewer_is_dismissed(viewer));
}
END_TEST

TEST(a_request_of_a_later_version_is_ignored)
{
    host *game = host_open(true);
    int viewer = viewer_connect(game);
    viewer_say(viewer, "teleport\t1\n\n\xFF\t\t\nsam");
    host_frames(game, 1);
    viewer_say(viewer, "ple\tmore\n");
    host_frames(game, 1);
    assert_contains(viewer_hear(viewer), "sampled\nhost\t1\t0\n");
}
END_TEST
