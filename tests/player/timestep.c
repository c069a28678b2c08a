/* The accumulator. */
#include "../../src/player/timestep.h"
#include "../support/suite.h"

#include <math.h>

static timestep running_at(double speed)
{
    timestep clock = {.speed = speed};
    timestep_run(&clock, true, 100);
    return clock;
}

TEST(uneven_wake_ups_lose_no_time)
{
    timestep clock = running_at(1);
    int64_t ticks = 0;
    for (int step = 1; step <= 10000; step++)
        ticks += timestep_collect(&clock, 100 + step * 0.007);
    ck_assert_int_eq(ticks, 70L * 60);
}
END_TEST

TEST(a_wake_up_at_the_deadline_finds_the_ticks_owed)
{
    timestep clock = running_at(0.25);
    ck_assert_double_eq_tol(timestep_deadline(&clock, 30, 60), 102, 1e-9);
    for (int frame = 0; frame < 1000; frame++)
        ck_assert_int_eq(timestep_collect(&clock, timestep_deadline(&clock, 1, 60)), 1);
}
END_TEST

TEST(fewer_frames_take_more_ticks_each)
{
    timestep clock = running_at(1), fast = running_at(16);
    ck_assert_int_eq(timestep_collect(&clock, timestep_deadline(&clock, 1, 10)), 6);
    ck_assert_int_eq(timestep_collect(&fast, timestep_deadline(&fast, 1, 60)), 16);
}
END_TEST

TEST(a_pause_a_key_and_time_forgiven_are_not_paid_for_twice)
{
    timestep clock = running_at(1);
    timestep_run(&clock, false, 100);
    ck_assert(isinf(timestep_deadline(&clock, 1, 60)));
    ck_assert_int_eq(timestep_collect(&clock, 150), 0);
    timestep_run(&clock, true, 200);
    timestep_borrow(&clock);
    timestep_forgive(&clock, 9);
    ck_assert_int_eq(timestep_collect(&clock, 210), 59);
}
END_TEST
