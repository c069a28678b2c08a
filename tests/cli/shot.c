/* cueline shot, trace and export. */
#include "../support/scenes.h"

static const char walker[] =
    "cq_object dot = cq_object_new(stage, .text = \"@\", .y = 1, .fg = CQ_RED);"
    "return cq_seq(cq_named(\"walk\", cq_move(dot, 60, 1, 1)),"
    "cq_named(\"pause\", cq_key('x')));";

static const struct {
    const char *at;
    int column;
} moments[] = {{"0", 0}, {"0.017", 1}, {"0.1", 6}, {"0.5", 30}, {"5000", 60}};

TEST_EACH(shot_prints_a_line_a_row_at_the_given_time, COUNT(moments))
{
    start_with_scene("", walker);
    outcome result = run_cueline("shot", "a.c", "--at", moments[_i].at);
    assert_status(result, 0);
    const char *blank_rows = "\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n";
    ck_assert_str_eq(result.out, format_text("\n%*s@\n%s", moments[_i].column, "", blank_rows));
}
END_TEST

TEST(time_0_is_before_the_first_tick)
{
    start_with_scene("", "return cq_destroy(cq_object_new(stage, .text = \"here\"));");
    assert_contains(run_cueline("shot", "a.c", "--at", "0").out, "here");
    assert_lacks(run_cueline("shot", "a.c", "--at", "0.02").out, "here");
}
END_TEST

TEST(with_no_input_left_it_fails_and_names_what_waits)
{
    start_with_scene("", walker);
    outcome result = run_cueline("shot", "a.c", "--keys", "3:y");
    assert_status(result, 1);
    assert_contains(result.err, "a.c:3: key \"pause\" (x) waits for key x, since 1 s");
    assert_contains(result.out, "@");
    ck_assert_int_eq(run_cueline("shot", "a.c", "--keys", "3:x 9:x").status, 0);
    ck_assert_int_eq(run_cueline("shot", "a.c", "--auto").status, 0);
}
END_TEST

TEST(the_limit_fails_a_scene_that_has_not_ended_by_then)
{
    start_with_scene("", "return cq_named(\"nap\", cq_delay(2));");
    ck_assert_int_eq(run_cueline("shot", "a.c", "--limit", "2").status, 0);
    outcome result = run_cueline("shot", "a.c", "--limit", "1.98");
    assert_status(result, 1);
    assert_contains(result.err, "delay \"nap\"");
    write_scene("a.c", "", "return cq_forever(cq_delay(1));");
    assert_contains(run_cueline("shot", "a.c").err, "limit of 3600 s");
}
END_TEST

TEST(with_at_a_take_that_needs_input_is_no_failure_but_a_false_expect_is)
{
    start_with_scene("", walker);
    write_file("a.take", "cueline take 1\nwait \"never\"\n");
    outcome result = run_cueline("shot", "a.take", "--at", "9", "--debug");
    assert_status(result, 0);
    assert_contains(result.out, "0:09.00");
    write_file("a.take", "cueline take 1\nexpect \"never\"\n");
    ck_assert_int_eq(run_cueline("shot", "a.take", "--at", "9").status, 1);
}
END_TEST

TEST(auto_reads_answers_and_takes_the_first_option)
{
    start_with_scene(
        "",
        "return cq_seq(cq_named(\"line\", cq_say(0, \"Four\", .speed = 4)), cq_ask(\"?\", \"v\"),"
        "cq_choose(\"?\", cq_option(\"a\", cq_named(\"a\", cq_seq())), cq_option(\"b\", "
        "cq_wait(\"no\"))));");
    outcome result = run_cueline("trace", "a.c", "--auto");
    assert_status(result, 0);
    double closed = 1 + 0.8 + 4 / 30.0;
    assert_traced(result, "finished", "line", closed);
    assert_traced(result, "started", "a", closed + 2);
}
END_TEST

TEST(options_override_the_takes_seed_and_variables)
{
    start_with_scene("",
                     "printf(\"%s %f\", cq_get(stage, \"v\"), cq_random(stage)); return cq_seq();");
    write_file("a.take", "cueline take 1\nseed 5\nset v=old\n");
    const char *own = run_cueline("shot", "a.take", "--log").err;
    ck_assert_str_eq(run_cueline("shot", "a.c", "--log", "--seed=5", "--set", "v=old").err, own);
    const char *other = run_cueline("shot", "a.take", "--log", "--seed", "6", "--set", "v=a=b").err;
    assert_contains(other, "a=b 0.");
    ck_assert_str_ne(other + 3, own + 3);
}
END_TEST

TEST(shot_can_show_colours_and_the_pane)
{
    start_with_scene("", walker);
    assert_contains(run_cueline("shot", "a.c", "--at", "0", "--color").out, "31m@\033[");
    const char *screen =
        run_cueline("shot", "a.c", "--at", "0.5", "--debug", "--size", "80x24").out;
    ck_assert_int_eq(count_of(screen, "\n"), 24);
    assert_contains(screen, "started finished");
    assert_contains(screen, "walk");
    assert_contains(screen, "@");
}
END_TEST

TEST(trace_has_a_line_for_each_start_and_end_of_what_ran)
{
    start_with_scene(
        "",
        "return cq_race(cq_named(\"a\\\"\", cq_delay(0.25)), cq_seq(cq_delay(1), cq_delay(1)));");
    static const char *const lines[][4] = {
        {"0.0", "started", "race", "null"},         {"0.0", "started", "delay", "\"a\\\"\""},
        {"0.0", "started", "seq", "null"},          {"0.0", "started", "delay", "null"},
        {"0.25", "finished", "delay", "\"a\\\"\""}, {"0.25", "cancelled", "delay", "null"},
        {"0.25", "cancelled", "seq", "null"},       {"0.25", "finished", "race", "null"}};
    const char *expected = "";
    for (size_t i = 0; i < COUNT(lines); i++)
        expected = format_text(
            "%s{\"time\":%s,\"event\":\"%s\",\"kind\":\"%s\",\"name\":%s,\"source\":\"a.c:3\"}\n",
            expected, lines[i][0], lines[i][1], lines[i][2], lines[i][3]);
    ck_assert_str_eq(run_cueline("trace", "a.c").out, expected);
}
END_TEST

TEST(export_writes_a_cast_with_markers_and_the_pane_if_asked)
{
    start_with_scene("", walker);
    outcome result = run_cueline("export", "a.c", "--keys", "3:x", "-o", "a.cast");
    assert_status(result, 0);
    const char *cast = read_file("a.cast");
    assert_contains(cast, "\"width\":80");
    assert_contains(cast, "[1.0,\"m\",\"pause\"]");
    ck_assert_int_ge(count_of(cast, "@"), 61);
    assert_lacks(cast, "finished");
    result = run_cueline("export", "a.c", "--from", "pause", "--at", "2", "--debug", "-oa.cast");
    assert_status(result, 0);
    cast = read_file("a.cast");
    assert_contains(cast, "finished");
    assert_contains(cast, "0:01.00");
    assert_lacks(cast, "0:00.");
}
END_TEST

static const char *const failing_scenes[] = {"return cq_seq(cq_delay(1), cq_call(go, 0));",
                                             "return cq_key('x');",
                                             "return cq_spawn(.file = \"gone.txt\");", "nonsense"};

TEST_EACH(a_failed_export_leaves_the_earlier_file_as_it_was, 2 * COUNT(failing_scenes))
{
    start_with_scene("ACTION(go) { abort(); }", failing_scenes[_i / 2]);
    write_file("out/a.cast", "earlier");
    outcome result = run_cueline("export", "a.c", "-o", "out/a.cast", _i % 2 ? "--debug" : NULL);
    assert_status(result, 1);
    assert_contains(result.err, "a.c:3");
    assert_lacks(result.err, "limit of");
    ck_assert_str_eq(read_file("out/a.cast"), "earlier");
    ck_assert_str_eq(run_program("ls", "-A", "out").out, "a.cast\n");
}
END_TEST

/* Each tick sleeps, so the work is long on any machine. `script` supplies the terminal. */
TEST(a_long_export_shows_progress_on_a_terminal_and_nowhere_else)
{
    start_with_scene("ACTION(go) { usleep(10000); }", "return cq_forever(cq_call(go, 0));");
    setenv("CUELINE", CUELINE_PROGRAM, 1);
    outcome shown =
        run_program("script", "-qec", "\"$CUELINE\" export a.c --at 1 -o a.cast", "/dev/null");
    assert_status(shown, 0);
    assert_contains(shown.out, "\rexporting: ");
    ck_assert_str_eq(run_cueline("export", "a.c", "--at", "1", "-o", "a.cast").err, "");
}
END_TEST

TEST(the_tree_says_plainly_what_fades_timed_lines_and_rain_do)
{
    start_with_scene("", "return cq_during(cq_seq(cq_say(0, \"Hi\", .seconds = 5), cq_fade_out(1),"
                         "cq_fade_in(2), cq_cover(CQ_WIPE, 3)), cq_emit(CQ_RAIN), cq_glow());");
    outcome result = run_cueline("shot", "a.c", "--at", "2", "--debug", "--size", "80x60");
    assert_contains(result.out, " cover fade out over 1 s");
    assert_contains(result.out, "uncover fade in over 2 s");
    assert_contains(result.out, "cover by wipe over 3 s");
    ck_assert_int_eq(count_of(result.out, "runs 2"), 2);
    result = run_cueline("shot", "a.c", "--limit", "2");
    assert_contains(result.err, "say (Hi) waits for its box to close in 3.05 s");
    assert_contains(result.err, "emit (rain) runs, since 0 s");
    assert_lacks(result.err, "something to end it");
}
END_TEST

TEST(a_fault_with_no_task_shows_in_the_transport)
{
    start_with_scene(
        "static void paint(cq_canvas *on, void *data) { if (on->time > 0.5) abort(); }",
        "return cq_paint(paint, 0, .seconds = 2);");
    assert_contains(run_cueline("shot", "a.c", "--at", "1", "--debug").out, "× fault");
}
END_TEST

static const char *const prompts[][2] = {
    {"cq_say(0, \"Hi\")", "--limit)\na.c:3: say"},
    {"cq_ask(\"Who?\", \"name\")", "--limit)\na.c:3: ask"},
    {"cq_choose(\"?\", cq_option(\"a\", cq_seq()))", "--limit)\na.c:3: choose"},
    {"cq_key('k')", "--limit)\na.c:3: key"},
};

TEST_EACH(a_prompt_in_the_rain_is_named_first_with_a_hint, COUNT(prompts))
{
    start_with_scene("", format_text("return cq_during(%s, cq_emit(CQ_RAIN));", prompts[_i][0]));
    outcome result = run_cueline("shot", "a.c", "--limit", "5");
    assert_status(result, 1);
    assert_contains(result.err, "waits for a key (see --keys, --take, --auto");
    assert_contains(result.err, prompts[_i][1]);

    write_file("a.take", "cueline take 1\nwait \"Nope\"\n");
    result = run_cueline("test", "--limit", "5");
    assert_status(result, 1);
    assert_contains(
        result.err,
        format_text("a.take:2: the stage never showed \"Nope\" before the limit of 5 s%s",
                    strchr(prompts[_i][1], '\n')));
}
END_TEST

TEST(export_tells_a_task_that_starts_after_at_from_one_that_never_does)
{
    start_with_scene("", "return cq_seq(cq_delay(2), cq_named(\"pan\", cq_delay(1)));");
    outcome result = run_cueline("export", "a.c", "--from", "pan", "--at", "1", "-o", "a.cast");
    assert_status(result, 1);
    assert_contains(result.err, "\"pan\" starts at 2 s, after --at 1");
    result = run_cueline("export", "a.c", "--from", "pun", "--at", "1", "-o", "a.cast");
    assert_contains(result.err, "no task named \"pun\" started");
}
END_TEST

TEST(new_suggests_commands_that_work_for_a_name_like_an_option)
{
    enter_scratch_folder();
    assert_contains(run_cueline("new", "--", "-x").out, "cueline test ./-x.take");
    ck_assert_int_eq(run_cueline("test", "./-x.take").status, 0);
}
END_TEST

TEST(a_demo_names_its_source_without_a_path_of_the_build)
{
    enter_scratch_folder();
    assert_contains(run_cueline("trace", "story", "--at", "1").out, "\"source\":\"demos/story.c:");
}
END_TEST
