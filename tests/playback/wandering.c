/* Seeded random use of a playback, held against a fresh replay of the take that it keeps. */
#include "rig.h"

static const char helpers[] = "static const cq_kind kind = {.name = \"mine\"};"
                              "ACTION(crash) { abort(); }";

static const char busy_scene[] = NOTE_PROCESS
    "cq_object dot = cq_object_new(stage, .text = \"@\");"
    "cq_run(cq_stage_queue(stage), cq_forever(cq_race(cq_key('b'), cq_delay(0.4))));"
    "return cq_race(cq_wrap(&kind, 0, cq_forever(cq_seq(cq_key('w'), cq_delay(0.2)))),"
    "  cq_seq(cq_key('!'), cq_delay(0.3), cq_call(crash, 0)),"
    "  cq_seq(cq_delay(EDIT * 0.25), cq_say(0, \"One page[page]and another\"),"
    "    cq_race(cq_key('a'), cq_delay(1)),"
    "    cq_repeat(40, cq_seq("
    "      cq_par(cq_move(dot, 1, 0, 0.3, .relative = true), cq_say(0, \"Again {v}\")),"
    "      cq_choose(\"?\", cq_option(\"x\", cq_ask(\"Name?\", \"v\")),"
    "                       cq_option(\"y\", cq_delay(0.5)))))));";

enum { BUILDS = 2, MOVES = 250 };

static unsigned below(unsigned *seed, unsigned limit)
{
    *seed = *seed * 1103515245 + 12345;
    return (*seed >> 16) % limit;
}

/* The builds differ in their timing. Modules make a reload cheap. */
static void use_build(unsigned number)
{
    unlink("a.so");
    ck_assert_int_eq(link(format_text("%u.so", number), "a.so"), 0);
}

static void do_something_rare(unsigned *seed)
{
    unsigned choice = below(seed, 16);
    if (choice < 5) {
        use_build(below(seed, BUILDS));
        ck_assert(reload());
    } else if (choice < 7) {
        queue_press('!');
    } else if (choice < 9 && !arrive()->fault) {
        kill_child();
    } else if (choice == 9) {
        playback_restart(scene.play);
    } else if (choice < 13) {
        playback_cancel_seek(scene.play);
    } else {
        playback_give(scene.play, (scene_input){STEP_PASTE, .text = "Ada"});
    }
}

static void do_something(unsigned *seed)
{
    static const int keys[] = {CQ_KEY_ENTER, CQ_KEY_ENTER, ' ', 'a', 'b', '2', CQ_KEY_DOWN, 'w'};
    playback *play = scene.play;
    unsigned choice = below(seed, 33);
    if (choice < 10)
        playback_advance(play, below(seed, 60));
    else if (choice < 21)
        queue_press(keys[below(seed, COUNT(keys))]);
    else if (choice < 25)
        playback_seek(play, playback_now(play)->tick + below(seed, 90) - 50);
    else if (choice == 25)
        give(STEP_AUTO, (int)below(seed, AUTO_ALL + 1));
    else if (choice == 26)
        give(STEP_SPEED, speed_of_factor(0.5 + below(seed, 4)));
    else if (choice == 27)
        give(STEP_HURRY, 0);
    else if (choice == 28)
        playback_search(play, GOAL_EVENT, 100, NULL);
    else if (choice == 29)
        playback_halt(play);
    else if (choice == 30)
        playback_search(play, GOAL_TASK, 200, "nowhere");
    else
        do_something_rare(seed);
}

/* Goals often change while a request is under way. The child has always answered it by then, and
 * the answer is not yet read, so that no timing comes into it. Returns where each move led. */
static const char *wander(unsigned seed)
{
    use_build(0);
    open_with("a.so", (arguments){.record = "r.take"});
    buffer trail = {0};
    for (int i = 0; i < MOVES; i++) {
        do_something(&seed);
        unsigned exchanges = below(&seed, 4);
        if (exchanges == 3)
            arrive();
        else
            while (exchanges-- > 0 && !playback_work(scene.play, 0))
                wait_for_child();
        const playback_status *now = playback_now(scene.play);
        buffer_print(&trail, "%d: %ld %ld\n", i, (long)now->tick, (long)now->goal.tick);
    }
    const char *text = format_text("%s", buffer_text(&trail));
    buffer_release(&trail);
    return text;
}

static void start_with_builds(void)
{
    start_with_scene(helpers, busy_scene);
    for (unsigned i = 0; i < BUILDS; i++) {
        write_file("edited.c", format_text("#define EDIT %u\n#include \"a.c\"\n", i));
        ck_assert_int_eq(run_cueline("build", "edited.c", "-o", format_text("%u.so", i)).status, 0);
    }
}

/* CUELINE_SEED=1000 tries other seeds. */
TEST_EACH(whatever_is_done_the_kept_take_leads_to_what_is_on_show, 30)
{
    const char *first = getenv("CUELINE_SEED");
    start_with_builds();
    wander((unsigned)_i + (unsigned)strtoul(first ? first : "0", NULL, 10));
    const playback_status *now = arrive();
    if (now->fault) /* the tree is then as the fault left it, in mid-tick */
        seek(now->tick);
    ck_assert_msg(!now->stopped && !now->fault, "%s", now->stopped ? now->stopped : now->fault);
    int64_t tick = now->tick;
    const char *screen = screen_text();
    const char *tree = tree_text();
    finish();

    now = open_with("a.so", (arguments){.take = "r.take"});
    seek(tick);
    ck_assert_msg(!now->stopped, "%s", now->stopped);
    assert_same_lines(tree_text(), tree);
    assert_same_lines(screen_text(), screen);
    finish();
}
END_TEST

TEST_EACH(a_seed_repeats_exactly, 3)
{
    start_with_builds();
    const char *trails[2], *takes[2];
    for (int run = 0; run < 2; run++) {
        trails[run] = wander((unsigned)_i);
        finish();
        takes[run] = read_file("r.take");
    }
    assert_same_lines(trails[0], trails[1]);
    assert_same_lines(takes[0], takes[1]);
}
END_TEST
