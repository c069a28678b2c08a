/* Visitors, through a real sshd that has the settings which docs/visitors.md gives. */
#include "tale.h"

#include <signal.h>

#define OPENSSH "\"${CUELINE_TEST_OPENSSH:-" BUILD_DIR "/../openssh}\"/usr/bin/"
#define SSH "'" SOURCE_DIR "/tests/support/local-ssh' '" BUILD_DIR "' 100000000 0"

static outcome shell(const char *line)
{
    return run_program("/bin/sh", "-c", line);
}

static tmux *with_server(void)
{
    tmux *pane = tmux_new(80, 25);
    ck_assert_int_eq(chdir(tmux_folder(pane)), 0);
    assert_status(run_cueline("build", (SCENES "tale.c"), "-o", "tale.so"), 0);
    assert_status(
        shell("mkdir visitors && " SSH " -G server && sed -n '/^Match User/,/^```/p' '" SOURCE_DIR
              "/docs/visitors.md' | sed -e '/^```/d; s/User story/User tester/; s/nobody/tester/'"
              " -e 's|/usr/local/bin|" BUILD_DIR "|; s/yarn/so/' -e \"s|/srv/story|$PWD|g\""
              " >>sshd_config && sed -i '1i Subsystem sftp internal-sftp' sshd_config"),
        0);
    return pane;
}

static void arrive(tmux *pane, const char *options, const char *text)
{
    tmux_run(pane, SSH " %s server", options);
    tmux_wait(pane, text);
}

TEST(each_key_has_its_own_saves_and_a_dropped_line_keeps_the_place)
{
    tmux *pane = with_server();
    assert_status(shell(OPENSSH "ssh-keygen -qt ed25519 -N '' -f other_key"), 0);
    arrive(pane, "", "Line one.");
    wait_for_line(pane, "Line one.");
    read_on(pane, "Enter", "Line two.");
    save_in_slot(pane, 1);
    read_on(pane, "Enter", "Line three.");
    kill((pid_t)strtol(read_file("relay.pid"), NULL, 10), SIGKILL);
    while (file_exists("visitors/1/tale/playing.take"))
        usleep(10000);

    arrive(pane, "-i other_key", "Line one.");
    open_menu(pane);
    press_for(pane, "l", "load this");
    assert_lacks(tmux_screen(pane), "Line two.");
    quit(pane);

    arrive(pane, "", "Welcome back");
    tmux_wait(pane, "Ann: Line three.");
    press_for(pane, "l", "Ann: Line two.");
    quit(pane);
    ck_assert_str_eq(shell("ls -d visitors/*/* .local").out,
                     "visitors/1/key\nvisitors/1/tale\nvisitors/2/key\nvisitors/2/tale\n");
    tmux_stop(pane);
}
END_TEST

TEST(a_visitor_can_neither_suspend_nor_inspect_whatever_their_terminal_is_called)
{
    tmux *pane = with_server();
    tmux_run(pane, "env TERM=../../odd " SSH " server");
    wait_for_line(pane, "Line one.");
    tmux_keys(pane, "C-z");
    tmux_keys(pane, "Tab");
    open_menu(pane);
    assert_lacks(tmux_screen(pane), "Inspector");
    close_menu(pane);
    read_on(pane, "Enter", "Line two.");
    quit_and_stop(pane);
}
END_TEST

TEST(a_command_or_sftp_gets_the_story_as_plain_text)
{
    tmux *pane = with_server();
    outcome result = shell("echo 2 | " SSH " server 'touch made'");
    assert_status(result, 0);
    assert_contains(result.out, "  2. Strike\nAnn: He was struck.\n");
    ck_assert(!file_exists("made"));
    assert_contains(shell(SSH " -s server sftp").out, "Welcome back");
    tmux_stop(pane);
}
END_TEST

TEST(nothing_is_forwarded_either_way)
{
    tmux *pane = with_server();
    outcome result =
        shell(SSH " -o ExitOnForwardFailure=yes -R $PWD/far.socket:$PWD/own.socket server");
    assert_status(result, 255);
    ck_assert(!file_exists("far.socket"));
    shell(SSH " -N -L $PWD/near.socket:$PWD/own.socket server & "
              "until test -S near.socket; do sleep 0.1; done; "
              "'" CUELINE_PROGRAM "' attach near.socket --once; kill $!");
    assert_contains(read_file("sshd.log"), "refused streamlocal port forward");
    tmux_stop(pane);
}
END_TEST
