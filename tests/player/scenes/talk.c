/* Two lines, a question, a menu and a wait for q. */
#include <cueline/scene.h>

CQ_SCENE(stage)
{
    cq_object_new(stage, .text = "标题|", .x = 38, .y = 9, .fg = CQ_HEX(0xFF0000));
    cq_object sign = cq_object_new(stage, .text = "start", .x = 36, .y = 10);

    return cq_seq(cq_say("Cat", "Was that the door?"), cq_say("Dog", "Only the wind."),
                  cq_named("question", cq_ask("Who goes there?", "name")),
                  cq_choose("Well, <{name}>?", cq_option("Stay", cq_say("Cat", "We stayed.")),
                            cq_option("Leave", cq_say("Cat", "We left."))),
                  cq_change(sign, .text = "press q"), cq_key('q'),
                  cq_change(sign, .text = "got q"));
}
