/* Lines, markup, options and questions. */
#include "rig.h"

TEST(a_line_is_said_by_the_name_before_its_colon)
{
    cq_id story = run("Cat: Was that the door?\nNobody answers.\n");
    SAME(prompt()->speaker, "Cat");
    SAME(prompt()->text, "Was that the door?");
    turn();
    SAME(prompt()->speaker, "");
    SAME(prompt()->text, "Nobody answers.");
    turn();
    ck_assert(cq_finished(queue, story));
    SAME(problems(), "");
}

static cq_text_span span_at(size_t offset)
{
    cq_text_span span = {.size = sizeof span};
    ck_assert(cq_stage_span(stage, 0, 0, offset, &span));
    return span;
}

TEST(markup_has_its_effect_even_where_it_overlaps)
{
    run("Cat: a[b]b[i]c[/b]d[/i][color=red]e[/color][color=\"\\#ff8800\"]f[/color][wave]g[/wave]"
        "[bright_blue]h[/bright_blue][u]i[/u]\n");
    SAME(prompt()->text, "abcdefghi");
    const unsigned styles[] = {0, CQ_BOLD, CQ_BOLD | CQ_ITALIC, CQ_ITALIC, 0, 0,
                               0, 0,       CQ_UNDERLINE};
    const cq_color colors[9] = {[4] = CQ_RED, [5] = CQ_HEX(0xFF8800), [7] = CQ_BRIGHT_BLUE};
    for (size_t i = 0; i < COUNT(styles); i++) {
        ck_assert_uint_eq(span_at(i).style, styles[i]);
        ck_assert_uint_eq(span_at(i).fg, colors[i]);
    }
    SAME(problems(), "");
}

TEST(pause_speed_and_page_time_a_line)
{
    run("ab[pause=500/]c[speed=0.5]d[/speed][page/]next\n");
    wait_for(0.56);
    ck_assert_uint_eq(open_dialogue().typed, 2);
    wait_for(0.06); /* c is due at 0.575 s, and d at 0.625 s */
    ck_assert_uint_eq(open_dialogue().typed, 3);
    turn();
    SAME(prompt()->text, "next");
}

TEST(a_value_is_never_markup_a_speaker_or_a_variable)
{
    load("<<declare $name = \"\">>\n{$name} waves.\n-> Call {$name}\n");
    cq_put(stage, "name", "[red]A: {name}\\");
    play(cq_script_run(script, NULL));
    SAME(prompt()->speaker, "");
    SAME(prompt()->text, "[red]A: {name}\\ waves.");
    turn();
    SAME(prompt()->options[0], "Call [red]A: {name}\\");
}

TEST(a_speaker_from_a_value_has_its_options)
{
    run("<<declare $name = \"[red]{0}\">>\n<<speaker {$name} color=green>>\n{$name}: Hello.\n");
    SAME(prompt()->speaker, cq_get(stage, "name"));
    ck_assert_uint_eq(open_dialogue().color, CQ_GREEN);
}

TEST(only_available_options_are_offered)
{
    run("-> Pay <<if false>>\n    <<note paid>>\n-> Beg\n    <<note begged>>\n-> Go\n"
        "    <<note went>>\n-> Never <<if false>>\n<<note on>>\n"
        "-> Hidden <<if false>>\n<<note end>>\n");
    ck_assert_uint_eq(prompt()->option_count, 2);
    press('2');
    SAME(notes, "went on end ");
}

TEST(a_once_option_is_spent_by_being_chosen)
{
    run("-> A <<once>>\n-> B <<once>>\n-> C\n<<jump Start>>\n");
    press('2');
    ck_assert_uint_eq(prompt()->option_count, 2);
    SAME(prompt()->options[1], "C");
}

TEST(the_line_after_a_menu_command_is_its_prompt)
{
    run("<<menu color=red>>\nGuard: Who goes there?\n-> Friend\nGuard: Pass.\n-> Thanks\n");
    cq_dialogue menu = open_dialogue();
    ck_assert_int_eq(menu.state, CQ_PROMPT_MENU);
    SAME(menu.speaker, "Guard");
    SAME(menu.text, "Who goes there?");
    ck_assert_uint_eq(menu.color, CQ_RED);
    press('1');
    turn();
    SAME(prompt()->text, "");
    ck_assert_uint_eq(open_dialogue().color, CQ_DEFAULT_COLOR);
}

TEST(a_prompt_with_nothing_to_offer_is_still_said)
{
    run("<<menu>>\nGuard: Well?\n-> Pay <<if false>>\n<<note on>>\n");
    SAME(prompt()->text, "Well?");
    turn();
    SAME(notes, "on ");
}

static const struct {
    const char *tag;
    size_t offered;
    const char *notes;
} timeouts[] = {{"", 2, "on@2 "}, {"#default", 2, "froze on@2 "}, {"#fallback", 1, "froze on@2 "}};

TEST_EACH(a_timed_menu_takes_its_tagged_option_or_goes_on, COUNT(timeouts))
{
    char body[200];
    snprintf(body, sizeof body,
             "<<choose_within 2 \"Quick!\" speaker=Cat>>\n-> Run\n    <<note ran>>\n"
             "-> Freeze %s\n    <<note froze>>\n<<note on@>>\n",
             timeouts[_i].tag);
    run(body);
    SAME(prompt()->text, "Quick!");
    SAME(prompt()->speaker, "Cat");
    ck_assert_uint_eq(prompt()->option_count, timeouts[_i].offered);
    wait_for(3);
    SAME(notes, timeouts[_i].notes);
}

TEST(ask_fills_a_string_and_has_a_fallback)
{
    run("<<ask $name \"Who?\" fallback=Wanderer>>\n<<ask $pet \"And?\">>\n{$name} and {$pet}.\n");
    SAME(open_dialogue().hint, "Wanderer");
    press(CQ_KEY_ENTER);
    type_text("Rex\n");
    SAME(prompt()->text, "Wanderer and Rex.");
}

TEST(all_dialogue_has_an_id_that_values_do_not_change)
{
    run("<<declare $n = 3>>\nCat: I have {$n}.\nCat: More? #line:more #sad\n-> Yes #line:yes "
        "#bold\n"
        "-> No, {$n}\n<<ask $name>>\n");
    SAME(open_dialogue().id, "Cat: I have {0}.");
    turn();
    SAME(open_dialogue().id, "line:more");
    cq_script_line line = {.size = sizeof line};
    ck_assert(cq_script_inspect(script, prompt()->task, 0, &line));
    SAME(line.id, "line:more");
    SAME(line.node, "Start");
    SAME(line.tags[1], "sad");
    turn();
    SAME(open_dialogue().id, "after line:more");
    SAME(open_dialogue().option_ids[0], "line:yes");
    SAME(open_dialogue().option_ids[1], "No, {0}");
    ck_assert(cq_script_inspect(script, prompt()->task, 1, &line));
    SAME(line.tags[1], "bold");
    ck_assert(!cq_script_inspect(script, prompt()->task, 3, &line));
    press('1');
    SAME(open_dialogue().id, "ask $name");
}
