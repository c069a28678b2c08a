/* Seeded random use of a playback, held against a fresh replay of the take that it keeps. */
#include "rig.h"

static const char busy_scene[] =
    "cq_object dot = cq_object_new(stage, .text = \"@\");"
    "cq_run(cq_stage_queue(stage), cq_forever(cq_race(cq_key('b'), cq_delay(0.4))));"
    "return cq_seq(cq_say(0, \"One page[page]and another\"), cq_race(cq_key('a'), cq_delay(1)),"
    "  cq_repeat(40, cq_seq(cq_par(cq_move(dot, 1, 0, 0.3, .relative = true), cq_say(0, \"Again "
    "{v}\")),"
    "    cq_choose(\"?\", cq_option(\"x\", cq_ask(\"Name?\", \"v\")), cq_option(\"y\", "
    "cq_delay(0.5))))));";

static unsigned below(unsigned *seed, unsigned limit)
{
    return (unsigned)rand_r(seed) % limit;
}

static void do_something(unsigned *seed)
{
    static const int keys[] = {CQ_KEY_ENTER, CQ_KEY_ENTER, ' ', 'a', 'b', '2', CQ_KEY_DOWN};
    playback *play = scene.play;
    unsigned choice = below(seed, 32);
    if (choice < 10)
        playback_advance(play, below(seed, 60));
    else if (choice < 21)
        playback_press(play, keys[below(seed, COUNT(keys))]);
    else if (choice < 25)
        playback_seek(play, playback_now(play)->tick + below(seed, 90) - 50);
    else if (choice == 25)
        playback_set_auto(play, (auto_mode)below(seed, AUTO_ALL + 1));
    else if (choice == 26)
        playback_set_text_speed(play, 0.5 + below(seed, 4));
    else if (choice == 27)
        playback_skip_to_decision(play);
    else if (choice == 28)
        playback_seek_event(play, 100);
    else if (choice == 29)
        playback_halt(play);
    else if (choice == 30 && below(seed, 6) == 0)
        ck_assert(playback_reload(play));
    else if (choice == 31 && below(seed, 8) == 0)
        playback_restart(play);
}

/* Goals often change while a request is under way. */
TEST_EACH(whatever_is_done_the_kept_take_leads_to_what_is_on_show, 30)
{
    start_with_scene("", busy_scene);
    const playback_status *now = open_kept();
    unsigned seed = (unsigned)_i;
    for (int i = 0; i < 250; i++) {
        do_something(&seed);
        if (below(&seed, 2))
            playback_work(scene.play, below(&seed, 2) ? -1 : 0);
    }
    arrive();
    ck_assert_msg(!now->stopped && !now->fault, "%s", now->stopped ? now->stopped : now->fault);
    int64_t tick = now->tick;
    const char *screen = screen_text();
    const char *tree = tree_text();
    const char *path = format_text("%s", now->take_file);
    finish();

    now = open_with("a.c", (arguments){.take = path});
    seek(tick);
    ck_assert_msg(!now->stopped, "%s", now->stopped);
    assert_same_lines(tree_text(), tree);
    assert_same_lines(screen_text(), screen);
    finish();
}
END_TEST
