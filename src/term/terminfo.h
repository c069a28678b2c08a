/* Which terminfo description to use for the terminal that the environment names. */
#ifndef CUELINE_TERM_TERMINFO_H
#define CUELINE_TERM_TERMINFO_H

#include <stdbool.h>

enum { TERMINFO_NAME_SIZE = 128 };

typedef struct {
    char name[TERMINFO_NAME_SIZE];
    bool is_like_xterm; /* in its 256 colours, its moves and its last column: see shorten.h */
    bool direct;        /* it is, and it also takes RGB */
} terminfo_choice;

/* False if not even a fallback is installed. */
bool terminfo_choose(terminfo_choice *choice);

#endif
