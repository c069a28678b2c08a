/* What curses writes, in fewer bytes and with the pens that its pairs stand for. */
#ifndef CUELINE_TERM_SHORTEN_H
#define CUELINE_TERM_SHORTEN_H

#include "../base/buffer.h"
#include "pens.h"

typedef struct shortener shortener;

/* For a screen whose pen is plain. `pens` is borrowed. NULL if memory ran out. */
shortener *shorten_new(int columns, int rows, const pen_table *pens);
void shorten_free(shortener *self);

/* Takes all the bytes of one refresh of stdscr. */
void shorten(shortener *self, const buffer *refresh, buffer *out);

#endif
