/* The player on a bare pty: rest, hang-ups, signals, and terminals that answer or read nothing. */
#include "../../src/base/system.h"
#include "../support/pty.h"
#include "playing.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

/* Seconds after which a wait is taken for a hang. No test here depends on how long a thing takes.
 */
enum { PATIENCE = 30 };

static pty terminal;

static void start(const char *scene, bool answers, const char *option, const char *first_text)
{
    enter_scratch_folder();
    setenv("TERM", "xterm-256color", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    pty_start(&terminal, answers,
              (const char *const[]){(CUELINE_PROGRAM), "play", format_text(SCENES "%s.c", scene),
                                    "--record=play.take", option, NULL});
    ck_assert(pty_read(&terminal, first_text, PATIENCE));
}

static void quit(void)
{
    pty_send(&terminal, "\003");
    ck_assert_int_eq(pty_wait(&terminal, PATIENCE), 0);
}

static const char *const resting_options[] = {NULL, "--debug", "--watch"};

TEST_EACH(at_a_prompt_there_is_no_output_and_no_wake_up, COUNT(resting_options))
{
    start("talk", true, resting_options[_i], "Cat");
    pty_read_until_quiet(&terminal, 1);
    size_t bytes = terminal.total;
    long wake_ups = process_cost_of(terminal.pid).wake_ups;
    pty_read(&terminal, NULL, 2);
    ck_assert_uint_eq(terminal.total, bytes);
    bool polls_files = !SYSTEM_USES_LINUX && _i == 2;
    if (!polls_files)
        ck_assert_int_eq(process_cost_of(terminal.pid).wake_ups, wake_ups);
    quit();
}
END_TEST

TEST_EACH(a_closed_terminal_ends_the_player_and_the_scene_even_with_sighup_ignored, 2)
{
    signal(SIGHUP, _i ? SIG_IGN : SIG_DFL);
    start("talk", true, NULL, "Cat");
    pid_t scene = process_first_child(terminal.pid);
    ck_assert_int_gt(scene, 0);
    close(terminal.fd);
    ck_assert(process_gone_within(terminal.pid, PATIENCE));
    ck_assert(process_gone_within(scene, PATIENCE));
}
END_TEST

static const int endings[] = {SIGSEGV, SIGABRT, SIGTERM, SIGINT, SIGQUIT};

TEST_EACH(a_signal_leaves_the_modes_the_cursor_and_the_main_screen_restored, COUNT(endings))
{
    struct termios modes;
    signal(endings[_i], SIG_DFL); /* a shell ignores some in a background job */
    start("rain", true, NULL, "presses");
    pty_send(&terminal, "\t");
    ck_assert(pty_read(&terminal, "\033[?1000h", PATIENCE));
    ck_assert(tcgetattr(terminal.fd, &modes) == 0 && !(modes.c_lflag & (ICANON | ECHO)));
    pid_t scene = process_first_child(terminal.pid);
    kill(terminal.pid, endings[_i]);
    static const char *const restored[] = {"\033[?1000l", "\033[?2004l", "\033[?1049l",
                                           "\033[?25h"};
    for (size_t i = 0; i < COUNT(restored); i++)
        ck_assert(pty_read(&terminal, restored[i], PATIENCE));
    int status = pty_wait(&terminal, PATIENCE);
    ck_assert(status != -1 && (status == 0) == (endings[_i] == SIGINT));
    ck_assert(tcgetattr(terminal.fd, &modes) == 0 && (modes.c_lflag & ICANON) &&
              (modes.c_lflag & ECHO) && (modes.c_oflag & OPOST));
    ck_assert(process_gone_within(scene, PATIENCE));
}
END_TEST

TEST(a_terminal_that_answers_nothing_is_asked_once_and_played_to)
{
    start("rain", false, NULL, "presses");
    pty_forget(&terminal);
    while (terminal.total < 100000)
        ck_assert(!pty_read(&terminal, "\033[5n", 0.1));
    quit();
}
END_TEST

/* How far the story has come, by the take, which the player brings up to date every 15 ticks. */
static long recorded_ticks(void)
{
    const char *end = strstr(read_file("play.take"), "end tick ");
    return end ? strtol(end + strlen("end tick "), NULL, 10) : 0;
}

static const char *rain_at(double seconds)
{
    const char *scene = SCENES "rain.c";
    return run_cueline("shot", scene, "--take=play.take", format_text("--at=%.2f", seconds)).out;
}

TEST(story_time_and_keys_go_on_while_nobody_reads_the_terminal)
{
    start("rain", false, NULL, "presses");
    while (recorded_ticks() < 180) /* the rain fills the pty's buffers many times over */
        usleep(20000);
    pty_send(&terminal, "xq");
    ck_assert(process_gone_within(terminal.pid, PATIENCE));
    assert_contains(rain_at(2.9), "presses 0");
    assert_contains(rain_at(200), "presses 1");
}
END_TEST

/* The key is waiting when the player goes on, so its tick is where the story then stood. */
TEST(the_story_stands_still_while_the_player_is_stopped)
{
    start("rain", true, NULL, "presses");
    kill(terminal.pid, SIGSTOP);
    ck_assert_int_eq(waitpid(terminal.pid, NULL, WUNTRACED), terminal.pid);
    double stopped_near = (double)recorded_ticks() / 60;
    pty_read(&terminal, NULL, 2);
    pty_forget(&terminal);
    pty_send(&terminal, "x");
    kill(terminal.pid, SIGCONT);
    ck_assert(pty_read(&terminal, "presses", PATIENCE));
    while (!strstr(read_file("play.take"), "press x"))
        pty_read(&terminal, NULL, 0.05);
    quit();
    assert_contains(rain_at(stopped_near + 1.5), "presses 1");
}
END_TEST

/* Each frame of the rain is large enough to end with a status query. */
TEST(fps_bounds_the_frames_in_each_second_of_the_story)
{
    start("rain", true, "--fps=4", "presses");
    pty_forget(&terminal);
    while (recorded_ticks() < 120)
        pty_read(&terminal, NULL, 0.05);
    int frames = 0;
    for (const char *at = terminal.text; (at = strstr(at, "\033[5n")); at++)
        frames++;
    quit();
    ck_assert_int_gt(frames, 0);
    ck_assert_int_le(frames, 4 * recorded_ticks() / 60 + 3);
}
END_TEST
