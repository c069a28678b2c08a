/* Presses and signals. */
#include "rig.h"

TEST(a_press_reaches_every_wait_that_is_running)
{
    cq_add(q, cq_par(cq_seq(cq_key('a'), NOTE("a")), cq_seq(cq_key(CQ_ANY_KEY), NOTE("any")),
                     cq_seq(cq_key('b'), NOTE("b"))));
    cq_update(q, 1);
    cq_press(q, 'a');
    cq_update(q, 1);
    assert_logged("a@1 any@1");
    ck_assert_int_eq(cq_last_key(q), 'a');
}
END_TEST

static void note_key(cq_queue *queue, void *unused)
{
    (void)unused;
    char name[CQ_KEY_NAME_SIZE];
    log_entry(cq_key_name(cq_last_key(queue), name), cq_now(queue));
}

TEST(presses_are_delivered_in_order)
{
    cq_add(q, cq_forever(cq_seq(cq_key(CQ_ANY_KEY), cq_call(note_key, NULL))));
    cq_update(q, 0);
    const int keys[] = {'z', CQ_KEY_UP, 0xE9, 0x1F600, CQ_KEY_F1 + 11, ' ', 0x9B};
    for (size_t i = 0; i < COUNT(keys); i++)
        cq_press(q, keys[i]);
    cq_update(q, 0);
    assert_logged("z@0 up@0 é@0 😀@0 f12@0 space@0 U+009B@0");
}
END_TEST

TEST(an_unwanted_press_is_dropped)
{
    cq_add(q, cq_seq(cq_delay(1), cq_key('k'), NOTE("A")));
    cq_update(q, 0);
    cq_press(q, 'k');
    run_for(3, 1);
    assert_logged("");
}
END_TEST

TEST(a_wait_added_since_the_last_update_does_not_see_a_press)
{
    cq_add(q, cq_seq(cq_key('k'), NOTE("old")));
    cq_update(q, 0);
    cq_add(q, cq_seq(cq_key('k'), NOTE("behind")));
    cq_run(q, cq_seq(cq_key('k'), NOTE("beside")));
    cq_press(q, 'k');
    cq_press(q, 'k');
    cq_update(q, 1);
    assert_logged("old@0");
    cq_press(q, 'k');
    cq_update(q, 1);
    assert_logged("old@0 behind@1 beside@1");
}
END_TEST

TEST(one_press_wins_a_race_of_two_waits_once)
{
    cq_add(q, cq_race(cq_seq(cq_key('k'), NOTE("A")), cq_seq(cq_key('k'), NOTE("B"))));
    cq_update(q, 0);
    cq_press(q, 'k');
    cq_update(q, 0);
    assert_logged("A@0");
}
END_TEST

TEST(a_signal_from_a_callback_arrives_at_that_instant_before_the_next_event)
{
    cq_add(q, cq_par(cq_seq(cq_wait("go"), NOTE("woken"), cq_wait("go"), NOTE("again")),
                     cq_seq(cq_wait("stop"), NOTE("wrong")),
                     cq_seq(cq_delay(1), cq_call(send, "go")), cq_seq(cq_delay(1), NOTE("next"))));
    cq_update(q, 5);
    assert_logged("woken@1 next@1");
}
END_TEST

TEST(signal_names_are_copied)
{
    char name[] = "door";
    cq_add(q, cq_seq(cq_wait(name), NOTE("A")));
    cq_update(q, 0);
    cq_signal(q, name);
    name[0] = 'p';
    cq_update(q, 0);
    assert_logged("A@0");
}
END_TEST

TEST(what_a_press_sends_arrives_before_the_next_press)
{
    cq_add(q, cq_par(cq_seq(cq_key('a'), cq_call(send, "open")),
                     cq_seq(cq_wait("open"), cq_key('b'), NOTE("B"))));
    cq_update(q, 0);
    cq_press(q, 'a');
    cq_press(q, 'b');
    cq_update(q, 0);
    assert_logged("B@0");
}
END_TEST
