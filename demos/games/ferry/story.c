/* The story, as one tree whose steps have names that a save can resume at. */
#include "ferry.h"

#include <stdio.h>

enum { FARE = 3, REWARD = 5 };

progress *story_progress(cq_stage *stage)
{
    return cq_owner(cq_stage_queue(stage));
}

static void reach(cq_queue *queue, void *name)
{
    progress *now = cq_owner(queue);
    snprintf(now->step, sizeof now->step, "%s", (const char *)name);
}

/* A load plays the saved step again, so a step must be safe to repeat. Coins therefore change hands
 * just before a step: no time passes between the two, so a save holds both or neither. */
#define STEP(name, ...) cq_named(name, cq_seq(cq_call(reach, name), __VA_ARGS__))

static void earn_reward(cq_queue *queue, void *now)
{
    (void)queue;
    ((progress *)now)->coins += REWARD;
}

static void pay_fare(cq_queue *queue, void *now)
{
    (void)queue;
    ((progress *)now)->coins -= FARE;
}

static bool lacks_fare(cq_queue *queue, void *now)
{
    (void)queue;
    return ((progress *)now)->coins < FARE;
}

/* A walk starts from wherever its object is, so after a load it goes on from the saved position. */
#define TROT(fox, x, y) cq_walk(fox, x, y, 4, .frames = CQ_FRAMES("fox-1", "fox-2"))
#define TROT_LEFT(fox, x, y) cq_walk(fox, x, y, 4, .frames = CQ_FRAMES("<fox-1", "<fox-2"))

/* clang-format off */
static cq_task *story(cq_stage *stage, progress *now)
{
    /* An object's text names its sprite, and a portrait is a sprite too. */
    cq_object fox = cq_object_new(stage, .name = "fox", .text = "fox", .x = -2, .y = 8.5);
    cq_object frog = cq_object_new(stage, .name = "frog", .text = "frog", .x = 19.5, .y = 8.75);
    cq_object boat = cq_object_new(stage, .name = "boat", .text = "boat", .x = 16.5, .y = 10);
    cq_object lantern = cq_object_new(stage, .name = "lantern", .text = "lantern", .x = 3, .y = 9.5);
    cq_speaker(stage, "Wren", .color = CQ_HEX(0xF59A4A), .portrait = "fox-face");
    cq_speaker(stage, "Odo", .color = CQ_HEX(0x8FD16A), .portrait = "frog-face");

    cq_task *errand = cq_seq(
        STEP("fetch", TROT_LEFT(fox, 1.5, 8.5)),
        STEP("lift", cq_par(
            cq_move(lantern, 3, 9, 0.4, .ease = CQ_OUT_BACK),
            cq_say("Wren", "Hup!", .over = fox, .seconds = 0.5))),
        STEP("carry", cq_par(TROT(fox, 13.5, 8.5), cq_walk(lantern, 15, 9, 4))),
        STEP("hand over", cq_move(lantern, 21.25, 9, 0.8, .ease = CQ_IN_OUT_SINE)),
        cq_call(earn_reward, now),
        STEP("thanks", cq_say("Odo",
            "There she is! Take [#ffd75e][bold]five coins[/][/] for your trouble."
            "[page]And now I will have three of them back.")));

    return cq_seq(
        STEP("arrive", TROT(fox, 13.5, 8.5)),
        STEP("greet", cq_say("Odo",
            "Last crossing tonight. The fare is [#ffd75e][bold]three coins[/][/], and I "
            "[italic]never[/] sail without my lantern.[pause] Which I have left on the bank.")),
        cq_while(lacks_fare, now, STEP("offer", cq_choose("You have only [#ffd75e]two coins[/].",
            cq_option("Fetch his [#ffd75e]lantern[/]", errand),
            cq_option("Haggle", STEP("haggle",
                cq_say("Wren", "Would you take two, and a [italic]very[/] good song?"),
                cq_say("Odo", "I am a frog. I have [underline]heard[/] songs.")))))),
        cq_call(pay_fare, now),
        STEP("board", TROT(fox, 17.25, 8.75)),
        STEP("sail", cq_par(
            cq_walk(fox, 31.25, 8.75, 2.5), cq_walk(frog, 33.5, 8.75, 2.5),
            cq_walk(boat, 30.5, 10, 2.5), cq_walk(lantern, 35.25, 9, 2.5))),
        STEP("end", cq_fade_out(1),
                    cq_say(NULL, "[italic]The light grew small, and the river kept the rest.[/]")));
}
/* clang-format on */

cq_stage *story_start(const progress *saved)
{
    cq_stage *stage = cq_stage_new(WIDTH / CELL, HEIGHT / CELL + 1);
    progress *now = stage ? cq_stage_alloc(stage, sizeof *now) : NULL;
    if (now) {
        *now = saved ? *saved : (progress){.step = "arrive", .coins = 2};
        cq_queue *queue = cq_stage_queue(stage);
        cq_set_owner(queue, now);
        cq_stage_set_own_dialogue(stage, true);
        if (cq_add(queue, cq_from(now->step, story(stage, now))).bits)
            return stage;
    }
    cq_stage_free(stage);
    return NULL;
}
