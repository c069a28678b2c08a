/* Where the headers and the bundled demos are, in the build tree or under any prefix. */
#ifndef CUELINE_CLI_PATHS_H
#define CUELINE_CLI_PATHS_H

#include "../base/buffer.h"

/* Gives argv[0], for systems that cannot say where a program is. */
void paths_set_program(const char *started_as);

/* The folder that holds cueline/scene.h. */
const char *paths_headers(void);

/* The folder of the demos' sources, takes and art. */
const char *paths_demo_sources(void);

/* A demo is a built NAME.so, or a folder NAME of the sources that holds NAME.yarn. If there is one
 * of that name, this fills the empty `scene` with its path, and `art` with the folder of its art.
 */
bool paths_find_demo(const char *name, buffer *scene, buffer *art);

/* Adds the demos' names, sorted, with a space between them. */
void paths_list_demos(buffer *names);

#endif
