/* Seeking, new futures, faults and reloading. */
#include "rig.h"

#include "../../src/take/screen.h"

#include <math.h>

static const char three_lines[] =
    "return cq_seq(cq_delay(1), cq_say(0, \"First\"), cq_say(0, \"Second\"), cq_choose(\"Pick\","
    "cq_option(\"L\", cq_say(0, \"Left\")), cq_option(\"R\", cq_say(0, \"Right\"))));";

/* Ends at tick 241, with the menu open. */
static void read_two_lines(void)
{
    advance(120);
    press(CQ_KEY_ENTER);
    advance(119);
    press(CQ_KEY_ENTER);
}

static const char *whole_state(void)
{
    buffer text = {0};
    screen_write(playback_screen(scene.play), &text);
    const char *state = format_text("%s%s", buffer_text(&text), tree_text());
    buffer_release(&text);
    return state;
}

static void compare_seeking_with_playing(const char *demo)
{
    enum { STOPS = 12, STRIDE = 431 };
    const char *played[STOPS];
    const char *path = format_text("%s/%s.take", paths_demo_sources(), demo);
    open_with(demo, (arguments){.take = path, .given = OPTION_AUTO});
    for (int stop = 0; stop < STOPS; stop++) {
        for (int tick = 0; stop > 0 && tick < STRIDE; tick++)
            advance(1);
        played[stop] = whole_state();
    }
    for (int stop = STOPS - 1; stop >= 0; stop--) {
        seek((int64_t)stop * STRIDE);
        ck_assert_msg(strcmp(whole_state(), played[stop]) == 0, "%s differs at tick %d", demo,
                      stop * STRIDE);
    }
    finish();
}

TEST(in_every_demo_seeking_to_a_tick_equals_playing_to_it)
{
    buffer names = {0};
    paths_list_demos(&names);
    ck_assert_int_ge(count_of(buffer_text(&names), " ") + 1, 3);
    for (char *rest = names.bytes; rest;)
        compare_seeking_with_playing(strsep(&rest, " "));
    buffer_release(&names);
}
END_TEST

TEST(a_rewind_resets_statics_and_the_log_and_tells_the_scene)
{
    start_with_scene(
        "ACTION(go) { static int n; printf(\"%d:%d \", ++n, cq_replaying(cq_stage_of(queue))); }",
        "return cq_forever(cq_seq(cq_delay(1), cq_call(go, 0)));");
    open_kept();
    advance(150);
    ck_assert_str_eq(playback_now(scene.play)->log, "1:0 2:0 ");
    seek(90);
    ck_assert_str_eq(playback_now(scene.play)->log, "1:1 ");
    advance(120);
    ck_assert_str_eq(playback_now(scene.play)->log, "1:1 2:1 3:0 ");
    finish();
}
END_TEST

TEST(the_future_replays_after_a_rewind_until_new_input_replaces_it)
{
    start_with_scene("", three_lines);
    const playback_status *now = open_kept();
    read_two_lines();
    press('1');
    advance(60);
    seek(0);
    ck_assert_int_eq(now->furthest, 302);
    advance(302);
    assert_contains(screen_text(), "Left");
    ck_assert_ptr_null(now->old_take);

    seek(241);
    press('2');
    advance(60);
    assert_contains(screen_text(), "Right");
    assert_contains(run_cueline("shot", now->take_file, "--at", "5").out, "Right");
    assert_contains(run_cueline("shot", now->old_take, "--at", "5").out, "Left");
    seek(301);
    assert_contains(screen_text(), "Right");
    finish();
}
END_TEST

TEST(the_status_tells_the_player_how_long_to_sleep_and_whose_q_is)
{
    start_with_scene(
        "", "return cq_seq(cq_delay(2), cq_key(CQ_ANY_KEY), cq_key('q'), cq_ask(\"?\", \"v\"));");
    const playback_status *now = open_kept();
    advance(30);
    ck_assert_int_eq(now->due_in, 90);
    advance(90);
    ck_assert(now->due_in == NEVER && !now->wants_q);
    press('x');
    ck_assert(now->wants_q && !now->deciding);
    press('q');
    ck_assert(now->wants_q && now->deciding);
    press(CQ_KEY_ENTER);
    ck_assert(now->ended);
    finish();
}
END_TEST

TEST(presses_given_at_once_each_get_a_tick)
{
    start_with_scene("", "return cq_seq(cq_ask(\"?\", \"v\"), cq_delay(1));");
    const playback_status *now = open_kept();
    playback_advance(scene.play, 1);
    for (const char *key = "Ada\n"; *key; key++)
        queue_press(*key);
    playback_want(scene.play, RUNNER_VARIABLES, true);
    ck_assert_int_eq(arrive()->tick, 5);
    const runner_item *variables;
    ck_assert_uint_eq(playback_list(scene.play, RUNNER_VARIABLES, &variables), 1);
    ck_assert_str_eq(variables[0].value, "Ada");
    assert_contains(read_file(now->take_file), "press d tick 2 task ask:1 waited 2");
    finish();
}
END_TEST

TEST(settings_and_a_skip_to_the_next_decision_are_replayed)
{
    start_with_scene("", three_lines);
    const playback_status *now = open_kept();
    give(STEP_SPEED, speed_of_factor(0.25));
    give(STEP_AUTO, AUTO_DIALOGUE);
    ck_assert_int_eq(arrive()->tick, 0);
    give(STEP_HURRY, 0);
    ck_assert(arrive()->deciding);
    ck_assert_int_le(now->tick, 66);
    advance(600);
    ck_assert(now->deciding);
    press('2');
    advance(10);
    const char *state = whole_state();
    assert_lacks(screen_text(), "Right");
    int64_t tick = now->tick;
    seek(0);
    seek(tick);
    ck_assert_str_eq(whole_state(), state);
    advance(600);
    ck_assert(now->ended);

    playback_restart(scene.play);
    ck_assert(arrive()->tick == 0 && now->furthest == 0 && now->old_take);
    ck_assert(now->automatic == AUTO_DIALOGUE && now->text_speed == 0.25);
    advance(6000);
    ck_assert(now->deciding);
    finish();
}
END_TEST

TEST(a_skip_from_the_inspector_is_recorded_with_its_task)
{
    start_with_scene(
        "ACTION(go) { printf(\"%llu\", (unsigned long long)cq_find(queue, \"long\").bits); }",
        "return cq_seq(cq_call(go, 0), cq_named(\"long\", cq_delay(50)), cq_delay(1));");
    const playback_status *now = open_kept();
    advance(30);
    playback_give(scene.play,
                  (scene_input){STEP_SKIP, .task = (cq_id){
                                               strtoull(playback_now(scene.play)->log, NULL, 10)}});
    advance(100);
    ck_assert(now->ended);
    assert_traced(run_cueline("trace", now->take_file), "skipped", "long", 0.5);
    finish();
}
END_TEST

TEST(searches_stop_at_an_event_or_a_task_and_pass_dialogue_on_the_way)
{
    start_with_scene(
        "",
        "return cq_seq(cq_delay(1), cq_say(0, \"Hi\"), cq_named(\"late\", cq_say(0, \"Bye\")));");
    const playback_status *now = open_kept();
    advance(1);
    playback_search(scene.play, GOAL_EVENT, 1000, NULL);
    ck_assert(arrive()->found && now->tick == 60);
    playback_search(scene.play, GOAL_TASK, 1000, "late");
    ck_assert(arrive()->found && now->automatic == AUTO_OFF);
    advance(600);
    assert_contains(screen_text(), "Bye");
    playback_search(scene.play, GOAL_EVENT, 1000, NULL);
    ck_assert(!arrive()->found);
    finish();
}
END_TEST

TEST(a_paste_is_one_input_and_one_tick)
{
    start_with_scene("", "return cq_seq(cq_ask(\"?\", \"v\", .limit = 9), cq_say(0, \"<{v}>\"));");
    const playback_status *now = open_with("a.c", (arguments){.record = "r.take"});
    advance(5);
    playback_give(scene.play, (scene_input){STEP_PASTE, .text = "Zo\u00eb \"#\" 1234"});
    ck_assert_int_eq(arrive()->tick, 6);
    press(CQ_KEY_ENTER);
    advance(60);
    ck_assert_int_eq(now->tick, 67);
    finish();
    assert_contains(read_file("r.take"), "\npaste \"Zo\u00eb \\\"#\\\" 1234\" tick 5 task ask:1");
    outcome again = run_cueline("shot", "r.take", "--at", "2", "--record", "r.take");
    assert_status(again, 0);
    assert_contains(again.out, "<Zo\u00eb \"#\" 1>");
}
END_TEST

TEST(inputs_that_never_reach_the_scene_are_counted)
{
    start_with_scene("", "return cq_forever(cq_key('x'));");
    const playback_status *now = open_kept();
    advance(10);
    for (int i = 0; i < 4100; i++)
        queue_press('x');
    ck_assert_uint_eq(arrive()->goal.inputs_lost, 4);
    ck_assert_int_eq(count_of(read_file(now->take_file), "press x"), 4096);
    queue_press('x');
    seek(5);
    playback_give(scene.play, (scene_input){STEP_SKIP, .task = {123456}});
    ck_assert_uint_eq(arrive()->goal.inputs_lost, 6);
    finish();
}
END_TEST

/* Looking for a text draws the stage, which runs the painter. */
TEST(a_rewind_does_not_look_again_for_what_a_wait_has_found)
{
    start_with_scene("static void paint(cq_canvas *c, void *d) { printf(\"p\"); }",
                     "return cq_race(cq_paint(paint, 0), cq_seq(cq_delay(5), cq_say(0, \"Hi\"),"
                     "cq_delay(99)));");
    write_file("a.take", "cueline take 1\nwait \"Hi\"\npress enter\nwait \"Never\"\n");
    const playback_status *now = open_with("a.c", (arguments){.take = "a.take"});
    seek(900);
    ck_assert_int_ge(count_of(now->log, "p"), 890);
    const char *tree = tree_text();
    seek(899);
    ck_assert_int_le(count_of(now->log, "p"), 3);
    advance(1);
    assert_same_lines(tree_text(), tree);

    write_scene("a.c", "", "return cq_seq(cq_say(0, \"Hi\"), cq_delay(99));");
    ck_assert(reload());
    ck_assert_int_eq(arrive()->tick, 600);
    finish();
}
END_TEST

TEST_EACH(going_back_from_a_search_leaves_nothing_of_it_in_force, 2)
{
    start_with_scene("ACTION(go) { usleep(1000); }",
                     "return cq_race(cq_forever(cq_call(go, 0)), cq_forever(cq_say(0, \"Hi\")));");
    const playback_status *now = open_kept();
    advance(30);
    const char *tree = tree_text();
    if (_i)
        give(STEP_HURRY, 0);
    else
        playback_search(scene.play, GOAL_TASK, 1000000, "nowhere");
    while (now->reached < 50)
        ck_assert(!playback_work(scene.play, 5));
    playback_cancel_seek(scene.play);
    ck_assert(arrive()->tick == 30 && now->automatic == AUTO_OFF);
    assert_same_lines(tree_text(), tree);
    advance(200);
    assert_contains(tree_text(), "pass 1");
    finish();
}
END_TEST

TEST(a_long_seek_can_be_halted_or_replaced)
{
    start_with_scene("ACTION(go) { usleep(1000); }", "return cq_forever(cq_call(go, 0));");
    const playback_status *now = open_kept();
    playback_seek(scene.play, 50000000);
    while (now->reached < 10)
        ck_assert(!playback_work(scene.play, 5));
    playback_halt(scene.play);
    ck_assert(arrive()->tick >= 10 && now->tick < 1000000);
    playback_seek(scene.play, 50000000);
    ck_assert(!playback_work(scene.play, 5));
    seek(3);
    ck_assert_int_eq(now->tick, 3);
    finish();
}
END_TEST

TEST(one_can_step_back_from_a_scene_that_is_spinning)
{
    start_with_scene("ACTION(go) { for (;;) pause(); }",
                     "return cq_seq(cq_delay(1), cq_call(go, 0));");
    const playback_status *now = open_kept();
    playback_advance(scene.play, 100);
    while (now->reached < 59)
        ck_assert(!playback_work(scene.play, 5));
    seek(30);
    ck_assert(now->tick == 30 && !now->fault);
    finish();
}
END_TEST

TEST(after_a_fault_one_can_step_back_or_mend_the_scene_and_go_on)
{
    static const char body[] =
        "return cq_seq(cq_say(0, \"Before\"), cq_call(go, 0), cq_say(0, \"After\"));";
    start_with_scene("ACTION(go) { abort(); }", body);
    const playback_status *now = open_kept();
    playback_advance(scene.play, 100);
    press(CQ_KEY_ENTER);
    assert_contains(now->fault, "a.c:3: call (go) crashed with SIGABRT");
    assert_contains(screen_text(), "Before");
    ck_assert(now->tick == 100 && now->cause->task.bits);
    seek(99);
    ck_assert_ptr_null(now->fault);
    advance(50);
    ck_assert(now->fault && now->tick == 100);

    write_scene("a.c", "static void go(cq_queue *queue, void *data) {}", body);
    ck_assert(reload());
    ck_assert(!arrive()->fault && now->tick == 100);
    advance(60);
    assert_contains(screen_text(), "After");
    finish();
}
END_TEST

TEST(a_reload_returns_to_the_same_moment_and_a_bad_one_changes_nothing)
{
    start_with_scene("", three_lines);
    const playback_status *now = open_kept();
    advance(120);
    press(CQ_KEY_ENTER);
    advance(59);
    write_scene("a.c", "", "oops");
    ck_assert(!reload());
    assert_contains(arrive()->build_error, "a.c:3");
    seek(179);
    advance(1);
    assert_contains(screen_text(), "Second");

    write_scene("a.c", "", "return cq_key('z');");
    ck_assert(reload());
    assert_contains(arrive()->stopped, "cannot reach task say:1");

    write_scene("a.c", "", "return cq_seq(cq_delay(5), cq_say(0, \"One\"), cq_say(0, \"Two\"));");
    ck_assert(reload());
    ck_assert(!arrive()->build_error && !now->stopped);
    ck_assert_int_eq(now->tick, 180 + 240);
    assert_contains(screen_text(), "Two");
    assert_contains(read_file(now->take_file), "press enter tick 360 ");
    finish();
}
END_TEST

TEST(the_watched_files_are_the_source_its_headers_and_its_art)
{
    enter_scratch_folder();
    write_file("my $parts/a #1.h", "");
    write_scene("a.c", "#include \"my $parts/a #1.h\"",
                "cq_object_new(stage, .file = \"missing.txt\"); return cq_seq();");
    open_kept();
    playback_want(scene.play, RUNNER_ART_FILES, true);
    arrive();
    buffer paths = {0};
    playback_list_files(scene.play, &paths);
    const char *files = "\n";
    for (size_t at = 0; at < paths.length; at += strlen(paths.bytes + at) + 1)
        files = format_text("%s%s\n", files, paths.bytes + at);
    buffer_release(&paths);
    assert_contains(files, "\na.c\n");
    assert_contains(files, "\nmy $parts/a #1.h\n");
    assert_contains(files, "missing.txt\n");
    finish();
}
END_TEST
