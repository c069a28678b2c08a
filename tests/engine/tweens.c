/* Tweens, their easings, and who owns a value. */
#include "rig.h"

TEST(a_tween_reads_its_value_as_it_starts_and_writes_nothing_before)
{
    cq_add(q, cq_seq(cq_delay(1), cq_tween(&x, 100, 1)));
    cq_update(q, 0.5);
    x = 60;
    cq_update(q, 0.25);
    ck_assert_float_eq(x, 60);
    cq_update(q, 0.75);
    ck_assert_float_eq(x, 80);
}
END_TEST

TEST_EACH(every_easing_starts_and_lands_exactly, CQ_IN_OUT_BOUNCE + 1)
{
    float point[2] = {0, 1e9F};
    cq_add(q, cq_tween_xy(point, 0.1, -0.3, 0.7, .ease = (cq_ease)_i));
    cq_update(q, 0);
    ck_assert(point[0] == 0 && point[1] == 1e9F);
    cq_update(q, 0.21);
    ck_assert_float_eq(point[0], cq_value(q, &point[0]));
    ck_assert_float_eq_tol(point[0], (float)(0.1 * cq_eased((cq_ease)_i, 0.3)), 1e-7F);
    run_for(60, 1.0 / 60);
    ck_assert(point[0] == 0.1F && point[1] == -0.3F);
}
END_TEST

/* Robert Penner's equations at 0.3 and 0.8, worked out apart from this code. */
static const double expected_eased[][2] = {
    {0.3000000, 0.8000000},  {0.1089935, 0.6909830},   {0.4539905, 0.9510565},
    {0.2061074, 0.9045085},  {0.0900000, 0.6400000},   {0.5100000, 0.9600000},
    {0.1800000, 0.9200000},  {0.0270000, 0.5120000},   {0.6570000, 0.9920000},
    {0.1080000, 0.9680000},  {0.0081000, 0.4096000},   {0.7599000, 0.9984000},
    {0.0648000, 0.9872000},  {0.0024300, 0.3276800},   {0.8319300, 0.9996800},
    {0.0388800, 0.9948800},  {0.0078125, 0.2500000},   {0.8750000, 0.9960938},
    {0.0312500, 0.9921875},  {0.0460608, 0.4000000},   {0.7141428, 0.9797959},
    {0.1000000, 0.9582576},  {-0.0801995, 0.2941978},  {0.9071323, 1.0464506},
    {-0.0788335, 1.0925557}, {-0.0039062, -0.1250000}, {0.8750000, 1.0019531},
    {0.0239389, 1.0039062},  {0.0693750, 0.6975000},   {0.6806250, 0.9400000},
    {0.0450000, 0.8862500},
};

TEST(the_easings_are_the_usual_ones)
{
    ck_assert_uint_eq(COUNT(expected_eased), 31);
    for (size_t ease = 0; ease < COUNT(expected_eased); ease++) {
        ck_assert_double_eq_tol(cq_eased((cq_ease)ease, 0.3), expected_eased[ease][0], 1e-7);
        ck_assert_double_eq_tol(cq_eased((cq_ease)ease, 0.8), expected_eased[ease][1], 1e-7);
        ck_assert(cq_eased((cq_ease)ease, -1) == 0 && cq_eased((cq_ease)ease, 2) == 1);
    }
    ck_assert_double_eq_tol(cq_eased(CQ_OUT_BOUNCE, 0.95), 0.98453125, 1e-9);
}
END_TEST

static double stairs(double progress, void *count)
{
    return floor(progress * *(int *)count) / *(int *)count;
}

TEST(a_curve_of_ones_own_replaces_the_easing)
{
    int count = 4;
    cq_add(q, cq_tween(&x, 100, 1, .curve = stairs, .curve_data = &count));
    cq_update(q, 0.6);
    ck_assert(x == 50 && cq_value(q, &x) == 50);
    cq_update(q, 0.6);
    ck_assert_float_eq(x, 100);
}
END_TEST

TEST(options_from_an_older_header_are_read_only_as_far_as_their_size)
{
    cq_tween_options options = {.size = offsetof(cq_tween_options, curve), .relative = true};
    options.curve = stairs;
    x = 5;
    cq_add(q, cq_tween_at(CQ_HERE, &x, 10, 1, &options));
    cq_update(q, 0.5);
    ck_assert_float_eq(x, 10);
}
END_TEST

static void read_value(cq_queue *queue, void *into)
{
    *(float *)into = cq_value(queue, &x);
}

TEST(cq_value_is_exact_in_the_middle_of_an_update)
{
    cq_add(q, cq_par(cq_tween(&x, 100, 1), cq_seq(cq_delay(0.25), cq_call(read_value, &y))));
    cq_update(q, 5);
    ck_assert_float_eq(y, 25);
}
END_TEST

TEST(an_overruled_tween_still_lasts_its_time)
{
    cq_add(q, cq_par(cq_seq(cq_named("old", cq_tween(&x, 100, 4)), NOTE("old")),
                     cq_seq(cq_delay(1), cq_tween(&x, -1, 0))));
    cq_update(q, 2);
    ck_assert(info_of(cq_find(q, "old")).overruled);
    cq_update(q, 9);
    ck_assert_float_eq(x, -1);
    assert_logged("old@4");
}
END_TEST

TEST(cancelling_the_newer_tween_does_not_bring_the_older_back)
{
    cq_add(q, cq_par(cq_tween(&x, 100, 4), cq_race(cq_tween(&x, -8, 2), cq_delay(1))));
    cq_update(q, 9);
    ck_assert_float_eq(x, -4);
}
END_TEST

/* At both alignments, since a pair may lie across two words of the table of owners. */
TEST_EACH(a_pair_loses_only_the_value_that_is_taken, 4)
{
    _Alignas(8) float row[3] = {0};
    float *point = &row[_i / 2];
    int taken = _i % 2;
    cq_add(q, cq_par(cq_tween_xy(point, 40, 40, 4),
                     cq_seq(cq_delay(1), cq_tween(&point[taken], 0, 2))));
    cq_update(q, 2);
    ck_assert(point[taken] == 5 && point[!taken] == 20);
    cq_update(q, 9);
    ck_assert(point[taken] == 0 && point[!taken] == 40);
}
END_TEST

TEST(pairs_that_overlap_by_one_value_share_it_out)
{
    float row[3] = {0};
    cq_add(q, cq_par(cq_tween_xy(&row[0], 1, 2, 9), cq_tween_xy(&row[1], 3, 4, 1)));
    cq_update(q, 9);
    ck_assert(row[0] == 1 && row[1] == 3 && row[2] == 4);
}
END_TEST

TEST(thousands_of_tweens_keep_their_own_values_as_others_come_and_go)
{
    enum { MANY = 3000 };
    static float values[MANY];
    static cq_id ids[MANY];
    for (int i = 0; i < MANY; i++) {
        ids[i] = cq_run(q, cq_tween(&values[i], i, 1 + i % 4, .ease = (cq_ease)(i % 31)));
        cq_update(q, 0);
    }
    for (int i = 0; i < MANY; i += 3)
        cq_cancel(q, ids[i]);
    cq_update(q, 1.5);
    for (int i = 0; i < MANY; i++) {
        double expected = i % 3 ? i * cq_eased((cq_ease)(i % 31), 1.5 / (1 + i % 4)) : 0;
        ck_assert_float_eq_tol(values[i], (float)expected, 1e-3F);
        ck_assert_float_eq(cq_value(q, &values[i]), values[i]);
    }
}
END_TEST

TEST(forget_cancels_tweens_started_or_not_and_no_others)
{
    float row[3] = {0};
    cq_add(q, cq_par(cq_seq(cq_tween(&row[1], 8, 1), cq_tween(&row[1], 9, 1), NOTE("on")),
                     cq_tween(&row[0], 8, 1), cq_tween(&row[2], 8, 1)));
    cq_add(q, cq_tween(&row[1], 7, 0));
    cq_update(q, 0.5);
    row[1] = -1;
    cq_forget(q, &row[1], sizeof row[1]);
    cq_update(q, 9);
    ck_assert(row[0] == 8 && row[1] == -1 && row[2] == 8);
    assert_logged("on@0.5");
}
END_TEST

static cq_task *build_tween(cq_queue *queue, void *target)
{
    (void)queue;
    return cq_tween(target, 8, 1);
}

TEST(forget_reaches_what_a_lazy_task_built)
{
    cq_add(q, cq_lazy(build_tween, &x));
    cq_update(q, 0.5);
    cq_forget(q, &x, sizeof x);
    cq_update(q, 1);
    ck_assert_float_eq(x, 4);
}
END_TEST

TEST_EACH(ending_between_updates_writes_no_target, 3)
{
    cq_id id = cq_add(q, cq_tween(&x, 100, 1));
    cq_update(q, 0.5);
    x = -1;
    if (_i == 0)
        cq_cancel(q, id);
    else if (_i == 1)
        cq_clear(q);
    else
        cq_queue_free(q);
    ck_assert_float_eq(x, -1);
}
END_TEST
