/* However and whenever the scene's process dies, one call that does not wait reports it. */
#include "rig.h"

static const char *const before_dying[] = {
    "", "if (fork() == 0) for (;;) pause();", /* a copy of the process could keep its socket open */
};

TEST_EACH(a_death_at_rest_is_a_fault_at_once_and_the_play_can_go_on, COUNT(before_dying))
{
    start_with_scene("", format_text("%s %s return cq_seq(cq_say(0, \"Hi\"), cq_say(0, \"Bye\"));",
                                     NOTE_PROCESS, before_dying[_i]));
    const playback_status *now = open_kept();
    advance(100);
    ck_assert_int_eq(playback_work(scene.play, 0), PLAYBACK_AT_REST);
    kill_child();
    playback_work(scene.play, 0);
    assert_contains(now->fault, "SIGKILL");
    ck_assert_int_eq(arrive()->tick, 100);
    assert_contains(screen_text(), "Hi");

    kill_child(); /* the one that replayed up to the fault, for its picture */
    ck_assert(arrive()->fault && !now->busy);
    seek(100);
    press(CQ_KEY_ENTER);
    advance(60);
    ck_assert_ptr_null(now->fault);
    assert_contains(screen_text(), "Bye");
    finish();
}
END_TEST

TEST(a_painter_that_crashes_is_a_fault_before_any_replay_for_the_picture)
{
    start_with_scene("static void paint(cq_canvas *c, void *d) { if (c->time > 0.39) abort(); }",
                     "return cq_paint(paint, 0);");
    const playback_status *now = open_kept();
    advance(23);
    playback_advance(scene.play, 1);
    ck_assert(!playback_work(scene.play, 0));
    while (!now->fault) {
        wait_for_child();
        ck_assert(!playback_work(scene.play, 0));
    }
    assert_contains(now->fault, "while drawing at 0.4 s");
    ck_assert(arrive()->tick == 24 && !now->busy);
    finish();
}
END_TEST

TEST(a_fault_in_a_search_for_a_task_does_not_leave_auto_on_once_it_is_mended)
{
    static const char body[] =
        "return cq_seq(cq_say(0, \"Hi\"), cq_call(go, 0), cq_say(0, \"Bye\"),"
        "cq_named(\"far\", cq_delay(1)));";
    start_with_scene("ACTION(go) { abort(); }", body);
    const playback_status *now = open_kept();
    playback_search(scene.play, GOAL_TASK, 9999, "far");
    assert_contains(arrive()->fault, "SIGABRT");
    write_scene("a.c", "static void go(cq_queue *queue, void *data) {}", body);
    ck_assert(reload());
    ck_assert(!arrive()->fault && now->automatic == AUTO_OFF);
    finish();
}
END_TEST
