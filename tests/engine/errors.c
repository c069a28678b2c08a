/* Errors are values, and a task has one owner. */
#include "rig.h"

enum { BAD_CALLS = 23 };

/* Sets the line of the call, and a part of its message. */
static cq_task *bad_call(int number, int *line, const char **cause)
{
#define BAD(text, call)                                                                            \
    if (number-- == 0)                                                                             \
    return *line = __LINE__, *cause = (text), (call)
    float point[2];
    BAD("cq_delay: the time is negative", cq_delay(-1));
    BAD("cq_delay: the time is NaN", cq_delay(NAN));
    BAD("over 1,000,000,000 seconds", cq_delay(INFINITY));
    BAD("cq_call: the action is null", cq_call(NULL, NULL));
    BAD("cq_until: the test is null", cq_until(NULL, NULL));
    BAD("cq_key: that is no key", cq_key(-2));
    BAD("cq_wait: the name is null", cq_wait(NULL));
    BAD("cq_tween: the value's address is null", cq_tween(NULL, 1, 1));
    BAD("cq_tween: the destination is NaN", cq_tween(&x, NAN, 1));
    BAD("cq_tween_xy: the destination", cq_tween_xy(point, 1, 1e39, 1));
    BAD("cq_tween: the time is negative", cq_tween(&x, 1, -1));
    BAD("no such easing", cq_tween(&x, 1, 1, .ease = (cq_ease)31));
    BAD("cq_if: the test is null", cq_if_else(NULL, NULL, cq_delay(1), cq_delay(1)));
    BAD("cq_repeat: the count is negative", cq_repeat(-1, cq_delay(1)));
    BAD("cq_repeat: the count", cq_repeat(NAN, cq_delay(1)));
    BAD("cq_while: the test is null", cq_while(NULL, NULL, cq_delay(1)));
    BAD("cq_lazy: the builder is null", cq_lazy(NULL, NULL));
    BAD("cq_named: the name is null", cq_named(NULL, cq_delay(1)));
    BAD("cq_custom: the kind is null", cq_custom(NULL, NULL));
    BAD("cq_wrap: the kind is null", cq_wrap(NULL, NULL, cq_delay(1)));
    BAD("cq_append: the group is not", cq_append(cq_delay(1), cq_delay(1)));
    BAD("cq_append: the group is not", cq_append(NULL, cq_delay(1)));
    BAD("the time is negative", cq_append(cq_delay(-1), cq_delay(1)));
    return NULL;
}

TEST_EACH(a_bad_argument_refuses_the_whole_tree_and_names_the_place, BAD_CALLS)
{
    int line = 0;
    const char *cause = "";
    probe sibling = {0};
    cq_task *bad = bad_call(_i, &line, &cause);
    ck_assert_ptr_nonnull(bad);
    cq_id id = cq_add(q, cq_seq(cq_custom(&quiet_probe, &sibling), cq_forever(cq_par(bad))));
    cq_update(q, 1);
    ck_assert(id.bits == 0 && cq_count(q) == 0 && sibling.starts == 0 && sibling.destroys == 1);
    char place[40];
    snprintf(place, sizeof place, "errors.c:%d: ", line);
    assert_error_has(place);
    assert_error_has(cause);
}
END_TEST

TEST(a_part_is_reported_at_the_task_that_it_belongs_to)
{
    static const cq_kind kind = {.name = "fade"};
    cq_add(q, cq_wrap_at((cq_source){"scene.c", 7}, &kind, NULL, cq_delay_at(CQ_PART, -1)));
    ck_assert_str_eq(cq_error(q), "scene.c:7: the time is negative");
}
END_TEST

TEST(an_error_holds_no_control_and_keeps_its_cause_behind_any_path)
{
    cq_add(q, cq_delay_at((cq_source){"a\033[2J\a\302\233é\xff\xed\xa0\x80\xe2.c", 3}, -1));
    ck_assert_str_eq(cq_error(q), "a?[2J??é?????.c:3: cq_delay: the time is negative");
    char path[2000] = "";
    memset(path, 'd', sizeof path - 1);
    cq_add(q, cq_delay_at((cq_source){path, 3}, -1));
    assert_error_has("dd:3: cq_delay: the time is negative");
}
END_TEST

TEST(a_second_parent_is_an_error_and_the_first_keeps_the_task)
{
    cq_task *task = NOTE("A");
    cq_task *first = cq_seq(task);
    ck_assert(!cq_add(q, cq_par(task)).bits && !cq_add(q, task).bits);
    assert_error_has("handed over twice");
    cq_task_free(task);
    ck_assert(cq_add(q, first).bits && !cq_run(q, first).bits && !cq_run(q, cq_seq(first)).bits);
    ck_assert(!cq_run(q, cq_append(first, NOTE("B"))).bits);
    assert_error_has("already in a queue");
    ck_assert(!cq_run(q, cq_named("late", first)).bits);
    cq_update(q, 0);
    assert_logged("A@0");
}
END_TEST

TEST(a_task_listed_twice_is_refused_and_destroyed_once)
{
    probe task = {0};
    cq_task *twice = cq_custom(&quiet_probe, &task);
    ck_assert(!cq_add(q, cq_seq(twice, twice)).bits && task.destroys == 1);
}
END_TEST

TEST_EACH(a_group_cannot_be_put_inside_itself, 2)
{
    cq_task *inner = cq_seq(), *outer = _i ? cq_par(cq_delay(1), cq_seq(inner)) : inner;
    cq_append(inner, outer);
    ck_assert(!cq_add(q, outer).bits);
    assert_error_has("inside itself");
}
END_TEST

TEST(a_group_may_grow_after_it_has_a_parent)
{
    cq_task *inner = cq_seq(), *outer = cq_seq(inner, NOTE("B"));
    cq_append(inner, NOTE("A"));
    cq_add(q, outer);
    cq_update(q, 0);
    assert_logged("A@0 B@0");
}
END_TEST

TEST_EACH(a_bad_update_changes_nothing, 3)
{
    const double bad[] = {-1, NAN, INFINITY};
    cq_add(q, NOTE("A"));
    cq_update(q, bad[_i]);
    assert_error_has("cq_update: the time is");
    assert_logged("");
    ck_assert(cq_now(q) == 0 && cq_count(q) == 1);
}
END_TEST

TEST(time_is_refused_before_it_could_overflow)
{
    run_for(6, 1e9);
    ck_assert_ptr_null(cq_error(q));
    cq_add(q, cq_delay(1e9));
    run_for(1, 1e9);
    assert_error_has("207 years");
    ck_assert_double_eq(cq_now(q), 6e9);
}
END_TEST

TEST(other_bad_calls_are_named)
{
    cq_id id = cq_add(q, cq_delay(1));
    cq_speed(q, id, -1);
    assert_error_has("cq_speed");
    cq_press(q, CQ_ANY_KEY);
    assert_error_has("cq_press");
    cq_signal(q, NULL);
    assert_error_has("cq_signal");
    cq_watch(q, NULL, &x);
    assert_error_has("cq_watch");
    ck_assert(!cq_run(q, NULL).bits);
    assert_error_has("cq_run: the task is null");
    cq_queue_free(NULL);
}
END_TEST

static void misbehave(cq_queue *queue, void *free_it)
{
    if (free_it)
        cq_queue_free(queue);
    else
        cq_update(queue, 1);
}

TEST_EACH(a_nested_update_or_free_is_refused, 2)
{
    cq_add(q, cq_seq(cq_call(misbehave, _i ? q : NULL), NOTE("A")));
    cq_update(q, 0);
    assert_error_has("errors.c:");
    assert_error_has(_i ? "cq_queue_free: called from a callback" : "cq_update: called from");
    assert_logged("A@0");
}
END_TEST

static cq_task *build_bad(cq_queue *queue, void *unused)
{
    (void)queue;
    (void)unused;
    return cq_seq(NOTE("no"), cq_delay(-1));
}

TEST(a_bad_tree_from_a_lazy_task_is_refused_and_the_rest_goes_on)
{
    cq_add(q, cq_seq(cq_lazy(build_bad, NULL), NOTE("A")));
    cq_update(q, 0);
    assert_error_has("negative");
    assert_logged("A@0");
}
END_TEST

static void add_on_stop(cq_queue *queue, void *state, cq_ending ending)
{
    (void)ending;
    cq_add(queue, cq_custom(&quiet_probe, state));
}

TEST(freeing_a_queue_stops_what_started_and_destroys_everything_once)
{
    static const cq_kind adder = {.stop = add_on_stop};
    probe running = {0}, waiting = {0}, late = {0}, unqueued = {0};
    cq_add(q, cq_wrap(&adder, &late, cq_custom(&stepping_probe, &running)));
    cq_add(q, cq_custom(&stepping_probe, &waiting));
    cq_update(q, 1);
    cq_queue_free(q);
    cq_task_free(cq_forever(cq_custom(&quiet_probe, &unqueued)));
    ck_assert(running.stops == 1 && running.ending == CQ_CANCELLED && waiting.stops == 0);
    ck_assert(running.destroys == 1 && waiting.destroys == 1);
    ck_assert(late.destroys == 1 && unqueued.destroys == 1);
}
END_TEST

TEST(a_kind_is_not_read_once_its_task_is_over)
{
    probe task = {.steps_needed = 1};
    cq_kind *kind = malloc(sizeof *kind);
    *kind = stepping_probe;
    cq_id root = cq_add(q, cq_seq(cq_custom(kind, &task), cq_delay(1)));
    cq_update(q, 0);
    memset(kind, 0xFF, sizeof *kind);
    ck_assert_str_eq(info_of(cq_first_child(q, root)).kind, "probe");
    cq_update(q, 1);
    ck_assert_int_eq(task.destroys, 1);
    free(kind);
}
END_TEST

TEST(a_builder_of_ones_own_can_report_a_cause_or_a_lack_of_memory)
{
    ck_assert(
        !cq_add(q, cq_seq(cq_invalid_at((cq_source){"mine.c", 2}, "no such sound"), cq_delay(-1)))
             .bits);
    ck_assert_str_eq(cq_error(q), "mine.c:2: no such sound");
    ck_assert(!cq_add(q, cq_named("n", cq_invalid_at(CQ_HERE, NULL))).bits);
    ck_assert_str_eq(cq_error(q), "out of memory");
}
END_TEST

TEST(a_wrap_of_a_task_that_has_a_parent_leaves_that_task_as_it_was)
{
    static const cq_kind kind = {.name = "wrap"};
    cq_task *task = cq_delay(1);
    cq_id root = cq_add(q, cq_seq(task));
    ck_assert(!cq_add(q, cq_wrap(&kind, NULL, task)).bits);
    ck_assert_str_eq(info_of(cq_first_child(q, root)).kind, "delay");
}
END_TEST

TEST(an_id_from_nowhere_reads_as_over)
{
    cq_add(q, cq_delay(1));
    ck_assert(cq_finished(q, (cq_id){12345}) && cq_finished(q, (cq_id){0}));
    ck_assert_double_eq(cq_eased((cq_ease)99, 0.25), 0.25);
}
END_TEST

TEST_EACH(a_bad_append_frees_each_task_once_whichever_holds_the_other, 2)
{
    probe task = {0};
    cq_task *inner = cq_custom(&quiet_probe, &task), *outer = cq_forever(inner);
    ck_assert(!cq_add(q, _i ? cq_append(inner, outer) : cq_append(outer, inner)).bits);
    assert_error_has("cq_append");
    ck_assert_int_eq(task.destroys, 1);
}
END_TEST
