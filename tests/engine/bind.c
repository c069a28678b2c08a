/* cq_bind and cq_forget: an entity's sequences die with it. */
#include "../support/allocator.h"
#include "rig.h"

typedef struct {
    float x;
    int column, calls;
    probe hooks;
} monster;

static monster orc;

static void forget_orc(cq_queue *queue, void *unused)
{
    (void)unused;
    cq_forget(queue, &orc, sizeof orc);
}

static cq_task *build_note(cq_queue *queue, void *text)
{
    note(queue, text);
    return NULL;
}

static bool noted_test(cq_queue *queue, void *text)
{
    note(queue, text);
    return false;
}

TEST(nothing_of_a_bound_task_runs_once_its_entity_is_forgotten)
{
    monster *goblin = calloc(1, sizeof *goblin);
    cq_task *life = cq_seq(cq_tween(&goblin->x, 10, 5), cq_call(count_up, &goblin->calls),
                           NOTE("call"), cq_lazy(build_note, "lazy"), cq_until(noted_test, "test"));
    ck_assert_ptr_eq(cq_bind(goblin, life), life);
    cq_add(q, cq_seq(life, NOTE("after")));
    cq_add(q, cq_bind(&goblin->column, NOTE("waiting")));
    cq_update(q, 1);
    cq_forget(q, goblin, sizeof *goblin);
    free(goblin);
    ck_assert_uint_eq(cq_count(q), 1);
    cq_update(q, 9);
    assert_logged("after@1");
}
END_TEST

TEST(a_forget_reaches_only_the_addresses_that_it_covers)
{
    static char row[200];
    for (int i = 0; i < 200; i++)
        cq_run(q, cq_bind(&row[i], cq_delay(1)));
    cq_forget(q, &row[30], 100);
    ck_assert_uint_eq(cq_count(q), 100);
    cq_forget(q, &row[29], 0);
    cq_forget(q, &row[130], 1);
    ck_assert_uint_eq(cq_count(q), 99);
    cq_forget(q, row, SIZE_MAX);
    ck_assert_uint_eq(cq_count(q), 0);
}
END_TEST

TEST_EACH(a_task_bound_to_two_entities_dies_with_either_and_keeps_its_name, 2)
{
    cq_add(q, cq_bind(&x, cq_named("talk", cq_bind(&y, cq_delay(1)))));
    ck_assert(cq_find(q, "talk").bits);
    cq_forget(q, _i ? &x : &y, sizeof x);
    ck_assert_uint_eq(cq_count(q), 0);
}
END_TEST

TEST(a_bound_task_stays_dead_in_every_later_pass_of_a_loop)
{
    cq_add(q, cq_repeat(3, cq_seq(cq_named("bite", cq_bind(&orc, cq_seq(NOTE("bite")))),
                                  cq_delay(1), NOTE("pass"))));
    cq_update(q, 0.5);
    forget_orc(q, NULL);
    cq_update(q, 1);
    ck_assert(cq_finished(q, cq_find(q, "bite")) && !cq_started(q, cq_find(q, "bite")));
    cq_update(q, 9);
    assert_logged("bite@0 pass@1 pass@2 pass@3");
}
END_TEST

TEST(a_new_entity_at_a_forgotten_address_is_alive)
{
    cq_run(q, cq_bind(&orc, NOTE("old")));
    forget_orc(q, NULL);
    cq_run(q, cq_bind(&orc, NOTE("new")));
    cq_update(q, 0);
    assert_logged("new@0");
}
END_TEST

TEST(a_bound_tween_writes_nothing_as_it_dies_wherever_it_aims)
{
    cq_run(q, cq_bind(&orc, cq_tween(&x, 10, 10)));
    cq_run(q, cq_seq(cq_delay(1.5), cq_call(forget_orc, NULL)));
    run_for(2, 1);
    ck_assert_float_eq(x, 1);
}
END_TEST

static cq_task *build_bound(cq_queue *queue, void *unused)
{
    (void)queue;
    (void)unused;
    return cq_bind(&orc, cq_seq(cq_delay(1), NOTE("no")));
}

TEST(a_binding_that_a_lazy_task_built_is_reached)
{
    cq_add(q, cq_seq(cq_lazy(build_bound, NULL), NOTE("on")));
    cq_update(q, 0.5);
    forget_orc(q, NULL);
    cq_update(q, 9);
    assert_logged("on@0.5");
}
END_TEST

static void log_stop(cq_queue *queue, void *name, cq_ending ending)
{
    (void)ending;
    note(queue, name);
}

static void kill_orc(cq_queue *queue, void *unused)
{
    forget_orc(queue, unused);
    note(queue, "freed");
}

static bool kill_in_step(cq_queue *queue, void *state, double elapsed)
{
    (void)elapsed;
    kill_orc(queue, state);
    return true;
}

static void cancel_self_and_kill(cq_queue *queue, void *state)
{
    cq_cancel(queue, cq_current(queue));
    kill_orc(queue, state);
}

static void kill_in_stop(cq_queue *queue, void *name, cq_ending ending)
{
    log_stop(queue, name, ending);
    kill_orc(queue, NULL);
}

static const cq_kind stop_logger = {.stop = log_stop}, stop_killer = {.stop = kill_in_stop};

TEST_EACH(stop_hooks_have_run_when_a_forget_from_the_tasks_own_hook_returns, 3)
{
    static const cq_kind kinds[] = {{.start = kill_orc, .stop = log_stop},
                                    {.step = kill_in_step, .stop = log_stop},
                                    {.start = cancel_self_and_kill, .stop = log_stop}};
    cq_add(q, cq_bind(&orc, cq_wrap(&stop_logger, "outer", cq_custom(&kinds[_i], "own"))));
    run_for(2, 0);
    assert_logged("own@0 outer@0 freed@0");
}
END_TEST

static cq_task *build_killer_and_sibling(cq_queue *queue, void *unused)
{
    (void)queue;
    (void)unused;
    return cq_par(cq_custom(&stop_killer, "killer"), cq_custom(&stop_logger, "sibling"));
}

TEST(stop_hooks_that_were_already_due_run_before_a_forget_from_a_stop_hook_returns)
{
    cq_add(q, cq_bind(&orc, cq_wrap(&stop_logger, "outer", cq_lazy(build_killer_and_sibling, 0))));
    cq_run(q, cq_custom(&stop_logger, "other"));
    cq_update(q, 0);
    cq_clear(q);
    assert_logged("killer@0 sibling@0 outer@0 freed@0 other@0");
}
END_TEST

enum { CHAIN = 100 };
static bool stopped[CHAIN + 1];

static void kill_next(cq_queue *queue, void *self, cq_ending ending)
{
    (void)ending;
    bool *next = (bool *)self + 1;
    *(bool *)self = true;
    cq_forget(queue, next, sizeof *next);
    ck_assert(*next || next == &stopped[CHAIN]);
}

TEST(a_chain_of_deaths_has_no_limit_of_depth)
{
    static const cq_kind domino = {.stop = kill_next};
    for (int i = 0; i < CHAIN; i++)
        cq_run(q, cq_bind(&stopped[i], cq_custom(&domino, &stopped[i])));
    cq_update(q, 0);
    cq_forget(q, stopped, 1);
    ck_assert(stopped[CHAIN - 1] && cq_count(q) == 0);
}
END_TEST

static void describe_never(const cq_queue *queue, void *state, cq_description *description)
{
    (void)queue;
    (void)description;
    ck_abort_msg("described %p", state);
}

TEST(a_forgotten_task_is_not_described_by_its_hook)
{
    static const cq_kind kind = {.describe = describe_never, .destroy = free};
    cq_add(q, cq_par(cq_bind(&orc, cq_seq(cq_custom(&kind, NULL))), cq_delay(9)));
    forget_orc(q, NULL);
    ck_assert_uint_gt(cq_dump(q, NULL, 0), 0);
}
END_TEST

TEST_EACH(a_loop_with_nothing_left_to_run_ends, 12)
{
    static const cq_kind named_only = {.name = "patrol"};
    cq_task *walk = cq_seq(cq_tween(&orc.x, 1, 1), cq_tween(&orc.column, 0, 1));
    if (_i == 1)
        walk = cq_bind(&orc, cq_seq(walk, cq_delay(1), NOTE("no")));
    if (_i == 2)
        walk = cq_race(cq_key('q'), walk, cq_tween(&x, 1, 9));
    if (_i == 3)
        walk = cq_wrap(&named_only, NULL, cq_par(walk));
    if (_i == 4)
        walk = cq_forever(walk);
    if (_i == 8)
        walk = cq_if_else(always, NULL, walk, cq_tween(&orc.x, 0, 1));
    if (_i == 9)
        walk = cq_if(always, NULL, walk);
    if (_i == 10)
        walk = cq_seq(walk, cq_named("done", NULL));
    if (_i == 11)
        walk = cq_race(cq_wrap(&named_only, NULL, cq_until(never, NULL)), walk);
    cq_task *loop = _i == 5   ? cq_while(always, NULL, walk)
                    : _i == 6 ? cq_repeat(1e12, walk)
                              : cq_forever(walk);
    cq_add(q, cq_seq(cq_delay(_i == 7), loop, NOTE("on")));
    cq_update(q, 0.5);
    forget_orc(q, NULL);
    cq_update(q, 1);
    assert_logged(_i == 7 ? "on@1" : "on@0.5");
    ck_assert(cq_count(q) == 0 && cq_next_due(q) == INFINITY && !cq_error(q));
}
END_TEST

TEST(a_loop_whose_own_pass_forgets_it_ends_in_that_update)
{
    cq_add(q, cq_forever(cq_bind(&orc, cq_call(forget_orc, NULL))));
    cq_update(q, 0);
    ck_assert_uint_eq(cq_count(q), 0);
}
END_TEST

TEST_EACH(a_loop_with_something_left_to_run_goes_on, 3)
{
    cq_task *walk = cq_tween(&orc.x, 1, 1), *count = cq_call(count_up, &orc.calls);
    cq_add(q, cq_forever(_i == 0   ? cq_seq(walk, count)
                         : _i == 1 ? cq_race(cq_seq(count, cq_delay(1)), walk)
                                   : cq_wrap(&quiet_probe, &orc.hooks, walk)));
    forget_orc(q, NULL);
    run_for(5, 1);
    ck_assert_int_eq(orc.calls + orc.hooks.starts, 5);
    if (_i == 2)
        cq_task_free(count);
}
END_TEST

TEST(a_loop_with_one_branch_left_goes_on)
{
    cq_add(q, cq_forever(cq_if_else(never, NULL, cq_tween(&orc.x, 1, 1),
                                    cq_seq(NOTE("else"), cq_delay(1)))));
    forget_orc(q, NULL);
    cq_update(q, 2.5);
    assert_logged("else@0 else@1 else@2");
}
END_TEST

TEST(what_follows_forgotten_tasks_starts_in_the_order_of_their_trees)
{
    static float row[64];
    static char names[][2] = {"a", "b", "c", "d", "e"};
    const int places[] = {40, 3, 63, 20, 4};
    for (size_t i = 0; i < COUNT(places); i++)
        cq_run(q, cq_seq(cq_tween(&row[places[i]], 1, 9), NOTE(names[i])));
    cq_update(q, 1);
    cq_forget(q, row, sizeof row);
    cq_update(q, 0);
    assert_logged("a@1 b@1 c@1 d@1 e@1");
}
END_TEST

/* The first forget builds the index, whose allocations fail here in turn. */
TEST_EACH(a_forget_does_its_work_without_memory, 6)
{
    static float row[1000][16];
    for (int i = 0; i < 1000; i++)
        cq_run(q, cq_tween(row[i], 1, 9));
    cq_update(q, 1);
    allocator_fail(_i, true);
    cq_forget(q, row[999], sizeof row[999]);
    allocator_fail(-1, false);
    ck_assert_uint_eq(cq_count(q), 999);
    cq_forget(q, row, sizeof row / 2);
    ck_assert(cq_count(q) == 499 && !cq_error(q));
}
END_TEST

TEST(a_bad_binding_refuses_its_tree)
{
    ck_assert(!cq_add(q, cq_bind(NULL, cq_delay(1))).bits);
    assert_error_has("cq_bind: the entity is null");
    cq_task *queued = cq_delay(1);
    cq_add(q, queued);
    ck_assert(!cq_add(q, cq_bind(&orc, queued)).bits);
    assert_error_has("cq_bind: the task is already in a queue");
    ck_assert(cq_add(q, cq_bind(&orc, NULL)).bits);
}
END_TEST
