/* Scripts as scenes, in each command; transcripts; and C scenes of several files. */
#include "../support/scenes.h"

#include <sys/stat.h>
#include <unistd.h>

static const char story[] = "title: Start\n---\n"
                            "<<declare $fish = 0>>\n"
                            "<<object cat text=\"=^.^=\" x=2 y=9>>\n"
                            "Cat: Was that the [b]door[/b]?\n"
                            "-> Fly <<if $fish > 5>>\n"
                            "-> Go and look\n"
                            "    <<move cat 52 9 1.5>>\n"
                            "    <<set $fish += 1>>\n"
                            "-> Sleep on\n"
                            "<<jump Later>>\n===\n"
                            "title: Later\n---\n"
                            "Cat: That makes {$fish}.\n===\n";

static void start_with_script(const char *text)
{
    enter_scratch_folder();
    setenv("CC", "/no/such/compiler", 1);
    write_file("a.yarn", text);
}

static const char *const ways_to_name_it[] = {"s/a.yarn", "s/p.yarnproject", "./s", "s/", "s.take"};

TEST_EACH(a_script_plays_with_no_compiler_however_it_is_named, COUNT(ways_to_name_it))
{
    start_with_script("");
    write_file("s/a.yarn", story);
    write_file("s.take", "cueline take 1\n");
    if (_i == 1)
        write_file("s/p.yarnproject", "{\"sourceFiles\": [\"*.yarn\"]}");
    outcome result = run_cueline("shot", ways_to_name_it[_i], "--at", "2");
    assert_status(result, 0);
    assert_contains(result.out, "Was that the door?");
    assert_contains(result.out, "=^.^=");
}
END_TEST

TEST(a_take_finds_its_script_and_records_its_first_node)
{
    start_with_script(story);
    write_file("a.take", "cueline take 1\nwait \"door?\"\npress enter\nchoose \"Go and look\"\n"
                         "wait \"That makes 1.\"\n");
    assert_status(run_cueline("test", "a.yarn"), 0);
    outcome later = run_cueline("shot", "a.yarn", "--node", "Later", "--set", "fish=7", "--at", "2",
                                "--record", "r.take");
    assert_contains(later.out, "That makes 7.");
    ck_assert_str_eq(run_cueline("shot", "r.take", "--at", "2").out, later.out);
    outcome nowhere = run_cueline("shot", "a.yarn", "--node", "Latr");
    assert_status(nowhere, 1);
    assert_contains(nowhere.err, "Latr");
}
END_TEST

TEST(the_other_commands_take_a_script)
{
    start_with_script(story);
    assert_contains(run_cueline("check", "a.yarn").out, "no faults");
    assert_contains(run_cueline("trace", "a.yarn", "--auto").out, "\"source\":\"a.yarn:8\"");
    assert_status(run_cueline("export", "a.yarn", "--auto", "--from", "Later", "-o", "a.cast"), 0);
    assert_lacks(read_file("a.cast"), "door");
    assert_contains(run_cueline("shot", "a.yarn", "--debug", "--at", "1").out, "Start");
    assert_contains(run_cueline("build", "a.yarn", "-o", "a.so").err, "a script plays as it is");
}
END_TEST

TEST(all_errors_come_in_one_run_with_their_carets)
{
    start_with_script("title: Start\n---\n<<set $a = >>\nHello\n<<if true>>\n===\n");
    outcome result = run_cueline("shot", "a.yarn");
    assert_status(result, 1);
    assert_contains(result.err, "a.yarn:3:");
    ck_assert_int_ge(count_of(result.err, "^"), 2);
}
END_TEST

static const struct {
    const char *before, *after, *shown;
} edits[] = {
    {"Well?\n-> Spare him\n  Spared.\n-> Kill him\n  Killed.\n",
     "New.\nWell?\nNewer.\n-> Kill him\n  Killed.\n-> Spare him\n  Spared.\n", "Spared."},
    {"Well?\n-> Spare him\n  Spared.\n-> Kill him\n  Killed.\n",
     "Well? #line:a\n-> Kill him #line:b\n  Killed.\n-> Spare him #line:c\n  Spared.\n", "Spared."},
    {"Well?\n-> Spare him #line:c\n  Spared.\n-> Kill him\n  Killed.\n",
     "So?\n-> Kill him\n  Killed.\n-> Let him go #line:c\n  Spared.\n", "Spared."},
    {"Go?\n-> Yes\n  Gone.\n-> No\n", "Burn it?\n-> Yes\n  Burnt.\n-> No\nGo?\n-> Yes\n-> No\n",
     NULL},
    {"Spare him?\n-> Do it\n", "Kill him?\n-> Do it\n", NULL},
    {"A thief.\n-> Kill him\nA king.\n-> Kill him\n", "A king.\n-> Kill him\n", NULL},
    {"A thief.\n-> Kill him\nA king.\n-> Kill him\n", "A thief.\nA king.\n-> Kill him\n", NULL},
};

TEST_EACH(a_recorded_take_outlasts_edits_of_its_script_or_stops, COUNT(edits))
{
    start_with_script(format_text("title: Start\n---\n%s===\n", edits[_i].before));
    run_cueline("shot", "a.yarn", "--keys", "1:enter 2:1", "--at", "3", "--record", "r.take");
    write_file("a.yarn", format_text("title: Start\n---\n%s===\n", edits[_i].after));
    outcome result = run_cueline("shot", "r.take", "--at", "20");
    assert_status(result, edits[_i].shown ? 0 : 1);
    assert_contains(edits[_i].shown ? result.out : result.err,
                    edits[_i].shown ? edits[_i].shown : "in doubt");
}
END_TEST

TEST(the_starter_script_passes_its_take_and_its_check)
{
    start_with_script("");
    assert_status(run_cueline("new", "cat.yarn"), 0);
    assert_contains(read_file("cueline.ysls.json"), "\"move\"");
    outcome tested = run_cueline("test");
    assert_status(tested, 0);
    ck_assert_str_eq(tested.err, "");
    assert_status(run_cueline("check", "cat.yarn"), 0);
    assert_status(run_cueline("new", "dog.yarn"), 0);
    assert_status(run_cueline("new", "cat.yarn"), 1);
}
END_TEST

/* ---- Transcripts ---- */

TEST(a_transcript_prints_one_route_and_runs_no_command)
{
    start_with_script(story);
    outcome result = run_cueline("transcript", "a.yarn", "--choose", "2");
    assert_status(result, 0);
    ck_assert_str_eq(result.out, "<<object cat text=\"=^.^=\" x=2 y=9>>\n"
                                 "Cat: Was that the door?\n"
                                 "  1. Fly (not available)\n  2. Go and look\n  3. Sleep on\n"
                                 "> 2\n<<move cat 52 9 1.5>>\nCat: That makes 1.\nThe end.\n");
    outcome stopped = run_cueline("transcript", "a.yarn", "--json", "--set", "fish=9");
    assert_status(stopped, 0);
    assert_contains(stopped.out,
                    "{\"event\":\"line\",\"speaker\":\"Cat\",\"text\":\"Was that the door?\"}\n"
                    "{\"event\":\"options\",\"options\":[{\"text\":\"Fly\",\"available\":true},");
    assert_lacks(stopped.out, "\"end\"");
}
END_TEST

TEST(a_transcript_refuses_an_option_that_cannot_be_taken_and_a_story_without_end)
{
    start_with_script(story);
    assert_contains(run_cueline("transcript", "a.yarn", "--choose", "1").err, "not available");
    assert_status(run_cueline("transcript", "a.yarn", "--choose", "4"), 1);
    assert_status(run_cueline("transcript", "a.yarn", "--choose", "two"), 2);
    write_file("a.yarn", "title: Start\n---\n<<jump Start>>\n===\n");
    outcome result = run_cueline("transcript", "a.yarn");
    assert_status(result, 1);
    assert_contains(result.err, "a.yarn:3");
}
END_TEST

TEST(a_transcript_follows_a_run_and_marks_the_option_that_time_takes)
{
    start_with_script("title: Start\n---\n<<menu seconds=4>>\n-> Freeze #fallback\n-> Jump\n"
                      "<<run Other>>\n<<run Other &>>\n{$gold}\n===\n"
                      "title: Other\n---\n<<set $gold = 5>>\nInside.\n===\n");
    ck_assert_str_eq(run_cueline("transcript", "a.yarn", "--choose", "2").out,
                     "<<menu seconds=4>>\n  1. Freeze (when time runs out)\n  2. Jump\n> 2\n"
                     "<<run Other>>\nInside.\n<<run Other &>>\n5\nThe end.\n");
    write_file("a.yarn", "title: Start\n---\n<<wait 1>>\n<<jump Start>>\n===\n");
    assert_contains(run_cueline("transcript", "a.yarn").err, "a.yarn:3: it has not ended after");
    write_file("a.yarn", "title: Start\n---\nAgain.\n<<run Start>>\n===\n");
    assert_contains(run_cueline("transcript", "a.yarn").err, "a.yarn:4: it has not ended inside");
}
END_TEST

static const char *const judges[] = {"check", "transcript", "shot"};

TEST_EACH(a_jump_to_no_node_fails_although_it_was_warned_of, COUNT(judges))
{
    start_with_script("title: Start\n---\n<<jump Celar>>\n===\ntitle: Cellar\n---\nDry.\n===\n");
    assert_status(run_cueline(judges[_i], "a.yarn"), 1);
}
END_TEST

TEST(a_folder_that_a_demo_hides_is_pointed_out)
{
    start_with_script(story);
    assert_lacks(run_cueline("shot", "story", "--at", "0").err, "./story");
    ck_assert_int_eq(mkdir("story", 0700), 0);
    assert_contains(run_cueline("shot", "story", "--at", "0").err, "write ./story");
}
END_TEST

TEST(check_names_each_mistaken_command_once_reached_or_not)
{
    start_with_script("title: Start\n---\n<<wiat 1>>\n<<if false>>\n<<shkae 1>>\n<<endif>>\n===\n"
                      "title: Attic\n---\nDust.\n===\n");
    outcome result = run_cueline("check", "a.yarn");
    assert_status(result, 1);
    assert_contains(result.err, "a.yarn:5: ");
    assert_contains(result.out, "2 faults");
    assert_contains(result.out, "a.yarn:8: never reached: node (Attic)");
    assert_lacks(result.out, "(Start)");
}
END_TEST

TEST(a_transcript_of_a_c_scene_counts_hidden_options_too)
{
    start_with_scene(
        "", "return cq_seq(cq_say(\"A\", \"One[page][red]two\\x1b\"), cq_key('x'),"
            "cq_say(0, \"Aside\", .seconds = 1), cq_choose(\"Well?\","
            "cq_when(\"k\", \"1\", cq_option(\"Open\", cq_seq())),"
            "cq_option(\"Knock\", cq_say(0, \"Knocked\")), cq_option(\"Go\", cq_seq())));");
    outcome result = run_cueline("transcript", "a.c", "--choose", "2");
    assert_status(result, 0);
    assert_contains(result.out, "two␛\nAside\nWell?\n  1. Open (not available)\n  2. Knock\n"
                                "  3. Go\n> 2\nKnocked\nThe end.\n");
    assert_status(run_cueline("transcript", "a.c"), 0);
}
END_TEST

/* ---- C and scripts together ---- */

TEST(a_folder_of_c_files_is_one_scene_and_may_run_a_script)
{
    enter_scratch_folder();
    write_file("s/act.yarn", "title: Start\n---\n<<greet>>\n===\n");
    write_file("s/greet.c", "#include <cueline/script.h>\n"
                            "cq_task *greet(cq_queue *q, int n, const char *const *w, void *d)"
                            "{ return cq_say(0, \"From C\"); }\n");
    write_scene("s/main.c", "#include <cueline/script.h>\ncq_command greet;",
                "cq_script *act = cq_script_load(stage, \"act.yarn\");"
                "cq_script_command(act, \"greet\", greet, 0); return cq_script_run(act, 0);");
    outcome result = run_cueline("shot", "./s", "--at", "1");
    assert_status(result, 0);
    assert_contains(result.out, "From C");
}
END_TEST
