/* Running a scene without a terminal, where nothing may wait for ever. */
#ifndef CUELINE_CLI_HEADLESS_H
#define CUELINE_CLI_HEADLESS_H

#include "session.h"

enum { DEFAULT_LIMIT = 3600 * TICKS_A_SECOND };

/* As session_open, and goes to tick 0. No picture is drawn until a view is set. */
int headless_open(session *self, const char *scene, const arguments *args,
                  playback_options options);

/* The tick to run to: --at, or else --limit, or else that long after the last timed input. */
int64_t headless_goal(const session *self, const arguments *args, int64_t fallback);

/* False if the scene can go no further: it has ended, failed or got stuck. */
bool headless_go(session *self, const arguments *args, int64_t tick);

/* Adds a line for each way in which the scene or its take has failed so far, and prints the
 * warnings, which are no failure. */
void headless_add_failures(const session *self, const arguments *args, buffer *text);

/* Adds "file:line: task waits for ..." for each task that is running. */
void headless_add_waiting(const session *self, buffer *text);

/* The screen that `shot` and `export` make: --size, or else the stage with any pane beside it.
 * It sets the playback's view. False if memory ran out. */
bool headless_size_screen(session *self, const arguments *args, cq_grid *screen);
void headless_draw(session *self, cq_grid *screen);

/* Once the run is over: prints what went wrong, if anything, and returns the exit status. */
int headless_verdict(session *self, const arguments *args);

#endif
