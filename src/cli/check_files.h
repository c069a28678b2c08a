/* The files that `cueline check` writes: takes, and the graph. */
#ifndef CUELINE_CLI_CHECK_FILES_H
#define CUELINE_CLI_CHECK_FILES_H

#include "../check/findings.h"
#include "session.h"

/* Keeps a take in the state folder, and adds "  INTENT: cueline play ..." to `message`. */
void check_keep_take(const scene_source *source, const char *take, const char *intent, bool debug,
                     buffer *message);

/* For --takes: writes the take of each ending, and the set that shows every line. It replaces and
 * removes only files that it wrote itself. Adds a line for each ending, and one for the set. */
bool check_write_takes(const session *scene, const char *folder, findings *found, buffer *message,
                       buffer *error);

bool check_write_graph(const session *scene, const char *path, const findings *found,
                       buffer *error);

#endif
