/* The flags, and when things happen. */
#include "rig.h"

TEST(a_task_waits_then_runs_then_is_over)
{
    cq_add(q, cq_seq(cq_delay(1), cq_named("middle", cq_delay(1)), cq_delay(1)));
    cq_id middle = cq_find(q, "middle");
    for (int second = 0; second < 3; second++) {
        cq_update(q, second ? 1 : 0.5);
        ck_assert_int_eq(cq_started(q, middle), second >= 1);
        ck_assert_int_eq(cq_finished(q, middle), second >= 2);
    }
    ck_assert_int_eq(info_of(middle).ending, CQ_FINISHED);
}
END_TEST

TEST(an_old_id_reads_as_over_and_never_reaches_a_new_task)
{
    cq_id old = cq_add(q, cq_delay(1));
    cq_update(q, 1);
    ck_assert_uint_eq(cq_count(q), 0);
    cq_id fresh = cq_add(q, cq_seq(cq_delay(1), NOTE("A")));
    ck_assert(cq_started(q, old) && cq_finished(q, old) && !cq_started(q, fresh));
    cq_cancel(q, old);
    cq_skip(q, old);
    cq_pause(q, old);
    cq_speed(q, old, 9);
    cq_update(q, 5);
    assert_logged("A@2");
    ck_assert_ptr_null(cq_error(q));
}
END_TEST

TEST(nothing_runs_before_an_update_and_then_it_gets_all_of_it)
{
    cq_update(q, 3);
    cq_id id = cq_add(q, cq_seq(NOTE("A"), cq_tween(&x, 100, 1)));
    ck_assert(!cq_started(q, id));
    assert_logged("");
    cq_update(q, 0.25);
    assert_logged("A@3");
    ck_assert_float_eq(x, 25);
}
END_TEST

TEST(added_trees_take_turns_and_run_trees_do_not)
{
    cq_add(q, cq_seq(cq_delay(1), NOTE("first")));
    cq_add(q, cq_seq(cq_delay(1), NOTE("second")));
    cq_run(q, cq_seq(cq_delay(5), NOTE("beside")));
    cq_add(q, NOTE("third"));
    ck_assert_uint_eq(cq_count(q), 4);
    cq_update(q, 3);
    ck_assert_uint_eq(cq_count(q), 1);
    cq_update(q, 3);
    assert_logged("first@1 second@2 third@2 beside@5");
}
END_TEST

static void add_and_run(cq_queue *queue, void *unused)
{
    (void)unused;
    cq_add(queue, NOTE("added"));
    cq_run(queue, cq_seq(NOTE("run"), cq_delay(0.25), NOTE("later")));
}

TEST(a_task_from_a_callback_starts_at_that_instant_when_its_turn_has_come)
{
    cq_add(q, cq_seq(cq_delay(1), cq_call(add_and_run, NULL), cq_delay(1)));
    cq_update(q, 10);
    assert_logged("run@1 later@1.25 added@2");
}
END_TEST

TEST(instant_tasks_take_no_frame)
{
    cq_add(q, cq_seq(cq_delay(0), cq_seq(), cq_par(), cq_race(), cq_tween(&x, 7, 0),
                     cq_repeat(0, NOTE("no")), cq_if(never, NULL, NOTE("no")), NOTE("A")));
    cq_update(q, 0);
    assert_logged("A@0");
    ck_assert_float_eq(x, 7);
    ck_assert_uint_eq(cq_count(q), 0);
}
END_TEST

TEST(ties_go_to_the_task_that_started_first)
{
    cq_add(q, cq_par(cq_seq(cq_delay(0.5), cq_delay(0.5), NOTE("late")),
                     cq_seq(cq_delay(1), NOTE("early"), cq_par(NOTE("a"), NOTE("b")))));
    cq_update(q, 1);
    assert_logged("early@1 a@1 b@1 late@1");
}
END_TEST

TEST(groups_start_left_to_right_and_depth_first_whatever_was_built_first)
{
    cq_task *d = NOTE("d"), *c = NOTE("c"), *b = NOTE("b"), *a = NOTE("a");
    cq_add(q, cq_par(cq_seq(cq_par(a, b), c), d));
    cq_update(q, 0);
    assert_logged("a@0 b@0 c@0 d@0");
}
END_TEST

TEST(a_race_won_while_starting_starts_no_more)
{
    probe first = {0}, last = {0};
    cq_add(q, cq_race(cq_custom(&quiet_probe, &first), NOTE("A"), cq_custom(&quiet_probe, &last)));
    cq_update(q, 0);
    ck_assert_int_eq(first.stops, 1);
    ck_assert_int_eq(last.starts + last.stops, 0);
    ck_assert_int_eq(first.destroys + last.destroys, 2);
}
END_TEST

TEST_EACH(common_frame_rates_divide_a_second_exactly, 9)
{
    static const int rates[] = {24, 25, 30, 50, 60, 120, 144, 240, 1000};
    cq_add(q, cq_delay(100));
    run_for(100 * rates[_i] - 1, 1.0 / rates[_i]);
    ck_assert_uint_eq(cq_count(q), 1);
    run_for(1, 1.0 / rates[_i]);
    ck_assert_uint_eq(cq_count(q), 0);
    ck_assert_double_eq(cq_now(q), 100);
}
END_TEST

TEST(timers_of_every_magnitude_fire_in_order)
{
    enum { TIMERS = 3000 };
    static double seconds[TIMERS];
    static int fired[TIMERS];
    uint64_t seed = 1;
    for (int i = 0; i < TIMERS; i++) {
        seconds[i] = (1 + random_below(&seed, 999)) * pow(10, random_below(&seed, 9)) / 1000;
        cq_run(q, cq_seq(cq_delay(seconds[i]), cq_call(count_up, &fired[i])));
    }
    cq_update(q, 0);
    while (cq_count(q)) {
        double next = INFINITY;
        for (int i = 0; i < TIMERS; i++) {
            if (fired[i] != (seconds[i] <= cq_now(q)))
                ck_abort_msg("the timer for %g at %g", seconds[i], cq_now(q));
            next = fired[i] ? next : fmin(next, seconds[i]);
        }
        cq_update(q, cq_next_due(q));
        ck_assert_double_eq(cq_now(q), next);
    }
}
END_TEST

static bool note_poll(cq_queue *queue, void *unused)
{
    (void)unused;
    log_entry(x == 50 ? "poll-after-write" : "poll-before-write", cq_now(queue));
    return true;
}

TEST(an_update_goes_presses_new_tasks_timers_tweens_polls)
{
    cq_run(q, cq_seq(cq_delay(0.25), NOTE("timer")));
    cq_run(q, cq_seq(cq_key('k'), NOTE("press")));
    cq_run(q, cq_tween(&x, 100, 2));
    cq_update(q, 0);
    cq_run(q, cq_seq(cq_until(note_poll, NULL), NOTE("polled")));
    cq_run(q, NOTE("new"));
    cq_press(q, 'k');
    cq_update(q, 1);
    assert_logged("press@0 new@0 timer@0.25 poll-after-write@1 polled@1");
}
END_TEST

TEST(a_step_gets_the_time_since_it_started_or_was_last_asked)
{
    probe first = {.steps_needed = 2}, second = {0};
    cq_add(q, cq_seq(cq_delay(0.75), cq_custom(&stepping_probe, &first),
                     cq_custom(&stepping_probe, &second)));
    cq_update(q, 1);
    ck_assert_double_eq(first.last_elapsed, 0.25);
    cq_update(q, 0.5);
    ck_assert_double_eq(first.last_elapsed, 0.5);
    ck_assert_int_eq(first.stops, 1);
    ck_assert_int_eq(second.steps, 1);
    ck_assert_double_eq(second.elapsed, 0);
    cq_clear(q);
}
END_TEST

TEST(next_due_says_how_long_a_host_may_sleep)
{
    bool flag = false;
    ck_assert(isinf(cq_next_due(q)));
    cq_add(q, cq_seq(cq_delay(2), cq_tween(&x, 1, 1), cq_key('k'), cq_until(is_set, &flag)));
    ck_assert_double_eq(cq_next_due(q), 0);
    cq_update(q, 0.5);
    ck_assert_double_eq(cq_next_due(q), 1.5);
    cq_update(q, 2);
    ck_assert_double_eq(cq_next_due(q), 0);
    cq_update(q, 2);
    ck_assert(isinf(cq_next_due(q)));
    cq_press(q, 'k');
    ck_assert_double_eq(cq_next_due(q), 0);
    cq_update(q, 0);
    ck_assert_double_eq(cq_next_due(q), 0);
}
END_TEST

TEST(next_due_forgets_a_cancelled_timer)
{
    cq_id soon = cq_run(q, cq_delay(1000));
    cq_run(q, cq_delay(1002));
    cq_run(q, cq_delay(1001));
    cq_update(q, 0);
    cq_cancel(q, soon);
    ck_assert_double_eq(cq_next_due(q), 1001);
}
END_TEST

TEST(a_held_queue_lets_no_time_pass_and_keeps_its_input)
{
    cq_add(q, cq_seq(cq_key('k'), NOTE("A")));
    cq_update(q, 1);
    cq_hold(q, true);
    cq_press(q, 'k');
    cq_update(q, 1);
    assert_logged("");
    cq_hold(q, false);
    cq_update(q, 1);
    assert_logged("A@1");
}
END_TEST

TEST(a_tree_that_ends_as_it_starts_is_followed_at_once_by_the_next_in_line)
{
    cq_add(q, NOTE("first"));
    cq_run(q, NOTE("beside"));
    cq_add(q, NOTE("second"));
    cq_update(q, 0);
    assert_logged("first@0 second@0 beside@0");
}
END_TEST
