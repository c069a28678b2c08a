/* cq_from: a tree that starts at a named descendant. */
#include "rig.h"

static bool asked(cq_queue *queue, void *answer)
{
    note(queue, "asked");
    return answer != NULL;
}

static cq_task *step(char *name)
{
    return cq_named(name, cq_seq(NOTE(name), cq_delay(1)));
}

static void play(cq_task *task)
{
    ck_assert(cq_add(q, task).bits);
    cq_update(q, 99);
}

TEST(earlier_children_of_each_seq_on_the_way_never_run)
{
    probe hooks = {0};
    cq_task *tree = cq_seq(cq_wrap(&quiet_probe, &hooks, step("a")), cq_tween(&x, 5, 1),
                           cq_seq(step("b"), step("c"), step("d")), step("e"));
    ck_assert_ptr_eq(cq_from("c", tree), tree);
    cq_add(q, tree);
    cq_update(q, 0);
    ck_assert(cq_finished(q, cq_find(q, "b")) && !cq_started(q, cq_find(q, "b")));
    cq_update(q, 9);
    assert_logged("c@0 d@1 e@2");
    ck_assert(x == 0 && hooks.starts == 0 && hooks.stops == 0 && hooks.destroys == 1);
}
END_TEST

TEST_EACH(a_branch_on_the_way_is_taken_without_asking, 2)
{
    cq_task *branch = cq_if_else(asked, _i ? &x : NULL, step("then"), step("else"));
    play(cq_from(_i ? "else" : "then", cq_seq(step("a"), branch, cq_if(asked, NULL, NULL))));
    assert_logged(_i ? "else@0 asked@1" : "then@0 asked@1");
}
END_TEST

TEST(the_other_children_of_a_par_on_the_way_start_at_their_beginning)
{
    play(cq_from("b", cq_par(cq_seq(step("a"), step("b")), cq_seq(step("c"), step("d")))));
    assert_logged("b@0 c@0 d@1");
}
END_TEST

TEST(each_child_of_a_par_may_be_given_its_own_start)
{
    cq_task *both = cq_par(cq_seq(step("a"), step("b")), cq_seq(step("c"), step("d")));
    play(cq_from("d", cq_bind(&x, cq_from("b", cq_seq(step("first"), both)))));
    assert_logged("b@0 d@0");
}
END_TEST

TEST(only_the_first_pass_of_a_loop_on_the_way_is_cut)
{
    play(cq_from("b", cq_repeat(2, cq_seq(step("a"), cq_if(asked, &x, step("b"))))));
    assert_logged("b@0 a@1 asked@2 b@2");
}
END_TEST

TEST(a_while_on_the_way_is_asked_from_its_second_pass_on)
{
    play(cq_from("b", cq_while(asked, NULL, cq_seq(step("a"), step("b")))));
    assert_logged("b@0 asked@1");
}
END_TEST

static bool is_first_time(cq_queue *queue, void *times)
{
    count_up(queue, times);
    return *(int *)times == 1;
}

/* In the first pass, the race is won before the way down to "b" is reached. */
TEST(a_start_that_was_never_reached_does_not_outlast_its_pass)
{
    int times = 0;
    cq_task *winner = cq_if_else(is_first_time, &times, NULL, cq_delay(9));
    cq_task *way = cq_while(asked, &x, cq_if_else(asked, NULL, step("b"), cq_delay(9)));
    play(cq_from("b", cq_repeat(2, cq_race(winner, way))));
    assert_logged("asked@0 asked@0");
}
END_TEST

TEST(inside_a_loop_it_starts_there_in_every_pass)
{
    play(cq_repeat(2, cq_from("b", cq_seq(step("a"), step("b")))));
    assert_logged("b@0 b@1");
}
END_TEST

TEST(wraps_on_the_way_and_around_it_run_their_hooks)
{
    probe hooks = {0};
    cq_task *inner = cq_wrap(&quiet_probe, &hooks, cq_seq(step("a"), step("b")));
    play(cq_wrap(&quiet_probe, &hooks, cq_from("b", cq_seq(step("first"), inner))));
    assert_logged("b@0");
    ck_assert(hooks.starts == 2 && hooks.stops == 2);
}
END_TEST

TEST(a_tasks_own_name_starts_it_whole_and_the_first_of_two_alike_wins)
{
    play(cq_from("all", cq_named("all", cq_seq(step("a")))));
    play(cq_from("b", cq_seq(step("a"), step("b"), step("b"))));
    assert_logged("a@0 b@99 b@100");
}
END_TEST

TEST(a_skip_plays_only_what_is_left)
{
    cq_skip(q, cq_add(q, cq_from("b", cq_seq(step("a"), step("b"), step("c")))));
    cq_update(q, 0);
    assert_logged("b@0 c@0");
}
END_TEST

TEST(a_null_name_starts_at_the_start)
{
    play(cq_from(NULL, cq_seq(step("a"), step("b"))));
    assert_logged("a@0 b@1");
}
END_TEST

TEST(an_unknown_name_refuses_the_tree)
{
    ck_assert(!cq_add(q, cq_seq(cq_from("act 9", cq_seq(step("a"))))).bits);
    assert_error_has("cq_from: no task in it is named \"act 9\"");
    ck_assert(!cq_add(q, cq_from("a", NULL)).bits);
    ck_assert(!cq_add(q, cq_from("a", cq_seq(cq_named(NULL, cq_delay(1))))).bits);
    assert_error_has("cq_named: the name is null");
}
END_TEST
