/* Ten things that cross the stage and come back, each at its own pace, for ever. */
#include <cueline/scene.h>

CQ_SCENE(stage)
{
    cq_task *all = cq_par();
    for (int row = 0; row < 10; row++) {
        cq_object thing = cq_object_new(stage, .text = "<o>", .y = 2 * row);
        double seconds = 0.5 + 0.1 * row;
        cq_task *out = cq_move(thing, 70, 2 * row, seconds, .ease = CQ_IN_OUT_SINE);
        cq_append(all, cq_forever(cq_seq(out, cq_move(thing, 0, 2 * row, seconds))));
    }
    return all;
}
