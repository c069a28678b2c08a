/* Seeded random scenes, saved at a random tick: the restored stage shows what the original does. */
#include "../support/allocator.h"
#include "rig.h"

#include <stdlib.h>

enum { THREADS = 5, CAST = 3, KINDS = 41, TICKS = 150, SCENES = 500 };

/* Runs one random task after another, as a script's thread does. A seed gives its task. */
typedef struct {
    uint64_t seed;
    cq_id running;
    bool resumes;
} thread;

static thread threads[THREADS];
static uint64_t dice;
static char saved[1 << 16];

static int roll(int sides)
{
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return (int)((dice >> 33) % (uint64_t)sides);
}

static cq_object member(int number)
{
    return cq_object_find(stage, (char[]){(char)('a' + number), '\0'});
}

static void make_cast(cq_queue *from, void *data)
{
    (void)from;
    (void)data;
    for (int i = 0; i < CAST; i++)
        if (!cq_object_exists(member(i)))
            cq_object_new(stage, .name = (char[]){(char)('a' + i), '\0'},
                          .text = i ? "<o>\n/ \\" : "[bold]{n}", .live = !i, .keep = i == 1,
                          .x = 20 * cq_random(stage), .y = i, .parallax = 1 - i / 4.0);
}

static void change_settings(cq_queue *from, void *data)
{
    (void)from;
    (void)data;
    int number = (int)(6 * cq_random(stage));
    cq_speaker(stage, "Cat", .color = CQ_INDEXED(number), .speed = 20 + 10 * number,
               .portrait = number == 3  ? "cat.sheet"
                           : number % 2 ? "face"
                                        : NULL,
               .pose = number == 3 ? "walk" : NULL, .over = number == 2 ? member(1) : CQ_NOBODY);
    cq_stage_set_world(stage, number % 3 * 40, 0);
    cq_stage_resize(stage, 28 + number, 12);
}

/* Acts on the task of another thread. */
static void meddle(cq_queue *from, void *data)
{
    int number = (int)(2 * THREADS * cq_random(stage));
    if (&threads[number / 2] != data)
        (number % 2 ? cq_skip : cq_cancel)(from, threads[number / 2].running);
}

/* Times are few and mostly whole ticks, so that many tasks end at one instant. */
static cq_task *build_task(cq_queue *from, void *data)
{
    (void)from;
    dice = ((thread *)data)->seed;
    roll(2);
    int kind = roll(KINDS);
    cq_object it = member(roll(CAST));
    cq_object other = member(roll(CAST));
    double seconds = (double[]){0.25, 0.5, 0.5, 1, 0.37}[roll(5)];
    int x = roll(25);
    cq_effect effect = (cq_effect)roll(CQ_SCRAMBLE + 1);
    cq_ease ease = (cq_ease)roll(CQ_IN_OUT_BOUNCE + 1);
    const char *pose = (const char *[]){"walk", "wave", NULL}[roll(3)];
    switch (kind) {
    case 0:
        return cq_move(it, x, 3, seconds, .ease = ease);
    case 1:
        return cq_move(it, x - 12, 1, seconds, .relative = true);
    case 2:
        return cq_walk(it, x, 5, 30, .via = CQ_POINTS(3, 1, 9, 2),
                       .frames = CQ_FRAMES("/", "\\", "|"));
    case 3:
        return cq_move(it, 2, 0, seconds, .origin = other, .frames = CQ_FRAMES("1", "2"),
                       .ease = ease);
    case 4:
        return cq_move(it, 2, 0, seconds, .relative = true, .via = CQ_POINTS(-5, 1));
    case 5:
        return cq_animate(it, seconds / 2, "日", "ab\ncd", "x");
    case 6:
        return cq_tint(it, CQ_RGB(8 * x, 0, 99), seconds, .ease = ease);
    case 7:
        return cq_reveal(it, effect, x % 4 ? seconds : 0);
    case 8:
        return cq_conceal(it, effect, seconds);
    case 9:
        return x % 3 ? cq_uncover(effect, seconds, .ease = ease)
                     : cq_cover(effect, seconds, .color = CQ_BLUE, .ease = ease);
    case 10:
        return cq_attach(it, other);
    case 11:
        return cq_seq(x % 2 ? cq_destroy(it) : cq_clear_stage(), cq_call(make_cast, NULL));
    case 12:
        return cq_race(cq_spawn(.text = "*", .x = x, .parent = it, .z = x % 2), cq_delay(seconds));
    case 13:
        return cq_say("Cat", "One [red]two[/] {n}.[page]Three {n} and[pause 0.1] a few more words");
    case 14:
        return cq_say("{n}", "Up[page]here", .seconds = seconds / 2, .over = it);
    case 15:
        return cq_say(NULL, "A timed line", .seconds = seconds, .place = CQ_BOX_TOP);
    case 16:
        return cq_ask("Who, {n}?", "n", .speaker = "Cat");
    case 17:
        return cq_choose("?", cq_option("A {n}", cq_set("n", "a")),
                         cq_option("B", cq_shake(3, seconds)), cq_option("B", cq_delay(seconds)));
    case 18:
        return cq_choose_within(seconds, "!", cq_pan(x, 0, 0.25), cq_option("A", NULL),
                                cq_option("B", cq_set("n", "b")));
    case 19:
        return cq_pan(x - 12, 0, seconds, .ease = ease, .relative = x % 2);
    case 20:
        return cq_follow(it, seconds, .x = 2);
    case 21:
        return cq_shake(2, seconds);
    case 22:
        return cq_emit((cq_particles)(x % 5), .on = it, .seconds = seconds, .lifetime = 0.5);
    case 23:
        return cq_race(cq_emit((cq_particles)(x % 5), .x = x, .y = 6), cq_delay(3 * seconds));
    case 24:
        return cq_glow(.on = it, .seconds = seconds);
    case 25:
        return cq_race(cq_glow(.x = x), cq_key(CQ_KEY_ENTER));
    case 26:
        return cq_change(it, .text = "[green]{n}", .markup = true, .live = x % 2,
                         .fg = CQ_INDEXED(x));
    case 27:
        return x % 2 ? cq_change(it, .file = "face") : cq_change(it, .text = "A", .font = "tiny");
    case 28:
        return cq_set("n", x % 2 ? "[1]" : "été");
    case 29:
        return cq_call(change_settings, NULL);
    case 30:
        return cq_call(meddle, data);
    case 31:
        return cq_key(CQ_KEY_ENTER);
    case 32:
        return cq_with(it, cq_delay(seconds));
    case 33:
        return cq_sound("face", .caption = "A bang");
    case 34:
        return cq_music(x % 3 == 0   ? NULL
                        : x % 3 == 1 ? "face"
                                     : "tune",
                        .volume = x / 8.0, .fade = x % 2 ? seconds : 0,
                        .caption = x % 4 ? "été" : NULL);
    case 35:
        return cq_seq(x % 2 ? cq_change(it, .file = "cat.sheet") : cq_delay(0), cq_pose(it, pose));
    case 36:
        return cq_flip(it, x % 3);
    case 37:
        return cq_move(it, x, 2, seconds, .pose = "walk");
    case 38:
        return cq_say("Cat", "Look[page]out", .portrait = "cat.sheet", .pose = pose);
    case 39:
        return cq_race(cq_spawn(.file = "fire.sheet", .x = x, .flip = x % 2, .backdrop = x % 3),
                       cq_delay(3 * seconds));
    default:
        return cq_delay(seconds);
    }
}

static void note_running(cq_queue *from, void *data)
{
    ((thread *)data)->running = cq_current(from);
}

static cq_task *next_task(cq_queue *from, void *data)
{
    static const cq_kind noted = {.start = note_running};
    thread *own = data;
    bool resumes = own->resumes;
    own->resumes = false;
    own->seed += resumes ? 0 : 0x9E3779B97F4A7C15U;
    return cq_wrap(&noted, own,
                   resumes ? cq_stage_resume(stage, (size_t)(own - threads), build_task, own)
                           : build_task(from, own));
}

static void add_files(void)
{
    cq_stage_add_file(stage, "face", "oo\n--", 5);
    static const char *const files[][2] = {
        {"frames", "(a(b(c\n/█/1/2"},
        {"cat.sheet", "file frames\nframe 2 2\npose walk 1-3 seconds=0.07\npose wave 3 2 times=2"},
        {"fire.sheet", "file frames\nframe 2 2\nseconds 0.05"}};
    for (size_t i = 0; i < COUNT(files); i++)
        cq_stage_add_file(stage, files[i][0], files[i][1], strlen(files[i][1]));
    cq_stage_add_file(stage, "tune", "", 0);
}

/* Not cq_forever, which would wait for the next update after a task that takes no time. */
static void start_threads(bool backwards)
{
    for (int i = 0; i < THREADS; i++)
        cq_run(queue,
               cq_repeat(1000, cq_lazy(next_task, &threads[backwards ? THREADS - 1 - i : i])));
    cq_update(queue, 0);
}

static void start_scene(int seed)
{
    add_files();
    cq_stage_set_seed(stage, (uint64_t)seed);
    cq_put(stage, "n", "0");
    make_cast(queue, NULL);
    for (int i = 0; i < THREADS; i++)
        threads[i] = (thread){.seed = (uint64_t)(seed * THREADS + i) * 0xD1342543DE82EF95U};
    start_threads(false);
}

static void tick(int number)
{
    static const int keys[] = {CQ_KEY_DOWN, 'x', CQ_KEY_ENTER, CQ_KEY_DOWN, 0xE9, CQ_KEY_ENTER};
    if (number % 10 == 0)
        cq_press(queue, keys[number / 10 % 6]);
    cq_update(queue, 1.0 / 60);
}

static size_t save(void)
{
    cq_id ids[THREADS];
    for (int i = 0; i < THREADS; i++)
        ids[i] = threads[i].running;
    return cq_stage_save(stage, ids, THREADS, saved, sizeof saved);
}

/* The threads start in the other order, which must not matter. */
static const char *restore(void)
{
    add_files();
    const char *cause = cq_stage_restore(stage, saved, NULL);
    for (int i = 0; i < THREADS; i++)
        threads[i].resumes = true;
    start_threads(true);
    return cause;
}

/* Of the cells, a cropped view, the backlog and the music. */
static uint64_t all_that_shows(void)
{
    uint64_t print = fingerprint() + music_print();
    for (const char *byte = view(14, 6); *byte; byte++)
        print = print * 31 + (unsigned char)*byte;
    for (size_t i = 0; cq_stage_backlog(stage, i); i++)
        print = print * 31 + strlen(cq_stage_backlog(stage, i)->text);
    return print * 31 + cq_stage_prompt(stage)->serial;
}

/* Saves twice, so that what has resumed is saved too. */
TEST_EACH(a_restored_stage_shows_the_same_cells_at_every_later_tick, 5)
{
    for (int seed = _i; seed < SCENES; seed += 5) {
        uint64_t pictures[2 * TICKS];
        int first = seed * 7 % TICKS;
        int second = first + seed % 23;
        for (int run = 0; run < 2; run++) {
            open_stage(30, 12);
            start_scene(seed);
            for (int i = 0; i < first + TICKS; i++) {
                if (run && (i == first || i == second)) {
                    ck_assert_uint_lt(save(), sizeof saved);
                    open_stage(9, 9);
                    ck_assert_pstr_eq(restore(), NULL);
                }
                if (i >= first && !run)
                    pictures[i] = all_that_shows();
                else if (i >= first && pictures[i] != all_that_shows())
                    ck_abort_msg("seed %d: saved at %d and %d, differs at %d", seed, first, second,
                                 i);
                tick(i);
            }
            ck_assert_pstr_eq(cq_error(queue), NULL);
        }
    }
}
END_TEST

TEST_EACH(each_allocation_of_a_save_or_a_restore_may_fail_in_turn, 2)
{
    long number = 0;
    for (bool reached = true; reached; number++) {
        open_stage(30, 12);
        start_scene(3);
        for (int i = 0; i < 40; i++)
            tick(i);
        allocator_fail(number, _i);
        save();
        close_stage();
        if ((stage = cq_stage_new(9, 9))) {
            queue = cq_stage_queue(stage);
            restore();
        }
        close_stage();
        reached = allocator.calls > number;
        allocator_fail(-1, false);
    }
    ck_assert_int_gt(number, 50);
}
END_TEST
