/* Reads a command's options, and describes them. */
#ifndef CUELINE_CLI_OPTIONS_H
#define CUELINE_CLI_OPTIONS_H

#include "command.h"

/* `words` follow the command's name. On failure it has said why. Release `args` either way. */
int options_parse(const command *self, char **words, int count, arguments *args);
void options_release(arguments *args);

/* Whether -h or --help is among the words, as an option. */
bool options_ask_for_help(char **words, int count);
void options_print_help(const command *self);

#endif
