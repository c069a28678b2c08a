/* Notices when files are saved, however the editor does it, and when a folder or a link on the
 * way to one is replaced. */
#ifndef CUELINE_BASE_WATCH_H
#define CUELINE_BASE_WATCH_H

#include <stdbool.h>

typedef struct watcher watcher;

/* NULL if memory ran out. */
watcher *watcher_new(void);
void watcher_free(watcher *self);

/* The file need not exist. One that is watched already is left as it is. */
void watcher_add(watcher *self, const char *path);

/* Call watcher_poll when this descriptor (if not negative) is readable, and at this time. */
int watcher_descriptor(const watcher *self);
double watcher_deadline(const watcher *self);

/* True once for each save, when the editor has finished. */
bool watcher_poll(watcher *self, double now);

#endif
