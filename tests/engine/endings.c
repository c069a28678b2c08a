/* Cancel and skip, between updates and from callbacks. */
#include "rig.h"

TEST(cancel_stops_a_subtree_where_it_is_and_the_parent_goes_on)
{
    probe inner = {0};
    cq_add(q, cq_par(cq_seq(cq_named("doomed", cq_par(cq_seq(cq_tween(&x, 100, 1), NOTE("no")),
                                                      cq_custom(&stepping_probe, &inner))),
                            NOTE("on")),
                     cq_seq(cq_delay(0.25), cq_call(cancel_named, "doomed"), NOTE("caller"))));
    cq_update(q, 5);
    ck_assert_float_eq(x, 25);
    ck_assert(inner.stops == 1 && inner.ending == CQ_CANCELLED);
    assert_logged("on@0.25 caller@0.25");
}
END_TEST

TEST_EACH(between_updates_an_ending_is_immediate_and_its_successor_waits, 2)
{
    probe task = {0};
    cq_add(q, cq_seq(cq_named("it", cq_custom(&quiet_probe, &task)), NOTE("next")));
    cq_update(q, 1);
    (_i ? skip_named : cancel_named)(q, "it");
    ck_assert(task.stops == 1 && task.ending == (_i ? CQ_SKIPPED : CQ_CANCELLED));
    assert_logged("");
    cq_update(q, 1);
    assert_logged("next@1");
}
END_TEST

TEST(ending_a_last_child_between_updates_empties_the_queue)
{
    cq_add(q, cq_seq(cq_race(cq_named("it", cq_delay(5)), cq_delay(9))));
    cq_update(q, 1);
    cancel_named(q, "it");
    ck_assert_uint_eq(cq_count(q), 0);
}
END_TEST

TEST(a_waiting_task_is_passed_over_or_skipped_when_its_turn_comes)
{
    cq_add(q, cq_seq(cq_delay(1), cq_named("a", cq_seq(NOTE("a"), cq_delay(5))),
                     cq_named("b", cq_seq(cq_delay(5), NOTE("b"))), NOTE("end")));
    cq_id passed = cq_add(q, NOTE("passed"));
    cq_skip(q, cq_add(q, cq_seq(cq_tween(&x, 3, 9), NOTE("tree"))));
    cq_cancel(q, passed);
    cancel_named(q, "a");
    skip_named(q, "b");
    cq_update(q, 0.5);
    assert_logged("");
    cq_update(q, 0.5);
    assert_logged("b@1 end@1 tree@1");
    ck_assert_float_eq(x, 3);
}
END_TEST

TEST(finish_completes_a_task_that_has_no_step)
{
    probe task = {0};
    cq_id id = cq_add(q, cq_custom(&quiet_probe, &task));
    run_for(3, 1);
    ck_assert(!cq_finished(q, id) && isinf(cq_next_due(q)));
    cq_finish(q, id);
    ck_assert(task.stops == 1 && task.ending == CQ_FINISHED);
}
END_TEST

TEST(a_skip_plays_in_time_order_and_moves_nothing_else)
{
    cq_id id = cq_run(q, cq_par(cq_seq(cq_delay(3), NOTE("third"), cq_tween(&x, 5, 1)),
                                cq_seq(cq_delay(1), NOTE("first"), cq_delay(1), NOTE("second"))));
    cq_run(q, cq_seq(cq_tween(&y, 8, 2), NOTE("other")));
    cq_update(q, 0.5);
    cq_skip(q, id);
    assert_logged("first@0.5 second@0.5 third@0.5");
    ck_assert(x == 5 && y == 2 && cq_now(q) == 0.5 && cq_count(q) == 1);
}
END_TEST

TEST(in_a_skip_waits_hold_until_nothing_timed_is_left_then_pass_oldest_first)
{
    cq_id id =
        cq_add(q, cq_par(cq_seq(cq_delay(2), cq_key('k'), NOTE("key")),
                         cq_seq(cq_until(never, NULL), NOTE("until"), cq_delay(1), NOTE("+")),
                         cq_seq(cq_wait("s"), NOTE("signal")), cq_seq(cq_delay(9), NOTE("timed"))));
    cq_update(q, 0);
    cq_skip(q, id);
    assert_logged("timed@0 until@0 +@0 signal@0 key@0");
}
END_TEST

TEST(a_skip_finishes_the_pass_of_an_endless_loop_and_every_pass_of_a_repeat)
{
    int endless = 0, counted = 0, idle = 0;
    cq_id id =
        cq_add(q, cq_par(cq_while(always, NULL, cq_seq(cq_delay(1), cq_call(count_up, &endless))),
                         cq_repeat(5, cq_seq(cq_delay(1), cq_call(count_up, &counted))),
                         cq_forever(cq_call(count_up, &idle))));
    cq_update(q, 1.5);
    cq_skip(q, id);
    ck_assert(endless == 2 && counted == 5 && idle == 1 && cq_count(q) == 0);
}
END_TEST

TEST(a_race_in_a_skip_stops_its_loser_where_watching_would_have)
{
    cq_id id = cq_add(q, cq_race(cq_delay(0.25), cq_tween(&x, 100, 1)));
    cq_update(q, 0.125);
    cq_skip(q, id);
    ck_assert_float_eq(x, 25);
}
END_TEST

TEST(a_signal_sent_in_a_skip_reaches_waits_inside_it_and_outside)
{
    cq_run(q, cq_seq(cq_wait("s"), NOTE("outside")));
    cq_id id =
        cq_run(q, cq_par(cq_seq(cq_wait("s"), NOTE("inside")),
                         cq_seq(cq_delay(1), cq_call(send, "s"), cq_delay(1), NOTE("last"))));
    cq_update(q, 0);
    cq_skip(q, id);
    cq_update(q, 0);
    assert_logged("inside@0 last@0 outside@0");
}
END_TEST

static void skip_then_note(cq_queue *queue, void *name)
{
    skip_named(queue, name);
    note(queue, cq_skipping(queue) ? "returning-in-a-skip" : "returning");
}

TEST(a_skip_from_a_callback_completes_when_it_returns)
{
    cq_add(q,
           cq_par(cq_named("one", cq_seq(cq_delay(5), cq_call(skip_then_note, "two"), NOTE("1"))),
                  cq_named("two", cq_seq(cq_delay(7), NOTE("2"))),
                  cq_seq(cq_delay(1), cq_call(skip_then_note, "one"), NOTE("after"))));
    cq_update(q, 2);
    assert_logged("returning@1 returning-in-a-skip@1 2@1 1@1 after@1");
}
END_TEST

TEST(a_callback_may_skip_its_own_ancestor_while_that_is_starting)
{
    cq_add(q, cq_seq(cq_named("all", cq_par(cq_seq(cq_call(skip_named, "all"), NOTE("a"),
                                                   cq_delay(2), NOTE("c")),
                                            cq_seq(cq_delay(1), NOTE("b")))),
                     NOTE("end")));
    cq_update(q, 0);
    assert_logged("a@0 b@0 c@0 end@0");
}
END_TEST

TEST(a_callback_may_cancel_its_own_ancestor)
{
    cq_add(q,
           cq_par(cq_seq(cq_named("mine", cq_par(cq_seq(cq_call(cancel_named, "mine"), NOTE("no")),
                                                 NOTE("no"))),
                         NOTE("a")),
                  NOTE("b")));
    cq_update(q, 0);
    assert_logged("a@0 b@0");
}
END_TEST

static void cancel_self(cq_queue *queue, void *unused)
{
    (void)unused;
    cq_cancel(queue, cq_current(queue));
    note(queue, "start");
}

static void stop_and_clear(cq_queue *queue, void *unused, cq_ending ending)
{
    (void)unused;
    note(queue, ending == CQ_CANCELLED ? "stop" : "wrong");
    cq_clear(queue);
    cq_add(queue, NOTE("fresh"));
}

TEST(a_task_that_cancels_itself_is_stopped_after_its_hook_returns)
{
    static const cq_kind kind = {.start = cancel_self, .stop = stop_and_clear};
    cq_add(q, cq_seq(cq_wrap(&kind, NULL, NOTE("no")), NOTE("no")));
    cq_update(q, 0);
    assert_logged("start@0 stop@0 fresh@0");
}
END_TEST

enum { DOMINOES = 2000 };
static cq_id dominoes[DOMINOES + 1];

static void skip_next(cq_queue *queue, void *own_id)
{
    cq_skip(queue, ((cq_id *)own_id)[1]);
}

TEST(skips_may_set_one_another_off_without_end)
{
    int fallen = 0;
    for (int i = 0; i < DOMINOES; i++)
        dominoes[i] = cq_run(
            q, cq_seq(cq_delay(1), cq_call(skip_next, &dominoes[i]), cq_call(count_up, &fallen)));
    cq_update(q, 0);
    cq_skip(q, dominoes[0]);
    ck_assert_int_eq(fallen, DOMINOES);
    ck_assert_ptr_null(cq_error(q));
}
END_TEST

static void cancel_next(cq_queue *queue, void *own_id, cq_ending ending)
{
    (void)ending;
    cq_cancel(queue, ((cq_id *)own_id)[1]);
}

TEST(stop_hooks_may_set_one_another_off_without_end)
{
    static const cq_kind kind = {.stop = cancel_next};
    for (int i = 0; i < DOMINOES; i++)
        dominoes[i] = cq_run(q, cq_custom(&kind, &dominoes[i]));
    cq_update(q, 0);
    cq_cancel(q, dominoes[0]);
    ck_assert_uint_eq(cq_count(q), 0);
}
END_TEST

TEST(a_skip_may_play_more_time_than_a_queue_can_count)
{
    int passes = 0;
    cq_skip(q, cq_add(q, cq_repeat(100, cq_seq(cq_tween(&x, 1, 1e9, .relative = true),
                                               cq_call(count_up, &passes)))));
    cq_update(q, 0);
    ck_assert(passes == 100 && x == 100);
}
END_TEST

TEST_EACH(a_signal_sent_in_a_skip_is_gone_before_the_successor_starts, 2)
{
    cq_add(q, cq_seq(cq_named("it", cq_par(_i ? cq_wait("s") : NULL,
                                           cq_seq(cq_delay(1), cq_call(send, "s"), cq_delay(1)))),
                     NOTE("A"), cq_wait("s"), NOTE("no")));
    cq_run(q, cq_seq(cq_delay(0.5), cq_call(skip_named, "it")));
    cq_update(q, 5);
    assert_logged("A@0.5");
}
END_TEST

static void cancel_the_other(cq_queue *queue, void *other)
{
    cancel_named(queue, "other");
    note(queue, ((probe *)other)->stops == 1 ? "stopped" : "not-yet");
}

static void cancel_on_stop(cq_queue *queue, void *other, cq_ending ending)
{
    (void)ending;
    cancel_the_other(queue, other);
}

static bool cancel_all_on_step(cq_queue *queue, void *other, double elapsed)
{
    (void)elapsed;
    cq_cancel(queue, cq_current(queue));
    cancel_the_other(queue, other);
    return false;
}

TEST_EACH(a_task_that_a_hook_cancels_is_stopped_before_that_call_returns, 2)
{
    const cq_kind kind = {.step = _i ? cancel_all_on_step : NULL, .stop = cancel_on_stop};
    probe other = {0};
    cq_run(q, cq_wrap(&kind, &other, cq_delay(1)));
    cq_run(q, cq_named("other", cq_custom(&quiet_probe, &other)));
    cq_update(q, 0);
    cq_update(q, 1);
    assert_logged(_i ? "stopped@0 stopped@0" : "stopped@1");
}
END_TEST
