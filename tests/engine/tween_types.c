/* Tweens of ints, doubles, angles, vectors, colours and setters, and chases. */
#include <limits.h>

#include "rig.h"

static int column;
static double heat, received;
static float vector[5];
static uint8_t color[4];
static int setter_calls;

static void set(void *data, double value)
{
    *(data ? (double *)data : &received) = value;
    setter_calls++;
}

/* Each moves its value from 0 to `to`. */
enum { AN_INT, A_DOUBLE, A_VECTOR, A_COLOR, A_SETTER, AN_ANGLE, A_CHASE, TYPES };

static cq_task *tween_of(int type, int to, double seconds)
{
    static float goals[256];
    goals[to] = (float)to;
    switch (type) {
    case AN_INT:
        return cq_tween(&column, to, seconds);
    case A_DOUBLE:
        return cq_tween(&heat, to, seconds);
    case A_VECTOR:
        return cq_tween_n(vector, 5, (float[]){1, 2, 3, 4, (float)to}, seconds);
    case A_COLOR:
        return cq_tween_rgba(color, (uint32_t)to, seconds);
    case A_SETTER:
        return cq_tween_call(set, &received, 0, to, seconds);
    case AN_ANGLE:
        return cq_tween(&x, to, seconds, .angle = 1000);
    default:
        return cq_chase(&x, 1, &goals[to], seconds);
    }
}

static double value_of(int type)
{
    const double values[TYPES] = {column, heat, vector[4], color[3], received, x, x};
    return values[type];
}

static void forget_value(int type)
{
    const void *addresses[TYPES] = {&column, &heat, &vector[4], &color[3], &received, &x, &x};
    cq_forget(q, addresses[type], 1);
}

TEST_EACH(every_type_moves_and_lands_and_is_a_tween_to_the_inspector, TYPES)
{
    cq_id id = cq_add(q, tween_of(_i, 200, 4));
    cq_update(q, 1);
    ck_assert(value_of(_i) == 50 && cq_next_due(q) == 0);
    ck_assert(info_of(id).traits == CQ_TRAIT_TWEEN && info_of(id).duration == 4);
    cq_update(q, 9);
    ck_assert(value_of(_i) == 200 && cq_next_due(q) == INFINITY);
    cq_add(q, tween_of(_i, 7, 0));
    cq_update(q, 0);
    ck_assert(value_of(_i) == 7 && !cq_count(q));
}
END_TEST

TEST_EACH(every_type_stops_at_the_instant_of_a_cancel_or_a_pause, 2 * TYPES)
{
    cq_run(q, cq_named("it", tween_of(_i / 2, 200, 4)));
    cq_run(q, cq_seq(cq_delay(1), cq_call(_i % 2 ? cancel_named : pause_named, "it")));
    cq_update(q, 9);
    ck_assert_double_eq(value_of(_i / 2), 50);
    resume_named(q, "it");
    cq_speed(q, cq_find(q, "it"), 2);
    cq_update(q, 1);
    ck_assert_double_eq(value_of(_i / 2), _i % 2 ? 50 : 150);
}
END_TEST

TEST_EACH(every_type_lands_in_a_skip, TYPES)
{
    cq_id id = cq_add(q, tween_of(_i, 200, 4));
    cq_update(q, 1);
    cq_skip(q, id);
    ck_assert_double_eq(value_of(_i), 200);
}
END_TEST

TEST_EACH(every_type_is_taken_over_for_good, TYPES)
{
    cq_id older = cq_run(q, tween_of(_i, 200, 4));
    cq_run(q, cq_seq(cq_delay(1), tween_of(_i, 100, 2)));
    cq_update(q, 2);
    ck_assert_double_eq(value_of(_i), _i == A_SETTER ? 50 : 75);
    ck_assert(info_of(older).overruled);
    cq_update(q, 9);
    ck_assert_double_eq(value_of(_i), 100);
}
END_TEST

TEST_EACH(no_type_is_written_by_a_forget_or_by_a_cancel_between_updates, 2 * TYPES)
{
    cq_id id = cq_add(q, cq_seq(tween_of(_i / 2, 200, 4), tween_of(_i / 2, 9, 0)));
    cq_update(q, 1);
    x = vector[4] = 3;
    heat = received = column = color[3] = 3;
    if (_i % 2)
        cq_cancel(q, id);
    else
        forget_value(_i / 2);
    cq_update(q, 9);
    ck_assert(value_of(_i / 2) == 3 && !cq_count(q));
}
END_TEST

static void log_exact_values(cq_queue *queue, void *unused)
{
    (void)unused;
    char text[80];
    snprintf(text, sizeof text, "%d,%g,%08x,%g", cq_value(queue, &column), cq_value(queue, &heat),
             (unsigned)cq_value_rgba(queue, color), cq_value(queue, &vector[4]));
    note(queue, text);
}

TEST(cq_value_is_exact_for_every_type_in_the_middle_of_an_update)
{
    cq_add(q, cq_par(tween_of(AN_INT, 9, 4), tween_of(A_DOUBLE, 9, 4), tween_of(A_VECTOR, 9, 4),
                     cq_tween_rgba(color, 0x4080C0FF, 4),
                     cq_seq(cq_delay(1), cq_call(log_exact_values, NULL))));
    cq_update(q, 9);
    assert_logged("2,2.25,10203040,2.25@1");
}
END_TEST

TEST(an_int_rounds_to_nearest_on_both_sides_of_zero_and_keeps_every_digit)
{
    int up = 0, down = 0, large = 2000000001, offset = 5;
    cq_add(q,
           cq_par(cq_tween(&up, 10, 10), cq_tween(&down, -10, 10), cq_tween(&large, 2000000011, 10),
                  cq_tween(&offset, 2.6, 1, .relative = true)));
    cq_update(q, 1.4);
    ck_assert(up == 1 && down == -1 && large == 2000000002 && offset == 8);
    cq_update(q, 0.2);
    ck_assert(up == 2 && down == -2 && large == 2000000003);
}
END_TEST

TEST(an_int_or_a_colour_is_clamped_when_its_easing_overshoots)
{
    int high = 0, low = 0;
    color[0] = 255;
    cq_add(q, cq_par(cq_tween(&high, INT_MAX, 1, .ease = CQ_OUT_BACK),
                     cq_tween(&low, INT_MIN, 1, .ease = CQ_OUT_BACK),
                     cq_tween_rgba(color, 0x00FF0064, 1, .ease = CQ_OUT_BACK)));
    cq_update(q, 0.8);
    ck_assert(high == INT_MAX && low == INT_MIN);
    ck_assert(color[0] == 0 && color[1] == 255 && color[2] == 0 && color[3] == 105);
}
END_TEST

static double squared(double progress, void *unused)
{
    (void)unused;
    return progress * progress;
}

TEST(a_double_keeps_its_precision_and_takes_a_curve)
{
    heat = 1e15;
    cq_add(q, cq_tween(&heat, 1e15 + 4, 1, .curve = squared));
    cq_update(q, 0.5);
    ck_assert_double_eq(heat, 1e15 + 1);
}
END_TEST

TEST(a_void_pointer_is_a_float)
{
    cq_add(q, cq_tween((void *)&x, 1.5, 0));
    cq_update(q, 0);
    ck_assert_float_eq(x, 1.5F);
}
END_TEST

static const struct {
    float from, to, quarter, three_quarters;
} turns[] = {{350, 10, 355, 5},      {10, 350, 5, 355},  {-170, 170, -175, 175},
             {170, -170, 175, -175}, {-10, 10, -5, 5},   {0, 180, 45, 135},
             {180, 0, 135, 45},      {10, 1110, 15, 25}, {1e20F, 1e21F, 0, 0}};

TEST_EACH(an_angle_goes_the_shorter_way_and_lands_exactly, COUNT(turns))
{
    bool is_exact = turns[_i].from < 1e9;
    x = turns[_i].from;
    cq_add(q, cq_tween(&x, turns[_i].to, 4, .angle = 360));
    cq_update(q, 1);
    ck_assert(is_exact ? x == turns[_i].quarter : isfinite(x));
    cq_update(q, 2);
    ck_assert(is_exact ? x == turns[_i].three_quarters : isfinite(x));
    cq_update(q, 2);
    ck_assert_float_eq(x, turns[_i].to);
}
END_TEST

TEST(an_int_angle_never_equals_a_full_turn_and_both_of_a_pair_turn)
{
    column = 7;
    vector[0] = 350;
    vector[1] = 10;
    cq_add(q, cq_par(cq_tween(&column, 1, 10, .angle = 8),
                     cq_tween_xy(vector, 10, 350, 16, .angle = 360)));
    cq_update(q, 4);
    ck_assert(column == 0 && vector[0] == 355 && vector[1] == 5);
}
END_TEST

TEST(a_relative_angle_turns_by_its_whole_offset)
{
    cq_add(q, cq_par(cq_tween(&x, 360, 4, .angle = 360, .relative = true),
                     cq_tween(&column, -270, 3, .angle = 360, .relative = true)));
    cq_update(q, 2);
    ck_assert(x == 180 && column == -180);
    cq_update(q, 2);
    ck_assert(x == 360 && column == -270);
}
END_TEST

TEST(a_vectors_destination_is_copied_and_may_be_relative)
{
    float to[3] = {1, 2, 3};
    vector[2] = 10;
    cq_add(q, cq_tween_n(vector, 3, to, 1, .relative = true, .ease = CQ_IN_QUAD));
    to[2] = 99;
    cq_update(q, 0.5);
    ck_assert(vector[0] == 0.25F && vector[2] == 10.75F && vector[3] == 0);
}
END_TEST

TEST_EACH(a_vector_loses_only_the_value_that_is_taken, 5)
{
    cq_add(q, cq_par(cq_tween_n(vector, 5, (float[]){8, 8, 8, 8, 8}, 4),
                     cq_seq(cq_delay(1), cq_tween(&vector[_i], 0, 2))));
    cq_update(q, 2);
    for (int i = 0; i < 5; i++)
        ck_assert_float_eq(vector[i], i == _i ? 1 : 4);
    cq_update(q, 9);
    for (int i = 0; i < 5; i++)
        ck_assert_float_eq(vector[i], i == _i ? 0 : 8);
}
END_TEST

TEST(a_vector_of_thousands_runs_in_a_loop)
{
    static float many[5001], to[5001] = {[5000] = 2};
    cq_add(q, cq_repeat(3, cq_tween_n(many, 5001, to, 1, .relative = true)));
    cq_update(q, 2.5);
    ck_assert_float_eq(many[5000], 5);
}
END_TEST

TEST_EACH(a_chase_follows_its_target_and_lands_on_it_at_any_step, 2)
{
    float hero[2] = {8, 0}, arrow[2] = {0, 0};
    cq_run(q, cq_chase(arrow, 2, hero, 2));
    cq_run(q, cq_tween_xy(hero, 8, 40, 4));
    run_for(_i ? 60 : 1, _i ? 1.0 / 60 : 1);
    ck_assert(arrow[0] == 4 && arrow[1] == 5);
    run_for(_i ? 180 : 1, _i ? 1.0 / 60 : 3);
    ck_assert(arrow[0] == 8 && arrow[1] == 20);
}
END_TEST

TEST(a_chase_sees_what_the_game_writes_and_ends_with_its_target)
{
    cq_add(q, cq_chase(&x, 1, &y, 4));
    y = 8;
    cq_update(q, 1);
    y = -8;
    cq_update(q, 1);
    ck_assert_float_eq(x, -4);
    cq_forget(q, &y, sizeof y);
    ck_assert_uint_eq(cq_count(q), 0);
}
END_TEST

TEST_EACH(a_paused_chase_stands_still_for_cq_value_and_for_a_takeover, 2)
{
    cq_run(q, cq_tween(&y, 100, 10));
    cq_id chase = cq_run(q, cq_chase(&x, 1, &y, 2));
    cq_update(q, 1);
    if (_i)
        cq_speed(q, chase, 0);
    else
        cq_pause(q, chase);
    cq_update(q, 5);
    ck_assert(x == 5 && cq_value(q, &x) == 5);
    cq_run(q, cq_tween(&x, 0, 5));
    cq_update(q, 1);
    ck_assert_float_eq(x, 4);
}
END_TEST

TEST(a_chase_of_no_length_lands_on_its_target)
{
    y = 7;
    cq_run(q, cq_chase(&x, 1, &y, 0));
    cq_update(q, 0);
    ck_assert_float_eq(x, 7);
}
END_TEST

TEST(two_that_chase_each_other_meet)
{
    y = 9;
    cq_add(q, cq_par(cq_chase(&x, 1, &y, 1), cq_chase(&y, 1, &x, 1)));
    run_for(61, 1.0 / 60);
    ck_assert(x == y && x > 4 && x < 5);
}
END_TEST

TEST(a_setter_is_called_once_an_update_and_before_what_follows_its_landing)
{
    cq_add(q, cq_seq(cq_delay(1), cq_tween_call(set, &heat, 10, 20, 2),
                     cq_tween(&heat, 1, 0, .relative = true)));
    cq_update(q, 0.5);
    ck_assert_int_eq(setter_calls, 0);
    cq_update(q, 1);
    ck_assert(setter_calls == 1 && heat == 12.5);
    cq_update(q, 9);
    ck_assert(setter_calls == 2 && heat == 21);
}
END_TEST

TEST(a_tween_that_takes_over_from_a_setter_starts_at_its_present_value)
{
    cq_id setter = cq_run(q, cq_tween_call(set, &heat, 0, 100, 4));
    ck_assert_ptr_eq(info_of(setter).borrowed, &heat);
    cq_run(q, cq_seq(cq_delay(1), cq_tween(&heat, 1, 0, .relative = true)));
    cq_update(q, 9);
    ck_assert_double_eq(heat, 26);
}
END_TEST

static void set_x(void *unused, double value)
{
    (void)unused;
    x = (float)value;
}

TEST(setters_without_data_take_over_only_from_the_same_setter)
{
    cq_add(q, cq_par(cq_tween_call(set, NULL, 0, 1, 9), cq_tween_call(set_x, NULL, 0, 2, 9),
                     cq_tween_call(set, NULL, 0, 3, 1)));
    cq_update(q, 9);
    ck_assert(x == 2 && received == 3);
}
END_TEST

static void die_at_zero(void *health, double value)
{
    *(double *)health = value;
    if (value > 0)
        return;
    cq_forget(q, health, sizeof(double));
    cq_forget(q, &received, sizeof received);
    cq_run(q, NOTE("died"));
}

TEST(a_setter_may_forget_itself_and_others_whose_calls_are_due)
{
    cq_run(q, cq_seq(cq_tween_call(die_at_zero, &heat, 1, -1, 2), NOTE("on")));
    cq_run(q, cq_tween_call(set, &received, 0, 1, 2));
    cq_update(q, 1);
    assert_logged("on@1 died@1");
    ck_assert(setter_calls == 0 && cq_count(q) == 0);
}
END_TEST

static void cancel_newer(void *unused, double value)
{
    (void)unused;
    (void)value;
    cancel_named(q, "newer");
}

TEST_EACH(a_setter_may_cancel_the_tween_that_takes_it_over, 2)
{
    cq_run(q, cq_tween_call(cancel_newer, _i ? (void *)&column : &x, 0, 1, 9));
    cq_run(q, cq_named("newer", _i ? cq_tween(&column, 5, 1) : cq_tween(&x, 5, 1)));
    cq_update(q, 2);
    ck_assert(x == 0 && column == 0 && cq_count(q) == 1);
}
END_TEST

TEST(options_whose_size_is_0_are_read_as_the_first_release_had_them)
{
    x = 350;
    cq_tween_options options = {.ease = CQ_IN_QUAD, .relative = true, .angle = 360};
    cq_add(q, cq_tween_at(CQ_HERE, &x, 400, 1, &options));
    cq_update(q, 0.5);
    ck_assert_float_eq(x, 450);
}
END_TEST

static void assert_text(cq_task *task, const char *text)
{
    cq_description description;
    ck_assert(cq_describe(q, cq_run(q, task), &description));
    ck_assert_str_eq(description.text, text);
}

TEST(each_type_describes_its_destination)
{
    assert_text(cq_tween(&column, 3, 1, .relative = true), "by 3 in 1 s");
    assert_text(tween_of(A_VECTOR, 5, 1), "to 1, 2, 3, 4 and 1 more in 1 s");
    assert_text(cq_tween_rgba(color, 0xFF880001, 2), "to #ff880001 in 2 s");
    assert_text(cq_chase(&x, 1, &y, 1, .ease = CQ_IN_SINE), "to a moving target in 1 s, in sine");
}
END_TEST

static void assert_refused(cq_task *task, const char *error)
{
    ck_assert(!cq_add(q, task).bits);
    assert_error_has(error);
}

TEST(each_type_refuses_what_it_cannot_do)
{
    assert_refused(cq_tween(&column, 3e9, 1),
                   "cq_tween: the destination is NaN or too large for an");
    assert_refused(cq_tween(&column, -3e9, 1), "too large for an int");
    assert_refused(cq_tween(&heat, INFINITY, 1), "cq_tween: the destination is infinite or NaN");
    assert_refused(cq_tween((int *)NULL, 1, 1), "the value's address is null");
    assert_refused(cq_tween(&x, 1, 1, .angle = -1), "cq_tween: .angle is negative");
    assert_refused(cq_tween(&x, 1, 1, .angle = INFINITY), ".angle is negative, infinite or NaN");
    assert_refused(cq_tween_n(vector, 0, &x, 1), "cq_tween_n: the count is not from 1");
    assert_refused(cq_tween_n(vector, (size_t)-1, &x, 1), "the count is not from 1 to 1,000,000");
    assert_refused(cq_tween_n(vector, 2, (float[]){1, NAN}, 1), "the destination is NaN");
    assert_refused(cq_chase(vector, 1, NULL, 1), "cq_chase: the destination's address is null");
    assert_refused(cq_chase(&x, 1, &y, 1, .relative = true), "a chase cannot be .relative");
    assert_refused(cq_tween_rgba(color, 0, 1, .angle = 1), "a colour cannot have an .angle");
    assert_refused(cq_tween_rgba(color, 0, -1), "cq_tween_rgba: the time is negative");
    assert_refused(cq_tween_call(NULL, &x, 0, 1, 1), "cq_tween_call: the setter is null");
    assert_refused(cq_tween_call(set, &x, NAN, 1, 1), "the start or the destination is infinite");
    assert_refused(cq_tween_call(set, &x, 0, NAN, 1), "the start or the destination is infinite");
}
END_TEST

TEST(watches_follow_a_pointer_to_text)
{
    const char *name = "Ada";
    char label[4] = "orc", *none = NULL, text[8];
    cq_watch(q, "name", &name);
    cq_watch(q, "label", &label);
    cq_watch(q, "none", &none);
    name = "Bo";
    const char *expected[] = {"Bo", "orc", ""};
    for (size_t i = 0; i < COUNT(expected); i++) {
        cq_watched(q, i, text, sizeof text);
        ck_assert_str_eq(text, expected[i]);
    }
}
END_TEST
