/* The calls that differ between systems. A build with CQ_POSIX_ONLY tests their fallbacks. */
#include "../../src/base/system.h"
#include "../../src/base/clock.h"
#include "../support/command.h"
#include "../support/suite.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static bool closes_on_exec(int descriptor)
{
    return fcntl(descriptor, F_GETFD) == FD_CLOEXEC;
}

static int exit_status_of(pid_t child)
{
    int status;
    ck_assert(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

TEST(no_new_descriptor_reaches_a_program_that_is_started)
{
    int ends[4];
    ck_assert(system_pipe(ends) && system_socket_pair(ends + 2));
    for (int i = 0; i < 4; i++)
        ck_assert(closes_on_exec(ends[i]) && !(fcntl(ends[i], F_GETFL) & O_NONBLOCK));
    ck_assert(closes_on_exec(system_scratch_file("test")));
}
END_TEST

TEST(sending_to_a_closed_socket_fails_with_no_signal)
{
    signal(SIGPIPE, SIG_DFL);
    int ends[2];
    ck_assert(system_socket_pair(ends));
    close(ends[1]);
    ck_assert(system_send(ends[0], "x", 1) < 0 && errno == EPIPE);
}
END_TEST

TEST(a_wait_ends_at_input_and_never_before_its_deadline)
{
    int ends[2];
    ck_assert(system_pipe(ends));
    struct pollfd input = {.fd = ends[0], .events = POLLIN};
    ck_assert_int_eq(system_poll(&input, 1, -5), 0);
    double deadline = clock_seconds() + 0.0019;
    ck_assert_int_eq(system_poll(&input, 1, 0.0019), 0);
    ck_assert(clock_seconds() >= deadline);
    ck_assert_int_eq(write(ends[1], "x", 1), 1);
    ck_assert_int_eq(system_poll(&input, 1, INFINITY), 1);
}
END_TEST

TEST(a_scratch_file_holds_bytes_and_has_no_name)
{
    setenv("TMPDIR", enter_scratch_folder(), 1);
    int file = system_scratch_file("test");
    char text[4] = "";
    ck_assert(write(file, "abc", 3) == 3 && pread(file, text, 3, 0) == 3);
    ck_assert_str_eq(text, "abc");
    assert_lacks(run_program("ls", "-A").out, "test");
}
END_TEST

TEST(a_file_in_memory_opens_by_its_path_where_there_is_one)
{
    buffer path = {0};
    int file = system_memory_file("test", &path);
    ck_assert_int_eq(file >= 0, SYSTEM_USES_LINUX);
    ck_assert_int_eq(path.length > 0, SYSTEM_USES_LINUX);
    if (file >= 0) {
        ck_assert_int_eq(write(file, "abc", 3), 3);
        ck_assert_str_eq(read_file(buffer_text(&path)), "abc");
    }
    buffer_release(&path);
}
END_TEST

TEST_EACH(only_the_kept_descriptors_stay_open, 2)
{
    pid_t child = fork();
    if (child == 0) {
        for (int file = 3; file < 200; file += 2)
            dup2(STDERR_FILENO, file);
        system_close_others(101, _i ? 7 : -1);
        bool right = true;
        for (int file = 2; file < 200; file++)
            right &= (fcntl(file, F_GETFD) >= 0) == (file == 2 || file == 101 || (_i && file == 7));
        _exit(!right);
    }
    ck_assert_int_eq(exit_status_of(child), 0);
}
END_TEST

/* The pipe reads as ended once the grandchild, which holds its other end, is gone. */
TEST_EACH(a_child_that_spins_or_blocks_ends_with_its_killed_parent, 2)
{
    int ends[2];
    ck_assert(system_pipe(ends));
    pid_t parent = fork();
    if (parent == 0) {
        parent = getpid();
        if (fork() == 0) {
            system_end_with_parent(parent);
            sigset_t all;
            sigfillset(&all);
            sigprocmask(SIG_SETMASK, &all, NULL);
            for (volatile bool told = write(ends[1], "x", 1) == 1; told;)
                if (_i)
                    pause();
        }
        pause();
        _exit(1);
    }
    close(ends[1]);
    char byte;
    ck_assert_int_eq(read(ends[0], &byte, 1), 1);
    kill(parent, SIGKILL);
    ck_assert_int_eq(read(ends[0], &byte, 1), 0);
}
END_TEST

static volatile int *status_seen;

static void note_status(int status)
{
    *status_seen = status;
    if (status >= 0)
        _exit(status);
}

TEST(an_exit_handler_gets_the_status_or_else_the_parent_does)
{
    status_seen = system_shared_memory(sizeof *status_seen);
    ck_assert(status_seen && *status_seen == 0);
    pid_t child = fork();
    if (child == 0)
        exit(system_on_exit(note_status) ? 7 : 1);
    ck_assert_int_eq(exit_status_of(child), 7);
#if SYSTEM_USES_LINUX && defined __GLIBC__
    ck_assert_int_eq(*status_seen, 7);
#else
    ck_assert_int_eq(*status_seen, -1);
#endif
}
END_TEST

#if SYSTEM_USES_LINUX
TEST(a_pinned_process_stays_on_its_processor)
{
    int processor = system_processor();
    ck_assert_int_ge(processor, 0);
    system_pin(getpid(), processor);
    for (int i = 0; i < 100; i++) {
        usleep(100);
        ck_assert_int_eq(system_processor(), processor);
    }
}
END_TEST
#endif

TEST(the_cpu_time_of_a_spinning_child_grows_and_is_unknown_once_it_is_gone)
{
    pid_t parent = getpid(), child = fork();
    if (child == 0) {
        system_end_with_parent(parent);
        for (;;)
            continue;
    }
    for (double used; (used = system_cpu_seconds(child)) < 0.02; usleep(1000))
        ck_assert(used >= 0);
    ck_assert(kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child);
    ck_assert(system_cpu_seconds(child) < 0);
}
END_TEST

TEST(the_program_is_found_by_its_path_or_by_its_name)
{
    static const char program[] = BUILD_DIR "/tests/check-base";
    char wanted[PATH_MAX], found[PATH_MAX];
    ck_assert(realpath(program, wanted));
    ck_assert(system_program_path(program, found));
    ck_assert_str_eq(found, wanted);
    ck_assert(system_program_path(NULL, found));
    setenv("PATH", "/nowhere::" BUILD_DIR "/tests", 1);
    ck_assert(system_program_path("check-base", found));
    ck_assert_str_eq(found, wanted);
    ck_assert_int_eq(system_program_path("no-such-program", found), SYSTEM_USES_LINUX);
}
END_TEST

TEST(modules_are_known_by_their_first_bytes)
{
    ck_assert(system_is_module("\177ELF\2", 5) && system_is_module("\xCF\xFA\xED\xFE", 4));
    ck_assert(!system_is_module("\177ELF", 3) && !system_is_module("#include", 8));
}
END_TEST

TEST(a_number_has_a_point_and_the_locale_is_left_alone)
{
    locale_t own = newlocale(LC_ALL_MASK, "C.UTF-8", (locale_t)0);
    uselocale(own);
    locale_t before = uselocale((locale_t)0);
    char *end;
    ck_assert(system_strtod("1.5,2", &end) == 1.5 && *end == ',');
    ck_assert(uselocale(LC_GLOBAL_LOCALE) == before);
    if (own)
        freelocale(own);
}
END_TEST
