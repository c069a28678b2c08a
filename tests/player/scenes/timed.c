/* Everything that runs by the clock: a timed line, a bubble, a timed menu and a race with a key. */
#include <cueline/scene.h>

CQ_SCENE(stage)
{
    cq_object owl = cq_object_new(stage, .text = "{o,o}", .x = 20, .y = 12);

    return cq_seq(cq_say("Owl", "A [bold]timed[/] line.", .seconds = 100),
                  cq_say("Owl", "A bubble \x1b[2J.", .over = owl, .seconds = 100),
                  cq_choose_within(500, "Quick!", cq_say("Owl", "Too slow."),
                                   cq_option("Duck", cq_say("Owl", "Ducked."))),
                  cq_race(cq_seq(cq_key('j'), cq_set("jump", "made")),
                          cq_seq(cq_delay(30), cq_set("jump", "missed"))),
                  cq_say("Owl", "Jump {jump}."));
}
