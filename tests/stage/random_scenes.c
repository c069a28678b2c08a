/* Seeded random scenes, held to what must be true of every scene. */
#include "../support/allocator.h"
#include "rig.h"

enum { CAST = 4, KINDS = 27, SCENES = 300 };

static uint64_t dice;
static cq_object cast[CAST];
static bool meddling;

static int roll(int sides)
{
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return (int)((dice >> 33) % (uint64_t)sides);
}

static cq_task *flit(cq_object self, void *data)
{
    (void)data;
    return cq_seq(cq_walk(self, 9, 2, 12), cq_say(NULL, "Bye", .over = self, .seconds = 0.2),
                  cq_destroy(self));
}

static void meddle(cq_queue *from, void *data)
{
    (void)data;
    if (meddling)
        (cq_random(stage) < 0.5 ? cq_skip : cq_cancel)(from, cq_find(from, "victim"));
}

/* Every roll is a statement of its own, since compilers order arguments as they like. */
static cq_task *leaf(int kind)
{
    cq_object it = cast[roll(CAST)];
    cq_object other = cast[roll(CAST)];
    double seconds = roll(8) / 8.0;
    int x = roll(30);
    cq_effect effect = (cq_effect)roll(CQ_SCRAMBLE + 1);
    switch (kind) {
    case 0:
        return cq_move(it, x, 3, seconds, .ease = CQ_OUT_BACK);
    case 1:
        return cq_walk(it, x, 5, 30, .via = CQ_POINTS(3, 1), .frames = CQ_FRAMES("/", "\\"));
    case 2:
        return cq_animate(it, seconds, "日", "ab\ncd");
    case 3:
        return cq_tint(it, CQ_RGB(8 * x, 0, 99), seconds);
    case 4:
        return x % 2 ? cq_reveal(it, effect, seconds) : cq_conceal(it, effect, seconds);
    case 5:
        return x % 2 ? cq_uncover(effect, seconds) : cq_cover(effect, seconds);
    case 6:
        return x % 4 ? cq_attach(it, other) : cq_destroy(it);
    case 7:
        return cq_spawn(.text = "*", .x = x, .life = flit, .name = "fly", .parent = it);
    case 8:
        return cq_say("{a}", "One [red]two[/].[page]Three {a}", .seconds = seconds);
    case 9:
        return cq_ask("Who?", "a", .fallback = "me");
    case 10:
        return cq_pan(x - 15, 0, seconds);
    case 11:
        return cq_follow(it, seconds);
    case 12:
        return cq_shake(2, seconds);
    case 13:
        return cq_emit((cq_particles)(x % 5), .on = it, .seconds = 0.5, .lifetime = 0.5);
    case 14:
        return cq_glow(.on = it, .seconds = 0.25 + seconds);
    case 15:
        return cq_change(it, .text = "[bold]{a}", .markup = true);
    case 16:
        return cq_set("a", x % 2 ? "1" : "2");
    default:
        return cq_call(meddle, NULL);
    }
}

static cq_task *tree(int depth)
{
    int kind = depth > 2 ? KINDS - 1 - roll(9) : roll(depth ? KINDS : KINDS - 9);
    if (kind < KINDS - 9)
        return leaf(kind);
    cq_task *a = tree(depth - 1);
    cq_task *b = tree(depth - 1);
    switch (KINDS - kind) {
    case 1:
        return cq_par(a, b);
    case 2:
        return cq_race(a, b);
    case 3:
        return cq_repeat(2, cq_seq(a, b));
    case 4:
        return cq_during(a, b, cq_emit(CQ_RAIN));
    case 5:
        return cq_stagger(0.25, a, b);
    case 6:
        return cq_choose("?", cq_when("a", "1", cq_option("A", a)), cq_option("B", b));
    case 7:
        return cq_seq(cq_with(cast[0], a), b);
    case 8:
        return cq_named("victim", cq_par(a, b));
    default:
        return cq_seq(a, b);
    }
}

static cq_id build(int seed, bool meddles)
{
    dice = (uint64_t)seed;
    meddling = meddles;
    cq_put(stage, "a", "1");
    cq_speaker(stage, "{a}", .color = CQ_RED);
    for (int i = 0; i < CAST; i++)
        cast[i] = cq_object_new(stage, .text = "<o>", .x = 7 * i, .y = i, .name = "object");
    return cq_add(queue, tree(5));
}

/* Half a second, after a key. */
static void beat(int number, int steps)
{
    static const int keys[] = {CQ_KEY_ENTER, 'x', CQ_KEY_DOWN, CQ_KEY_ENTER, '1'};
    cq_press(queue, keys[number % 5]);
    for (int i = 0; i < steps; i++)
        cq_update(queue, 0.5 / steps);
}

TEST(the_picture_is_the_same_at_any_step_size)
{
    for (int seed = 0; seed < SCENES; seed++) {
        uint64_t pictures[2] = {0};
        for (int run = 0; run < 2; run++) {
            open_stage(30, 9);
            build(seed, true);
            for (int i = 0; i < 16; i++) {
                beat(i, run ? 30 : 1);
                pictures[run] = pictures[run] * 31 + fingerprint();
            }
        }
        ck_assert_msg(pictures[0] == pictures[1], "seed %d", seed);
    }
}
END_TEST

TEST(the_picture_never_changes_without_the_revision)
{
    for (int seed = 0; seed < SCENES / 3; seed++) {
        open_stage(30, 9);
        build(seed, true);
        for (int i = 0; i < 100; i++) {
            uint64_t revision = cq_stage_revision(stage);
            uint64_t picture = fingerprint();
            if (i % 10 == 0)
                cq_press(queue, i % 30 ? CQ_KEY_ENTER : CQ_KEY_DOWN);
            wait_for(0.05);
            if (cq_stage_revision(stage) == revision && fingerprint() != picture)
                ck_abort_msg("seed %d, step %d", seed, i);
        }
    }
}
END_TEST

TEST(a_skip_or_a_cancel_at_any_moment_leaves_nothing_running_or_on_show)
{
    for (int seed = 0; seed < 4 * SCENES; seed++) {
        open_stage(30, 9);
        cq_id root = build(seed, true);
        for (int i = 0; i <= seed % 7; i++)
            beat(i, 2);
        (seed % 2 ? cq_skip : cq_cancel)(queue, root);
        ck_assert_msg(cq_count(queue) == 0 && !prompt()->state, "seed %d", seed);
        ck_assert(!shows("│") && !cq_object_exists(cq_object_find(stage, "fly")));
        uint64_t revision = cq_stage_revision(stage);
        wait_for(1);
        ck_assert(cq_stage_revision(stage) == revision && !cq_error(queue));
    }
}
END_TEST

TEST(skipping_leaves_the_picture_that_watching_would)
{
    uint64_t pictures[2];
    for (int seed = 0; seed < SCENES; seed++) {
        for (int run = 0; run < 2; run++) {
            open_stage(30, 9);
            cq_cancel(queue, build(seed, false));
            cq_task *scene = cq_seq();
            for (int i = 0; i < 12; i++)
                scene = cq_append(scene, leaf(roll(18)));
            cq_id root = play(scene);
            if (run)
                cq_skip(queue, root);
            while (!cq_finished(queue, root))
                beat(0, 1);
            pictures[run] = fingerprint();
        }
        ck_assert_msg(pictures[0] == pictures[1], "seed %d", seed);
    }
}
END_TEST

TEST(a_loop_stays_in_constant_memory)
{
    open_stage(30, 9);
    cq_cancel(queue, build(0, false));
    cq_task *lap = cq_seq(cq_choose("?", cq_option("A", NULL)));
    for (int kind = 0; kind < 18; kind++)
        lap = cq_append(lap, kind == 6 ? NULL : leaf(kind));
    play(cq_forever(cq_seq(lap, cq_key('z'))));
    long blocks[2];
    for (int half = 0; half < 2; half++) {
        for (int laps = 0; laps < 100; laps++) {
            press('z');
            for (int i = 0; i < 60; i++)
                beat(0, 1);
        }
        blocks[half] = allocator.live;
    }
    ck_assert_int_eq(blocks[1], blocks[0]);
}
END_TEST

static void play_everything(void)
{
    static cq_cell cells[20 * 6];
    cq_stage_set_folder(stage, "/");
    cq_stage_add_file(stage, "face", "oo", 2);
    cq_stage_alloc(stage, 9);
    cq_cancel(queue, build(0, false));
    cq_object_new(stage, .text = "A", .life = flit);
    cq_task *scene = cq_seq(cq_say("A", "B", .portrait = "face"));
    for (int kind = 0; kind < 18; kind++)
        scene = cq_append(scene, leaf(kind));
    cq_task *menu = cq_choose("?", cq_when("a", "1", cq_option("A", cq_stagger(1, scene))));
    cq_add(queue, cq_during(cq_with(cast[0], menu), cq_emit(CQ_SNOW)));
    for (int i = 0; i < 40; i++) {
        beat(i, 1);
        cq_stage_draw(stage, cells, 20, 6);
        cq_stage_overlay(stage, cells, 20, 6);
    }
    cq_object_new(stage, .parent = cq_object_find(stage, "nobody"), .file = "missing");
    cq_object_new(stage, .text = "A", .font = "tiny");
    cq_speaker(stage, "A", .portrait = "face");
    cq_stage_reset(stage);
}

/* Once failing that allocation alone, and once all from it on. */
TEST_EACH(each_allocation_may_fail_in_turn, 2)
{
    long number = 0;
    for (bool reached = true; reached; number++) {
        allocator_fail(number, _i);
        stage = cq_stage_new(30, 9);
        if (stage) {
            queue = cq_stage_queue(stage);
            play_everything();
        }
        close_stage();
        long leaked = allocator.live;
        reached = allocator.calls > number;
        allocator_fail(-1, false);
        ck_assert_msg(leaked == 0, "%ld blocks leaked when allocation %ld failed", leaked, number);
    }
    ck_assert_int_gt(number, 200);
}
END_TEST
