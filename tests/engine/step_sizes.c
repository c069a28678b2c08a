/* Random programs whose callbacks do anything at all, played at several step sizes. */
#include "chaos.h"
#include "rig.h"

enum { SEEDS_A_ROUND = 400, PROGRAM_SIZE = 3000 };

static size_t write_program(int seed, uint8_t bytes[PROGRAM_SIZE])
{
    uint64_t state = (uint64_t)seed;
    for (int i = 0; i < PROGRAM_SIZE; i++)
        bytes[i] = (uint8_t)random_below(&state, 256);
    return PROGRAM_SIZE - (size_t)seed % 2;
}

TEST_EACH(step_size_changes_no_call_no_time_and_no_value, 4)
{
    uint8_t bytes[PROGRAM_SIZE];
    int callbacks = 0, deaths = 0;
    for (int seed = _i * SEEDS_A_ROUND; seed < (_i + 1) * SEEDS_A_ROUND; seed++) {
        size_t size = write_program(seed, bytes);
        chaos_result coarse = chaos_play(bytes, size, 1);
        if (chaos_play(bytes, size, 7).digest != coarse.digest ||
            chaos_play(bytes, size, 60).digest != coarse.digest)
            ck_abort_msg("seed %d", seed);
        callbacks += coarse.callbacks;
        deaths += coarse.deaths;
    }
    ck_assert_int_gt(deaths, SEEDS_A_ROUND);
    ck_assert_int_gt(callbacks, 30L * SEEDS_A_ROUND);
}
END_TEST

TEST_EACH(whatever_callbacks_do_each_start_has_one_stop_and_no_task_is_lost, 4)
{
    uint8_t bytes[PROGRAM_SIZE];
    int callbacks = 0;
    for (int seed = _i * SEEDS_A_ROUND; seed < (_i + 1) * SEEDS_A_ROUND; seed++)
        callbacks += chaos_play(bytes, write_program(seed, bytes), 0).callbacks;
    ck_assert_int_gt(callbacks, 30L * SEEDS_A_ROUND);
}
END_TEST
