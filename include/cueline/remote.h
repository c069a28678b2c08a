/* Lets `cueline attach` inspect a program's queue through a socket. See docs/remote.md. */
#ifndef CUELINE_REMOTE_H
#define CUELINE_REMOTE_H

#include <cueline/cueline.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct cq_remote cq_remote;

/* Listens on a Unix-domain socket of mode 0600, replacing only a dead socket at that path.
 * On failure returns NULL and sets errno. The other functions do nothing with NULL. */
CQ_API cq_remote *cq_remote_open(cq_queue *queue, const char *path);

/* Viewers only watch, unless this lets them pause, step, skip, cancel and set breakpoints. */
CQ_API void cq_remote_allow_control(cq_remote *remote, bool allowed);

/* Call once a frame, between updates and on the queue's thread. It never blocks. */
CQ_API void cq_remote_poll(cq_remote *remote);

/* For a host that blocks on input: a descriptor that is readable when cq_remote_poll has work.
 * Wait on it with poll or select; do not read or close it. It is the same until cq_remote_close.
 * On failure, and for NULL, returns -1 and sets errno; poll ignores such a descriptor. */
CQ_API int cq_remote_fd(cq_remote *remote);

/* Whether a viewer has paused the queue. cq_update then does nothing; a host may ask so as to
 * pause the rest of its world too. */
CQ_API bool cq_remote_paused(const cq_remote *remote);

/* Ends any pause and removes the socket. Call it before freeing the queue. */
CQ_API void cq_remote_close(cq_remote *remote);

#ifdef __cplusplus
}
#endif
#endif
