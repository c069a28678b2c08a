/* Plays the part of a terminal that draws nothing. */
#include "pty.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 14, POLL_MILLISECONDS = 5 };

static void require(bool holds, const char *what)
{
    if (holds)
        return;
    perror(what);
    exit(EXIT_FAILURE);
}

double pty_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void pty_start(pty *self, bool answers, const char *const *words)
{
    self->answers = answers;
    self->total = 0;
    pty_forget(self);
    self->fd = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    require(self->fd >= 0 && grantpt(self->fd) == 0 && unlockpt(self->fd) == 0, "posix_openpt");
    ioctl(self->fd, TIOCSWINSZ, &(struct winsize){.ws_row = 24, .ws_col = 80});
    int far_end = open(ptsname(self->fd), O_RDWR | O_NOCTTY | O_CLOEXEC);
    self->pid = fork();
    require(far_end >= 0 && self->pid >= 0, "fork");
    if (self->pid == 0) {
        setsid();
        ioctl(far_end, TIOCSCTTY, 0);
        for (int fd = 0; fd < 3; fd++)
            dup2(far_end, fd);
        execvp(words[0], (char *const *)words);
        _exit(127);
    }
    close(far_end);
}

void pty_send(pty *self, const char *bytes)
{
    require(write(self->fd, bytes, strlen(bytes)) >= 0, "write");
}

void pty_forget(pty *self)
{
    self->length = 0;
    self->text[0] = '\0';
}

static void read_some(pty *self)
{
    if (poll(&(struct pollfd){.fd = self->fd, .events = POLLIN}, 1, POLL_MILLISECONDS) <= 0)
        return;
    if (self->length + CHUNK_BYTES >= PTY_KEPT_BYTES) {
        memmove(self->text, self->text + self->length - CHUNK_BYTES, CHUNK_BYTES + 1);
        self->length = CHUNK_BYTES;
    }
    ssize_t got = read(self->fd, self->text + self->length, CHUNK_BYTES);
    if (got <= 0) {
        poll(NULL, 0, POLL_MILLISECONDS);
        return;
    }
    const char *from = self->text + (self->length > 3 ? self->length - 3 : 0);
    self->total += (size_t)got;
    self->length += (size_t)got;
    self->text[self->length] = '\0';
    for (; self->answers && (from = strstr(from, "\033[5n")); from++)
        pty_send(self, "\033[0n");
}

bool pty_read(pty *self, const char *text, double seconds)
{
    double deadline = pty_now() + seconds;
    while (!text || !strstr(self->text, text)) {
        if (pty_now() >= deadline)
            return false;
        read_some(self);
    }
    return true;
}

void pty_read_until_quiet(pty *self, double seconds)
{
    size_t before;
    do {
        before = self->total;
        pty_read(self, NULL, seconds);
    } while (self->total != before);
}

int pty_wait(pty *self, double seconds)
{
    int status;
    for (double deadline = pty_now() + seconds; waitpid(self->pid, &status, WNOHANG) <= 0;) {
        if (pty_now() >= deadline)
            return -1;
        read_some(self);
    }
    read_some(self);
    return status;
}

/* The first line of /proc/PID/NAME; false if there is no such process. */
static bool read_proc(pid_t pid, const char *name, char line[512])
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)pid, name);
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    bool read = fgets(line, 512, file) != NULL;
    fclose(file);
    return read;
}

/* Its state letter, then its parent. */
static const char *status_fields(pid_t pid, char line[512])
{
    const char *name_end = read_proc(pid, "stat", line) ? strrchr(line, ')') : NULL;
    return name_end ? name_end + 2 : "Z 0";
}

pid_t process_first_child(pid_t pid)
{
    DIR *processes = opendir("/proc");
    require(processes != NULL, "/proc");
    pid_t child = 0;
    char line[512];
    for (struct dirent *entry; !child && (entry = readdir(processes));) {
        pid_t other = (pid_t)strtol(entry->d_name, NULL, 10);
        const char *fields = status_fields(other, line);
        if (fields[0] != 'Z' && strtol(fields + 1, NULL, 10) == pid)
            child = other;
    }
    closedir(processes);
    return child;
}

process_cost process_cost_of(pid_t pid)
{
    process_cost cost = {0};
    for (char line[512], *rest; pid; pid = process_first_child(pid)) {
        require(read_proc(pid, "schedstat", line), "schedstat");
        cost.cpu_seconds += strtod(line, &rest) / 1e9;
        strtod(rest, &rest); /* the time spent waiting for a processor */
        cost.wake_ups += strtol(rest, NULL, 10);
    }
    return cost;
}

bool process_gone_within(pid_t pid, double seconds)
{
    char line[512];
    for (double deadline = pty_now() + seconds; status_fields(pid, line)[0] != 'Z';) {
        if (pty_now() >= deadline)
            return false;
        poll(NULL, 0, POLL_MILLISECONDS);
    }
    return true;
}
