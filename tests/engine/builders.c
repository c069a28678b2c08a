/* Branches, loops, lazy tasks and wraps; and that no update hangs. */
#include "rig.h"

static void set_flag(cq_queue *queue, void *flag)
{
    (void)queue;
    *(bool *)flag = true;
}

TEST(a_branch_is_chosen_as_it_starts_each_time)
{
    bool flag = false;
    cq_add(q, cq_repeat(2, cq_seq(cq_if_else(is_set, &flag, NOTE("yes"), NOTE("no")),
                                  cq_if_else(is_set, &flag, NULL, NOTE("else")),
                                  cq_call(set_flag, &flag))));
    cq_update(q, 0);
    assert_logged("no@0 else@0 yes@0");
}
END_TEST

static bool count_down(cq_queue *queue, void *left)
{
    (void)queue;
    return (*(int *)left)-- > 0;
}

TEST(while_asks_once_before_each_pass)
{
    int left = 2;
    cq_add(q, cq_seq(cq_while(count_down, &left, cq_seq(cq_delay(1), NOTE("pass"))), NOTE("end")));
    cq_update(q, 9);
    assert_logged("pass@1 pass@2 end@2");
}
END_TEST

TEST(each_pass_starts_its_child_afresh)
{
    probe task = {0};
    cq_add(q, cq_repeat(3, cq_wrap(&quiet_probe, &task,
                                   cq_seq(cq_tween(&x, 2, 1, .relative = true),
                                          cq_named("last", NOTE("A"))))));
    cq_update(q, 0.5);
    cancel_named(q, "last");
    cq_update(q, 9);
    ck_assert(x == 6 && task.starts == 3 && task.stops == 3 && task.destroys == 1);
    assert_logged("A@2 A@3");
}
END_TEST

static cq_task *build_probe(cq_queue *queue, void *state)
{
    note(queue, "built");
    return cq_wrap(&quiet_probe, state, cq_delay(1));
}

TEST(a_lazy_task_builds_as_it_starts_and_frees_as_it_ends)
{
    probe task = {0};
    cq_add(q, cq_seq(cq_delay(1), cq_repeat(2, cq_lazy(build_probe, &task)), cq_delay(9)));
    cq_update(q, 2.5);
    ck_assert_int_eq(task.destroys, 1);
    cq_update(q, 1);
    ck_assert_int_eq(task.destroys, 2);
    assert_logged("built@1 built@2");
}
END_TEST

static cq_task *build_nothing(cq_queue *queue, void *unused)
{
    (void)queue;
    return unused;
}

TEST(a_null_child_is_left_out)
{
    probe task = {0};
    cq_add(q, cq_seq(NULL, cq_append(cq_race(NULL), NULL), cq_repeat(2, NULL), cq_named("n", NULL),
                     cq_lazy(build_nothing, NULL), cq_wrap(&quiet_probe, &task, NULL),
                     cq_if(always, NULL, NULL), NOTE("A"), NULL));
    cq_update(q, 0);
    assert_logged("A@0");
    ck_assert(!cq_error(q) && task.stops == 1);
}
END_TEST

TEST(a_wrap_lends_its_name_and_ends_as_its_task_does)
{
    probe task = {0};
    cq_id id = cq_add(q, cq_wrap(&quiet_probe, &task, cq_named("it", cq_delay(2))));
    cq_update(q, 1);
    ck_assert(cq_find(q, "it").bits == id.bits && !cq_first_child(q, id).bits);
    ck_assert_str_eq(info_of(id).kind, "probe");
    ck_assert(info_of(id).duration == 2 && cq_next_due(q) == 1);
    cq_update(q, 1);
    ck_assert(task.stops == 1 && task.ending == CQ_FINISHED);
}
END_TEST

TEST(a_wrap_with_a_step_can_end_its_task_early)
{
    probe task = {.steps_needed = 2};
    cq_add(q, cq_seq(cq_wrap(&stepping_probe, &task, cq_tween(&x, 8, 8)), NOTE("A")));
    run_for(4, 1);
    assert_logged("A@2");
    ck_assert_float_eq(x, 2);
}
END_TEST

TEST(a_macro_evaluates_each_argument_once)
{
    int evaluated = 0;
    cq_task_free(cq_seq(cq_par(cq_repeat(2, cq_tween(&x, evaluated++, 1)))));
    ck_assert_int_eq(evaluated, 1);
}
END_TEST

TEST(find_prefers_a_running_task_then_a_waiting_one)
{
    cq_id root = cq_add(q, cq_seq(cq_named("n", cq_delay(1)), cq_delay(1),
                                  cq_named("n", cq_delay(1)), cq_delay(1)));
    cq_id first = cq_first_child(q, root);
    cq_id third = cq_next_sibling(q, cq_next_sibling(q, first));
    const cq_id expected[] = {first, third, third, first};
    for (int second = 0; second < 4; second++) {
        cq_update(q, second ? 1 : 0.5);
        ck_assert(cq_find(q, "n").bits == expected[second].bits);
    }
    ck_assert(!cq_find(q, "other").bits && !cq_find(q, NULL).bits);
}
END_TEST

TEST(another_tasks_signal_does_not_excuse_an_instant_pass)
{
    int heard = 0;
    cq_add(q, cq_par(cq_forever(cq_seq(cq_wait("s"), cq_call(count_up, &heard))),
                     cq_forever(cq_call(send, "s"))));
    run_for(3, 1);
    ck_assert_int_eq(heard, 3);
}
END_TEST

TEST(a_press_used_deep_inside_a_pass_counts_for_the_loop)
{
    int passes = 0;
    cq_add(q,
           cq_forever(cq_seq(cq_race(cq_forever(cq_seq(cq_key('k'), cq_call(cancel_named, "end"))),
                                     cq_named("end", cq_wait("never"))),
                             cq_call(count_up, &passes))));
    cq_update(q, 0);
    for (int i = 0; i < 3; i++)
        cq_press(q, 'k');
    cq_update(q, 0);
    ck_assert_int_eq(passes, 3);
}
END_TEST

static void add_self(cq_queue *queue, void *calls)
{
    ++*(int *)calls;
    cq_add(queue, cq_call(add_self, calls));
}

TEST(a_chain_of_callbacks_waits_after_adding_each_other_100_times)
{
    int calls = 0;
    cq_add(q, cq_call(add_self, &calls));
    run_for(2, 0);
    ck_assert_int_eq(calls, 202);
    ck_assert_ptr_null(cq_error(q));
}
END_TEST

static void run_one(cq_queue *queue, void *calls)
{
    cq_run(queue, cq_call(count_up, calls));
}

TEST(callbacks_that_each_add_one_task_are_no_chain)
{
    int calls = 0;
    cq_add(q, cq_repeat(5000, cq_call(run_one, &calls)));
    cq_update(q, 0);
    ck_assert_int_eq(calls, 5000);
}
END_TEST

static void run_two(cq_queue *queue, void *unused)
{
    cq_run(queue, cq_call(run_two, unused));
    cq_run(queue, cq_call(run_two, unused));
}

static cq_task *build_self(cq_queue *queue, void *unused)
{
    (void)queue;
    return cq_lazy(build_self, unused);
}

TEST_EACH(callbacks_may_make_only_a_million_trees_in_an_update, 2)
{
    cq_add(q, _i ? cq_lazy(build_self, NULL) : cq_call(run_two, NULL));
    cq_update(q, 0);
    assert_error_has("1,000,000 trees");
    ck_assert_uint_eq(cq_count(q), 0);
}
END_TEST

TEST_EACH(a_loop_may_make_a_million_passes_in_an_update_and_no_more, 2)
{
    int passes = 0;
    cq_add(q, cq_seq(cq_repeat(1000000 + _i, cq_call(count_up, &passes)), NOTE("on")));
    cq_update(q, 0);
    ck_assert_int_eq(passes, 1000000);
    ck_assert_int_eq(cq_error(q) != NULL, _i);
    assert_logged("on@0");
}
END_TEST

TEST_EACH(runaway_loops_end_with_an_error, 3)
{
    if (_i == 0)
        cq_add(q, cq_forever(cq_delay(1e-8)));
    else if (_i == 1)
        cq_add(q, cq_repeat(INT64_MAX, cq_repeat(INT64_MAX, NULL)));
    else
        cq_add(q, cq_forever(cq_par(cq_wait("s"), cq_call(send, "s"))));
    cq_update(q, 100);
    assert_error_has("builders.c:");
    assert_error_has("1,000,000 passes");
    ck_assert_uint_eq(cq_count(q), 0);
}
END_TEST

TEST(a_groups_children_never_count_towards_a_limit)
{
    int calls = 0;
    cq_task *all = cq_seq();
    for (int i = 0; i < 1100000; i++)
        all = cq_append(all, cq_call(count_up, &calls));
    cq_add(q, all);
    cq_update(q, 0);
    ck_assert_int_eq(calls, 1100000);
}
END_TEST

static void run_answer(cq_queue *queue, void *calls)
{
    ++*(int *)calls;
    cq_run(queue, cq_call(send, "done"));
}

TEST(a_tree_that_is_answered_by_those_it_adds_is_no_chain)
{
    int calls = 0;
    cq_add(q, cq_repeat(500, cq_seq(cq_call(run_answer, &calls), cq_wait("done"))));
    cq_update(q, 0);
    ck_assert_int_eq(calls, 500);
}
END_TEST

static cq_task *build_long_loop(cq_queue *queue, void *unused)
{
    (void)queue;
    return cq_repeat(1000000, unused);
}

TEST(fresh_loops_cannot_multiply_the_limit)
{
    cq_add(q, cq_repeat(1000000, cq_lazy(build_long_loop, NULL)));
    cq_update(q, 0);
    assert_error_has("50,000,000 passes");
    ck_assert_uint_eq(cq_count(q), 0);
}
END_TEST

TEST_EACH(a_polled_task_is_asked_once_an_update_even_if_a_loop_starts_it_again, 2)
{
    probe task = {.steps_needed = 1};
    cq_add(q, cq_forever(cq_seq(_i ? cq_custom(&stepping_probe, &task) : cq_until(always, NULL),
                                NOTE("A"))));
    for (int update = 0; update < 3; update++) {
        task.steps = 0;
        cq_update(q, 1);
        ck_assert_int_eq(task.steps, _i);
    }
    assert_logged("A@1 A@2 A@3");
    cq_clear(q);
}
END_TEST
