/* A stage inside a game: its owner, a reset, names, options from C++, and where art is. */
#include "rig.h"

TEST(a_plain_queues_owner_is_never_taken_for_a_stage)
{
    int game[64] = {0}, untouched[64] = {0};
    cq_queue *plain = cq_queue_new();
    cq_set_owner(plain, game);
    cq_add(plain, cq_seq(cq_say("a", "b"), cq_set("door", "open")));
    cq_update(plain, 0);
    HAS(cq_error(plain), "set: this is not the queue of its stage");
    ck_assert(!cq_stage_of(plain) && memcmp(game, untouched, sizeof game) == 0);
    cq_queue_free(plain);
}
END_TEST

TEST(a_host_may_set_the_owner_of_a_stages_queue)
{
    int game = 0;
    open_stage(10, 4);
    ck_assert_ptr_eq(cq_owner(queue), stage);
    cq_set_owner(queue, &game);
    play(cq_set("door", "open"));
    SAME(cq_get(stage, "door"), "open");
    ck_assert(cq_owner(queue) == &game && cq_stage_of(queue) == stage && !game);
}
END_TEST

static void play_stormy_scene(void)
{
    cq_object cat = cq_object_new(stage, .text = "cat", .x = 30 * cq_random(stage), .name = "cat");
    play(cq_par(cq_emit(CQ_RAIN), cq_shake(3, 9), cq_move(cat, 9, 2, 9), cq_say("Cat", "Wet")));
    wait_for(2);
}

static void count_event(cq_queue *from, const cq_event *event, void *count)
{
    (void)from;
    *(int *)count += event->type == CQ_EVENT_ADDED;
}

TEST(after_a_reset_a_scene_plays_as_on_a_new_stage_with_the_same_queue)
{
    int added = 0;
    open_stage(40, 12);
    play_stormy_scene();
    uint64_t fresh = fingerprint(), serial = prompt()->serial;
    cq_object cat = cq_object_find(stage, "cat");
    cq_speaker(stage, "Cat", .color = CQ_RED);
    cq_object_new(stage, .file = "missing");
    cq_run(queue, cq_par(cq_pan(5, 5, 0), cq_fade_out(1), cq_set("gold", "3")));
    cq_watch(queue, "n", (int *)cq_stage_alloc(stage, sizeof(int)));
    wait_for(1);
    cq_observe(queue, count_event, &added);

    ck_assert(cq_stage_reset(stage) && cq_stage_queue(stage) == queue && !cq_count(queue));
    ck_assert(!glyphs_shown() && !cq_stage_backlog(stage, 0) && !cq_stage_problem(stage, 0));
    ck_assert_ptr_null(cq_watched(queue, 0, notes, sizeof notes));
    play_stormy_scene();
    ck_assert(fingerprint() == fresh && prompt()->serial != serial && added > 0);
    ck_assert(!cq_object_exists(cat));
    SAME(cq_get(stage, "gold"), "3");
    cq_unobserve(queue, count_event, &added);
}
END_TEST

static void try_reset(cq_queue *from, void *result)
{
    *(bool *)result = cq_stage_reset(cq_stage_of(from));
}

TEST(a_reset_from_a_callback_is_refused)
{
    bool result = true;
    open_stage(10, 4);
    play(cq_seq(cq_call(try_reset, &result), note("on")));
    ck_assert(!result);
    SAME(notes, "on ");
    HAS(first_problem(), "cq_stage_reset: called from a callback");
}
END_TEST

TEST(using_a_name_that_no_object_ever_had_is_a_warning_at_that_line)
{
    open_stage(10, 4);
    cq_object_destroy(cq_object_new(stage, .name = "ann"));
    ck_assert(!cq_object_exists(cq_object_find(stage, "bob")));
    play(cq_move(cq_object_find(stage, "ann"), 1, 1, 1));
    SAME(first_problem(), "");

    int line = __LINE__ + 1;
    play(cq_seq(cq_move(cq_object_find(stage, "anne"), 1, 1, 1), note("on")));
    SAME(first_problem(),
         "move: no object had the name \"anne\" when cq_object_find looked for it");
    ck_assert(cq_stage_problem(stage, 0)->line == line && !cq_stage_problem(stage, 0)->fatal);
    SAME(notes, "on ");
    cq_object_new(stage, .parent = cq_object_find(stage, "bob"));
    HAS(cq_stage_problem(stage, 1)->message, "object: no object had the name \"bob\"");
}
END_TEST

TEST(a_name_finds_the_newest_object_that_still_has_it)
{
    open_stage(10, 4);
    cq_object_new(stage, .name = "rat", .x = 1);
    cq_object second = cq_object_new(stage, .name = "rat", .x = 2);
    cq_object third = cq_object_new(stage, .name = "rat", .x = 3);
    cq_object_destroy(second);
    ck_assert_double_eq(cq_object_x(cq_object_find(stage, "rat")), 3);
    cq_object_destroy(third);
    ck_assert_double_eq(cq_object_x(cq_object_find(stage, "rat")), 1);
}
END_TEST

TEST(options_whose_size_is_zero_are_used)
{
    open_stage(10, 4);
    cq_tween_options easing = {.ease = CQ_IN_QUAD};
    cq_object it = cq_object_new_at(CQ_HERE, stage,
                                    &(cq_object_options){.text = "x", .x = 5, .fg = CQ_HEX(0)});
    play(cq_par(cq_tint_at(CQ_HERE, it, CQ_HEX(0x800000), 2, &easing),
                cq_pan_at(CQ_HERE, 8, 0, 2, &easing)));
    wait_for(1);
    ck_assert_uint_eq(cell_at(3, 0).fg, CQ_HEX(0x200000));
}
END_TEST

TEST_EACH(art_named_in_an_included_file_is_found_in_the_scenes_folder, 2)
{
    open_stage(10, 4);
    if (_i)
        cq_stage_set_folder(stage, SOURCE_DIR "/demos");
    cq_object_new_at((cq_source){SOURCE_DIR "/demos/story/acts/act1.h", 1}, stage,
                     CQ_OPTIONS(cq_object_options, .file = "art/intro/moon.png"));
    SAME(first_problem(), "");
    SAME(cq_stage_file(stage, 0), SOURCE_DIR "/demos/art/intro/moon.png");
    ck_assert_int_gt(glyphs_shown(), 5);
}
END_TEST

TEST(a_number_that_is_too_large_is_refused_as_that)
{
    open_stage(10, 4);
    cq_object it = cq_object_new(stage);
    const struct {
        cq_task *task;
        const char *cause;
    } cases[] = {
        {cq_emit(CQ_RAIN, .rate = 1e12), ".rate times .lifetime is too large"},
        {cq_emit(CQ_RAIN, .rate = 1e12, .lifetime = 1e-9), ".rate is too large"},
        {cq_emit(CQ_RAIN, .spread = 1e12), ".spread is too large"},
        {cq_emit(CQ_RAIN, .columns = INFINITY), ".columns is too large"},
        {cq_emit(CQ_RAIN, .lifetime = 1e12), ".lifetime is too large"},
        {cq_glow(.radius = 1e12), ".radius is too large"},
        {cq_shake(1e12, 1), "the reach is too large"},
        {cq_walk(it, 1, 1, 1e12), "the speed is too large"},
        {cq_move(it, 1, 1, 1, .frame_seconds = 1e12), ".frame_seconds is too large"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        ck_assert_uint_eq(cq_add(queue, cases[i].task).bits, 0);
        HAS(cq_error(queue), cases[i].cause);
    }
}
END_TEST

TEST(many_variables_keep_their_order_as_some_are_unset)
{
    char name[16];
    open_stage(10, 4);
    for (int i = 0; i < 300; i++) {
        snprintf(name, sizeof name, "%d", i);
        cq_put(stage, name, name);
    }
    for (size_t i = 0; cq_stage_variable(stage, i); i++)
        cq_put(stage, cq_stage_variable(stage, i), NULL); /* every other one */
    for (int step = 0; step < 150; step++) {
        int i = step * 37 % 150;
        snprintf(name, sizeof name, "%d", 2 * i + 1);
        SAME(cq_stage_variable(stage, (size_t)i), name);
        SAME(cq_get(stage, name), name);
    }
    ck_assert(!cq_stage_variable(stage, 150) && !cq_get(stage, "2"));
}
END_TEST

TEST(the_end_of_a_long_chain_follows_each_change_to_its_parents)
{
    open_stage(10, 1);
    cq_object first = cq_object_new(stage), last = first;
    for (int i = 0; i < 20000; i++)
        last = cq_object_new(stage, .parent = last, .text = i == 19999 ? "x" : NULL);
    SAME(row(0), "x");
    cq_object_place(first, 2, 0);
    SAME(row(0), "  x");
    cq_object other = cq_object_new(stage, .x = 1);
    play(cq_seq(cq_attach(first, other), cq_move(other, 5, 0, 4)));
    SAME(row(0), "  x");
    wait_for(1);
    SAME(row(0), "   x");
    cq_run(queue, cq_hide(other));
    wait_for(0);
    SAME(row(0), "");
}
END_TEST

TEST(an_angle_does_not_bend_a_pan_or_a_tint)
{
    open_stage(10, 4);
    cq_object it = cq_object_new(stage, .text = "x", .x = 5, .fg = CQ_HEX(0));
    play(cq_par(cq_tint(it, CQ_HEX(0x800000), 2, .angle = 1), cq_pan(8, 0, 2, .angle = 9)));
    wait_for(1);
    ck_assert_uint_eq(cell_at(1, 0).fg, CQ_HEX(0x400000));
}
END_TEST

TEST(lists_of_no_frames_points_or_tasks_are_empty)
{
    open_stage(10, 1);
    cq_object it = cq_object_new(stage, .text = "x");
    play(cq_seq(cq_animate(it, 1), cq_stagger(1), cq_choose("?"),
                cq_during(cq_move(it, 4, 0, 4, .via = CQ_POINTS(), .frames = CQ_FRAMES()))));
    wait_for(1);
    SAME(row(0), " x");
}
END_TEST
