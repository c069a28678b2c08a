/* The inspector on another program's queue. Each returns NULL, or why it failed. */
#ifndef CUELINE_PLAYER_VIEWER_H
#define CUELINE_PLAYER_VIEWER_H

#include "../term/term.h"
#include "link.h"

/* Until the pane has a whole tree. */
const char *viewer_await_tree(host_link *link, const inspector *pane);

/* Until the user quits. `interval` is the time between samples. */
const char *viewer_run(terminal *term, host_link *link, inspector *pane, const char *path,
                       double interval);

#endif
