/* Emberdeep: a roguelike's intro, in the rain, with choices. */
#include <cueline/scene.h>

/* clang-format off */
#define ART(name) "art/intro/" name

enum { SKY = -1, CAST = 1, ROAD = 12 };
enum { EMBER = CQ_HEX(0xFF9030), GOLD = CQ_HEX(0xFFE080), BLOOD = CQ_HEX(0xD82810),
       MIST = CQ_HEX(0xA8B4D8), FROST = CQ_HEX(0x90C8F0), ROSE = CQ_HEX(0xF07868) };

static cq_object title, tagline, flash, bolt, clouds, gate, eyes, hero, keeper, crow, dungeon, you;

static void set_the_stage(cq_stage *stage)
{
    cq_stage_set_world(stage, 200, 60);
    cq_stage_set_focus(stage, 40, 12);
    cq_stage_blackout(stage);

    cq_object_new(stage, .file = ART("sky.png"), .backdrop = true, .columns = 80, .z = SKY, .fixed = true);
    cq_object_new(stage, .file = ART("moon.png"), .x = 60, .y = 1, .z = SKY, .parallax = 0.15);
    flash  = cq_object_new(stage, .name = "flash", .bg = MIST, .columns = 80, .rows = 24, .z = SKY, .fixed = true, .hidden = true);
    bolt   = cq_object_new(stage, .name = "bolt", .file = ART("bolt.png"), .x = 6, .z = SKY, .fixed = true, .hidden = true);
    clouds = cq_object_new(stage, .name = "clouds", .file = ART("clouds.png"), .backdrop = true, .z = SKY, .parallax = 0.15);
    cq_object_new(stage, .file = ART("peaks.png"), .backdrop = true, .z = SKY, .parallax = 0.2);
    cq_object_new(stage, .file = ART("pines.png"), .backdrop = true, .z = SKY, .parallax = 0.5);
    cq_object_new(stage, .file = ART("ground.png"), .backdrop = true);
    cq_object_new(stage, .file = ART("details.txt"));

    gate   = cq_object_new(stage, .name = "gate", .file = ART("gate.png"), .backdrop = true, .x = 174, .y = 7);
    eyes   = cq_object_new(stage, .name = "eyes", .file = ART("eyes.sheet"), .x = 141, .y = 45, .hidden = true);
    crow   = cq_object_new(stage, .name = "crow", .file = ART("crow.sheet"), .x = 94, .y = 12, .z = CAST);
    keeper = cq_object_new(stage, .name = "keeper", .file = ART("keeper.png"), .x = 153, .y = 11, .z = CAST);
    hero   = cq_object_new(stage, .name = "hero", .file = ART("hero.sheet"), .x = -12, .y = ROAD, .z = CAST);

    title   = cq_object_new(stage, .name = "title", .text = "EMBERDEEP", .font = "marquee", .fg = GOLD, .gradient = BLOOD,
                            .anchor = CQ_TOP, .y = 8, .z = CQ_FRONT, .fixed = true, .hidden = true);
    tagline = cq_object_new(stage, .name = "tagline", .text = "The stairs only go one way.", .fg = MIST, .solid = true,
                            .anchor = CQ_TOP, .y = 15, .z = CQ_FRONT, .fixed = true, .hidden = true);
    dungeon = cq_object_new(stage, .name = "dungeon", .markup = true, .fg = CQ_GRAY,
                            .anchor = CQ_CENTER, .z = CQ_FRONT, .fixed = true, .hidden = true,
                            .text = "┌───────────────┐        ┌─────────┐\n"
                                    "│...............│   ░░░░░[yellow]+[/]....[green]g[/]....│\n"
                                    "│.[white]<[/].........[bright-magenta]![/]...│   ░    │.......[bright-yellow]$[/].│\n"
                                    "│...............[yellow]+[/]░░░░    │..[white]>[/]......│\n"
                                    "└───────────────┘        └─────────┘");
    you = cq_object_new(stage, .name = "you", .text = "@", .parent = dungeon, .x = 2, .y = 2, .z = CQ_FRONT,
                        .fg = CQ_BRIGHT_WHITE, .style = CQ_BOLD);

    cq_speaker(stage, "Keeper", .color = FROST, .portrait = ART("keeper-face.png"));
    cq_speaker(stage, "{name}", .color = ROSE, .portrait = ART("hero-face.png"));
    cq_speaker(stage, "Crow", .color = MIST, .over = crow, .seconds = 1.2);
    cq_speaker(stage, "Below", .color = EMBER, .speed = 16);
}

static cq_task *lightning(void)
{
    return cq_named("lightning", cq_seq(
        cq_show(flash), cq_show(bolt),
        cq_par(cq_conceal(flash, CQ_FADE, 0.5), cq_conceal(bolt, CQ_FADE, 0.7), cq_shake(1.5, 0.6))));
}

static cq_task *the_title(void)
{
    return cq_named("title", cq_seq(
        cq_par(cq_fade_in(2), cq_reveal(title, CQ_DISSOLVE, 2.5)),
        cq_reveal(tagline, CQ_TYPEWRITER, 1),
        cq_delay(1.5),
        lightning(),
        cq_par(cq_conceal(title, CQ_WIPE, 1), cq_conceal(tagline, CQ_FADE, 1))));
}

static cq_task *the_road(void)
{
    return cq_named("road", cq_seq(
        cq_follow(hero, 0, .y = -2),
        cq_par(
            cq_walk(hero, 80, ROAD, 12, .pose = "strides"),
            cq_seq(cq_delay(1.5),
                   cq_say(NULL, "[italic]Nine days of rain, and one road left to try.", .color = MIST, .seconds = 3))),
        cq_say("Crow", "Another one![pause 0.4] Lovely."),
        cq_par(
            cq_move(crow, 30, -3, 3, .via = CQ_POINTS(84, 7), .pose = "flaps"),
            cq_walk(hero, 139, ROAD, 12, .pose = "strides")),
        cq_pan(120, 0, 1, .ease = CQ_OUT_SINE)));
}

static cq_task *the_keeper(void)
{
    return cq_named("keeper", cq_seq(
        cq_say("Keeper", "Far enough. Nobody goes down unwritten."),
        cq_ask("What name shall I put in the book?", "name", .speaker = "Keeper", .fallback = "Wanderer", .limit = 24),
        cq_say("Keeper", "[bold]{name}[/].[pause] Good. That will fit on a stone."),
        cq_say("{name}", "All those graves along the road..."),
        cq_say("Keeper", "Empty, every one. I only carve the names.[pause] Nobody comes back to be buried."),
        cq_choose("The Keeper opens a chest. You may take one thing.",
            cq_option("A notched sword", cq_set("gift", "sword")),
            cq_option("A flask of lamp oil", cq_set("gift", "oil")),
            cq_option("Half a loaf", cq_set("gift", "loaf"))),
        cq_say("{name}", "What is down there, really?"),
        cq_say("Keeper", "Thirty floors of bad luck.[pause] And under those...")));
}

static cq_task *the_depths(void)
{
    return cq_named("depths", cq_during(
        cq_seq(
            cq_pan(120, 36, 4.5, .ease = CQ_IN_OUT_SINE),
            cq_reveal(eyes, CQ_FADE, 1.2),
            cq_par(cq_pose(eyes, "open"), cq_shake(3, 1)),
            cq_when("gift", "sword", cq_say("Below", "[#ff9030]Steel again.[pause] I needed a toothpick.")),
            cq_when("gift", "oil",   cq_say("Below", "[#ff9030]It brings me fire.[pause] How thoughtful.")),
            cq_when("gift", "loaf",  cq_say("Below", "[#ff9030]Is that...[pause] bread? Nobody ever brings bread.")),
            cq_pose(eyes, "narrow"),
            cq_pan(120, 0, 1.8, .ease = CQ_IN_OUT_CUBIC)),
        cq_emit(CQ_SPARKS, .x = 124, .y = 53, .columns = 72, .rate = 14, .dy = -4, .spread = 2, .gravity = 0.5, .lifetime = 3)));
}

static cq_task *the_gate(void)
{
    return cq_named("gate", cq_seq(
        lightning(),
        cq_say("{name}", "Did the ground just [italic]speak[/]?"),
        cq_say("Keeper", "It gets chatty before meals."),
        cq_choose("There is still time to be sensible.",
            cq_option("Open the gate", cq_say("Keeper", "Mind the third step, {name}. It is mostly teeth.")),
            cq_option("Turn back", cq_say("Keeper", "The bridge washed out behind you, {name}.[pause] It does that.")),
            cq_when("gift", "loaf",
                cq_option("Share the loaf", cq_say("Keeper", "Sixty years, and you are the first.[pause] Keep [bold]left[/], {name}.")))),
        cq_par(cq_conceal(gate, CQ_WIPE_DOWN, 2), cq_shake(1, 2),
               cq_walk(hero, 178, ROAD, 11, .pose = "strides")),
        cq_par(cq_conceal(hero, CQ_FADE, 1), cq_fade_out(2.5))));
}

static cq_task *the_first_floor(void)
{
    return cq_named("first floor", cq_seq(
        cq_reveal(dungeon, CQ_IRIS, 1.2),
        cq_walk(you, 7, 2, 5),
        cq_say(NULL, "Welcome to Emberdeep, [bold]{name}[/]. You carry a lantern and the {gift}.", .color = EMBER, .seconds = 2.5)));
}

CQ_SCENE(stage)
{
    set_the_stage(stage);

    return cq_seq(
        cq_during(
            cq_seq(the_title(), the_road(), the_keeper(), the_depths(), the_gate()),
            cq_emit(CQ_RAIN, .columns = 200, .rows = 17, .rate = 420),
            cq_glow(.on = hero, .x = 7, .y = 3, .radius = 12),
            cq_glow(.x = 165, .y = 13, .radius = 15),
            cq_emit(CQ_FIRE, .x = 164, .y = 13, .columns = 3, .rate = 40),
            cq_move(clouds, -45, 0, 120)),
        the_first_floor());
}
