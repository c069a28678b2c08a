/* Running out of memory: each allocation of a play is failed in turn. */
#include "rig.h"

#include "../support/allocator.h"

/* Returns the tick at which the scene ended, or -1 if anything reported a failure. */
static int64_t play_and_rewind(void)
{
    arguments args = {.take = "a.take", .keys = "3:b", .record = "out.take"};
    if (session_open(&scene, "a.so", &args, false, NULL) != STATUS_OK)
        return -1;
    const playback_status *now = playback_now(scene.play);
    bool failed = false;
    for (int round = 0; round < 2; round++) {
        playback_seek(scene.play, 0);
        playback_advance(scene.play, 300);
        if (round == 0)
            queue_press('c');
        playback_advance(scene.play, 300);
        playback_work(scene.play, -1);
        failed |= now->fault || now->stopped || now->errors;
    }
    int64_t tick = now->tick;
    return session_close(&scene, STATUS_OK) == STATUS_OK && !failed ? tick : -1;
}

TEST(a_failed_allocation_is_reported_or_does_no_harm)
{
    start_with_scene("", "return cq_seq(cq_say(0, \"Hi\"), cq_key('b'), cq_key('c'));");
    write_file("a.take", "cueline take 1\nset v \"x\"\nwait \"Hi\"\npress enter\n");
    ck_assert_int_eq(run_cueline("build", "a.c", "-o", "a.so").status, 0);
    ck_assert_ptr_nonnull(freopen("/dev/null", "w", stderr));
    allocator_fail(-1, false);
    ck_assert_int_eq(play_and_rewind(), 301);
    long count = allocator.calls;
    const char *whole = read_file("out.take");
    for (long number = 0; number < 2 * count; number++) {
        allocator_fail(number / 2, number % 2);
        int64_t tick = play_and_rewind();
        allocator_fail(-1, false);
        ck_assert_msg(tick == -1 || (tick == 301 && strcmp(read_file("out.take"), whole) == 0),
                      "allocation %ld: tick %d, and\n%s", number / 2, (int)tick,
                      read_file("out.take"));
    }
}
END_TEST
