/* cueline check. */
#include "../support/scenes.h"

static const char helpers[] =
    "ACTION(crash) { abort(); } ACTION(spin) { for (;;) {} }"
    "static cq_task *bad(cq_queue *queue, void *data) { return cq_delay(-1); }"
    "static bool no(cq_queue *queue, void *data) { return false; }";

static const struct {
    const char *task, *message;
    bool fails_shot;
} faults[] = {
    {"cq_call(crash, 0)", "a.c:4: call (crash) crashed with SIGABRT", true},
    {"cq_call(spin, 0)", "a.c:4: call (spin) hangs", true},
    {"cq_lazy(bad, 0)", "a.c:2: ", true},
    {"cq_race(cq_delay(1), cq_spawn(.file = \"gone.txt\"))", "gone.txt", true},
    {"cq_say(0, \"Hello, {nobody}\")", "nobody", false},
    {"cq_wait(\"bell\")", "a.c:4: wait (bell) waits for signal bell", true},
    {"cq_until(no, 0)", "a.c:4: until", true},
    {"cq_race(cq_forever(cq_delay(1)), cq_wait(\"bell\"))", "a.c:4: wait (bell)", true},
};

TEST_EACH(a_fault_deep_in_the_menus_is_found_with_a_take_that_reproduces_it, COUNT(faults))
{
    start_with_scene(helpers, format_text("return cq_seq(cq_say(0, \"Hi\"), cq_key('k'), "
                                          "cq_choose(\"?\", cq_option(\"a\", cq_seq()),"
                                          "cq_option(\"b\", cq_choose(\"?\", cq_option(\"c\", "
                                          "cq_seq()), cq_option(\"d\",\n%s\n)))));",
                                          faults[_i].task));
    outcome result = run_cueline("check", "a.c");
    assert_status(result, 1);
    assert_contains(result.err, faults[_i].message);
    assert_contains(result.out, "3 plays, 1 fault");

    const char *path = strstr(result.err, "--take ") + strlen("--take ");
    path = format_text("%.*s", (int)strcspn(path, "\n"), path);
    outcome again = run_cueline(faults[_i].fails_shot ? "shot" : "check", "a.c", "--take", path,
                                "--limit", "60");
    assert_status(again, 1);
    assert_contains(again.err, faults[_i].message);
}
END_TEST

TEST(a_fault_that_needs_a_certain_pair_of_choices_is_found)
{
    start_with_scene("static int sum; ACTION(add) { sum += (int)(size_t)data; assert(sum != 5); }",
                     "return cq_seq(cq_choose(\"?\", cq_option(\"a\", cq_call(add, (void *)1)), "
                     "cq_option(\"b\", cq_seq())),\n"
                     "cq_choose(\"?\", cq_option(\"c\", cq_seq()), cq_option(\"d\", cq_call(add, "
                     "(void *)4))));");
    outcome result = run_cueline("check", "a.c");
    assert_status(result, 1);
    assert_contains(result.err, "a.c:4: call (add) crashed");
}
END_TEST

TEST(tasks_never_reached_are_listed_without_failing)
{
    start_with_scene("", "return cq_seq(cq_choose(\"?\",\n"
                         "cq_option(\"a\", cq_set(\"v\", \"a\")),\n"
                         "cq_option(\"b\", cq_set(\"v\", \"b\"))),\n"
                         "cq_when(\"v\", \"b\", cq_delay(1)),\n"
                         "cq_when(\"v\", \"c\", cq_named(\"lost\", cq_delay(2))));");
    outcome result = run_cueline("check", "a.c");
    assert_status(result, 0);
    assert_contains(result.out, "Every route was covered.\n"
                                "a.c:7: never reached: delay \"lost\" (2 s)\n");
    assert_contains(result.out, "a.c: 2 plays, no faults, 1 task never reached\n");
}
END_TEST

TEST(a_menu_that_loops_for_ever_is_covered_and_called_endless)
{
    start_with_scene("", "return cq_race(cq_wait(\"x\"), cq_forever(cq_choose(\"?\",\n"
                         "cq_option(\"a\", cq_delay(1)),\ncq_option(\"b\", cq_seq()))));");
    outcome result = run_cueline("check", "a.c");
    assert_status(result, 0);
    assert_contains(result.out, "warning: endless: no route reaches an ending");
    assert_lacks(result.out, "never reached");
}
END_TEST

TEST(every_option_is_tried_before_combinations_use_up_the_plays)
{
    const char *menus = "";
    for (int i = 0; i < 12; i++)
        menus = format_text(
            "%scq_choose(\"?\", cq_option(\"a\", cq_seq()),\ncq_option(\"b\", cq_seq())),\n",
            menus);
    start_with_scene("", format_text("return cq_seq(%s NULL);", menus));
    outcome result = run_cueline("check", "a.c", "--plays", "2");
    assert_status(result, 0);
    assert_contains(result.out, "a.c: 2 plays, no faults");
    assert_lacks(result.out, "never reached");
}
END_TEST

TEST(a_search_that_is_cut_short_says_what_is_left)
{
    start_with_scene(
        "", "return cq_choose(\"?\", cq_option(\"a\", cq_seq()), cq_option(\"b\", cq_seq()));");
    assert_contains(run_cueline("check", "a.c", "--plays", "1").out,
                    "after 1 play, some options or keys are still untried");
}
END_TEST

TEST(options_past_the_ninth_are_played)
{
    const char *options = "";
    for (int i = 0; i < 11; i++)
        options = format_text("%s,\ncq_option(\"o\", cq_seq())", options);
    start_with_scene("", format_text("return cq_choose(\"?\"%s);", options));
    outcome result = run_cueline("check", "a.c", "--strict");
    assert_status(result, 0);
    assert_contains(result.out, "a.c: 11 plays, no faults\n");
}
END_TEST

TEST(an_endless_scene_fails_only_under_a_limit_that_was_given)
{
    start_with_scene("", "return cq_forever(cq_delay(1));");
    outcome result = run_cueline("check", "a.c");
    assert_status(result, 0);
    assert_contains(result.out, "a.c:3: warning: endless: no route reaches an ending");
    result = run_cueline("check", "a.c", "--limit", "5");
    assert_status(result, 1);
    assert_contains(result.err, "a.c:3: delay");
}
END_TEST

TEST(a_key_that_skips_the_scene_does_not_hide_it)
{
    start_with_scene(helpers,
                     "return cq_race(cq_key('s'), cq_seq(cq_delay(3), cq_key('k'), cq_choose(\"?\","
                     "cq_option(\"a\", cq_seq()), cq_option(\"b\", cq_call(crash, 0)))));");
    outcome result = run_cueline("check", "a.c");
    assert_status(result, 1);
    assert_contains(result.err, "call (crash) crashed");
}
END_TEST
