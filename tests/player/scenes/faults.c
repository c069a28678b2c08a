/* Fails after a key, in the way that the variable `fault` names. */
#include <cueline/scene.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static void fail(cq_queue *queue, void *data)
{
    (void)data;
    const char *fault = cq_get(cq_stage_of(queue), "fault");
    if (strcmp(fault, "crash") == 0)
        raise(SIGSEGV);
    if (strcmp(fault, "exit") == 0)
        exit(3);
    for (volatile bool spins = true; spins;)
        continue;
}

CQ_SCENE(stage)
{
    return cq_seq(cq_say("Cat", "Mind the step."), cq_delay(0.1), cq_call(fail, NULL));
}
