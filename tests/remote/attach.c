/* cueline attach, on the demo game in a real terminal, and on hosts that misbehave. */
#include "host.h"

#include "../support/tmux.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define VAULT "'" BUILD_DIR "/demos/games/vault'"

typedef struct {
    tmux *game, *viewer;
} pair;

static pair attach_to_vault(const char *flags)
{
    pair both = {tmux_start(80, 24, VAULT " %s", flags), NULL};
    tmux_wait(both.game, "THE VAULT");
    both.viewer = tmux_start(80, 24, "cueline attach '%s/vault.sock'", tmux_folder(both.game));
    tmux_wait(both.viewer, "until at_key: false for");
    return both;
}

static void part(pair both)
{
    tmux_stop(both.viewer);
    tmux_stop(both.game);
}

/* In hundredths of a second. */
static int time_shown(tmux *viewer)
{
    const char *state = strstr(tmux_screen(viewer), "paused  ");
    char *end = NULL;
    long minutes = state ? strtol(state + strlen("paused"), &end, 10) : 0;
    long seconds = end ? strtol(end + 1, &end, 10) : 0;
    return end ? (int)(minutes * 6000 + seconds * 100 + strtol(end + 1, NULL, 10)) : -1;
}

static int wait_for_time_from(tmux *viewer, int least)
{
    for (int i = 0; i < 3000 && time_shown(viewer) < least; i++)
        usleep(10000);
    return time_shown(viewer);
}

TEST(the_viewer_pauses_and_steps_the_game_and_leaves_it_running)
{
    pair both = attach_to_vault("");
    tmux_keys(both.viewer, "/ p a t r o l Enter Down Down b");
    tmux_wait(both.viewer, "will break");
    tmux_keys(both.viewer, "f 1");
    tmux_wait(both.viewer, "breakpoint: tween started");
    tmux_wait(both.viewer, "paused");
    tmux_wait(both.game, "(paused)");

    /* The patrol takes ten seconds a round. */
    int stopped = time_shown(both.viewer);
    ck_assert_int_eq(stopped % 1000, 0);
    tmux_keys(both.viewer, ". . .");
    ck_assert_int_eq(wait_for_time_from(both.viewer, stopped + 5), stopped + 5);
    tmux_keys(both.viewer, "]");
    ck_assert_int_eq(wait_for_time_from(both.viewer, stopped + 105), stopped + 105);
    tmux_keys(both.viewer, ">");
    ck_assert_int_eq(wait_for_time_from(both.viewer, stopped + 300), stopped + 300);
    tmux_keys(both.viewer, ",");
    tmux_wait(both.viewer, "no rewind when attached");

    tmux_keys(both.viewer, "Space");
    tmux_wait_gone(both.game, "(paused)");
    tmux_keys(both.viewer, "Space");
    tmux_wait(both.game, "(paused)");
    tmux_keys(both.viewer, "q");
    tmux_wait(both.viewer, "[exit 0]");
    tmux_wait_gone(both.game, "(paused)");
    part(both);
}
END_TEST

TEST(the_viewer_skips_and_cancels_the_games_tasks)
{
    pair both = attach_to_vault("");
    tmux_keys(both.viewer, "s");
    tmux_wait(both.game, "Stand on the lever");
    tmux_wait(both.viewer, "wait lever: not sent for");
    tmux_keys(both.viewer, "x");
    tmux_wait(both.viewer, "cancelled");
    tmux_wait(both.game, "Take the gem");
    part(both);
}
END_TEST

TEST(the_viewer_shows_values_stray_presses_and_source_and_takes_the_mouse)
{
    pair both = attach_to_vault("");
    tmux_keys(both.game, "Right Right Enter");
    tmux_wait(both.viewer, "x = 5");
    tmux_wait(both.viewer, "nobody wanted the key \"enter\"");
    int x, y;
    ck_assert(tmux_find(both.viewer, "Timeline", &x, &y));
    tmux_click(both.viewer, x, y);
    tmux_wait(both.viewer, "[3 Timeline]");
    tmux_keys(both.viewer, "?");
    tmux_wait(both.viewer, "break at start, finish");
    tmux_keys(both.viewer, "Escape");
    tmux_wait_gone(both.viewer, "break at start, finish");
    tmux_resize(both.viewer, 160, 45);
    tmux_wait(both.viewer, "─ Values ─");
    part(both);
}
END_TEST

TEST(a_read_only_game_says_so_and_its_last_tree_outlives_it)
{
    pair both = attach_to_vault("--read-only");
    tmux_keys(both.viewer, "Space");
    tmux_wait(both.viewer, "does not allow control");
    tmux_keys(both.viewer, "1");
    tmux_keys(both.game, "q");
    tmux_wait(both.viewer, "the program has closed the connection");
    ck_assert(tmux_shows(both.viewer, "find the key"));
    tmux_keys(both.viewer, "q");
    tmux_wait(both.viewer, "[exit 0]");
    part(both);
}
END_TEST

#define TURNS "'" BUILD_DIR "/tests/turns'"

static pair attach_to_turns(void)
{
    pair both = {tmux_start(80, 24, TURNS), NULL};
    tmux_wait(both.game, "Enter takes a turn.");
    both.viewer = tmux_start(80, 24, "cueline attach '%s/turns.sock'", tmux_folder(both.game));
    tmux_wait(both.viewer, "turns = 0");
    return both;
}

TEST(a_game_that_blocks_on_input_is_shown_at_once_kept_current_and_controlled)
{
    pair both = attach_to_turns();
    tmux_wait(both.viewer, "fuse: delay 3 s: ends in 3 s");
    tmux_keys(both.game, "Enter");
    tmux_wait(both.viewer, "fuse: delay 3 s: ends in 2 s");
    tmux_wait(both.viewer, "turns = 1");

    tmux_keys(both.viewer, "s");
    tmux_wait(both.game, "Boom.");
    tmux_wait(both.viewer, "smoke: delay 50 s: ends in 50 s");

    /* Requests are carried out in order, so once the cancel shows, the pause holds. */
    tmux_keys(both.viewer, "Space x");
    tmux_wait(both.viewer, "cancelled");
    tmux_keys(both.game, "Enter");
    tmux_wait(both.game, "Paused.");
    ck_assert(tmux_shows(both.viewer, "turns = 1"));
    part(both);
}
END_TEST

TEST_EACH(the_viewer_reconnects_with_its_breakpoints_when_the_game_restarts, 2)
{
    pair both = attach_to_turns();
    tmux_keys(both.viewer, "B");
    tmux_wait(both.viewer, "will break when fuse finishes");
    tmux_keys(both.game, "Enter");
    tmux_wait(both.viewer, "turns = 1");
    tmux_keys(both.game, _i ? "C-c" : "q Enter"); /* Ctrl-C leaves a dead socket behind */
    tmux_wait(both.viewer, "waiting for a restart");
    ck_assert(tmux_shows(both.viewer, "fuse"));

    tmux_run(both.game, TURNS);
    tmux_wait(both.viewer, "reconnected");
    tmux_wait(both.viewer, "turns = 0");
    tmux_keys(both.game, "Enter Enter Enter");
    tmux_wait(both.viewer, "breakpoint: fuse finished");
    tmux_keys(both.viewer, "q");
    tmux_wait(both.viewer, "[exit 0]");
    part(both);
}
END_TEST

/* Runs `serve` in a child for as long as the command takes. */
static outcome attach_once(void (*serve)(void *), void *data, const char *path)
{
    pid_t child = fork();
    if (child == 0) {
        alarm(60);
        serve(data);
        _exit(0);
    }
    outcome result = run_cueline("attach", path, "--once");
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    return result;
}

static void keep_polling(void *game)
{
    while (usleep(1000) == 0)
        cq_remote_poll(((host *)game)->remote);
}

TEST(once_prints_the_tree_and_why_it_waits)
{
    host *game = host_open(false);
    int gold = 7;
    cq_watch(game->queue, "gold", &gold);
    for (int i = 0; i < 10000; i++)
        cq_add(game->queue, cq_named(i == 9999 ? "the last" : "one of many", cq_delay(1)));
    host_frames(game, 15 * 60);
    outcome result = attach_once(keep_polling, game, SOCKET);
    assert_status(result, 0);
    assert_contains(result.out, "started  finished");
    assert_contains(result.out, "the last: delay 1 s");
    assert_contains(result.out, "until at_door: false for 12 s, game.c:41\n");
    assert_contains(result.out, "gold = 7\n");
}
END_TEST

static const struct {
    const char *stream, *complaint;
} bad_hosts[] = {
    {"\033]0;title\a220 mail ready\n", "does not speak Cueline's protocol"},
    {"cueline\t2\n", "version 2 of the protocol"},
    {"cueline\t1\nsnapshot\ntask\t1", "closed the connection"},
    {NULL, "does not answer"},
};

static int listener;

static void recite(void *stream)
{
    int fd = accept(listener, NULL, NULL);
    if (stream && send(fd, stream, strlen(stream), MSG_NOSIGNAL) > 0)
        shutdown(fd, SHUT_WR);
    pause();
}

TEST_EACH(a_host_that_misbehaves_gets_a_clear_error, COUNT(bad_hosts))
{
    enter_scratch_folder();
    listener = socket_at(SOCKET);
    ck_assert_int_eq(listen(listener, 1), 0);
    outcome result = attach_once(recite, (void *)bad_hosts[_i].stream, SOCKET);
    assert_status(result, 1);
    assert_contains(result.err, bad_hosts[_i].complaint);
    assert_lacks(result.err, "\033");
    ck_assert_str_eq(result.out, "");
}
END_TEST

TEST(a_path_with_no_host_is_named_with_the_cause)
{
    enter_scratch_folder();
    write_file("notes", "");
    close(socket_at("dead"));
    const char *cases[][2] = {{"missing", "missing: No such file"},
                              {"notes", "notes: it is not a socket"},
                              {"dead", "dead: no program is listening"},
                              {format_text("%0200d", 0), "too long"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        outcome result = run_cueline("attach", cases[i][0], "--once");
        assert_status(result, 1);
        assert_contains(result.err, cases[i][1]);
    }
}
END_TEST

TEST(without_a_terminal_attach_points_to_once)
{
    host_open(false);
    outcome result = run_cueline("attach", SOCKET);
    assert_status(result, 2);
    assert_contains(result.err, "--once");
}
END_TEST
