/* What `cueline play` shares with the menu of demos. */
#ifndef CUELINE_CLI_PLAY_H
#define CUELINE_CLI_PLAY_H

#include "../player/player.h"
#include "command.h"

/* Returns the exit status, having said what went wrong. With a NULL `term` it opens its own. */
int play_scene(const char *name, const arguments *args, terminal *term, player_outcome *outcome);

#endif
