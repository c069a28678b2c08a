/* Colour pairs, borrowed from those that nobody else has defined. */
#ifndef CUELINE_TERM_PAIRS_H
#define CUELINE_TERM_PAIRS_H

#include <stdbool.h>

/* Says that every cell is about to be painted again: from here on, a pair that has not been asked
 * for may be redefined. */
void cq_pairs_begin(void);

/* Marks the pair of these curses colours as still wanted, if there is one. */
void cq_pairs_keep(int fg, int bg);

/* The pair of these curses colours; -1 if none is left. */
int cq_pairs_get(int fg, int bg);

/* The most alike of the pairs in use. `rgb_of` gives a curses colour's 0xRRGGBB. */
int cq_pairs_nearest(int fg, int bg, unsigned (*rgb_of)(int color, bool background));

/* Whether pairs have had to be reused, so that it pays to say which to keep. */
bool cq_pairs_scarce(void);

#endif
