/* Watches a scene's files, and builds it again when one is saved. */
#ifndef CUELINE_PLAYER_RELOAD_H
#define CUELINE_PLAYER_RELOAD_H

#include "../base/watch.h"
#include "../playback/playback.h"
#include "../term/term.h"

/* Set `file` and `headers`, and zero the rest. */
typedef struct {
    const char *file, *headers;
    watcher *files;
    buffer followed; /* the paths that the playback last listed */
    scene_module build;
} reloader;

/* False if memory ran out. It does nothing the second time. */
bool reload_start(reloader *self, playback *play);
void reload_release(reloader *self);

/* Adds the files that the scene has come to use. */
void reload_follow(reloader *self, const playback *play);

/* Call reload_poll when one of the descriptors is readable, and at the time returned. */
enum { RELOAD_DESCRIPTORS = 2 };
double reload_waits(const reloader *self, int descriptors[RELOAD_DESCRIPTORS]);

/* Starts a build, whether or not files are being watched. */
void reload_now(reloader *self);

/* Never waits. Returns the state of `build`, which the caller takes once it is over. */
build_state reload_poll(reloader *self);

/* For a scene that has not been built yet: shows the errors in `build` until an edit mends them.
 * False if the user quits. */
bool reload_await_good_build(reloader *self, terminal *term);

/* For any build that may be compiling: look at it again at that time, as term_now, or when the
 * descriptor is readable. INFINITY and -1 if it is not. */
double build_deadline(const scene_module *build, int *descriptor);

#endif
