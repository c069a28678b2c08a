/* In the child: messages to the parent, gathered so that few system calls carry them. */
#ifndef CUELINE_RUNNER_CHILD_OUTBOX_H
#define CUELINE_RUNNER_CHILD_OUTBOX_H

#include "../wire.h"

void outbox_open(int socket, const probe *probes);

void outbox_sample_probes(void);

/* These are safe in a signal handler, unless it has interrupted one of them. */
void outbox_send(int type, int index, const void *bytes, size_t size);
void outbox_flush_probes(void); /* has them emit what they hold back */
void outbox_flush(void);

bool outbox_in_use(void);

#endif
