/* Where the headers and the bundled demos are, in the build tree or under any prefix. */
#ifndef CUELINE_CLI_PATHS_H
#define CUELINE_CLI_PATHS_H

#include "../base/buffer.h"

/* Gives argv[0], for systems that cannot say where a program is. */
void paths_set_program(const char *started_as);

/* The folder that holds cueline/scene.h. */
const char *paths_headers(void);

/* The folder of NAME.so for each demo, and the folder of their sources, takes and art. */
const char *paths_demo_modules(void);
const char *paths_demo_sources(void);

/* Adds the demos' names, sorted, with a space between them. */
void paths_list_demos(buffer *names);

#endif
