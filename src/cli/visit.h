/* `cueline play --visitors`: readies the process for a stranger whom sshd has let in. */
#ifndef CUELINE_CLI_VISIT_H
#define CUELINE_CLI_VISIT_H

#include "command.h"

/* Takes the visitor's words out of the environment, and turns suspending off. From here on
 * standard error goes nowhere, since complaints name the server's files.
 * Sets either `folder`, the visitor's own, or `greeting`, which says why they have none.
 * Returns the exit status, having said what is wrong with the command line. */
int visit_begin(const arguments *args, buffer *folder, buffer *greeting);

#endif
