/* --from, for a task that is off the route of the first options. */
#ifndef CUELINE_CLI_FROM_H
#define CUELINE_CLI_FROM_H

#include "session.h"

/* Call it once the session has started. If neither the take nor --auto comes to that task, it plays
 * a route that does, and sets `*is_there`. If it finds none, it says so and fails. */
int from_find_route(session *scene, const char *name, bool *is_there);

#endif
