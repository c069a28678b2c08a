/* Inspection by task and not by id, so that a dump need not hand out ids. */
#ifndef CUELINE_ENGINE_INSPECT_H
#define CUELINE_ENGINE_INSPECT_H

#include "task.h"

/* All but the parent. */
cq_info cq_info_of(const cq_queue *queue, cq_task *task);
void cq_description_of(cq_queue *queue, cq_task *task, cq_description *description);

#endif
