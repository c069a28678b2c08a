/* Turns signals into flags and a readable descriptor, and stops the process without races. */
#include "signals.h"

#include "../base/system.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

static const struct {
    int number;
    bool fatal;
} caught[] = {{SIGWINCH, false}, {SIGTSTP, false}, {SIGCONT, false}, {SIGINT, false},
              {SIGTERM, false},  {SIGHUP, false},  {SIGQUIT, true},  {SIGSEGV, true},
              {SIGBUS, true},    {SIGABRT, true},  {SIGFPE, true},   {SIGILL, true},
              {SIGXCPU, true},   {SIGXFSZ, true},  {SIGALRM, true},  {SIGUSR1, true},
              {SIGUSR2, true},   {SIGPIPE, true},  {SIGTRAP, true},  {SIGSYS, true}};

enum { CAUGHT_COUNT = sizeof caught / sizeof *caught };

/* Static, since the handler reaches it. */
static struct {
    pid_t owner; /* a forked child inherits the handler, and must not act on it */
    int pipe[2];
    struct sigaction before[CAUGHT_COUNT];
    void (*before_death)(void);
    volatile sig_atomic_t resized, stop_requested, continued, was_stopped, ending;
} signals;

/* ---- Catching ---- */

static void note(int number)
{
    if (number == SIGWINCH) {
        signals.resized = true;
    } else if (number == SIGTSTP) {
        signals.stop_requested = true;
    } else if (number == SIGCONT) {
        signals.stop_requested = false;
        signals.continued = signals.was_stopped = true;
    } else if (!signals.ending || number != SIGINT) {
        signals.ending = number;
    }
    /* A full pipe wakes the loop just as well. */
    ssize_t written = write(signals.pipe[1], "", 1);
    (void)written;
}

static void on_signal(int number)
{
    int saved = errno, index = 0;
    while (caught[index].number != number)
        index++;
    if (caught[index].fatal || getpid() != signals.owner) {
        signals.before_death();
        sigaction(number, &signals.before[index], NULL);
        raise(number);
    } else {
        note(number);
    }
    errno = saved;
}

int signals_open(void (*before_death)(void))
{
    static char stack[1 << 16]; /* for when the fault is a full stack */
    if (!system_pipe(signals.pipe))
        return -1;
    system_set_nonblocking(signals.pipe[0]);
    system_set_nonblocking(signals.pipe[1]);
    signals.owner = getpid();
    signals.before_death = before_death;
    signals.ending = 0;
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_ONSTACK};
    for (int i = 0; i < CAUGHT_COUNT; i++) {
        int number = caught[i].number;
        sigaction(number, NULL, &signals.before[i]);
        if (signals.before[i].sa_handler != SIG_IGN || number == SIGWINCH || number == SIGCONT)
            sigaction(number, &action, NULL);
    }
    return signals.pipe[0];
}

void signals_close(void)
{
    for (int i = 0; i < CAUGHT_COUNT; i++)
        sigaction(caught[i].number, &signals.before[i], NULL);
    close(signals.pipe[0]);
    close(signals.pipe[1]);
}

static bool take(volatile sig_atomic_t *flag)
{
    if (!*flag)
        return false;
    *flag = false;
    return true;
}

signal_news signals_take(void)
{
    char bytes[64];
    while (read(signals.pipe[0], bytes, sizeof bytes) > 0)
        continue;
    signal_news news = {.resized = take(&signals.resized)};
    news.continued = take(&signals.continued);
    news.stop_requested = take(&signals.stop_requested);
    return news;
}

int signals_ending(void)
{
    return (int)signals.ending;
}

bool signals_was_stopped(void)
{
    return take(&signals.was_stopped);
}

/* ---- Stopping ---- */

/* Sends a stop signal to `target`, which includes this process. A SIGCONT that came just before it
 * would leave the process stopped for good. So the signal is kept pending while the flags are
 * checked: an earlier SIGCONT has set them, and a later one discards the pending signal. */
static void stop(pid_t target, int number, bool unless_continued)
{
    sigset_t only, mask_before;
    struct sigaction action_before;
    sigemptyset(&only);
    sigaddset(&only, number);
    sigprocmask(SIG_BLOCK, &only, &mask_before);
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &action_before);
    if (!signals.ending)
        kill(target, number);
    if (signals.ending || (unless_continued && signals.continued))
        sigaction(number, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
    sigaction(number, &action_before, NULL);
    sigprocmask(SIG_SETMASK, &mask_before, NULL);
}

void signals_stop_job(void)
{
    struct sigaction current;
    if (sigaction(SIGTSTP, NULL, &current) == 0 && current.sa_handler != SIG_IGN)
        stop(0, SIGTSTP, false);
}

void signals_stop_self(void)
{
    stop(getpid(), SIGTSTP, true);
}

bool signals_in_foreground(void)
{
    pid_t group = tcgetpgrp(STDIN_FILENO);
    return group <= 0 || group == getpgrp();
}

/* tcsetattr would stop the job too, but would stop it again after the shell's SIGTERM and SIGCONT.
 */
bool signals_wait_for_foreground(void)
{
    while (!signals.ending && !signals_in_foreground()) {
        signals.continued = false;
        stop(0, SIGTTOU, false);
        if (!signals.continued)
            return false; /* the system does not stop a job that has lost its shell */
    }
    signals.continued = false;
    return !signals.ending;
}
