/* A user's test with its data, as cq_until, cq_if and cq_while hold it. */
#ifndef CUELINE_ENGINE_CONDITION_H
#define CUELINE_ENGINE_CONDITION_H

#include "../queue.h"

typedef struct {
    const char *label;
    cq_test *test;
    void *data;
} cq_condition;

/* Sets `*is_true`. False if the test ended the task that asked. */
static inline bool cq_condition_ask(cq_queue *queue, cq_task *task, const cq_condition *condition,
                                    bool *is_true)
{
    cq_callback_enter(queue, task);
    *is_true = condition->test(queue, condition->data);
    return cq_callback_leave(queue, task);
}

#endif
