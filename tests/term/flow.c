/* Flow control, against a simulated link with endless buffers. */
#include "../../src/term/flow.h"
#include "../support/suite.h"

#include <math.h>

typedef struct {
    double bytes_a_second, one_way_seconds;
    size_t frame_bytes;
    bool mute;
    bool key_held;
    double slows_at; /* to 7,000 bytes a second; 0 for never */
    int lost_answer; /* counted from 1 */
} line;

/* Of the second half of a 30 s scene, but for the queue, which is the worst of all of it. */
typedef struct {
    double frames_a_second, longest_queue, late_queue;
} result;

static result simulate(line wire)
{
    static double answers[2000];
    int asked = 0, answered = 0;
    double free_at = 0;
    result seen = {0};
    flow link;
    flow_open(&link, 0);
    answers[asked++] = 2 * wire.one_way_seconds;
    for (int tick = 0; tick < 30 * 60; tick++) {
        double now = tick / 60.0;
        for (; !wire.mute && answered < asked && answers[answered] <= now; answered++)
            if (answered + 1 != wire.lost_answer)
                flow_answer(&link, answers[answered]);
        if (wire.key_held)
            flow_hurry(&link);
        if (flow_clears_at(&link, now) > now)
            continue;
        bool slowed = wire.slows_at > 0 && now >= wire.slows_at;
        free_at =
            fmax(free_at, now) + (double)wire.frame_bytes / (slowed ? 7000 : wire.bytes_a_second);
        if (flow_send(&link, wire.frame_bytes, now))
            answers[asked++] = free_at + 2 * wire.one_way_seconds;
        seen.longest_queue = fmax(seen.longest_queue, free_at - now);
        if (now >= 15) {
            seen.frames_a_second += 1 / 15.0;
            seen.late_queue = fmax(seen.late_queue, free_at - now);
        }
    }
    return seen;
}

static const size_t frame_sizes[] = {150, 600, 1500};

TEST_EACH(a_slow_link_queues_under_half_a_second_and_stays_in_use, COUNT(frame_sizes))
{
    result seen = simulate((line){7000, 0.1, .frame_bytes = frame_sizes[_i]});
    ck_assert_double_lt(seen.longest_queue, 0.5);
    ck_assert_double_gt(seen.frames_a_second * (double)frame_sizes[_i], 7000 * 0.45);
}
END_TEST

TEST(a_held_key_does_not_flood_a_slow_link)
{
    ck_assert_double_lt(simulate((line){7000, 0.1, 1500, .key_held = true}).longest_queue, 0.7);
}
END_TEST

TEST(a_fast_link_drops_no_frame_however_far_it_goes)
{
    ck_assert_double_gt(simulate((line){1e7, 0.0005, .frame_bytes = 4000}).frames_a_second, 59.9);
    ck_assert_double_gt(simulate((line){1e7, 0.15, .frame_bytes = 4000}).frames_a_second, 59.9);
}
END_TEST

TEST(a_link_that_slows_down_is_followed)
{
    ck_assert_double_lt(simulate((line){1e7, 0.1, 1000, .slows_at = 5}).late_queue, 0.5);
}
END_TEST

TEST(a_terminal_that_never_answers_gets_every_frame)
{
    ck_assert_double_gt(simulate((line){1e7, 0, 4000, .mute = true}).frames_a_second, 59.9);
}
END_TEST

TEST(a_lost_answer_is_got_over)
{
    ck_assert_double_gt(simulate((line){1e7, 0.001, 4000, .lost_answer = 3}).frames_a_second, 59.9);
}
END_TEST

TEST(frames_are_cut_only_while_large_ones_come_back_late)
{
    flow link;
    flow_open(&link, 0);
    flow_answer(&link, 0.2);
    flow_send(&link, 7000, 1);
    ck_assert_uint_eq(flow_allowance(&link), 0);
    flow_answer(&link, 2.2);
    ck_assert(flow_allowance(&link) > 0 && flow_allowance(&link) < 1400);
    flow_send(&link, 1000, 3);
    flow_answer(&link, 3.201);
    ck_assert_uint_eq(flow_allowance(&link), 0);
}
END_TEST

TEST(small_frames_share_a_query)
{
    flow link;
    flow_open(&link, 0);
    flow_answer(&link, 0.001);
    int queries = 0;
    for (int frame = 0; frame < 128; frame++)
        queries += flow_send(&link, 8, 0.002);
    ck_assert_int_eq(queries, 4);
}
END_TEST
