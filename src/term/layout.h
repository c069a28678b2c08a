/* Commands on any keyboard layout: a key stands for the one in its place on a US keyboard. */
#ifndef CUELINE_TERM_LAYOUT_H
#define CUELINE_TERM_LAYOUT_H

/* 'q' for й, 'Q' for Й and for Ｑ, and '2' for ２ and for ٢. Any other key is returned as it is. */
int layout_latin(int key);

/* The same in lower case, so that Caps Lock does not matter. */
int layout_command(int key);

#endif
