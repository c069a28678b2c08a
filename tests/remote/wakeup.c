/* cq_remote_fd: readable when cq_remote_poll has work, and at rest otherwise. */
#include "host.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bool readable_within(const host *game, int milliseconds)
{
    struct pollfd wakeup = {.fd = cq_remote_fd(game->remote), .events = POLLIN};
    return poll(&wakeup, 1, milliseconds) > 0;
}

/* As a blocking game does: it polls only when it is woken. Fails if it is not, or never rests. */
static void wake_and_serve(host *game)
{
    ck_assert_msg(readable_within(game, 30000), "the host was not woken");
    int polls = 0;
    do {
        cq_remote_poll(game->remote);
        ck_assert_msg(++polls < 100, "the host never rests");
    } while (readable_within(game, 50));
}

static int greeted_viewer(host *game)
{
    int viewer = socket_to(SOCKET);
    viewer_say(viewer, "cueline\t1\nsample\n");
    wake_and_serve(game);
    assert_contains(viewer_hear(viewer), "complete\nsampled\n");
    return viewer;
}

TEST(a_new_viewer_a_request_and_a_departure_each_wake_the_host)
{
    host *game = host_open(true);
    int fd = cq_remote_fd(game->remote);
    ck_assert(fcntl(fd, F_GETFD) == FD_CLOEXEC);
    ck_assert(!readable_within(game, 50));
    int first = greeted_viewer(game), second = greeted_viewer(game);

    viewer_say(first, "pause\n");
    wake_and_serve(game);
    ck_assert(cq_remote_paused(game->remote));
    close(first);
    wake_and_serve(game);
    ck_assert(!cq_remote_paused(game->remote));
    viewer_say(second, "sample\n");
    wake_and_serve(game);
    assert_contains(viewer_hear(second), "sampled\n");
    ck_assert_int_eq(cq_remote_fd(game->remote), fd);
}
END_TEST

TEST(a_viewer_that_takes_the_descriptor_of_one_that_left_wakes_the_host)
{
    host *game = host_open(true);
    close(greeted_viewer(game));
    viewer_say(greeted_viewer(game), "pause\n");
    wake_and_serve(game);
    ck_assert(cq_remote_paused(game->remote));
}
END_TEST

TEST(the_events_of_a_turn_go_out_unasked)
{
    host *game = host_open(false);
    int viewer = greeted_viewer(game);
    errno = EDOM;
    cq_update(game->queue, 1);
    ck_assert_int_eq(errno, EDOM);
    wake_and_serve(game);
    assert_contains(viewer_hear(viewer), "\t1000000000\tfinished\t1\n");
}
END_TEST

TEST(a_stalled_viewer_lets_the_host_rest_and_wakes_it_by_reading)
{
    host *game = host_open(false);
    int viewer = greeted_viewer(game);
    for (int i = 0; i < 1300; i++)
        cq_run(game->queue, cq_named(format_text("%0200d", i), cq_delay(1)));
    cq_run(game->queue, cq_named("the last", cq_delay(1)));
    wake_and_serve(game);
    ck_assert(!strstr(viewer_hear(viewer), "the last"));
    do
        wake_and_serve(game);
    while (!strstr(viewer_hear(viewer), "the last"));
}
END_TEST

TEST(the_host_is_woken_to_end_the_pause_of_a_silent_viewer)
{
    host *game = host_open(true);
    viewer_say(viewer_connect(game), "pause\n");
    cq_remote_poll(game->remote);
    ck_assert(cq_remote_paused(game->remote));
    wake_and_serve(game);
    ck_assert(!cq_remote_paused(game->remote));
}
END_TEST

TEST(a_host_with_no_descriptor_to_spare_rests_and_admits_the_viewer_later)
{
    host *game = host_open(false);
    ck_assert_int_ge(cq_remote_fd(game->remote), 0);
    int viewer = socket_to(SOCKET);
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)viewer + 1, limit.rlim_max});
    wake_and_serve(game);
    ck_assert_str_eq(viewer_hear(viewer), "");
    setrlimit(RLIMIT_NOFILE, &limit);
    wake_and_serve(game);
    assert_contains(viewer_hear(viewer), "cueline\t1\n");
}
END_TEST

TEST(a_forked_child_that_closes_its_copy_leaves_the_parents_descriptor_working)
{
    host *game = host_open(true);
    int viewer = greeted_viewer(game);
    pid_t child = fork();
    if (child == 0) {
        cq_remote_close(game->remote);
        _exit(0);
    }
    waitpid(child, NULL, 0);
    viewer_say(viewer, "pause\n");
    wake_and_serve(game);
    ck_assert(cq_remote_paused(game->remote));
}
END_TEST

TEST(one_poll_admits_a_viewer_and_answers_it)
{
    host *game = host_open(false);
    int viewer = socket_to(SOCKET);
    viewer_say(viewer, "cueline\t1\nsample\n");
    cq_remote_poll(game->remote);
    assert_contains(viewer_hear(viewer), "complete\nsampled\n");
}
END_TEST
