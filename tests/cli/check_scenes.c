/* cueline check on C scenes: the routes that it plays, and what it claims of them. */
#include "../support/scenes.h"

#define COVERED "Every route was covered."
#define CRASH "ACTION(crash) { abort(); }"
#define TEST_OF(name, value)                                                                       \
    "static bool " name "(cq_queue *queue, void *data) { return " value "; }"

static outcome check_scene(const char *helpers, const char *body)
{
    start_with_scene(helpers, body);
    return run_cueline("check", "a.c");
}

static const char *take_in(const char *text)
{
    const char *path = strstr(text, "--take ");
    ck_assert_ptr_nonnull(path);
    path += strlen("--take ");
    return format_text("%.*s", (int)strcspn(path, "\n"), path);
}

/* `count` menus of three, whose choices go into `made`, and then a call of `end`. */
static const char *row_of_menus(int count, const char *made, const char *end)
{
    return format_text(
        "static %s; ACTION(note) { made[(size_t)data / 3] = (size_t)data %% 3; } ACTION(end) { %s }"
        "static cq_task *row(void) { cq_task *all = cq_seq(); for (size_t i = 0; i < 3 * %d; i += "
        "3) all = cq_append(all, cq_choose(\"?\", cq_option(\"a\", cq_call(note, (void *)i)), "
        "cq_option(\"b\", cq_call(note, (void *)(i + 1))), cq_option(\"c\", cq_call(note, (void "
        "*)(i + 2))))); return cq_append(all, cq_call(end, 0)); }",
        made, end, count);
}

static const struct {
    const char *helpers, *body;
} hidden_crashes[] = {
    /* Nine menus from one helper. */
    {"static cq_task *ask(cq_task *no) { return cq_choose(\"?\", cq_option(\"Yes\", 0), "
     "cq_option(\"No\", no)); }",
     "cq_task *all = cq_seq(); for (int i = 1; i <= 9; i++) all = cq_append(all, ask(i == 9 ? "
     "cq_call(crash, 0) : 0)); return all;"},

    /* Over an hour of story. */
    {"", "cq_task *all = cq_seq(); for (int i = 0; i < 1100; i++) all = cq_append(all, "
         "cq_say(\"Cat\", \"This line takes about four seconds to be read out.\")); "
         "return cq_append(all, cq_call(crash, 0));"},
    {"static int n;" TEST_OF("more", "n++ < 1100"),
     "return cq_seq(cq_while(more, 0, cq_say(0, \"This line takes about four seconds to be read "
     "out.\")), cq_call(crash, 0));"},
    {"", "return cq_seq(cq_delay(5000), cq_call(crash, 0));"},

    /* Time that is left to run out. */
    {"", "return cq_choose_within(900, \"?\", cq_call(crash, 0), cq_option(\"a\", 0));"},
    {"", "return cq_race(cq_choose(\"?\", cq_option(\"a\", 0)), cq_seq(cq_delay(5), cq_call(crash, "
         "0)));"},
    {"", "return cq_during(cq_say(0, \"Hi\"), cq_seq(cq_delay(50), cq_call(crash, 0)));"},
    {"", "return cq_race(cq_delay(1), cq_seq(cq_say(0, \"One\"), cq_say(0, \"Two\"), "
         "cq_call(crash, 0)));"},

    /* Keys. */
    {"", "return cq_race(cq_key('a'), cq_key('b'), cq_seq(cq_key('c'), cq_call(crash, 0)));"},
    {"", "return cq_race(cq_seq(cq_key('i'), cq_call(crash, 0)), cq_choose(\"?\", cq_option(\"a\", "
         "0)));"},
    {"static int late; ACTION(flip) { late = !late; }" TEST_OF("is_late", "late"),
     "return cq_seq(cq_race(cq_key('s'), cq_seq(cq_delay(1), cq_call(flip, 0), cq_delay(1), "
     "cq_call(flip, 0))), cq_if(is_late, 0, cq_call(crash, 0)));"},
    {TEST_OF("is_q", "cq_last_key(queue) == 'q'"),
     "return cq_seq(cq_key(CQ_ANY_KEY), cq_if(is_q, 0, cq_call(crash, 0)));"},
    {"static int x, y; ACTION(step) { int key = (int)(size_t)data; x += (key == CQ_KEY_RIGHT && x "
     "< "
     "30) - (key == CQ_KEY_LEFT && x > 0); y += (key == CQ_KEY_DOWN && y < 9) - (key == CQ_KEY_UP "
     "&& y > 0); }" TEST_OF(
         "away", "x != 23 || y != 7") "static cq_task *arrow(size_t key) { return "
                                      "cq_seq(cq_key(key), cq_call(step, (void *)key)); }",
     "return cq_seq(cq_while(away, 0, cq_race(arrow(CQ_KEY_LEFT), arrow(CQ_KEY_RIGHT), "
     "arrow(CQ_KEY_UP), arrow(CQ_KEY_DOWN))), cq_call(crash, 0));"},
    {"static cq_object hero;" TEST_OF(
         "there", "cq_object_x(hero) >= 12") "static cq_task *arrow(int key, int dx) { return "
                                             "cq_forever(cq_seq(cq_key(key), cq_move(hero, "
                                             "dx, 0, 0.1, .relative = true))); }",
     "hero = cq_object_new(stage, .text = \"@\"); return cq_seq(cq_race(cq_until(there, 0), "
     "arrow(CQ_KEY_LEFT, -1), arrow(CQ_KEY_RIGHT, 1)), cq_call(crash, 0));"},

    /* An answer that the scene tests for. */
    {"",
     "return cq_seq(cq_ask(\"?\", \"word\"), cq_when(\"word\", \"mellon\", cq_call(crash, 0)));"},

    /* Routes that differ only in the last key, or in a function that a builder picked. */
    {TEST_OF("is_b", "cq_last_key(queue) == 'b'"),
     "return cq_seq(cq_race(cq_key('a'), cq_key('b')), cq_race(cq_seq(cq_key('c')), "
     "cq_seq(cq_delay(1), cq_if(is_b, 0, cq_call(crash, 0)))));"},
    {"static bool armed; ACTION(arm) { armed = true; } ACTION(rest) {} static cq_task "
     "*build(cq_queue *queue, void *data) { void (*boom)(cq_queue *, void *) = crash; { void "
     "(*crash)(cq_queue *, void *) = armed ? boom : rest; armed = false; return "
     "cq_seq(cq_choose(\"?\", cq_option(\"a\", 0)), cq_call(crash, 0)); } }",
     "return cq_seq(cq_choose(\"?\", cq_option(\"a\", 0), cq_option(\"b\", cq_call(arm, 0))), "
     "cq_lazy(build, 0));"},

    /* A way out that takes persistence. */
    {"static int n; ACTION(knock) { n++; }" TEST_OF("shut", "n < 60"),
     "return cq_seq(cq_while(shut, 0, cq_choose(\"?\", cq_option(\"Knock\", cq_call(knock, 0)), "
     "cq_option(\"Wait\", 0))), cq_call(crash, 0));"},
};

TEST_EACH(a_hidden_crash_is_found_with_a_take_that_reproduces_it, COUNT(hidden_crashes))
{
    start_with_scene(format_text(CRASH "%s", hidden_crashes[_i].helpers), hidden_crashes[_i].body);
    assert_status(run_cueline("build", "a.c", "-o", "a.so"), 0);
    outcome result = run_cueline("check", "a.so", "--plays", "30");
    assert_status(result, 1);
    assert_contains(result.err, "call (crash) crashed");
    assert_contains(result.out, ", 1 fault");
    outcome again = run_cueline("shot", "a.so", "--take", take_in(result.err), "--limit", "9000");
    assert_contains(again.err, "call (crash) crashed");
}
END_TEST

static const char *const painted[] = {
    "return cq_paint(paint, 0, .seconds = 1);",
    "return cq_during(cq_choose(\"?\", cq_option(\"a\", 0)), cq_paint(paint, 0));",
    "return cq_paint(paint, 0);"};

TEST_EACH(a_painter_that_crashes_in_one_frame_is_named, COUNT(painted))
{
    outcome result = check_scene("static void paint(cq_canvas *canvas, void *data) { "
                                 "assert(canvas->time < 0.39 || canvas->time > 0.41); }",
                                 painted[_i]);
    assert_status(result, 1);
    assert_contains(result.err, "crashed with SIGABRT (aborted) while drawing at 0.4 s");
    assert_contains(result.err, "a.c:3: paint (paint");
}
END_TEST

TEST(a_painter_that_was_drawn_at_every_tick_is_no_doubt)
{
    assert_contains(
        check_scene("static void paint(cq_canvas *canvas, void *data) {}", painted[0]).out,
        COVERED);
}
END_TEST

TEST_EACH(every_pair_of_choices_comes_before_other_routes, 2)
{
    start_with_scene(row_of_menus(20, _i ? "char *made" : "char made[20]",
                                  "assert(made[3] != 2 || made[17] != 1);"),
                     _i ? "made = calloc(20, 1); return row();" : "return row();");
    outcome result = run_cueline("check", "a.c", "--plays", "120");
    assert_status(result, 1);
    assert_contains(result.err, "call (end) crashed");
    assert_contains(result.out, "after 120 plays, each option that was offered has been tried, and "
                                "each pair of choices that was met, but not every route");
}
END_TEST

TEST(every_route_is_claimed_only_once_each_has_been_played)
{
    start_with_scene(row_of_menus(4, "char made[4]", ""), "return row();");
    outcome result = run_cueline("check", "a.c", "--plays", "81", "--strict");
    assert_status(result, 0);
    assert_contains(result.out, COVERED);
    assert_contains(result.out, "a.c: 81 plays, no faults");
    result = run_cueline("check", "a.c", "--plays", "80", "--strict");
    assert_status(result, 1);
    assert_lacks(result.out, COVERED);
    assert_lacks(result.out, "left");
}
END_TEST

TEST(routes_that_meet_in_one_state_are_searched_once)
{
    outcome result = check_scene("", "cq_task *all = cq_seq(); for (int i = 0; i < 20; i++) all = "
                                     "cq_append(all, cq_choose(\"?\", cq_option(\"a\", 0), "
                                     "cq_option(\"b\", 0), cq_option(\"c\", 0))); return all;");
    assert_contains(result.out, COVERED);
}
END_TEST

static const char hub_helpers[] =
    "static bool gone; static int count; ACTION(go) { gone = true; } ACTION(tally) { count++; "
    "}" TEST_OF("here",
                "!gone") "static cq_task *menu(cq_task *chat, cq_task *again) { return "
                         "cq_choose(\"Well?\", "
                         "cq_unless(\"rude\", \"yes\", cq_option(\"Leave\", cq_call(go, 0))), "
                         "cq_option(\"Chat\", chat), "
                         "cq_option(\"Insult\", cq_seq(cq_set(\"rude\", \"yes\"), again))); }"
                         "static cq_task *nest(cq_queue *queue, void *data) { return "
                         "menu(cq_lazy(nest, 0), "
                         "cq_lazy(nest, 0)); }";

static const struct {
    const char *task, *message;
} hubs[] = {
    {"cq_while(here, 0, menu(0, 0))", "no ending can be reached from choose (Well?)"},
    {"cq_lazy(nest, 0)", "no ending can be reached from choose (Well?)"},
    {"cq_while(here, 0, cq_seq(cq_call(tally, 0), menu(0, 0)))", "no ending was found from choose"},
    {"menu(0, cq_forever(cq_say(0, \"Out!\")))", "the scene stays in forever"},
    {"menu(0, cq_par(cq_say(0, \"Out!\"), cq_emit(CQ_RAIN)))",
     "the scene stays in emit (rain), and takes no more input, as after \"Insult\""},
};

TEST_EACH(a_loop_that_can_no_longer_be_left_is_a_dead_end_with_its_shortest_take, COUNT(hubs))
{
    start_with_scene(hub_helpers,
                     format_text("cq_put(stage, \"rude\", \"no\"); return %s;", hubs[_i].task));
    outcome result = run_cueline("check", "a.c", "--plays", "8");
    assert_status(result, 1);
    assert_contains(result.err, format_text("dead end: %s", hubs[_i].message));
    const char *take = read_file(take_in(result.err));
    assert_contains(take, "option \"Insult\"");
    ck_assert_int_le(count_of(take, "press "), strstr(hubs[_i].task, "tally") ? 2 : 1);
}
END_TEST

TEST(routes_on_which_an_object_has_other_art_are_kept_apart)
{
    start_with_scene(
        "", "cq_object cat = cq_object_new(stage, .file = \"a.sheet\"); return cq_seq("
            "cq_choose(\"?\", cq_option(\"a\", 0), cq_option(\"b\", cq_change(cat, .file = "
            "\"a.txt\"))), cq_choose(\"?\", cq_option(\"c\", 0)), cq_pose(cat, \"sit\"));");
    write_file("a.txt", "AB");
    write_file("a.sheet", "file a.txt\nframe 1 1\npose sit 2\n");
    outcome result = run_cueline("check", "a.c");
    assert_status(result, 1);
    assert_contains(result.err, "no pose \"sit\"");
    assert_contains(read_file(take_in(result.err)), "option \"b\"");
}
END_TEST

TEST(a_hub_that_can_always_be_left_is_covered)
{
    outcome result = check_scene(hub_helpers, "return cq_while(here, 0, cq_choose(\"?\", "
                                              "cq_option(\"Chat\", cq_set(\"met\", \"yes\")), "
                                              "cq_option(\"Leave\", cq_call(go, 0))));");
    assert_status(result, 0);
    assert_contains(result.out, COVERED);
}
END_TEST

TEST(a_line_said_through_a_helper_is_listed_if_it_is_never_reached)
{
    outcome result = check_scene(
        "static cq_task *cat(const char *text) { return cq_say(\"Cat\", text); }" TEST_OF("no",
                                                                                          "0"),
        "return cq_seq(cat(\"Hello\"), cq_if(no, 0, cat(\"Secret\")), cq_if(no, 0, "
        "cat(\"Hello\")));");
    assert_status(result, 0);
    assert_contains(result.out, "a.c:2: never reached: say (Cat: Secret)\n");
    assert_contains(result.out, "2 tasks never reached");
}
END_TEST

static const struct {
    const char *helpers, *body, *doubt;
} sampled[] = {
    {"", "return cq_ask(\"?\", \"name\");", "got only an empty line"},
    {"", "return cq_delay(cq_random(stage));", "only seed"},
    {"ACTION(look) { cq_last_key(queue); }", "return cq_seq(cq_key(CQ_ANY_KEY), cq_call(look, 0));",
     "got only letters"},
    {"static float bar;", "return cq_race(cq_key('a'), cq_tween(&bar, 1, 2));",
     "not tried at each of its moments"},
    {"static int n; ACTION(tick) { n++; } ACTION(look) { assert(n != 3); }",
     "return cq_seq(cq_race(cq_key('a'), cq_repeat(5, cq_seq(cq_delay(1), cq_call(tick, 0)))), "
     "cq_call(look, 0));",
     "not tried at each of its moments"},
    {"static int on; ACTION(flip) { on = !on; } ACTION(look) { assert(!on); }",
     "return cq_par(cq_seq(cq_key('a'), cq_delay(2), cq_call(look, 0)), cq_seq(cq_delay(5), "
     "cq_call(flip, 0), cq_delay(1), cq_call(flip, 0)));",
     "delay (5 s) runs while input is awaited"},
    {"static int on; ACTION(flip) { on = !on; } ACTION(look) { assert(!on); }",
     "return cq_par(cq_seq(cq_choose(\"?\", cq_option(\"a\", 0)), cq_delay(2), cq_call(look, 0)), "
     "cq_seq(cq_delay(5), cq_call(flip, 0), cq_delay(1), cq_call(flip, 0)));",
     "delay (5 s) runs while input is awaited"},
    {"static void paint(cq_canvas *canvas, void *data) {}",
     "return cq_paint(paint, 0, .seconds = 30);", "was not drawn at every tick"},

    /* A loop that the right answer leaves is no dead end. */
    {TEST_OF("wrong", "__builtin_strcmp(cq_get(cq_stage_of(queue), \"word\"), \"mellon\")"),
     "cq_put(stage, \"word\", \"\"); return cq_choose(\"?\", cq_option(\"Leave\", 0), "
     "cq_option(\"Try\", cq_while(wrong, 0, cq_ask(\"?\", \"word\"))));",
     "got only an empty line"},
    {TEST_OF("first", "access(\"seen\", F_OK) && fopen(\"seen\", \"w\")"),
     "return cq_choose(\"?\", cq_if(first, 0, cq_option(\"a\", 0)), cq_option(\"b\", 0));",
     "The same inputs led to different menus"},
};

TEST_EACH(what_is_only_sampled_is_never_called_covered, COUNT(sampled))
{
    outcome result = check_scene(sampled[_i].helpers, sampled[_i].body);
    assert_status(result, 0);
    assert_lacks(result.out, COVERED);
    assert_contains(result.out, sampled[_i].doubt);
}
END_TEST

TEST(an_option_past_the_ninth_is_found_after_keys_have_moved_the_highlight)
{
    start_with_scene("", "cq_task *options[13] = {[12] = CQ_END}; for (int i = 0; i < 12; i++) "
                         "options[i] = cq_option(((char[]){'a' + i, 0}), 0); "
                         "return cq_choose_at(CQ_HERE, \"?\", options);");
    outcome result = run_cueline("check", "a.c", "--keys", "0.1:up 0.2:up", "--strict");
    assert_status(result, 0);
    ck_assert_int_eq(count_of(result.out, ": ending: "), 12);
}
END_TEST

static const char story[] =
    "return cq_seq(cq_say(0, \"Hello\"), cq_choose(\"Door?\", cq_option(\"Left\", cq_say(0, \"A "
    "wall\")), cq_option(\"Right\", cq_choose_within(3, \"Jump?\", cq_named(\"act3\", cq_say(0, "
    "\"Too late\")), cq_option(\"Yes\", cq_say(0, \"Across\")), cq_when(\"x\", NULL, 0), "
    "cq_unless(\"x\", NULL, cq_option(\"Fly\", 0))))));";

TEST(the_endings_the_graph_and_the_takes_tell_the_story)
{
    start_with_scene("", story);
    outcome result = run_cueline("check", "a.c", "--graph", "a.dot", "--takes", "takes");
    assert_status(result, 0);
    ck_assert_int_eq(count_of(result.out, ": ending: "), 3);
    assert_contains(result.out, "a.c:3: ending: Too late\n");
    const char *graph = read_file("a.dot");
    assert_contains(graph, "label=\"Across\\n(ending)\"");
    assert_contains(graph, "label=\"Fly\\n(never reached)\"");
    assert_contains(graph, "[label=\"no answer\"]");
    assert_status(run_cueline("test", "takes"), 0);
    const char *said = run_program("sh", "-c", "cat takes/*.take").out;
    assert_contains(said, "option \"Left\"");
    assert_contains(said, "option \"Yes\"");
}
END_TEST

TEST(from_reaches_a_task_that_is_off_the_first_options_route)
{
    start_with_scene("", story);
    assert_status(run_cueline("export", "a.c", "--from", "act3", "--at", "7", "-o", "a.cast"), 0);
    assert_lacks(read_file("a.cast"), "Door");
    outcome result = run_cueline("play", "a.c", "--plain", "--from", "act3");
    assert_contains(result.out, "Too late");
    assert_lacks(result.out, "Door");
    result = run_cueline("export", "a.c", "--from", "act4", "-o", "a.cast");
    assert_status(result, 1);
    assert_contains(result.err, "no task named \"act4\" started on any of the 3 routes");
}
END_TEST

TEST(the_result_is_the_same_on_any_number_of_processors)
{
    start_with_scene(row_of_menus(8, "char made[8]", "assert(made[1] + made[4] + made[6] < 6);"),
                     "return row();");
    const char *results[2];
    for (int i = 0; i < 2; i++) {
        setenv("CUELINE_JOBS", i ? "7" : "1", 1);
        outcome result = run_cueline("check", "a.c", "--plays", "60", "--seed", "1");
        results[i] = format_text("%.*s%s", (int)strcspn(result.out, "/"), result.out,
                                 read_file(take_in(result.err)));
    }
    ck_assert_str_eq(results[0], results[1]);
}
END_TEST

/* The scene itself sends the signal, in the plays that take its second option. */
TEST(ctrl_c_prints_what_was_found_so_far)
{
    outcome result = check_scene(CRASH "ACTION(stop) { kill(getppid(), SIGINT); pause(); }",
                                 "return cq_choose(\"?\", cq_option(\"a\", cq_call(crash, 0)), "
                                 "cq_option(\"b\", cq_call(stop, 0)));");
    assert_status(result, 1);
    assert_contains(result.out, "Ctrl-C cut the search short");
    assert_contains(result.out, "1 play, 1 fault");
}
END_TEST

static const struct {
    const char *task, *warning;
} slips[] = {
    {"cq_say(0, \"[bodl]Hi\")", "[bodl] is no tag, and shows as text; did you mean [bold]?"},
    {"cq_say(0, \"Hm[pause 1,5]\")",
     "[pause 1,5] is no tag, and shows as text; did you mean [pause 1.5]?"},
    {"cq_say(0, \"Hi[/]\")", "[/] closes no tag"},
    {"cq_say(0, \"[red]Hi[/bold]\")", "[/bold] does not close the last tag; did you mean [/red]?"},
    {"cq_say(0, \"Hi {name, you\")",
     "{name is not closed, and shows as text; did you mean {name}?"},
    {"cq_say(\"Moris\", \"Hi\")",
     "the speaker \"Moris\" is not declared; did you mean \"Morris\"?"},
    {"cq_race(cq_delay(1), cq_spawn(.text = \"猫\", .font = \"block\"))",
     "the font \"block\" has no letter for \"猫\" (U+732B)"},
};

TEST(slips_in_the_text_are_warnings_with_the_likely_word)
{
    const char *tasks = "cq_say(\"Doris\", \"[sighs] [Red] [gold] [1/2] :-{ [red light] {a b}\")";
    for (int i = 0; i < (int)COUNT(slips); i++)
        tasks = format_text("%s,\n%s", tasks, slips[i].task);
    outcome result =
        check_scene("", format_text("cq_speaker(stage, \"Morris\"); return cq_seq(%s);", tasks));
    assert_status(result, 0);
    for (int i = 0; i < (int)COUNT(slips); i++)
        assert_contains(result.out, format_text(": warning: %s", slips[i].warning));
    assert_contains(result.out, format_text("no faults, %d warnings", (int)COUNT(slips)));
    assert_status(run_cueline("check", "a.c", "--strict"), 1);
}
END_TEST

TEST(a_script_gets_the_same_warnings)
{
    enter_scratch_folder();
    write_file("a.yarn", "title: Start\n---\n<<speaker Morris color=red>>\n"
                         "Moris: [bodl]Hi[/bodl] [wave]there[/wave][pause=\"1,5\"/]\n"
                         "<<object sign text=猫 font=block>>\n===\n");
    outcome result = run_cueline("shot", "a.yarn", "--auto");
    assert_status(result, 0);
    assert_contains(result.err, "a.yarn:4: warning: [pause=1,5] needs a number");
    assert_contains(result.err, "a.yarn:4: warning: the speaker \"Moris\" is not declared");
    assert_contains(result.err, "a.yarn:5: warning: the font \"block\" has no letter");
    ck_assert_int_eq(count_of(run_cueline("check", "a.yarn").out, "did you mean [bold]?"), 1);
}
END_TEST

/* CUELINE_SEEDS=500 makes a longer run. The second build keeps its state where check cannot see. */
TEST_EACH(a_planted_fault_is_found_unless_the_search_says_that_it_was_cut_short, 2)
{
    enter_scratch_folder();
    write_file("a.c", format_text("%s#include \"%s\"\n", _i ? "#define ON_HEAP\n" : "",
                                  SOURCE_DIR "/tests/cli/scenes/planted.c"));
    assert_status(run_cueline("build", "a.c", "-o", "a.so"), 0);
    const char *asked = getenv("CUELINE_SEEDS");
    int seeds = asked ? (int)strtol(asked, NULL, 10) : 10, found = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        const char *setting = format_text("seed=%d", seed);
        const char *plays = asked ? "500" : "25";
        outcome result = run_cueline("check", "a.so", "--set", setting, "--plays", plays);
        found += result.status == 1;
        ck_assert_msg(result.status == 1
                          ? strstr(result.out, " fault") && !strstr(result.out, "no faults")
                          : strstr(result.out, "A limit cut the search short") != NULL,
                      "%s: %s%s", setting, result.out, result.err);
        if (seed % 5 == 0)
            assert_status(run_cueline("check", "a.so", "--set", setting, "--set", "sound=1",
                                      "--plays", plays),
                          0);
    }
    ck_assert_int_ge(found, seeds / 2);
}
END_TEST
