/* Curses, writing into a spool instead of to the terminal. That way a frame's size is known, and
 * it can be sent without blocking. */
#ifndef CUELINE_TERM_SCREEN_H
#define CUELINE_TERM_SCREEN_H

#include "../base/buffer.h"
#include "../grid/grid.h"

typedef struct term_screen term_screen;

enum { SCREEN_SEQUENCE_SIZE = 256 };

/* On failure returns NULL and sets `*error`. */
term_screen *screen_open(const char **error);
void screen_close(term_screen *screen);

/* Whether the terminal takes ANSI sequences, and so ignores the modes that it does not know. */
bool screen_is_ansi(void);

/* The bytes that take the screen over, and those that give it back. */
void screen_sequences(char enter[SCREEN_SEQUENCE_SIZE], char leave[SCREEN_SEQUENCE_SIZE]);

/* The next frame then starts from a cleared screen. False if memory ran out. */
bool screen_reset(term_screen *screen, int columns, int rows);

/* Turns a grid of the screen's size into the bytes that change the last frame to it, which last
 * until the next call. With an `allowance` other than 0 it stops at about that many, and `whole`
 * says whether that was all. */
const buffer *screen_render(term_screen *screen, const cq_grid *grid, size_t allowance,
                            bool *whole);

#endif
