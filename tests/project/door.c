/* The least game. It succeeds if the door has opened when it should. */
#include <cueline/cueline.h>
#include <cueline/inspect.h>

int main(void)
{
    float door = 0;
    cq_queue *queue = cq_queue_new();
    cq_watch(queue, "door", &door);
    cq_add(queue, cq_seq(cq_delay(0.25), cq_tween(&door, 45, 0.25),
                         cq_tween(&door, 90, 0.25, .ease = CQ_OUT_BACK)));
    while (cq_count(queue) > 0)
        cq_update(queue, 0.125);
    bool worked = door == 90 && cq_now(queue) == 0.75;
    cq_queue_free(queue);
    return worked ? 0 : 1;
}
