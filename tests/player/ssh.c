/* The player through OpenSSH. Each connection starts a server of its own: see support/local-ssh. */
#include "../support/pty.h"
#include "playing.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define FAST_LINK "100000000 0"
#define SLOW_LINK "7000 0.1"

static char server_program[PATH_MAX];

__attribute__((constructor)) static void find_openssh(void)
{
    const char *folder = getenv("CUELINE_TEST_OPENSSH");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/usr/sbin/sshd", folder ? folder : BUILD_DIR "/../openssh");
    if (!realpath(path, server_program))
        suite_skip("OpenSSH is not unpacked: run ./dev test, or set CUELINE_TEST_OPENSSH=/");
}

static const char *ssh; /* the command, for the shell */

/* `link` is the relay's bytes a second and delay each way. */
static tmux *with_ssh(int columns, int rows, const char *link)
{
    tmux *pane = tmux_new(columns, rows);
    ck_assert_int_eq(chdir(tmux_folder(pane)), 0);
    ssh = format_text("'" SOURCE_DIR "/tests/support/local-ssh' '" BUILD_DIR "' %s", link);
    return pane;
}

static void run_remotely(tmux *pane, const char *line)
{
    write_file("remote.sh", format_text("cd '%s'; echo $$ >remote.pid; PATH='" BUILD_DIR "':$PATH\n"
                                        "exec %s\n",
                                        tmux_folder(pane), line));
    tmux_run(pane, "%s -t server exec sh %s/remote.sh", ssh, tmux_folder(pane));
}

static pid_t pid_in(const char *path)
{
    pid_t pid = (pid_t)strtol(read_file(path), NULL, 10);
    ck_assert_int_gt(pid, 1);
    return pid;
}

TEST(the_server_is_the_unpacked_one_and_knows_only_its_own_account)
{
    tmux *pane = with_ssh(80, 24, FAST_LINK);
    run_remotely(pane, "sh -c 'echo \"<$USER>\"; read line'");
    tmux_wait(pane, "<tester>");
    char program[PATH_MAX];
    pid_t server = process_first_child(pid_in("relay.pid"));
    ck_assert(realpath(format_text("/proc/%d/exe", (int)server), program));
    /* Newer versions hand the connection to a second program, in a folder beside the first's. */
    ck_assert_mem_eq(program, server_program, strlen(server_program) - strlen("sbin/sshd"));
    tmux_stop(pane);
}
END_TEST

TEST(a_scene_is_played_typed_into_inspected_and_resized)
{
    int x, y;
    tmux *pane = with_ssh(80, 24, FAST_LINK);
    run_remotely(pane, PLAY("talk"));
    tmux_wait(pane, "Was that the door?");
    press_for(pane, "Enter", "Only the wind.");
    press_for(pane, "Enter Z o ë Enter", "Well, <Zoë>?");
    tmux_resize(pane, 100, 30);
    tmux_wait(pane, "Tab inspect");
    ck_assert(tmux_find(pane, "start", &x, &y) && x == 46 && y == 13);
    press_for(pane, "Tab", "finished");
    press_for(pane, "Home", "0:00.00");
    quit_and_stop(pane);
}
END_TEST

TEST(a_cut_line_leaves_no_process_and_the_take_resumes_the_scene)
{
    tmux *pane = with_ssh(80, 24, FAST_LINK);
    run_remotely(pane, PLAY("rain"));
    tmux_wait(pane, "<presses 0>");
    press_for(pane, "a b c", "<presses 3>");
    long second = shown_number(pane, "<second ") + 2;
    wait_for_number(pane, "<second ", second);
    pid_t player = pid_in("remote.pid"), scene = process_first_child(player);
    ck_assert_int_gt(scene, 0);
    kill(pid_in("relay.pid"), SIGKILL);
    ck_assert(process_gone_within(player, 30) && process_gone_within(scene, 30));

    run_remotely(pane, PLAY("rain") " --resume");
    ck_assert_int_ge(shown_number(pane, "<second "), second);
    ck_assert(tmux_shows(pane, "<presses 3>"));
    quit_and_stop(pane);
}
END_TEST

/* The rain is about 50 kB a second, so with every frame sent, over 200 kB would pile up.
 * The benchmark measures how well story time holds here, and how soon a key is answered. */
TEST(on_a_slow_link_frames_drop_and_every_key_is_answered)
{
    tmux *pane = with_ssh(80, 24, SLOW_LINK);
    run_remotely(pane, PLAY("rain"));
    tmux_wait(pane, "<presses 0>");
    wait_for_number(pane, "<second ", 5);
    for (int presses = 1; presses <= 5; presses++)
        press_for(pane, "x", format_text("<presses %d>", presses));
    ck_assert_int_lt(strtol(read_file("relay.pid.longest-queue"), NULL, 10), 3 * 7000L);
    tmux_keys(pane, "C-c");
    expect_exit(pane, 0);
    ck_assert_msg(!tmux_shows(pane, "[0n"), "an answer of the terminal was left for the shell");
    tmux_stop(pane);
}
END_TEST

TEST_EACH(a_game_is_attached_to_in_a_remote_terminal_or_through_a_forwarded_socket, 2)
{
    tmux *game = tmux_start(80, 24, "'" BUILD_DIR "/demos/games/vault' game.socket");
    tmux *pane = with_ssh(100, 30, FAST_LINK);
    const char *socket = format_text("%s/game.socket", tmux_folder(game));
    tmux_wait(game, "THE VAULT");
    if (_i == 0)
        run_remotely(pane, format_text("cueline attach %s", socket));
    else
        tmux_run(pane,
                 "%s -N -L $PWD/near.socket:%s server & until test -S near.socket; do sleep 0.1; "
                 "done; cueline attach near.socket; status=$?; kill $!; exit $status",
                 ssh, socket);
    tmux_wait(pane, "find the key");
    press_for(pane, "Space", "paused");
    tmux_wait(game, "(paused)");
    quit_and_stop(pane);
    tmux_wait_gone(game, "(paused)");
    tmux_stop(game);
}
END_TEST
