/* Graphemes and their widths, by one table that no locale changes. */
#ifndef CUELINE_GRID_TEXT_H
#define CUELINE_GRID_TEXT_H

#include <cueline/cell.h>
#include <stdbool.h>
#include <stddef.h>

/* Reads the first grapheme into the cell's text and width, and returns the bytes used: at least
 * one, unless `length` is 0. A control or a bad byte becomes a placeholder one column wide.
 * Invisible characters, such as a zero-width space, are used up and left out. */
size_t cq_text_grapheme(const char *text, size_t length, cq_cell *cell);

int cq_text_width(const char *text);

/* Copies text that is to reach a terminal or a file, as valid UTF-8 with placeholders for
 * controls (line ends too). Returns the length that it needs, as snprintf does. */
size_t cq_text_sanitize(const char *text, char *safe, size_t size);

/* Returns the bytes written, before the terminator: 0 if that is no code point. */
size_t cq_text_encode(int code_point, char text[5]);

/* Returns the bytes used; a bad byte reads as U+FFFD. */
size_t cq_text_decode(const char *text, size_t length, int *code_point);

/* Word wrap. Of `count` graphemes, returns how many go on a line of `columns`, and sets `*next`
 * to where the next line starts, past the spaces at the break. A cell of "\n" forces a break. */
size_t cq_text_wrap(const cq_cell *graphemes, size_t count, int columns, size_t *next);

#endif
