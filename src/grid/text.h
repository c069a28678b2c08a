/* Graphemes and their widths, by one table that no locale or library changes. */
#ifndef CUELINE_GRID_TEXT_H
#define CUELINE_GRID_TEXT_H

#include <cueline/cell.h>
#include <stdbool.h>
#include <stddef.h>

/* Reads the first grapheme into the cell's text and width, and returns the bytes used: at least
 * one, unless `length` is 0. A grapheme wider than two columns takes several calls.
 * A control or a bad byte becomes a placeholder one column wide. Invisible characters, such as a
 * zero-width space, are used up and left out: with nothing else, the cell is empty and 0 wide. */
size_t cq_text_grapheme(const char *text, size_t length, cq_cell *cell);

/* The same, but an invisible character comes as a cell of its own, 0 wide. */
size_t cq_text_cell(const char *text, size_t length, cq_cell *cell);

/* Whether two neighbouring cells are parts of one grapheme. */
bool cq_text_continues(const cq_cell *before, const cq_cell *after);

/* The first and the last code point of the cell's text. */
int cq_cell_first(const cq_cell *cell);
int cq_cell_last(const cq_cell *cell);

int cq_text_width(const char *text);

/* Copies text that is to reach a terminal or a file, as valid UTF-8 with placeholders for
 * controls (line ends too), and without the controls that reorder text. Returns the length that it
 * needs, as snprintf does. */
size_t cq_text_sanitize(const char *text, char *safe, size_t size);

/* Returns the bytes written, before the terminator: 0 if that is no code point. */
size_t cq_text_encode(int code_point, char text[5]);

/* Returns the bytes used; a bad byte reads as U+FFFD. */
size_t cq_text_decode(const char *text, size_t length, int *code_point);

/* ---- Lines (wrap.c) ---- */

/* Word wrap. Of `count` cells, returns how many go on a line of `columns`, and sets `*next` to
 * where the next line starts, past the spaces at the break. A cell of "\n" forces a break.
 * If the line's last cell is a soft hyphen, a column is left for the hyphen. */
size_t cq_text_wrap(const cq_cell *cells, size_t count, int columns, size_t *next);

/* Of the cells of no width, wrapping heeds a soft hyphen, a zero-width space and a word joiner. */
bool cq_is_wrap_hint(const cq_cell *cell);
bool cq_is_soft_hyphen(const cq_cell *cell);

/* ---- Spellings (spelling.c) ---- */

/* One spelling for texts that look the same: composed (NFC), and without invisible characters.
 * The caller frees it. NULL if memory ran out. */
char *cq_text_composed(const char *text);

/* Writes the character's parts (NFD), or else itself. Returns how many. */
int cq_text_decompose(int code_point, int parts[4]);

/* Whether cq_text_composed makes the two the same. */
bool cq_text_equivalent(const char *a, const char *b);

bool cq_text_is_ascii(const char *text);

#endif
