/* How far a typed word is from a known one. */
#ifndef CUELINE_GRID_TYPOS_H
#define CUELINE_GRID_TYPOS_H

#include <stddef.h>

/* How many bytes must be added, dropped, changed or swapped with a neighbour. The case of ASCII
 * letters is free. SIZE_MAX if that is over `most`, or a word has over 64 bytes. */
size_t cq_count_edits(const char *typed, const char *known, size_t most);

/* The tag of dialogue that the word is, or is most likely a slip for; NULL if there is none. */
const char *cq_likely_tag(const char *word);

#endif
