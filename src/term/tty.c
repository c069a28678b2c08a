/* Raw mode and signals. What a crash needs is signal-safe, which endwin is not. */
#include "tty.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum { MOST_COLUMNS = 1000, MOST_ROWS = 500, STALL_MILLISECONDS = 1000 };

static const struct {
    int number;
    bool fatal;
} caught[] = {{SIGWINCH, false}, {SIGTSTP, false}, {SIGCONT, false}, {SIGINT, false},
              {SIGTERM, false},  {SIGHUP, false},  {SIGQUIT, true},  {SIGSEGV, true},
              {SIGBUS, true},    {SIGABRT, true},  {SIGFPE, true},   {SIGILL, true},
              {SIGXCPU, true},   {SIGXFSZ, true},  {SIGALRM, true},  {SIGUSR1, true},
              {SIGUSR2, true},   {SIGPIPE, true},  {SIGTRAP, true},  {SIGSYS, true}};

enum { CAUGHT_COUNT = sizeof caught / sizeof *caught };

/* Static, since handlers reach it. */
static struct {
    pid_t owner; /* a forked child inherits the handlers, and must leave the terminal alone */
    int news[2];
    int output; /* the terminal opened anew, not to block; after su that is refused */
    struct sigaction before[CAUGHT_COUNT];
    struct termios modes;
    const char *leave;
    volatile sig_atomic_t entered, continued;
} tty;

/* The shell shares standard output's flags, so this one is set only for the moment. */
static ssize_t write_shared(const char *bytes, size_t count)
{
    int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    ssize_t written = write(STDOUT_FILENO, bytes, count);
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    return written;
}

ssize_t tty_write(const char *bytes, size_t count)
{
    ssize_t written =
        tty.output >= 0 ? write(tty.output, bytes, count) : write_shared(bytes, count);
    return written < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : written;
}

void tty_write_all(const char *bytes, size_t count)
{
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    while (count > 0 && poll(&output, 1, STALL_MILLISECONDS) != 0) {
        ssize_t written = tty_write(bytes, count);
        if (written < 0)
            return;
        bytes += written;
        count -= (size_t)written;
    }
}

bool tty_enter(const char *enter, const char *leave)
{
    if (!tty.entered && tcgetattr(STDIN_FILENO, &tty.modes) != 0)
        return false;
    struct termios raw = tty.modes;
    cfmakeraw(&raw);
    tty.leave = leave;
    tty.entered = true;
    if (tcsetattr(STDIN_FILENO, TCSANOW, &raw) != 0)
        return false;
    tty_write_all(enter, strlen(enter));
    return true;
}

void tty_leave(void)
{
    if (!tty.entered || getpid() != tty.owner)
        return;
    tty_write_all(tty.leave, strlen(tty.leave));
    tcsetattr(STDIN_FILENO, TCSANOW, &tty.modes);
    tty.entered = false;
}

static void on_signal(int number)
{
    int saved = errno, index = 0;
    while (caught[index].number != number)
        index++;
    if (caught[index].fatal || getpid() != tty.owner) {
        tty_leave();
        sigaction(number, &tty.before[index], NULL);
        raise(number);
    } else {
        if (number == SIGCONT)
            tty.continued = true;
        /* A full pipe wakes the loop just as well. */
        ssize_t written = write(tty.news[1], &(unsigned char){(unsigned char)number}, 1);
        (void)written;
    }
    errno = saved;
}

int tty_open(void)
{
    static char stack[1 << 16]; /* for when the fault is a full stack */
    if (pipe2(tty.news, O_CLOEXEC | O_NONBLOCK) != 0)
        return -1;
    if (!tty.owner)
        atexit(tty_leave);
    tty.owner = getpid();
    const char *device = ttyname(STDOUT_FILENO);
    tty.output = device ? open(device, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC) : -1;
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART | SA_ONSTACK};
    for (int i = 0; i < CAUGHT_COUNT; i++) {
        sigaction(caught[i].number, NULL, &tty.before[i]);
        if (tty.before[i].sa_handler != SIG_IGN || caught[i].number == SIGWINCH)
            sigaction(caught[i].number, &action, NULL);
    }
    return tty.news[0];
}

void tty_close(void)
{
    for (int i = 0; i < CAUGHT_COUNT; i++)
        sigaction(caught[i].number, &tty.before[i], NULL);
    close(tty.news[0]);
    close(tty.news[1]);
    if (tty.output >= 0)
        close(tty.output);
}

int tty_next_signal(void)
{
    unsigned char number;
    return read(tty.news[0], &number, 1) == 1 ? number : 0;
}

void tty_stop(void)
{
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}

bool tty_was_stopped(void)
{
    if (!tty.continued)
        return false;
    tty.continued = false;
    return true;
}

static int dimension(int reported, const char *variable, int usual, int most)
{
    const char *text = getenv(variable);
    long size = reported ? reported : text ? strtol(text, NULL, 10) : 0;
    return size < 1 ? usual : size > most ? most : (int)size;
}

void tty_size(int *columns, int *rows)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    *columns = dimension(size.ws_col, "COLUMNS", 80, MOST_COLUMNS);
    *rows = dimension(size.ws_row, "LINES", 24, MOST_ROWS);
}
