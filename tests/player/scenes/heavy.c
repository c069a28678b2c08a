/* Each tick after the first second is slow, so that a seek lasts long enough to interrupt. */
#include <cueline/scene.h>
#include <time.h>

static bool toil(cq_queue *queue, void *data)
{
    (void)queue, (void)data;
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 200;)
        continue;
    return false;
}

CQ_SCENE(stage)
{
    return cq_seq(cq_delay(1), cq_race(cq_until(toil, NULL), cq_delay(3000)),
                  cq_named("far", cq_delay(1)));
}
