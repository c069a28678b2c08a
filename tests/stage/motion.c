/* Moving objects, and how their tasks end with them. */
#include "rig.h"

static cq_object dot;

static void open_with_a_dot(void)
{
    open_stage(30, 8);
    dot = cq_object_new(stage, .text = "o", .name = "dot");
}

#define IS_AT(x, y)                                                                                \
    ck_assert_msg(fabs(cq_object_x(dot) - (x)) < 1e-3 && fabs(cq_object_y(dot) - (y)) < 1e-3,      \
                  "at %g, %g", cq_object_x(dot), cq_object_y(dot))

TEST(a_move_takes_a_tweens_options)
{
    open_with_a_dot();
    play(cq_seq(cq_move(dot, 20, 4, 2, .ease = CQ_IN_QUAD),
                cq_move(dot, -5, 1, 1, .relative = true)));
    wait_for(1);
    SAME(row(1), "     o");
    wait_for(2);
    IS_AT(15, 5);
}
END_TEST

TEST_EACH(a_later_move_takes_over_for_good_even_from_a_path, 2)
{
    open_with_a_dot();
    play(cq_par(cq_move(dot, 20, 0, 2, .via = _i ? CQ_POINTS(12, 0, 18, 0) : NULL),
                cq_seq(cq_delay(1), cq_move(dot, 0, 0, 0.5))));
    wait_for(1.25);
    IS_AT(5, 0);
    wait_for(5);
    IS_AT(0, 0);
}
END_TEST

TEST(a_walk_takes_the_time_that_its_distance_needs_when_it_starts)
{
    open_with_a_dot();
    play(cq_seq(cq_walk(dot, 3, 4, 2), note("a@"), cq_walk(dot, 13, 4, 5), note("b@"),
                cq_walk(dot, 13, 4, 5), note("c@")));
    wait_for(9);
    SAME(notes, "a@2.5 b@4.5 c@4.5 ");
}
END_TEST

TEST(a_path_is_followed_at_a_steady_pace)
{
    open_with_a_dot();
    play(cq_seq(cq_move(dot, 0, 4, 2.4, .via = CQ_POINTS(10, 0, 10, 4)), note("end@"),
                cq_walk(dot, 2, -2, 1, .via = CQ_POINTS(2, 0), .relative = true)));
    wait_for(0.5);
    IS_AT(5, 0);
    wait_for(0.7);
    IS_AT(10, 2);
    wait_for(1.2);
    IS_AT(0, 4);
    SAME(notes, "end@2.4 ");
    wait_for(3);
    IS_AT(2, 3);
}
END_TEST

TEST_EACH(frames_play_while_it_moves_and_then_its_own_art_returns, 3)
{
    open_with_a_dot();
    cq_id move = play(cq_move(dot, 0, 0, 1, .frames = CQ_FRAMES("a", "b"), .frame_seconds = 0.25));
    SAME(row(0), "a");
    wait_for(0.25);
    SAME(row(0), "b");
    wait_for(0.25);
    SAME(row(0), "a");
    if (_i == 0)
        wait_for(0.5);
    else
        (_i == 1 ? cq_skip : cq_cancel)(queue, move);
    SAME(row(0), "o");
}
END_TEST

TEST(a_stagger_starts_each_task_later_than_the_last)
{
    open_stage(1, 1);
    play(cq_seq(cq_stagger(0.5, cq_seq(note("a@"), cq_delay(3)), NULL, note("b@"), note("c@")),
                note("end@")));
    wait_for(9);
    SAME(notes, "a@0 b@0.5 c@1 end@3 ");
}
END_TEST

TEST(a_background_ends_with_its_task_and_never_ends_it)
{
    open_with_a_dot();
    play(cq_seq(cq_during(cq_delay(1), cq_move(dot, 20, 0, 2), note("short")), note("end@")));
    wait_for(9);
    IS_AT(10, 0);
    cq_skip(queue, play(cq_during(cq_seq(cq_say(NULL, "Hi"), note("said")), cq_emit(CQ_RAIN))));
    SAME(notes, "short end@1 said ");
}
END_TEST

TEST(attaching_and_detaching_leave_an_object_where_it_is)
{
    open_with_a_dot();
    cq_object cart = cq_object_new(stage, .text = "=", .x = 3);
    play(cq_seq(cq_attach(dot, cart), cq_move(cart, 8, 0, 1), cq_attach(dot, CQ_NOBODY),
                cq_move(cart, 10, 0, 1)));
    SAME(row(0), "o  =");
    wait_for(1);
    SAME(row(0), "     o  =");
    wait_for(1);
    SAME(row(0), "     o    =");
}
END_TEST

TEST(an_object_cannot_become_its_own_ancestor)
{
    open_with_a_dot();
    play(cq_attach(dot, cq_object_new(stage, .text = "c", .x = 1, .parent = dot)));
    SAME(first_problem(), "attach: dot would be its own parent");
    SAME(row(0), "oc");
}
END_TEST

TEST(a_task_whose_object_is_destroyed_is_cancelled_and_the_scene_goes_on)
{
    open_with_a_dot();
    play(cq_par(cq_seq(cq_named("move", cq_move(dot, 9, 0, 5)), note("next@"), cq_key('x')),
                cq_seq(cq_delay(1), cq_named("destroy", cq_destroy(dot)))));
    wait_for(2);
    SAME(notes, "next@1 ");
    ck_assert(ending_of("move") == CQ_CANCELLED && ending_of("destroy") == CQ_FINISHED);
    ck_assert_int_eq(glyphs_shown(), 0);
}
END_TEST

TEST(a_loop_that_moves_a_destroyed_object_writes_nothing_and_hangs_nothing)
{
    open_with_a_dot();
    play(cq_par(cq_forever(cq_move(dot, 9, 0, 1, .relative = true)),
                cq_seq(cq_delay(2), note("call@"))));
    wait_for(0.4);
    cq_object_destroy(dot);
    dot = cq_object_new(stage, .text = "n");
    for (int i = 0; i < 30; i++)
        wait_for(0.1);
    IS_AT(0, 0);
    SAME(notes, "call@2 ");
}
END_TEST

static cq_task *fly_and_vanish(cq_object self, void *data)
{
    return cq_seq(cq_move(self, 4, 0, 1), note(data), cq_destroy(self), note("too late"));
}

TEST(a_spawn_makes_its_object_as_it_starts_and_finishes_when_that_is_destroyed)
{
    open_stage(8, 1);
    play(cq_seq(cq_delay(1),
                cq_repeat(2, cq_named("it", cq_spawn(.text = "*", .life = fly_and_vanish,
                                                     .data = "flown@"))),
                note("end@"), cq_key('x')));
    SAME(row(0), "");
    wait_for(1.5);
    SAME(row(0), "  *");
    wait_for(1);
    SAME(row(0), "  *");
    wait_for(1);
    SAME(row(0), "");
    SAME(notes, "flown@2 flown@3 end@3 ");
    ck_assert_int_eq(ending_of("it"), CQ_FINISHED);
}
END_TEST

TEST_EACH(a_spawn_waits_at_no_cost_and_takes_its_object_with_it, 3)
{
    open_stage(8, 1);
    cq_id spawn = play(cq_spawn(.text = "*", .name = "star"));
    ck_assert(shows("*") && isinf(cq_next_due(queue)));
    if (_i == 0)
        cq_object_destroy(cq_object_find(stage, "star"));
    else
        (_i == 1 ? cq_skip : cq_cancel)(queue, spawn);
    ck_assert(!shows("*") && cq_finished(queue, spawn));
}
END_TEST

static cq_task *tick_for_ever(cq_object self, void *data)
{
    return cq_forever(cq_seq(cq_move(self, 1, 0, 1, .relative = true), note(data)));
}

TEST(what_an_object_started_ends_with_it_and_so_do_its_children)
{
    open_with_a_dot();
    cq_object child = cq_object_new(stage, .parent = dot, .life = tick_for_ever, .data = "tick");
    cq_object grandchild = cq_object_new(stage, .text = "g", .parent = child);
    cq_run(queue, cq_with(grandchild, cq_seq(cq_delay(9), note("never"))));
    play(cq_seq(cq_delay(2.5), cq_destroy(dot)));
    wait_for(20);
    SAME(notes, "tick tick ");
    ck_assert(!cq_object_exists(grandchild) && cq_count(queue) == 0);
}
END_TEST

TEST(a_family_of_any_depth_is_destroyed)
{
    open_with_a_dot();
    cq_object last = dot;
    for (int i = 0; i < 50000; i++)
        last = cq_object_new(stage, .parent = last);
    cq_object_destroy(dot);
    ck_assert(!cq_object_exists(last));
}
END_TEST
