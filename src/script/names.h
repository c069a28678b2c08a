/* The names that a script gives to objects and labels, for checking its commands. */
#ifndef CUELINE_SCRIPT_NAMES_H
#define CUELINE_SCRIPT_NAMES_H

#include "commands.h"

const cq_script_names *cq_names_of(cq_script *script);

/* A command's words, with an empty string for each value. */
cq_command_words cq_names_split(const cq_yarn_statement *command);

cq_yarn_guess cq_names_guess(const cq_strings *names, const char *typed);
cq_yarn_guess cq_names_guess_node(const cq_script *script, const char *typed);

#endif
