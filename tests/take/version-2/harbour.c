/* The scene of the sample take and save. It is never edited. */
#include <cueline/scene.h>

CQ_SCENE(stage)
{
    cq_stage_resize(stage, 40, 10);
    cq_object boat = cq_object_new(stage, .text = "\\_船_/", .y = 1, .fg = CQ_HEX(0xffa040));
    cq_object_new(stage, .text = "~", .y = 2, .columns = 40, .fg = CQ_CYAN, .bg = CQ_INDEXED(17));
    cq_object_new(stage, .text = "v", .x = 30 * cq_random(stage), .style = CQ_BOLD);

    cq_task *north = cq_option("North", cq_move(boat, 10, 1, 1));
    cq_task *east = cq_option("East", cq_move(boat, 30, 1, 2));
    return cq_seq(cq_say("Pilot", "Ahoy, {ship}![page]Who is aboard?"), cq_ask("Name?", "name"),
                  cq_delay(60), cq_key('x'), cq_choose("Where to?", north, east),
                  cq_say("Pilot", "Farewell, {name}."), cq_wait("tide"));
}
