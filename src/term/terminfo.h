/* Which terminfo description to use for the terminal that the environment names. */
#ifndef CUELINE_TERM_TERMINFO_H
#define CUELINE_TERM_TERMINFO_H

#include <stdbool.h>

enum { TERMINFO_NAME_SIZE = 128 };

/* False if not even a fallback is installed. */
bool terminfo_choose(char name[TERMINFO_NAME_SIZE]);

#endif
