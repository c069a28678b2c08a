/* cueline check, on scripts. */
#include "../support/scenes.h"

static const char covered[] = "Every route was covered.\n";

/* The body starts on line 3. */
static void start_with_body(const char *body)
{
    enter_scratch_folder();
    write_file("a.yarn", format_text("title: Start\n---\n%s\n===\n", body));
}

static const char *take_in(const char *text)
{
    assert_contains(text, "--take ");
    const char *path = strstr(text, "--take ") + strlen("--take ");
    return format_text("%.*s", (int)strcspn(path, "\n"), path);
}

#define NODE(name) "\n===\ntitle: " name "\n---\n"

static const struct {
    const char *body, *message;
} faults[] = {
    {"<<menu seconds=1>>\n-> a\n-> b #fallback\n    <<jump Gone>>", "a.yarn:6: there is no node"},
    {"Hi" NODE("Unused") "<<jump Strat>>", "a.yarn:7: there is no node Strat; did you mean Start?"},
    {"-> a <<once>>\n    <<stop>>\n-> b <<once>>\n    <<set $x = true>>\n-> c <<if $x>>\n"
     "    <<jump Hub>>\n<<jump Start>>" NODE("Hub") "Well?\n-> d <<once>>\n<<jump Hub>>",
     "a.yarn:14: dead end"},
    {"<<if dice(6) + dice(6) == 12>>\n<<wait {0 - dice(1)}>>\n<<endif>>", "a.yarn:4: wait:"},
    {"-> a\n    <<object p text=x>>\n-> b\n<<hide p>>", "a.yarn:6: hide: the object \"p\" is not"},
    {"<<object p text=x>>\n<<object c text=x parent=p>>\n-> a\n-> b\n    <<object p text=y>>\n"
     "<<show c>>",
     "a.yarn:8: show: the object"},
    {"<<declare $d = 1>>\n-> a\n-> b\n    <<set $d = 0>>\nIt is {7 % $d}.", "a.yarn:7: % cannot"},
    {"<<set $f = \"a\">>\n-> a\n-> b\n    <<set $f = \"b\">>\n-> c\n-> d\n<<object o "
     "file={$f}.yarn>>",
     "b.yarn"},
    {"Hi" NODE("Unused") "<<object o file=gone.txt>>", "gone.txt"},
    {"-> a\n-> b\n    <<sound gone.wav>>", "gone.wav"},
    {"<<object o text=x>>\n-> a\n-> b\n    <<pose o walk>>", "a.yarn:6: "},
    {"<<object o text=x>>\n<<walk o 1 1 9 pose=run>>", "a.yarn:4: o has no pose \"run\""},
    {"-> a\n-> b\n    <<await bell>>", "the signal bell, which nothing sends"},
    {"-> a\n-> b\n    <<emit rain &r>>\n<<join r>>", "dead end: the story waits for ever"},
    {"-> a\n-> b\n    <<run Loop &>>\n<<join>>" NODE("Loop") "<<wait 1>>\n<<jump Loop>>",
     "dead end"},
    {"<<run Loop &>>\nHi" NODE("Loop") "<<jump Loop>>", "takes no time"},
    {"<<ask $w>>\n<<if $w == \"xyzzy\">>\n<<explode>>\n<<endif>>", "there is no command"},
    {"<<if lucky()>>\nHi\n<<endif>>", "there is no function lucky"},
    {"<<set $g = \"m\">>\n-> a\n-> b\n    <<set $g = \"x\">>\nHi\n-> c\n"
     "    [select value={$g} m=he/] went\n-> d",
     "a.yarn:9: [select] has no text for x"},
    {"<<set $g = \"1\">>\n-> a\n-> b\n    <<set $g = \"x\">>\nHi\n-> c\n"
     "    -> [plural value={$g} other=cats/]\n-> d",
     "a.yarn:9: [plural] needs a number"},
};

TEST_EACH(a_planted_fault_is_found, COUNT(faults))
{
    start_with_body(faults[_i].body);
    outcome result = run_cueline("check", "a.yarn");
    assert_status(result, 1);
    assert_contains(result.err, faults[_i].message);
    assert_contains(result.out, " 1 fault");
    assert_lacks(result.err, "no take");
}
END_TEST

static const struct {
    const char *body, *message;
    bool is_covered;
} warnings[] = {
    {"<<declare $gold = 0>>\n<<set $glod += 1>>\n{$gold}", "did you mean $gold?", true},
    {"<<menu seconds=1>>\n-> a\n-> b #fallbak", "did you mean #fallback?", true},
    {"-> a\n-> b #fallback", "this menu has no time limit", true},
    {"[bodl]Hi[/bodl]", "did you mean [bold]?", true},
    {"<set $key = true>", "a.yarn:3: this shows as text; a command needs <<", true},
    {"-> a\n- > b", "a.yarn:4: this shows as text; an option starts with ->", true},
    {"<<declare $gold = 0>>\nYou have $gold.", "$gold shows as text; did you mean {$gold}?", true},
    {"<<speaker Pip portrait=a.yarn>>\nPipp: Oh. #pose:sad", "a.yarn:4: #pose: has no eff", true},
    {"<<declare $n = 2>>\n<<object o text={10%$n} live=true>>\n-> a\n-> b\n    <<set $n -= 1>>\n"
     "Hi\n-> c\n    <<set $n -= 1>>\n-> d",
     "a.yarn:4: this live text can go wrong", false},
    {"Hi\n<<jump Start>>", "endless", true},
    {"<<jump G>>\n===\ntitle: G\nwhen: 1 > 2\n---\nA\n===\ntitle: G\nwhen: always\n---\nB",
     "a.yarn:5: never reached: node (G)", true},
    {"-> a <<once>>\n    <<jump Start>>", "since no option is left", true},
    {"<<resize 40 4>>\n-> a\n-> b\n-> c", "a.yarn:4: this menu does not fit", true},
    {"<<ask $w>>\n<<if $w == \"x\">>\nHi\n<<endif>>", "tried only as \"\", \"other\", \"x\"",
     false},
    {"<<set $r = random()>>\n<<if $r * 2 > 1>>\nHi\n<<endif>>", "21 even steps", false},
    {"<<run T &>>\nHi\n<<if $x>>\nHo\n<<endif>>" NODE("T") "<<wait 1>>\n<<set $x = true>>",
     "the thread T shares $x", false},
    {"<<object o text=x>>\n<<run T &>>\nHi\n<<clear_stage>>" NODE("T") "<<wait 9>>\n<<hide o>>",
     "shares the object o", false},
    {"<<run T &>>\n<<await go>>" NODE("T") "<<wait 1>>\n<<signal go>>", "the signal go", false},
    {"-> a\n    <<set $n += 2>>\n-> b\n    <<set $n -= 1>>\n-> c <<if $n == 5>>\n    <<stop>>\n"
     "<<jump Start>>",
     "$n seems to have no bound", false},
    {"<<run T &a>>\n<<wait 1 &b>>\n<<race a b>>\nHo" NODE("T") "<<wait 5>>\nLate",
     "a.yarn:11: the search reached this, but no play did", false},
    {"<<run T &>>\n<<wait 1>>" NODE("T") "<<wait 5>>\nLate", "may always be cut off", false},
    {"<<declare $z = false>>\n<<run T &>>\n<<wait 1>>\nHi" NODE("T") "-> a\n<<if $z>>\n<<stop>>\n"
                                                                     "<<endif>>\n<<jump T>>",
     "a.yarn:6: not reached by this search", false},
};

TEST_EACH(a_slip_or_a_doubt_fails_only_under_strict, COUNT(warnings))
{
    start_with_body(warnings[_i].body);
    outcome result = run_cueline("check", "a.yarn", "--strict");
    assert_status(result, 1);
    assert_contains(result.out, warnings[_i].message);
    assert_contains(result.out, "no faults");
    assert_contains(result.err, "it fails under --strict");
    ck_assert_int_eq(strstr(result.out, covered) == result.out, warnings[_i].is_covered);
}
END_TEST

static const char *const proved[] = {
    "<<set $g += 1>>\n<<object o text={$g%60} live=true>>\n<i>$5, $gold</i>\nPip: Oh. #pose:sad",
    "<<set $n += 1>>\nVisit {$n}, roll {dice(6)}.\n-> a\n    <<jump Start>>\n-> b <<if $n > "
    "3>>\n-> c",
    "<<ask $name>>\nHi, {$name}.\n<<key enter>>\n<<if random() < 0.5>>\nHeads\n<<endif>>",
    "=> a\n=> b <<if visited(\"Start\")>>\n-> c\n    <<jump Start>>\n-> d",
    "<<run T &>>\nHi\n<<join>>\n<<hide o>>" NODE("T") "<<wait 1>>\n<<object o text=x>>",
    "<<object o text=x>>\n<<run T with=o &>>\nHi\n<<clear_stage>>\nHo" NODE(
        "T") "<<hide o>>\n"
             "<<wait 1>>\n<<jump T>>",
    "<<run T &film>>\n<<key escape &bored>>\n<<race film bored>>\nHo" NODE("T") "Hi\n<<wait 5>>",
    "<<object o text=x>>\n<<run T with=o &t>>\n-> a\n-> b\n<<clear_stage>>\n<<join t>>\nHo" NODE(
        "T") "<<wait 1>>\n<<jump T>>",
    "<<set $n += 1>>\n[plural value={$n} one=cat other=cats/]\n-> a\n    <<jump Start>>\n-> b",
};

TEST_EACH(what_decides_nothing_does_not_stand_in_the_way_of_a_proof, COUNT(proved))
{
    start_with_body(proved[_i]);
    outcome result = run_cueline("check", "a.yarn", "--strict");
    assert_status(result, 0);
    assert_contains(result.out, covered);
}
END_TEST

static const char *menus(int count, int weight)
{
    const char *body = "<<declare $n = 0>>\n";
    for (int i = 0; i < count; i++)
        body = format_text("%s<<set $n *= %d>>\n-> a\n-> b\n    <<set $n += 1>>\n-> c\n"
                           "    <<set $n += 2>>\n",
                           body, weight);
    return format_text("%s<<if $n == 50>>\nAll.\n<<else>>\nSome.\n<<endif>>", body);
}

TEST(nearly_a_trillion_routes_are_a_few_hundred_states_and_few_takes_show_every_line)
{
    start_with_body(menus(25, 1));
    outcome result = run_cueline("check", "a.yarn", "--strict", "--takes", "t", "--graph", "a.dot");
    assert_status(result, 0);
    assert_contains(result.out, "626 states"); /* the start, and 2i + 1 sums before menu i */
    assert_contains(result.out, "show 77 lines");
    ck_assert(!file_exists("t/a-route-5.take"));
    assert_status(run_cueline("test", "t"), 0);
    assert_contains(run_cueline("play", "t/a-ending-2.take", "--plain").out, "All.");
    assert_contains(read_file("a.dot"), "All.\\n(ending)");

    write_file("t/a-route-1.take", "cueline take 1\n");
    assert_contains(run_cueline("check", "a.yarn", "--takes", "t").err, "did not write this file");
}
END_TEST

TEST(at_its_memory_limit_it_stops_and_says_so)
{
    start_with_body(menus(14, 3));
    outcome result = run_cueline("check", "a.yarn", "--memory", "1");
    assert_status(result, 0);
    assert_contains(result.out, "its states filled 1 MiB");
    assert_lacks(result.out, "never");
}
END_TEST

TEST(the_take_of_a_dead_end_is_the_shortest_and_has_a_seed_that_rolls_the_dice)
{
    start_with_body(
        "-> long\n    -> on\n        <<jump Pit>>\n-> short\n    <<if dice(20) == 7>>\n"
        "    <<jump Pit>>\n    <<endif>>" NODE("Pit") "In the \"pit\".\n-> wait\n<<jump Pit>>");
    outcome result = run_cueline("check", "a.yarn", "--graph", "a.dot");
    assert_contains(read_file("a.dot"), "Pit\\n(dead end)");
    const char *take = take_in(result.err);
    ck_assert_int_eq(count_of(read_file(take), " option \""), 1);
    assert_status(run_cueline("test", take), 0);
}
END_TEST

TEST(a_games_commands_and_functions_are_no_faults_if_its_definitions_declare_them)
{
    start_with_body("<<explode 3>>\n<<if lucky()>>\nWon\n<<endif>>");
    write_file("a.ysls.json",
               "{\"Commands\": [{\"YarnName\": \"explode\", \"Parameters\": []}], \"Functions\": "
               "[{\"YarnName\": \"lucky\", \"ReturnType\": \"bool\", \"Parameters\": []}]}");
    outcome result = run_cueline("check", "a.yarn");
    assert_status(result, 0);
    assert_contains(result.out, "function lucky was tried only as False, True");
    assert_lacks(result.out, "never reached");
}
END_TEST

TEST(translations_are_missing_stale_or_too_long)
{
    start_with_body("<<object o text=x y=9>>\n<<speaker Cat over=o>>\nCat: Hi #line:a\n"
                    "Old #line:b\nNew #line:c\nNo #line:d");
    write_file("a.fr.csv", format_text("id,text,lock,comment\nline:a,%0200d,,\n"
                                       "line:b,Vieux,00000000,\nline:d,No,,same\n",
                                       0));
    outcome result = run_cueline("check", "a.yarn");
    assert_status(result, 0);
    assert_contains(result.out, "a.yarn:5: in fr, this line does not fit its bubble");
    assert_contains(result.out, "a.yarn:6: stale in fr");
    assert_contains(result.out, "a.yarn:7: missing in fr");
    assert_contains(result.out, "3 warnings");
}
END_TEST

TEST(a_misspelt_tag_in_a_translation_is_a_warning)
{
    start_with_body("[bold]Hi[/bold] #line:a");
    write_file("a.fr.csv", "id,text\nline:a,[bodl]Salut[/bodl]\n");
    outcome result = run_cueline("check", "a.yarn", "--strict");
    assert_status(result, 1);
    assert_contains(result.out, "a.yarn:3: the markup [bodl] in fr has no effect; did you mean");
}
END_TEST

TEST(a_caption_is_missing_until_its_row_is_translated)
{
    start_with_body(
        "<<if false>>\n<<sound a.wav caption=Bell>>\n<<sound a.wav caption=Bell>>\n<<endif>>");
    assert_status(run_cueline("translate", "a.yarn", "fr"), 0);
    const char *said = run_cueline("check", "a.yarn").out;
    assert_contains(said, "a.yarn:4: missing in fr: this caption");
    ck_assert_int_eq(count_of(said, "missing in"), 1);
    const char *id = strstr(read_file("a.fr.csv"), "caption:");
    write_file("a.fr.csv", format_text("id,text\n%.16s,Cloche\n", id));
    assert_lacks(run_cueline("check", "a.yarn").out, "missing in");
}
END_TEST

TEST(after_keys_a_mistaken_command_is_one_fault_whether_it_is_played_or_not)
{
    start_with_body("Hi\n<<explode>>" NODE("Unused") "<<implode>>");
    outcome result = run_cueline("check", "a.yarn", "--keys", "0.1:x");
    assert_contains(result.err, "implode");
    assert_contains(result.out, " 2 faults");
}
END_TEST

TEST(a_limit_on_time_is_not_claimed_for_routes_that_were_not_played)
{
    start_with_body("-> a\n    <<wait 9>>\n-> b\nOr\n-> c\n-> d\n    <<wait 9>>");
    assert_contains(run_cueline("check", "a.yarn", "--limit", "99").out, "timed against --limit");
}
END_TEST

TEST(a_save_whose_line_is_gone_fails)
{
    start_with_body("One\nTwo\nThree\nFour");
    write_file("s/notes.txt", "");
    run_cueline("shot", "a.yarn", "--at", "0.5", "--save", "s/1.save");
    run_cueline("shot", "a.yarn", "--keys", "1:enter", "--at", "1.5", "--save", "s/2.save");
    assert_contains(run_cueline("check", "a.yarn", "--saves", "s").out, "2 saves, no faults");
    write_file("a.yarn", "title: Start\n---\nOne\nThree\nFour\n===\n");
    write_file("s/3.save", "cueline save 1\n");
    outcome result = run_cueline("check", "a.yarn", "--saves", "s");
    assert_status(result, 1);
    assert_lacks(result.err, "1.save");
    assert_contains(result.err, "s/2.save: a.yarn:3: the line at which the save was made is gone");
    assert_contains(result.err, "s/3.save: ");
}
END_TEST

TEST(from_finds_a_route_to_a_node_behind_choices_and_dice)
{
    start_with_body(
        "-> a\n-> b\n    <<set $rich = true>>\n    <<if dice(20) == 7>>\n    <<jump Far>>\n"
        "    <<endif>>" NODE("Far") "Rich: {$rich}" NODE("Lost") "Hi");
    assert_contains(run_cueline("play", "a.yarn", "--plain", "--from", "Far").out, "Rich: True");
    outcome result = run_cueline("play", "a.yarn", "--plain", "--from", "Lost");
    assert_status(result, 1);
    assert_contains(result.err, "no route reaches the node Lost");
    assert_contains(run_cueline("play", "a.yarn", "--plain", "--from", "Lots").err,
                    "has no node \"Lots\"; did you mean Lost?");
}
END_TEST

TEST(the_graph_has_no_markup_and_one_arrow_for_options_that_lead_to_one_node)
{
    start_with_body("-> a\n    <<jump Start>>\n-> b\n    <<jump Start>>\n-> c\nCat: [b]Bye[/b].");
    assert_contains(run_cueline("check", "a.yarn", "--graph", "a.dot").out, "ending: Cat: Bye.\n");
    assert_contains(read_file("a.dot"), "n0 -> n0 [label=\"a\\nb\"]");
    assert_contains(read_file("a.dot"), "label=\"Cat: Bye.\\n(ending)\"");
}
END_TEST
