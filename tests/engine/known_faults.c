/* Faults that other sequencers shipped, each as a small input with its right result. */
#include "rig.h"

TEST(no_time_is_dropped_between_steps)
{
    cq_add(q, cq_seq(cq_delay(0.018), cq_tween(&x, 100, 0.1)));
    run_for(2, 0.016);
    ck_assert_float_eq(x, 14);
}
END_TEST

static void queue_next_delay(cq_queue *queue, void *left)
{
    if ((*(int *)left)-- > 0)
        cq_add(queue, cq_seq(cq_delay(0.025), cq_call(queue_next_delay, left)));
}

TEST_EACH(a_thousand_delays_end_on_update_1500_as_a_sequence_or_a_chain, 2)
{
    int left = 1000, updates = 0;
    cq_task *all = cq_seq(_i ? cq_call(queue_next_delay, &left) : NULL);
    for (int i = 0; !_i && i < 1000; i++)
        all = cq_append(all, cq_delay(0.025));
    for (cq_add(q, all); cq_count(q); updates++)
        cq_update(q, 1.0 / 60);
    ck_assert_int_eq(updates, 1500);
}
END_TEST

TEST(an_instant_endless_loop_makes_one_pass_an_update)
{
    cq_add(q, cq_forever(NOTE("A")));
    run_for(3, 1);
    assert_logged("A@0 A@1 A@2");
}
END_TEST

TEST(a_long_frame_loses_no_repeat)
{
    cq_add(q, cq_forever(cq_seq(cq_delay(0.1), NOTE("A"))));
    cq_update(q, 0.35);
    assert_logged("A@0.1 A@0.2 A@0.3");
    cq_update(q, 0.05);
    assert_logged("A@0.1 A@0.2 A@0.3 A@0.4");
}
END_TEST

TEST(a_start_value_is_never_stale)
{
    x = 20;
    cq_add(q, cq_seq(cq_tween(&x, 30, 1, .relative = true), cq_delay(1),
                     cq_tween(&x, -10, 1, .relative = true)));
    cq_update(q, 3);
    ck_assert_float_eq(x, 40);
}
END_TEST

static void clear_and_go_back(cq_queue *queue, void *unused)
{
    (void)unused;
    cq_clear(queue);
    ck_assert_uint_eq(cq_count(queue), 0);
    cq_add(queue, cq_tween(&x, 0, 0.5));
}

TEST(a_task_added_after_a_clear_runs)
{
    cq_add(q, cq_tween(&x, 100, 0.5));
    cq_add(q, cq_call(clear_and_go_back, NULL));
    cq_add(q, NOTE("B"));
    cq_update(q, 0.75);
    ck_assert_float_eq(x, 50);
    cq_update(q, 9);
    assert_logged("");
}
END_TEST

TEST(an_old_tween_never_comes_back)
{
    cq_run(q, cq_tween(&x, 100, 0.5));
    cq_run(q, cq_seq(cq_delay(0.1), cq_tween(&x, 0, 0.1)));
    cq_update(q, 0.15);
    ck_assert_float_eq(x, 10);
    for (int i = 0; i < 10; i++) {
        cq_update(q, 0.05);
        ck_assert_float_eq(x, 0);
    }
}
END_TEST

TEST(an_empty_group_finishes_in_every_pass)
{
    cq_add(q, cq_repeat(2, cq_seq(cq_seq(), cq_par(), NOTE("A"))));
    cq_update(q, 0);
    assert_logged("A@0 A@0");
}
END_TEST

TEST(every_loser_of_a_race_is_stopped)
{
    probe loser = {0};
    cq_add(q, cq_race(cq_delay(0.1), cq_tween(&x, 100, 1), cq_custom(&stepping_probe, &loser)));
    cq_update(q, 0.5);
    ck_assert(x == 10 && loser.stops == 1 && loser.ending == CQ_CANCELLED);
}
END_TEST

TEST(one_press_ends_one_wait_of_a_sequence)
{
    cq_add(q, cq_seq(cq_key('k'), NOTE("A"), cq_key('k'), NOTE("B")));
    cq_update(q, 0);
    cq_press(q, 'k');
    run_for(2, 1);
    assert_logged("A@0");
}
END_TEST

TEST(a_skip_loses_no_callback)
{
    int purses = 0;
    cq_id id = cq_add(q, cq_seq(cq_tween(&x, 10, 1), cq_call(count_up, &purses),
                                cq_seq(cq_tween(&x, 30, 1), cq_call(count_up, &purses))));
    cq_update(q, 0.1);
    cq_skip(q, id);
    ck_assert(x == 30 && purses == 2);
}
END_TEST

static void forget_x(cq_queue *queue, void *unused)
{
    (void)unused;
    x = -1;
    cq_forget(queue, &x, sizeof x);
}

TEST(a_loop_on_a_freed_target_neither_writes_nor_hangs)
{
    cq_add(q,
           cq_par(cq_forever(cq_tween(&x, 1, 1, .relative = true)), cq_seq(cq_delay(2), NOTE("A")),
                  cq_seq(cq_delay(0.4), cq_call(forget_x, NULL))));
    run_for(300, 1.0 / 60);
    ck_assert(x == -1 && !cq_error(q));
    assert_logged("A@2");
}
END_TEST

TEST(a_loop_of_key_waits_loses_no_press)
{
    cq_add(q, cq_forever(cq_seq(cq_key('k'), NOTE("A"))));
    cq_update(q, 0);
    for (int i = 0; i < 3; i++)
        cq_press(q, 'k');
    cq_update(q, 0);
    assert_logged("A@0 A@0 A@0");
}
END_TEST

TEST(a_skipped_race_has_the_winner_that_watching_would_give)
{
    cq_id id =
        cq_add(q, cq_race(cq_forever(cq_delay(0.1)), cq_seq(cq_tween(&x, 100, 2), NOTE("A"))));
    cq_update(q, 0);
    cq_skip(q, id);
    ck_assert_float_eq(x, 100);
    assert_logged("A@0");
}
END_TEST
