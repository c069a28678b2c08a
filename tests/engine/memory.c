/* Memory and depth. */
#include "../support/allocator.h"
#include "rig.h"

static int built;

static cq_task *probed(probe *tally, cq_task *task)
{
    built++;
    return task ? cq_wrap(&quiet_probe, tally, task) : cq_custom(&stepping_probe, tally);
}

static cq_task *build_more(cq_queue *queue, void *tally)
{
    cq_run(queue, cq_named("extra", probed(tally, cq_tween(&y, 1, 9))));
    cq_signal(queue, "go");
    return cq_par(probed(tally, cq_delay(1)), cq_tween(&x, 3, 1));
}

static void set_nothing(void *data, double value)
{
    (void)data;
    (void)value;
}

static cq_task *use_game_kinds(probe *tally)
{
    static float vector[5000], goal[5000], heading; /* enough to make the index of uses grow */
    static double heat;
    static int column;
    static uint8_t color[4];
    cq_task *all = cq_par(cq_tween(&column, 3, 1), cq_tween(&heat, 3, 1),
                          cq_tween(&heading, 350, 1, .angle = 360), cq_tween_n(vector, 3, goal, 1),
                          cq_chase(vector, 5000, goal, 1), cq_tween_rgba(color, 255, 1),
                          cq_tween_call(set_nothing, NULL, 0, 1, 1));
    cq_task *steps = cq_seq(probed(tally, cq_delay(1)), cq_named("all", probed(tally, all)));
    return cq_bind(tally, cq_bind(&column, cq_from("all", steps)));
}

static void use_everything(cq_queue *queue, probe *tally)
{
    static float point[2];
    cq_task *waits =
        cq_race(cq_wait("go"), cq_key('k'), cq_until(never, NULL), probed(tally, NULL));
    cq_task *loops = cq_race(cq_repeat(2, cq_lazy(build_more, tally)), cq_forever(NULL),
                             cq_while(always, NULL, cq_tween_xy(point, 1, 2, 1)));
    cq_task *rest = cq_seq(cq_if_else(always, NULL, cq_call(skip_named, "extra"), cq_delay(1)));
    cq_run(queue, use_game_kinds(tally));
    cq_set_extension(queue, &built, tally);
    cq_id id = cq_add(queue, cq_append(cq_seq(cq_par(waits, loops)), rest));
    cq_watch(queue, "x", &x);
    cq_speed(queue, id, 2);
    cq_update(queue, 0.25);
    cq_press(queue, 'k');
    cq_update(queue, 0.25);
    cq_forget(queue, tally, 1);
    cq_skip(queue, id);
    cq_update(queue, 99);
}

/* Once failing that allocation alone, and once all from it on. */
TEST_EACH(each_allocation_may_fail_in_turn, 2)
{
    long failed_at = 0;
    for (bool reached = true; reached; failed_at++) {
        probe tally = {0};
        built = 0;
        allocator_fail(failed_at, _i);
        cq_queue *queue = cq_queue_new();
        if (queue)
            use_everything(queue, &tally);
        bool told = !queue || (cq_error(queue) && strcmp(cq_error(queue), "out of memory") == 0);
        cq_queue_free(queue);
        reached = allocator.calls > failed_at;
        long leaked = allocator.live;
        allocator_fail(-1, false);
        ck_assert_msg(told == reached, "allocation %ld", failed_at);
        ck_assert_msg(leaked == 0, "allocation %ld leaked %ld", failed_at, leaked);
        ck_assert(tally.starts == tally.stops && tally.destroys == built);
    }
    ck_assert_int_gt(failed_at, 40);
}
END_TEST

TEST(an_update_that_builds_nothing_allocates_nothing_once_warm)
{
    int passes = 0;
    cq_add(q, cq_forever(cq_seq(cq_race(cq_named("slow", cq_tween(&x, 1, 9)),
                                        cq_seq(cq_delay(0.1), cq_call(skip_named, "slow"))),
                                cq_par(cq_wait("s"), cq_call(send, "s"), cq_until(always, NULL)),
                                cq_call(count_up, &passes))));
    run_for(60, 1.0 / 60);
    long before = allocator.calls;
    run_for(6000, 1.0 / 60);
    ck_assert_int_eq(allocator.calls - before, 0);
    ck_assert_int_eq(passes, 1010);
}
END_TEST

static void queue_again(cq_queue *queue, void *rounds)
{
    ++*(int *)rounds;
    cq_add(queue, cq_seq(cq_tween(&x, 1, 0.3), cq_delay(0.7), cq_call(queue_again, rounds)));
}

TEST(a_loop_that_queues_itself_neither_grows_nor_drifts)
{
    int rounds = 0;
    cq_add(q, cq_call(queue_again, &rounds));
    run_for(100, 0.04);
    long live_before = allocator.live, allocations_before = allocator.calls;
    run_for(25 * 86400, 0.04);
    long grown = allocator.live - live_before, made = allocator.calls - allocations_before;
    ck_assert_int_eq(grown, 0);
    ck_assert_int_eq(made, 5L * 86400); /* four tasks and their holder: no table grew */
    ck_assert_int_eq(rounds, 86400 + 5);
}
END_TEST

TEST(a_crowd_of_finished_trees_leaves_a_bounded_amount_of_memory)
{
    cq_update(q, 0);
    long before = allocator.live;
    for (int i = 0; i < 50000; i++)
        cq_run(q, cq_seq(cq_delay(1)));
    cq_update(q, 1);
    ck_assert_int_lt(allocator.live - before, 2 * 2048 + 10);
}
END_TEST

enum { DEEP = 100000 };

static cq_task *deep_tree(cq_task *task, probe *tally)
{
    for (int depth = 0; depth < DEEP; depth++) {
        switch (depth % 6) {
        case 0:
            task = cq_seq(task);
            break;
        case 1:
            task = cq_par(task, cq_delay(0));
            break;
        case 2:
            task = cq_race(task, cq_delay(9));
            break;
        case 3:
            task = cq_repeat(1, task);
            break;
        case 4:
            task = cq_if(always, NULL, task);
            break;
        default:
            task = cq_wrap(&quiet_probe, tally, task);
        }
    }
    return task;
}

TEST_EACH(a_tree_100000_deep_runs_and_is_freed_however_it_ends, 5)
{
    probe tally = {0};
    cq_task *tree = deep_tree(cq_tween(&x, 8, 1), &tally);
    cq_id id = _i == 4 ? (cq_id){0} : cq_add(q, tree);
    cq_update(q, 0.5);
    cq_speed(q, id, 2);
    ck_assert_uint_gt(cq_dump(q, NULL, 0), _i == 4 ? 0 : DEEP);
    if (_i == 0)
        cq_update(q, 0.25);
    else if (_i == 1)
        cq_skip(q, id);
    else if (_i == 2)
        cq_cancel(q, id);
    else if (_i == 3)
        cq_queue_free(q);
    else
        cq_task_free(tree);
    ck_assert_float_eq(x, _i < 2 ? 8 : _i < 4 ? 4 : 0);
    ck_assert(tally.destroys == DEEP / 6 && tally.stops == tally.starts);
}
END_TEST

TEST(a_deep_tree_may_be_built_from_the_top_down)
{
    cq_task *top = cq_seq(), *bottom = top;
    for (int depth = 0; depth < DEEP; depth++) {
        cq_task *inner = cq_seq(cq_delay(0));
        cq_append(bottom, inner);
        bottom = inner;
    }
    cq_append(bottom, NOTE("A"));
    cq_add(q, top);
    cq_update(q, 0);
    assert_logged("A@0");
}
END_TEST
