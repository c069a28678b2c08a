/* Plays a C scene again and again, by other routes, and notes what goes wrong. */
#ifndef CUELINE_CHECK_SEARCH_H
#define CUELINE_CHECK_SEARCH_H

#include "../playback/playback.h"
#include "findings.h"

enum { DEFAULT_PLAYS = 500 };

/* Whatever the playback's take holds is played first, and the search starts where that ends.
 * `limit` is the tick by which the scene must end, or NEVER. */
void search_routes(playback *play, int64_t limit, int most_plays, findings *found);

typedef enum {
    ROUTE_NOT_NEEDED, /* the take or --auto comes to the task, and the playback is where it was */
    ROUTE_PLAYED,     /* the playback is at the task's start, and its take has the route */
    ROUTE_NOT_FOUND
} route_result;

/* For --from, in a script too. After ROUTE_NOT_FOUND, `why` says how far the search went. */
route_result search_for_task(playback *play, const char *name, buffer *why);

#endif
