/* What each line of a take does, and how a recorded take fares on an edited scene. */
#include "../support/scenes.h"

static outcome trace_take(const char *lines)
{
    write_file("a.take", format_text("cueline take 1\n%s", lines));
    return run_cueline("trace", "a.c", "--take", "a.take");
}

TEST(a_key_is_delivered_at_its_very_time)
{
    start_with_scene("",
                     "return cq_seq(cq_named(\"a\", cq_key('a')), cq_named(\"b\", cq_key('b')));");
    outcome result = run_cueline("trace", "a.c", "--keys", "0:a 0.5:b 1.5:a 2.25:b");
    assert_status(result, 0);
    assert_traced(result, "finished", "a", 1.5);
    assert_traced(result, "finished", "b", 2.25);
}
END_TEST

TEST(keys_with_the_same_time_arrive_together)
{
    start_with_scene("", "return cq_named(\"all\", cq_repeat(3, cq_key(CQ_ANY_KEY)));");
    outcome result = run_cueline("trace", "a.c", "--keys", "1:a 1:b 1:c", "--record", "r.take");
    assert_traced(result, "finished", "all", 1);
    ck_assert_str_eq(run_cueline("trace", "r.take").out, result.out);
}
END_TEST

TEST(a_written_press_takes_a_tick_and_a_sleep_its_time)
{
    start_with_scene("",
                     "return cq_seq(cq_named(\"a\", cq_key('a')), cq_named(\"b\", cq_key('b')));");
    outcome result = trace_take("press a\nsleep 0.5\npress b\n");
    assert_status(result, 0);
    assert_traced(result, "finished", "a", 1.0 / 60);
    assert_traced(result, "finished", "b", 32.0 / 60);
}
END_TEST

TEST(wait_finds_text_that_the_box_has_wrapped)
{
    start_with_scene("", "cq_stage_resize(stage, 20, 10);"
                         "return cq_say(NULL, \"one two three four five six\");");
    outcome result = trace_take("wait \"two three four five six\"\npress enter\n");
    assert_status(result, 0);
}
END_TEST

TEST(type_answers_a_question_and_set_gives_a_variable)
{
    start_with_scene("", "return cq_seq(cq_ask(\"Name?\", \"n\"), cq_say(NULL, \"{hi}, {n}!\"));");
    outcome result =
        trace_take("set hi \"Good day\"\nwait \"Name?\"\ntype \"Zoë #1\"\npress enter\n"
                   "wait \"Good day, Zoë #1!\"\npress enter\n");
    assert_status(result, 0);
}
END_TEST

static const char long_menu[] =
    "cq_task *options[13] = {[12] = CQ_END};"
    "for (int i = 0; i < 12; i++) { char name[16]; sprintf(name, \"Door %d\", i + 1);"
    "  options[i] = cq_option(name, cq_named(name, cq_seq())); }"
    "return cq_seq(cq_delay(1), cq_choose_at(CQ_HERE, \"Which?\", options));";

TEST(choose_waits_for_the_menu_and_reaches_any_option)
{
    start_with_scene("", long_menu);
    assert_traced(trace_take("choose \"Door 1\"\n"), "started", "Door 1", 1);
    assert_traced(trace_take("choose 3\n"), "started", "Door 3", 1);
    assert_contains(trace_take("sleep 2\npress up\nchoose \"door 11\"\n").out, "Door 11");
}
END_TEST

static const struct {
    const char *lines, *message;
} cannot_be_met[] = {
    {"choose \"Window\"\n", "a.take:2: replay stopped at 1 s: the menu has no option \"Window\"; "
                            "it offers \"Door 1\", "},
    {"choose 13\n", "no option 13"},
    {"\nwait \"Never\"\n", "a.take:3: replay stopped at 1 s: the stage never shows \"Never\""},
    {"sleep 0.5\nexpect \"Which?\"\n", "a.take:3: replay stopped at 0.5 s: expected \"Which?\""},
    {"choose 1\nchoose 1\n", "no menu opens: the scene has ended"},
};

TEST_EACH(a_line_that_cannot_be_followed_stops_the_replay, COUNT(cannot_be_met))
{
    start_with_scene("", long_menu);
    outcome result = trace_take(cannot_be_met[_i].lines);
    assert_status(result, 1);
    assert_contains(result.err, cannot_be_met[_i].message);
}
END_TEST

TEST(a_written_skip_or_cancel_acts_once_its_task_runs)
{
    start_with_scene(
        "",
        "return cq_seq(cq_delay(1), cq_named(\"a\", cq_delay(5)), cq_named(\"b\", cq_delay(5)));");
    outcome result = trace_take("skip task delay:2\nsleep 1\ncancel task delay:3\n");
    assert_status(result, 0);
    assert_traced(result, "skipped", "a", 1);
    assert_traced(result, "cancelled", "b", 2 + 1.0 / 60);
}
END_TEST

/* ---- Edits ---- */

static outcome record_then_edit(const char *before, const char *keys, const char *after)
{
    start_with_scene("", before);
    outcome recorded = run_cueline("trace", "a.c", "--keys", keys, "--record", "a.take");
    assert_status(recorded, 0);
    ck_assert_str_eq(run_cueline("trace", "a.take").out, recorded.out);
    write_scene("a.c", "", after);
    return run_cueline("trace", "a.take");
}

static const struct {
    const char *lead_in;
    double starts;
} timings[] = {
    {"cq_delay(7)", 7},
    {"cq_delay(0.25)", 0.25},
    {"cq_seq(\n\ncq_delay(2), cq_par(cq_delay(1), cq_delay(3)))", 5},
    {"NULL", 0},
};

TEST_EACH(a_press_keeps_its_distance_from_the_start_of_its_wait, COUNT(timings))
{
    static const char rest[] =
        "cq_named(\"a\", cq_race(cq_key('a'), cq_delay(1))), cq_named(\"b\", cq_key('b'))";
    outcome result =
        record_then_edit(format_text("return cq_seq(cq_delay(2), %s);", rest), "2.5:a 4:b",
                         format_text("return cq_seq(%s, %s);", timings[_i].lead_in, rest));
    assert_status(result, 0);
    assert_traced(result, "finished", "a", timings[_i].starts + 0.5);
    assert_traced(result, "finished", "b", timings[_i].starts + 2);
}
END_TEST

TEST(a_press_in_a_loop_reaches_the_same_pass)
{
    static const char loop[] =
        "return cq_repeat(6, cq_race(cq_named(\"k\", cq_key('a')), cq_delay(1)));";
    outcome result = record_then_edit(loop, "4.5:a", loop);
    assert_traced(result, "finished", "k", 4.5);
}
END_TEST

static const char *const wordings[] = {
    "Hi", "A much longer line, which is still being typed when the presses used to come along.",
    "One[page]Two[page]Three[page]Four", "Slow [pause 9]words"};

TEST_EACH(reworded_dialogue_still_leads_to_the_same_option, COUNT(wordings))
{
    static const char form[] =
        "return cq_seq(cq_say(\"A\", \"%s\"), cq_choose(\"%s\","
        "cq_option(\"x\", cq_seq()), cq_option(\"y\", cq_named(\"y\", cq_seq()))));";
    outcome result = record_then_edit(format_text(form, "The first page[page]The second", "Well?"),
                                      "0.1:enter 0.5:enter 1.5:space 2:down 3:enter",
                                      format_text(form, wordings[_i], "So?"));
    assert_status(result, 0);
    ck_assert_double_gt(traced_time(result.out, "started", "y"), 0);
}
END_TEST

TEST(a_press_that_nobody_wanted_reaches_nobody_after_an_edit)
{
    outcome result = record_then_edit(
        "return cq_seq(cq_delay(2), cq_named(\"k\", cq_key(CQ_ANY_KEY)));", "1:x 4:y",
        "return cq_seq(cq_delay(0.5), cq_named(\"k\", cq_key(CQ_ANY_KEY)));");
    assert_traced(result, "finished", "k", 2.5);
}
END_TEST

static const struct {
    const char *scene, *message;
} breaking_edits[] = {
    {"return cq_key('b');", "a.c:3: key (b) waits for key b"},
    {"return cq_delay(3);", "the scene has ended"},
    {"return cq_seq(cq_race(cq_key('a'), cq_delay(0.5)), cq_delay(9));", "already over"},
    {"return cq_par(cq_forever(cq_delay(1)), cq_seq(cq_say(0, \"New\"), cq_key('a')));",
     "a.c:3: say"},
};

TEST_EACH(a_press_that_cannot_reach_its_wait_says_why, COUNT(breaking_edits))
{
    outcome result = record_then_edit("return cq_key('a');", "1:a", breaking_edits[_i].scene);
    assert_status(result, 1);
    assert_contains(result.err, "a.take:4: replay stopped");
    assert_contains(result.err, "this press of a cannot reach task key:1");
    assert_contains(result.err, breaking_edits[_i].message);
}
END_TEST

TEST(a_press_after_hours_of_play_still_replays)
{
    start_with_scene("", "return cq_seq(cq_delay(8000), cq_named(\"k\", cq_key('a')));");
    run_cueline("trace", "a.c", "--keys", "8001:a", "--limit", "9000", "--record", "a.take");
    assert_traced(run_cueline("trace", "a.take"), "finished", "k", 8001);
}
END_TEST

TEST(auto_goes_on_where_a_recorded_take_ends)
{
    start_with_scene("",
                     "return cq_seq(cq_named(\"a\", cq_key('a')), cq_named(\"b\", cq_key('b')));");
    run_cueline("trace", "a.c", "--keys", "3:a", "--record", "a.take");
    outcome result = run_cueline("trace", "a.take", "--auto");
    assert_status(result, 0);
    assert_traced(result, "finished", "a", 3);
    assert_traced(result, "finished", "b", 3.25);
}
END_TEST

static const char *const hidden_loops[] = {
    "cq_wrap(&kind, 0, cq_forever(BODY))",
    "cq_wrap(&kind, 0, cq_wrap(&kind, 0, cq_repeat(9, BODY)))",
    "cq_wrap(&kind, 0, cq_seq_at(CQ_PART, CQ_LIST(cq_forever_at(CQ_PART, BODY))))",
};

TEST_EACH(presses_in_a_wrapped_loop_replay, COUNT(hidden_loops))
{
    start_with_scene("static const cq_kind kind = {.name = \"mine\"};\n"
                     "#define BODY cq_seq(cq_named(\"a\", cq_key('a')), cq_delay(0.2))",
                     format_text("return %s;", hidden_loops[_i]));
    outcome first =
        run_cueline("trace", "a.c", "--keys", "1:a 2:a 3:a", "--at", "4", "--record", "r.take");
    assert_status(first, 0);
    outcome again = run_cueline("trace", "a.c", "--take", "r.take", "--at", "4");
    assert_status(again, 0);
    ck_assert_str_eq(again.out, first.out);
}
END_TEST

/* The first release wrote `waited` there, as if the task ran only once. */
TEST(a_press_in_a_loop_keeps_its_tick_though_it_says_how_long_its_task_waited)
{
    start_with_scene("static const cq_kind kind = {.name = \"mine\"};",
                     "return cq_race(cq_delay(4), cq_wrap(&kind, 0, cq_forever(cq_race("
                     "cq_seq(cq_key('a'), cq_named(\"got\", cq_seq())), cq_delay(1)))));");
    outcome result = trace_take("press a tick 150 task mine:1/key:1 waited 30\n");
    assert_status(result, 0);
    assert_traced(result, "started", "got", 2.5);
}
END_TEST
