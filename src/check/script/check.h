/* The check of a script: a search of its states, and plays of the routes that it finds. */
#ifndef CUELINE_CHECK_SCRIPT_CHECK_H
#define CUELINE_CHECK_SCRIPT_CHECK_H

#include "../../playback/playback.h"
#include "../findings.h"

enum { DEFAULT_SEARCH_MIB = 1024 };

typedef struct {
    playback_options options; /* its file, folder and demo */
    const struct take *start; /* its node, seed, variables and language; not its inputs */
    int64_t limit;            /* the tick by which each play must have ended, or 0 */
    size_t most_bytes;
} script_job;

/* Whether the take has no save and no input, so that the story is at its start. */
bool script_is_at_start(const struct take *take);

void check_script(const script_job *job, findings *found);

/* For a story that is not at its start. Checks only what needs no search of states: commands,
 * jumps, files, slips and translations. */
void check_script_text(const script_job *job, findings *found);

/* Adds a take that leads to the start of that node, or returns false. `take` then has the reason if
 * it is certain that no route does, and is otherwise empty. */
bool script_route_to(const script_job *job, const char *node, buffer *take);

#endif
