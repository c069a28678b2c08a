/* The terminal's modes and the process's signals: taken, and given back however it ends. */
#ifndef CUELINE_TERM_TTY_H
#define CUELINE_TERM_TTY_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* Opens the output and starts catching signals. Returns a descriptor that turns readable on one, or
 * -1. */
int tty_open(void);
void tty_close(void);

/* The next signal that was caught, or 0. */
int tty_next_signal(void);

/* Goes raw and sends `enter`. `leave` is borrowed, and is sent by tty_leave, exit or a crash. */
bool tty_enter(const char *enter, const char *leave);
void tty_leave(void);

/* Stops the process, as Ctrl-Z does, and returns when it goes on. */
void tty_stop(void);

/* Whether it has gone on after a stop of any kind, since this was last asked. */
bool tty_was_stopped(void);

/* Writes what fits now. Returns the bytes written, or -1 if the terminal is gone. */
ssize_t tty_write(const char *bytes, size_t count);

/* Writes it all, unless the terminal takes nothing for a second. */
void tty_write_all(const char *bytes, size_t count);

void tty_size(int *columns, int *rows);

#endif
