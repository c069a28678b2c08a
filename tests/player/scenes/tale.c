/* Three lines, a decision with a line each way, and a wait for any key. `--set trap=1` adds a
 * crash after the second line. */
#include <cueline/scene.h>
#include <stdlib.h>

static void spring(cq_queue *queue, void *data)
{
    (void)queue, (void)data;
    abort();
}

CQ_SCENE(stage)
{
    cq_object sign = cq_object_new(stage, .text = "gate", .x = 2, .y = 2, .bg = CQ_HEX(0xFF0000));

    return cq_seq(
        cq_say("Ann", "Line one."), cq_delay(0.3), cq_say("Ann", "Line two."),
        cq_get(stage, "trap") ? cq_call(spring, NULL) : cq_seq(), cq_say("Ann", "Line three."),
        cq_choose("Well?", cq_option("Spare", cq_say("Ann", "He was spared.")),
                  cq_option("Strike", cq_say("Ann", "He was struck."))),
        cq_change(sign, .text = "any key"), cq_key(CQ_ANY_KEY), cq_change(sign, .text = "page up"),
        cq_key(CQ_KEY_PAGE_UP), cq_say("Ann", "Last line."));
}
