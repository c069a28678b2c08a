/* A hen, a home-made rocket and one very old question. */
#include <cueline/scene.h>

/* clang-format off */
#define ART(name) "art/launch/" name

enum { BEHIND = -1, SMOKE = 1, FARM = 86 };
enum { YOLK = CQ_HEX(0xFFC830), SNOUT = CQ_HEX(0xF8A0B0), BARN = CQ_HEX(0xD83028),
       SNOW = CQ_HEX(0xFFFFFF), STEAM = CQ_HEX(0xD8DCE8) };

static cq_object hen, rocket, earth, moon, count, title;

static void set_the_stage(cq_stage *stage)
{
    cq_stage_set_world(stage, 80, FARM + 24);
    cq_stage_set_focus(stage, 40, 12);
    cq_stage_blackout(stage);

    cq_object_new(stage, .file = ART("sky.png"), .backdrop = true, .x = -2, .columns = 84, .z = BEHIND);
    cq_object_new(stage, .file = ART("clouds.png"), .backdrop = true, .y = 48, .z = BEHIND);
    cq_object_new(stage, .file = ART("farm.png"), .backdrop = true, .y = FARM + 6, .z = BEHIND);
    cq_object_new(stage, .file = ART("details.txt"), .z = BEHIND);

    earth  = cq_object_new(stage, .name = "earth", .file = ART("earth.png"), .backdrop = true, .y = 24, .z = BEHIND, .fixed = true);
    hen    = cq_object_new(stage, .name = "hen", .file = ART("hen.sheet"), .x = 8, .y = FARM + 14);
    rocket = cq_object_new(stage, .name = "rocket", .file = ART("rocket.sheet"), .x = 35, .y = FARM + 8);
    moon   = cq_object_new(stage, .name = "moon", .file = ART("moon.png"), .x = 54, .y = 7, .z = SMOKE + 1);
    count  = cq_object_new(stage, .name = "count", .x = 59, .y = 8, .fg = BARN, .fixed = true);
    title  = cq_object_new(stage, .name = "title", .text = "THE END", .font = "marquee", .fg = SNOW, .gradient = YOLK,
                           .anchor = CQ_CENTER, .z = CQ_FRONT, .fixed = true, .hidden = true);

    cq_speaker(stage, "Control", .color = SNOUT, .portrait = ART("pig-face.png"));
    cq_speaker(stage, "Henrietta", .color = YOLK, .portrait = ART("hen-face.png"));
}

static cq_task *boarding(void)
{
    return cq_named("boarding", cq_seq(
        cq_pan(0, FARM, 0),
        cq_par(cq_uncover(CQ_IRIS, 1.5), cq_walk(hen, 24, FARM + 14, 7, .pose = "struts")),
        cq_say("Control", "Henrietta, this is Sty Control. It is not too late to just use the road."),
        cq_say("Henrietta", "The road has been [italic]done[/], Gerald."),
        cq_move(hen, 37, FARM + 10, 0.8, .via = CQ_POINTS(29, FARM + 10), .pose = "struts"),
        cq_destroy(hen),
        cq_pose(rocket, "crewed"),
        cq_choose("There are two buttons, and no labels.",
            cq_option("Peck the red one", cq_set("pecked", "red")),
            cq_option("Peck the other red one", cq_set("pecked", "other")),
            cq_option("Peck everything", cq_set("pecked", "everything")))));
}

static cq_task *number(const char *digit)
{
    return cq_seq(cq_change(count, .text = digit, .font = "marquee"), cq_show(count),
                  cq_delay(0.5), cq_conceal(count, CQ_FADE, 0.4));
}

static cq_task *lift_off(void)
{
    return cq_named("lift-off", cq_seq(
        cq_during(cq_seq(number("3"), number("2"), number("1")),
                  cq_emit(CQ_SMOKE, .on = rocket, .x = 3, .y = 8, .columns = 5, .rate = 40, .dy = -0.5, .spread = 6,
                          .glyphs = "▓▒░", .color = SNOW, .z = BEHIND)),
        cq_follow(rocket, 0),
        cq_during(
            cq_move(rocket, 35, 8, 10, .ease = CQ_IN_OUT_QUAD),
            cq_shake(2, 4),
            cq_emit(CQ_SMOKE, .x = 36, .y = FARM + 16, .columns = 9, .rate = 260, .seconds = 2.5, .dy = -0.6, .spread = 15,
                    .glyphs = "██▓▒░", .color = SNOW, .color_to = STEAM, .z = SMOKE),
            cq_emit(CQ_FIRE, .on = rocket, .x = 4, .y = 9, .columns = 3, .rate = 220, .dy = 12, .spread = 4,
                    .glyphs = "████▓▒*'", .color = CQ_HEX(0xFFF8C0), .color_to = CQ_HEX(0xFF4000), .z = SMOKE),
            cq_seq(cq_delay(4), cq_say(NULL, "[bold]BAWK BAWK BAAAAAWK", .over = rocket, .seconds = 1.5, .color = YOLK)))));
}

static cq_task *in_orbit(void)
{
    return cq_named("orbit", cq_seq(
        cq_pan(0, 0, 0),
        cq_move(earth, 0, 17, 2, .ease = CQ_OUT_SINE),
        cq_when("pecked", "red",        cq_say("Control", "Orbit! And on the very first button.")),
        cq_when("pecked", "other",      cq_say("Control", "Orbit! Odd.[pause] That button was the heater.")),
        cq_when("pecked", "everything", cq_say("Control", "Orbit! Also, your wipers are on.")),
        cq_say("Control", "The whole farm wants to know, Henrietta.[pause] [bold]Why?[/]"),
        cq_conceal(rocket, CQ_DISSOLVE, 0.4),
        cq_change(rocket, .file = ART("rocket-far.png")),
        cq_move(rocket, 14, 13, 0),
        cq_reveal(rocket, CQ_DISSOLVE, 0.4)));
}

static cq_task *the_other_side(void)
{
    return cq_named("other side", cq_seq(
        cq_during(cq_par(cq_move(rocket, 60, 10, 6, .ease = CQ_IN_SINE),
                         cq_seq(cq_delay(1), cq_say(NULL, "To get to the other side.", .over = rocket, .speed = 18, .seconds = 1.6, .color = YOLK))),
                  cq_emit(CQ_SPARKS, .on = rocket, .x = -1, .y = 1, .dx = -12, .spread = 3, .gravity = 0.1)),
        cq_destroy(rocket),
        cq_stagger(0.5,
            cq_emit(CQ_SPARKS, .x = 50, .y = 9, .burst = 90, .spread = 14, .lifetime = 2, .gravity = 2, .color = YOLK),
            cq_emit(CQ_SPARKS, .x = 18, .y = 11, .burst = 90, .spread = 14, .lifetime = 2, .gravity = 2, .color = SNOUT),
            cq_emit(CQ_SPARKS, .x = 34, .y = 9, .burst = 90, .spread = 14, .lifetime = 2, .gravity = 2, .color = CQ_BRIGHT_CYAN)),
        cq_cover(CQ_IRIS, 1.2),
        cq_reveal(title, CQ_SCRAMBLE, 1.5),
        cq_delay(1.5)));
}

CQ_SCENE(stage)
{
    set_the_stage(stage);
    return cq_seq(boarding(), lift_off(), in_orbit(), the_other_side());
}
