/* Which terminfo description to use for the terminal that the environment names. */
#ifndef CUELINE_TERM_DESCRIPTION_H
#define CUELINE_TERM_DESCRIPTION_H

#include <stdbool.h>

enum { DESCRIPTION_NAME_SIZE = 128 };

/* False if not even a fallback is installed. */
bool description_choose(char name[DESCRIPTION_NAME_SIZE]);

#endif
