/* A program on a bare pseudo-terminal, for tests and benchmarks that count bytes and wake-ups.
 * A failure of the system ends the process with a message. */
#ifndef CUELINE_TESTS_PTY_H
#define CUELINE_TESTS_PTY_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

enum { PTY_KEPT_BYTES = 1 << 18 };

typedef struct {
    int fd;
    pid_t pid;
    bool answers;              /* to status queries, as a real terminal does */
    size_t total;              /* bytes so far */
    char text[PTY_KEPT_BYTES]; /* those since pty_forget, or the later of them */
    size_t length;
} pty;

/* 80 by 24, with the caller's environment and ignored signals. `words` ends with NULL. */
void pty_start(pty *self, bool answers, const char *const *words);

void pty_send(pty *self, const char *bytes);
void pty_forget(pty *self);

/* Reads until the text has come, for at most that long; with NULL, for just that long. */
bool pty_read(pty *self, const char *text, double seconds);

/* Reads until nothing has come for that long. */
void pty_read_until_quiet(pty *self, double seconds);

/* Its wait status, or -1 if it has not ended in that time. */
int pty_wait(pty *self, double seconds);

double pty_now(void);

/* Of a process and its children, by /proc. */
typedef struct {
    double cpu_seconds;
    long wake_ups;
} process_cost;

process_cost process_cost_of(pid_t pid);

/* Zero if it has none. */
pid_t process_first_child(pid_t pid);

/* A zombie counts as gone. */
bool process_gone_within(pid_t pid, double seconds);

#endif
