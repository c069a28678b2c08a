/* The player through OpenSSH. Each connection starts its own `sshd -i` behind a relay, with keys
 * and configuration made in the test's folder, so nothing listens on any port. */
#include "../support/pty.h"
#include "playing.h"

#include <fcntl.h>
#include <grp.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define FAST_LINK "100000000 0"
#define SLOW_LINK "7000 0.1"

/* sshd gives each pty to the group tty. An ordinary user cannot, so it must have that group from
 * the start, as it does unless /dev/pts is mounted without gid=. */
__attribute__((constructor)) static void skip_where_sshd_gets_no_pty(void)
{
    const struct group *tty = getgrnam("tty");
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    const char *name = master >= 0 ? ptsname(master) : NULL;
    struct stat device;
    if (geteuid() != 0 && tty && name && stat(name, &device) == 0 && device.st_gid != tty->gr_gid)
        suite_skip("here sshd can open a terminal only as root: /dev/pts lacks the group tty");
    if (master >= 0)
        close(master);
}

/* `link` is the relay's bytes a second and delay each way. */
static tmux *with_ssh(int columns, int rows, const char *link)
{
    tmux *pane = tmux_new(columns, rows);
    const char *folder = tmux_folder(pane);
    ck_assert_int_eq(chdir(folder), 0);
    /* As root, sshd insists on this empty folder, which its service makes at each boot. */
    if (geteuid() == 0)
        mkdir("/run/sshd", 0755);
    assert_status(run_program("ssh-keygen", "-qt", "ed25519", "-N", "", "-f", "host_key"), 0);
    assert_status(run_program("ssh-keygen", "-qt", "ed25519", "-N", "", "-f", "user_key"), 0);
    write_file("known_hosts", format_text("server %s", read_file("host_key.pub")));
    write_file("sshd_config", format_text("HostKey %s/host_key\n"
                                          "AuthorizedKeysFile %s/user_key.pub\n"
                                          "SetEnv HOME=%s LC_ALL=C.UTF-8\n"
                                          "StrictModes no\nUsePAM no\nPermitUserRC no\n"
                                          "PasswordAuthentication no\nPrintLastLog no\n",
                                          folder, folder, folder));
    write_file("ssh_config",
               format_text("IdentityFile %s/user_key\nUserKnownHostsFile %s/known_hosts\n"
                           "IdentitiesOnly yes\nIdentityAgent none\nBatchMode yes\nLogLevel error\n"
                           "ProxyCommand '" BUILD_DIR "/tests/relay' %s relay.pid "
                           "/usr/sbin/sshd -i -E sshd.log -f %s/sshd_config\n",
                           folder, folder, link, folder));
    return pane;
}

#define SSH "ssh -F ssh_config "

static void run_remotely(tmux *pane, const char *line)
{
    write_file("remote.sh", format_text("cd '%s'; echo $$ >remote.pid; PATH='" BUILD_DIR "':$PATH\n"
                                        "exec %s\n",
                                        tmux_folder(pane), line));
    tmux_run(pane, SSH "-t server exec sh %s/remote.sh", tmux_folder(pane));
}

static pid_t pid_in(const char *path)
{
    pid_t pid = (pid_t)strtol(read_file(path), NULL, 10);
    ck_assert_int_gt(pid, 1);
    return pid;
}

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

/* The best of several tries, since a busy machine can delay any one. A backlog delays them all. */
TEST(on_a_slow_link_frames_drop_story_time_holds_and_a_key_is_answered_within_a_second)
{
    tmux *pane = with_ssh(80, 24, SLOW_LINK);
    run_remotely(pane, PLAY("rain"));
    tmux_wait(pane, "<presses 0>");
    double began = pty_now(), quickest = 1e9;
    wait_for_number(pane, "<second ", 5);
    ck_assert_double_lt(pty_now() - began, 8);
    for (int presses = 1; presses <= 5; presses++) {
        double pressed = pty_now();
        press_for(pane, "x", format_text("<presses %d>", presses));
        double took = pty_now() - pressed;
        quickest = took < quickest ? took : quickest;
    }
    ck_assert_double_lt(quickest, 1);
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
                 SSH "-N -L $PWD/near.socket:%s server & until test -S near.socket; do sleep 0.1; "
                     "done; cueline attach near.socket; status=$?; kill $!; exit $status",
                 socket);
    tmux_wait(pane, "find the key");
    press_for(pane, "Space", "paused");
    tmux_wait(game, "(paused)");
    quit_and_stop(pane);
    tmux_wait_gone(game, "(paused)");
    tmux_stop(game);
}
END_TEST
