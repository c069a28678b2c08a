/* What `cueline play` shares with the other commands that take the terminal. */
#ifndef CUELINE_CLI_PLAY_H
#define CUELINE_CLI_PLAY_H

#include "../player/player.h"
#include "command.h"

/* NULL, having said why, if it cannot be opened. */
terminal *open_terminal(void);

/* Returns the exit status, having said what went wrong. With a NULL `term` it opens its own. */
int play_scene(const char *name, const arguments *args, terminal *term, player_outcome *outcome);

#endif
