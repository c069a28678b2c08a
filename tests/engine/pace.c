/* Pause, resume and speed. */
#include "rig.h"

TEST(a_pause_stops_time_for_a_subtree_alone)
{
    probe stepped = {0};
    cq_id id = cq_run(q, cq_race(cq_seq(cq_tween(&x, 100, 4), NOTE("done")),
                                 cq_custom(&stepping_probe, &stepped)));
    cq_run(q, cq_seq(cq_delay(2), NOTE("other")));
    cq_update(q, 1);
    cq_pause(q, id);
    cq_update(q, 10);
    ck_assert(x == 25 && cq_value(q, &x) == 25 && stepped.steps == 1 && isinf(cq_next_due(q)));
    cq_resume(q, id);
    cq_update(q, 1);
    ck_assert(x == 50 && stepped.elapsed == 2);
    cq_update(q, 10);
    assert_logged("other@2 done@14");
}
END_TEST

TEST(a_pause_from_a_callback_holds_from_that_instant)
{
    cq_add(q, cq_par(cq_named("it", cq_tween(&x, 100, 4)),
                     cq_seq(cq_delay(1), cq_call(pause_named, "it"), cq_delay(5),
                            cq_call(resume_named, "it"))));
    cq_update(q, 3);
    ck_assert_float_eq(x, 25);
    cq_update(q, 4);
    ck_assert_float_eq(x, 50);
}
END_TEST

TEST(a_paused_wait_takes_no_press_and_keeps_its_seniority)
{
    cq_id old = cq_run(q, cq_seq(cq_key('k'), NOTE("old")));
    cq_update(q, 0);
    cq_pause(q, old);
    cq_press(q, 'k');
    cq_run(q, cq_seq(cq_key('k'), NOTE("young")));
    cq_update(q, 1);
    cq_resume(q, old);
    cq_press(q, 'k');
    cq_update(q, 1);
    assert_logged("old@1 young@1");
}
END_TEST

TEST(resumed_timers_keep_their_seniority_in_a_tie)
{
    static char names[][2] = {"a", "b", "c", "d", "e", "f", "g"};
    cq_id ids[COUNT(names)];
    for (size_t i = 0; i < COUNT(names); i++)
        ids[i] = cq_run(q, cq_seq(cq_delay(1), NOTE(names[i])));
    cq_update(q, 0.5);
    for (size_t i = 0; i < COUNT(names); i++) {
        cq_pause(q, ids[i * 3 % COUNT(names)]);
        cq_resume(q, ids[i * 3 % COUNT(names)]);
    }
    cq_update(q, 1);
    assert_logged("a@1 b@1 c@1 d@1 e@1 f@1 g@1");
}
END_TEST

TEST(a_task_paused_before_its_turn_starts_when_resumed)
{
    cq_add(q, cq_seq(cq_delay(1), cq_named("it", NOTE("A")), NOTE("B")));
    pause_named(q, "it");
    cq_update(q, 3);
    ck_assert(!cq_started(q, cq_find(q, "it")));
    resume_named(q, "it");
    assert_logged("");
    cq_update(q, 1);
    assert_logged("A@3 B@3");
}
END_TEST

TEST(an_inner_pause_outlasts_an_outer_resume)
{
    cq_id outer = cq_add(q, cq_par(cq_named("inner", cq_tween(&x, 8, 1)), cq_tween(&y, 8, 1)));
    cq_update(q, 0.5);
    pause_named(q, "inner");
    cq_pause(q, outer);
    cq_resume(q, outer);
    cq_update(q, 1);
    ck_assert(x == 4 && y == 8);
}
END_TEST

TEST(nested_speeds_multiply_and_reach_tasks_yet_to_start)
{
    probe stepped = {0};
    cq_id outer = cq_add(q, cq_race(cq_seq(cq_delay(2), NOTE("a"),
                                           cq_named("inner", cq_tween(&x, 80, 8)), NOTE("b")),
                                    cq_custom(&stepping_probe, &stepped)));
    cq_speed(q, cq_find(q, "inner"), 4);
    cq_update(q, 1);
    cq_speed(q, outer, 2);
    cq_update(q, 1);
    ck_assert(x == 40 && stepped.elapsed == 3);
    cq_update(q, 1);
    assert_logged("a@1.5 b@2.5");
}
END_TEST

TEST(a_speed_that_divides_no_unit_does_not_drift)
{
    cq_id id = cq_add(q, cq_seq(cq_repeat(11000, cq_delay(1)), NOTE("end")));
    cq_speed(q, id, 11);
    run_for(60000, 1.0 / 60);
    assert_logged("end@1000");
}
END_TEST

TEST(speed_zero_stands_still_and_can_be_undone)
{
    cq_id id = cq_add(q, cq_tween(&x, 8, 1));
    cq_update(q, 0.25);
    cq_speed(q, id, 0);
    cq_update(q, 9);
    ck_assert_float_eq(x, 2);
    cq_speed(q, id, 0.5);
    cq_update(q, 0.5);
    ck_assert_float_eq(x, 4);
}
END_TEST

TEST_EACH(a_skip_ends_a_task_however_it_was_stopped, 3)
{
    cq_id id = cq_add(q, cq_seq(cq_tween(&x, 8, 1), cq_named("later", NOTE("A"))));
    pause_named(q, "later");
    if (_i < 2)
        cq_update(q, 0.25);
    if (_i == 1)
        cq_speed(q, id, 0);
    else
        cq_pause(q, id);
    cq_update(q, 0);
    cq_skip(q, id);
    cq_update(q, 0);
    ck_assert(x == 8 && cq_count(q) == 0 && logged()[0] == 'A');
}
END_TEST

static bool pause_and_resume_self(cq_queue *queue, void *asked)
{
    cq_pause(queue, cq_current(queue));
    cq_resume(queue, cq_current(queue));
    return ++*(int *)asked > 5;
}

TEST(a_polled_task_that_resumes_itself_is_still_asked_once_an_update)
{
    int asked = 0;
    cq_add(q, cq_until(pause_and_resume_self, &asked));
    run_for(3, 1);
    ck_assert_int_eq(asked, 3);
}
END_TEST

TEST(extreme_speeds_neither_overflow_nor_lose_the_target)
{
    cq_id slow = cq_run(q, cq_tween(&x, 8, 1e9)), fast = cq_run(q, cq_tween(&y, 8, 1));
    cq_speed(q, slow, 1e-30);
    cq_speed(q, fast, 1e300);
    cq_update(q, 1e9);
    ck_assert(x < 1e-20F && y == 8 && !cq_finished(q, slow));
    cq_skip(q, slow);
    ck_assert_float_eq(x, 8);
}
END_TEST
