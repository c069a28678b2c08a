/* The terminal's modes, size and raw output. The modes are restored however the process ends. */
#ifndef CUELINE_TERM_TTY_H
#define CUELINE_TERM_TTY_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

void tty_open(void);
void tty_close(void);

/* Goes raw and sends `enter`. `leave` is borrowed, and is sent by tty_leave, exit or a crash. */
bool tty_enter(const char *enter, const char *leave);
void tty_leave(void);

/* Writes what fits now. Returns the bytes written, or -1 if the terminal is gone. */
ssize_t tty_write(const char *bytes, size_t count);

/* Writes it all, unless the terminal takes nothing for a second. */
void tty_write_all(const char *bytes, size_t count);

void tty_size(int *columns, int *rows);

#endif
