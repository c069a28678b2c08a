/* The terminal's modes, size and raw output. What a crash needs is signal-safe, unlike endwin. */
#include "tty.h"

#include "signals.h"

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

/* Static, since tty_leave runs at exit and in a signal handler. */
static struct {
    pid_t owner; /* a forked child must leave the terminal alone */
    int output;  /* the terminal opened again, non-blocking; -1 if refused, as it is after su */
    struct termios modes, raw_modes;
    const char *leave;
    volatile sig_atomic_t entered;
} tty;

void tty_open(void)
{
    if (!tty.owner)
        atexit(tty_leave);
    tty.owner = getpid();
    const char *device = ttyname(STDOUT_FILENO);
    tty.output = device ? open(device, O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC) : -1;
}

void tty_close(void)
{
    if (tty.output >= 0)
        close(tty.output);
}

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

/* What cfmakeraw does, which POSIX lacks. */
static struct termios made_raw(struct termios modes)
{
    modes.c_iflag &= ~(tcflag_t)(IGNBRK | BRKINT | PARMRK | ISTRIP | INLCR | IGNCR | ICRNL | IXON);
    modes.c_oflag &= ~(tcflag_t)OPOST;
    modes.c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ICANON | ISIG | IEXTEN);
    modes.c_cflag = (modes.c_cflag & ~(tcflag_t)(CSIZE | PARENB)) | CS8;
    modes.c_cc[VMIN] = 1;
    modes.c_cc[VTIME] = 0;
    return modes;
}

bool tty_enter(const char *enter, const char *leave)
{
    if (!tty.entered && tcgetattr(STDIN_FILENO, &tty.modes) != 0)
        return false;
    tty.raw_modes = made_raw(tty.modes);
    tty.leave = leave;
    tty.entered = true;
    if (tcsetattr(STDIN_FILENO, TCSANOW, &tty.raw_modes) != 0)
        return false;
    tty_write_all(enter, strlen(enter));
    return true;
}

/* A shell that has taken the terminal back may have set modes of its own, which must stay. */
static bool modes_are_ours(void)
{
    struct termios now;
    return signals_in_foreground() ||
           (tcgetattr(STDIN_FILENO, &now) == 0 && now.c_lflag == tty.raw_modes.c_lflag &&
            now.c_oflag == tty.raw_modes.c_oflag);
}

void tty_leave(void)
{
    if (!tty.entered || getpid() != tty.owner)
        return;
    /* In the background, SIGTTOU would stop the process half way. */
    sigset_t only, before;
    sigemptyset(&only);
    sigaddset(&only, SIGTTOU);
    sigprocmask(SIG_BLOCK, &only, &before);
    tty_write_all(tty.leave, strlen(tty.leave));
    if (modes_are_ours())
        tcsetattr(STDIN_FILENO, TCSANOW, &tty.modes);
    tty.entered = false;
    sigprocmask(SIG_SETMASK, &before, NULL);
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
