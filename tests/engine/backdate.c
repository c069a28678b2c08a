/* Reading how far waits have come, and bringing new ones to the same point. */
#include "../support/suite.h"

#include <cueline/inspect.h>

static cq_info info_of(cq_queue *queue, cq_id id)
{
    cq_info info = {.size = sizeof info};
    ck_assert(cq_inspect(queue, id, &info));
    return info;
}

TEST(running_tasks_are_listed_with_their_parts_and_their_own_time)
{
    cq_queue *queue = cq_queue_new();
    cq_id top = cq_run(queue, cq_seq(cq_delay(1), cq_delay_at(CQ_PART, 8), cq_delay(9)));
    cq_id other = cq_run(queue, cq_key('x'));
    cq_speed(queue, top, 2);
    cq_update(queue, 2);
    cq_id part = cq_next_running(queue, top, top);
    ck_assert(info_of(queue, part).duration == 8 && info_of(queue, part).elapsed == 3);
    ck_assert(!info_of(queue, top).order && info_of(queue, other).order > 0);
    ck_assert(info_of(queue, other).order < info_of(queue, part).order);
    ck_assert(!cq_next_running(queue, top, part).bits && !cq_next_running(queue, top, other).bits);
    cq_queue_free(queue);
}
END_TEST

TEST_EACH(a_backdated_tween_goes_on_from_there_paused_or_not, 2)
{
    cq_queue *queue = cq_queue_new();
    float value = 0;
    cq_id tween = cq_run(queue, cq_tween(&value, 8, 4));
    cq_update(queue, 0);
    if (_i)
        cq_pause(queue, tween);
    cq_backdate(queue, tween, 1, 1);
    cq_resume(queue, tween);
    cq_update(queue, 1);
    ck_assert_float_eq(value, 4);
    cq_update(queue, 2);
    ck_assert(value == 8 && cq_finished(queue, tween));
    cq_backdate(queue, tween, 1, -1);
    ck_assert_ptr_nonnull(cq_error(queue));
    cq_queue_free(queue);
}
END_TEST

TEST_EACH(the_wait_with_the_lower_order_ends_first, 2)
{
    cq_queue *queue = cq_queue_new();
    float last = 0;
    for (int i = 1; i <= 2; i++) {
        cq_id tree = cq_run(queue, cq_seq(_i ? cq_key('x') : cq_delay(1), cq_tween(&last, i, 0)));
        cq_update(queue, 0);
        cq_backdate(queue, cq_next_running(queue, tree, tree), (uint64_t)(900 - i), 0);
    }
    cq_press(queue, 'x');
    cq_update(queue, 1);
    ck_assert_float_eq(last, 1);
    cq_queue_free(queue);
}
END_TEST
