/* Ctrl-Z, fg, bg and kill, from a real shell. */
#include "../support/command.h"
#include "../support/suite.h"
#include "../support/tmux.h"

static const char *const launchers[] = {"cueline play story", "sh play.sh", "make -s"};

static void type_line(tmux *pane, const char *line)
{
    tmux_type(pane, format_text("%s\r", line));
}

static tmux *open_shell(void)
{
    tmux *pane = tmux_new(80, 24);
    tmux_save(pane, "play.sh", "cueline play story\necho \"status $?\"\n");
    tmux_save(pane, "Makefile", "all:\n\t@cueline play story; true\n");
    tmux_run(pane, "MAKEFLAGS= PS1='ready> ' bash --norc -i");
    tmux_wait(pane, "ready>");
    return pane;
}

static void wait_for_player(tmux *pane)
{
    tmux_wait_format(pane, "#{alternate_on}", "1");
    tmux_wait(pane, "Bolt");
}

/* The shell says "Stopped" once the job's first process has, which need not be the player. */
static void suspend(tmux *pane)
{
    tmux_keys(pane, "C-z");
    tmux_wait(pane, "Stopped");
    ck_assert_str_eq(tmux_format(pane, "#{alternate_on} #{cursor_flag}"), "0 1");
}

/* The player inherits a pipe, whose reader sees its end once the whole job has exited. */
static void start_job(tmux *pane, const char *launcher)
{
    type_line(pane, "mkfifo job; (cat job; echo the job is $((1 + 1))x gone) & disown");
    type_line(pane, format_text("%s 9>job", launcher));
}

TEST_EACH(fg_resumes_the_player_whatever_started_it, COUNT(launchers))
{
    tmux *pane = open_shell();
    start_job(pane, launchers[_i]);
    for (int i = 0; i < 5; i++) {
        wait_for_player(pane);
        suspend(pane);
        type_line(pane, "clear; fg");
    }
    wait_for_player(pane);
    tmux_keys(pane, "q");
    tmux_wait(pane, "the job is 2x gone");
    tmux_stop(pane);
}
END_TEST

static void send_to_background(tmux *pane)
{
    wait_for_player(pane);
    suspend(pane);
    type_line(pane, "clear; bg; wait %%; echo waited $((1 + 1))x");
    tmux_wait(pane, "waited 2x"); /* it has stopped again, for want of the terminal */
}

TEST_EACH(a_player_in_the_background_exits_when_it_is_killed, COUNT(launchers))
{
    tmux *pane = open_shell();
    start_job(pane, launchers[_i]);
    send_to_background(pane);
    type_line(pane, "kill %%");
    tmux_wait(pane, "the job is 2x gone");
    ck_assert_str_eq(tmux_format(pane, "#{alternate_on} #{cursor_flag}"), "0 1");
    tmux_stop(pane);
}
END_TEST

TEST_EACH(a_player_in_the_background_resumes_at_fg, COUNT(launchers))
{
    tmux *pane = open_shell();
    start_job(pane, launchers[_i]);
    send_to_background(pane);
    type_line(pane, "fg");
    wait_for_player(pane);
    tmux_keys(pane, "q");
    tmux_wait(pane, "the job is 2x gone");
    tmux_stop(pane);
}
END_TEST

TEST(timeout_in_a_script_ends_a_player_that_never_had_the_terminal)
{
    tmux *pane = open_shell();
    tmux_save(pane, "timed.sh", "timeout 2 cueline play story\necho \"status $?\"\n");
    type_line(pane, "sh timed.sh");
    tmux_wait(pane, "status 124");
    tmux_stop(pane);
}
END_TEST

TEST(ctrl_z_with_no_shell_to_return_to_leaves_the_player_running)
{
    tmux *pane = tmux_start(80, 24, "cueline play story");
    wait_for_player(pane);
    tmux_keys(pane, "C-z");
    while (!tmux_shows(pane, "[exit 0]"))
        tmux_keys(pane, "q"); /* keys that come while the terminal is given back are dropped */
    tmux_stop(pane);
}
END_TEST
