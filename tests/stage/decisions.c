/* Menus and questions. */
#include "rig.h"

static cq_id offer_three(void)
{
    open_stage(20, 7);
    return play(cq_seq(cq_choose("Which?", cq_option("Red", note("red@")),
                                 cq_option("Green", cq_seq(cq_delay(1), note("green@"))),
                                 cq_option("Blue", note("blue@"))),
                       note("end@")));
}

TEST(a_menu_shows_at_once_with_its_first_option_marked)
{
    offer_three();
    SAME(screen(), "\n"
                   "╭──────────────────╮\n"
                   "│ Which?           │\n"
                   "│ ▸ 1. Red         │\n"
                   "│   2. Green       │\n"
                   "│   3. Blue        │\n"
                   "╰──────────────────╯\n");
    ck_assert(prompt()->state == CQ_PROMPT_MENU && prompt()->option_count == 3);
    SAME(prompt()->options[2], "Blue");
}
END_TEST

TEST(arrows_wrap_round_and_enter_runs_the_chosen_task)
{
    offer_three();
    press(CQ_KEY_UP);
    ck_assert_uint_eq(prompt()->highlighted, 2);
    cq_press(queue, CQ_KEY_DOWN);
    cq_press(queue, CQ_KEY_DOWN);
    press(CQ_KEY_ENTER);
    ck_assert_int_eq(glyphs_shown(), 0);
    wait_for(5);
    SAME(notes, "green@1 end@1 ");
    SAME(cq_stage_backlog(stage, 1)->text, "Green");
    ck_assert(cq_stage_backlog(stage, 1)->answer);
}
END_TEST

TEST(a_digit_chooses_and_other_keys_do_nothing)
{
    offer_three();
    type_text("04 q");
    wait_for(2);
    type_text("31");
    SAME(notes, "blue@2 end@2 ");
}
END_TEST

TEST(skipping_a_menu_takes_the_marked_option)
{
    cq_id whole = offer_three();
    press(CQ_KEY_DOWN);
    cq_skip(queue, whole);
    SAME(notes, "green@0 end@0 ");
    cq_skip(queue, play(cq_seq(cq_delay(1), cq_choose(NULL, cq_option("a", note("a")),
                                                      cq_option("b", note("b"))))));
    SAME(notes, "green@0 end@0 a ");
    ck_assert_int_eq(glyphs_shown(), 0);
}
END_TEST

TEST(cancelling_a_menu_takes_no_option)
{
    cq_id whole = offer_three();
    cq_cancel(queue, cq_first_child(queue, whole));
    wait_for(2);
    SAME(notes, "end@0 ");
    ck_assert_int_eq(glyphs_shown(), 0);
}
END_TEST

TEST(options_may_depend_on_a_variable_each_time_round)
{
    open_stage(30, 8);
    cq_put(stage, "key", "no");
    play(cq_forever(cq_choose("Door", cq_when("key", "yes", cq_option("Unlock", note("in"))),
                              cq_option("Search ({key})", cq_set("key", "yes")))));
    ck_assert_uint_eq(prompt()->option_count, 1);
    SAME(prompt()->options[0], "Search (no)");
    type_text("1");
    SAME(prompt()->options[1], "Search (yes)");
    type_text("11");
    SAME(notes, "in in ");
}
END_TEST

TEST(an_option_whose_condition_is_cancelled_leaves_the_menu)
{
    open_stage(30, 8);
    cq_id menu = play(cq_choose("?", cq_named("a", cq_when("v", NULL, cq_option("First", NULL))),
                                cq_named("b", cq_when("v", NULL, cq_option("Second", NULL)))));
    press(CQ_KEY_DOWN);
    cq_cancel(queue, cq_find(queue, "a"));
    HAS(screen(), "▸ 1. Second");
    cq_cancel(queue, cq_find(queue, "b"));
    wait_for(0);
    ck_assert(cq_finished(queue, menu));
}
END_TEST

TEST(a_menu_without_options_finishes_at_once)
{
    open_stage(30, 8);
    play(cq_seq(cq_choose("Nothing"), note("end@")));
    SAME(notes, "end@0 ");
}
END_TEST

TEST(an_option_outside_a_menu_is_a_problem)
{
    open_stage(30, 8);
    play(cq_seq(cq_option("Stray", note("never")), note("end")));
    SAME(notes, "end ");
    SAME(first_problem(), "option: it did not start with a cq_choose");
}
END_TEST

TEST(one_press_answers_only_one_of_two_nested_menus)
{
    open_stage(30, 8);
    play(cq_choose("Outer", cq_option("In", cq_choose("Inner", cq_option("Deep", note("deep"))))));
    type_text("1");
    SAME(prompt()->text, "Inner");
    type_text("1");
    SAME(notes, "deep ");
}
END_TEST

TEST(a_long_menu_scrolls_to_its_marked_option)
{
    open_stage(24, 6);
    cq_task *options = cq_par();
    for (char name[] = "item a"; name[5] <= 'l'; name[5]++)
        options = cq_append(options, cq_option(name, NULL));
    play(cq_choose("Pick", options));
    press(CQ_KEY_UP);
    HAS(screen(), "▸    item l");
    HAS(screen(), "9. item i");
}
END_TEST

TEST(a_question_takes_a_line_of_text_and_backspace_removes_a_grapheme)
{
    open_stage(20, 5);
    play(cq_seq(cq_ask("Name?", "name"), note("end@")));
    type_text("Zq e");
    static const int keys[] = {0x301, CQ_KEY_BACKSPACE, 0x65E5, CQ_KEY_UP, CQ_KEY_ESCAPE, 0x9B,
                               0xD800};
    for (size_t i = 0; i < COUNT(keys); i++)
        press(keys[i]);
    SAME(row(2), "│ > Zq 日_         │");
    SAME(prompt()->answer, "Zq 日");
    ck_assert_ptr_null(cq_get(stage, "name"));
    press(CQ_KEY_ENTER);
    SAME(cq_get(stage, "name"), "Zq 日");
    SAME(notes, "end@0 ");
}
END_TEST

TEST(an_empty_answer_keeps_the_value_or_else_takes_the_fallback)
{
    open_stage(20, 5);
    cq_put(stage, "b", "kept");
    play(cq_seq(cq_ask("?", "a", .fallback = "usual"), cq_ask("?", "b", .fallback = "usual"),
                cq_ask("?", "c")));
    HAS(screen(), "> _usual");
    type_text("\b\nxy\025\n\n");
    SAME(cq_get(stage, "a"), "usual");
    SAME(cq_get(stage, "b"), "kept");
    SAME(cq_get(stage, "c"), "");
}
END_TEST

TEST(a_long_answer_shows_its_end_and_stops_at_the_limit)
{
    open_stage(14, 5);
    play(cq_ask("?", "a", .limit = 12));
    type_text("abcdefghijklmnop");
    SAME(row(2), "│ > fghijkl_ │");
    press(CQ_KEY_ENTER);
    SAME(cq_get(stage, "a"), "abcdefghijkl");
}
END_TEST

TEST(skipping_a_question_keeps_what_is_typed_and_cancelling_sets_nothing)
{
    open_stage(20, 5);
    cq_id ask = play(cq_ask("?", "a"));
    type_text("Ad");
    cq_skip(queue, ask);
    SAME(cq_get(stage, "a"), "Ad");
    ask = play(cq_ask("?", "b"));
    type_text("Ad");
    cq_cancel(queue, ask);
    ck_assert(!cq_get(stage, "b") && glyphs_shown() == 0);
}
END_TEST

/* ---- cq_from ---- */

static cq_task *step(const char *name)
{
    return cq_named(name, cq_seq(note(name), cq_delay(3)));
}

static cq_task *timed_menu_of_steps(void)
{
    cq_task *inner = cq_choose("Sure?", cq_option("No", step("no")), cq_option("Yes", step("yes")));
    return cq_choose_within(2, "Which?", step("late"), cq_option("A", step("a")),
                            cq_unless("x", NULL, cq_option("Hidden", step("hidden"))),
                            cq_option("Inner", inner), cq_option("Z", step("z")));
}

static const char *const entries[] = {"a", "hidden", "no", "yes", "z", "late"};

TEST_EACH(starting_inside_an_option_or_a_timeout_runs_that_alone_and_opens_no_menu, COUNT(entries))
{
    open_stage(20, 9);
    play(cq_from(entries[_i], cq_seq(timed_menu_of_steps(), note("end@"))));
    ck_assert(prompt()->state == CQ_PROMPT_NONE && !cq_stage_backlog(stage, 0));
    type_text("1");
    wait_for(9);
    char expected[32];
    snprintf(expected, sizeof expected, "%s end@3 ", entries[_i]);
    SAME(notes, expected);
    ck_assert(cq_count(queue) == 0 && !cq_stage_problem(stage, 0) && !cq_error(queue));
}
END_TEST

TEST_EACH(a_menu_that_a_loop_started_inside_opens_in_the_next_pass, 2)
{
    open_stage(20, 9);
    play(cq_from(_i ? "late" : "z", cq_repeat(2, timed_menu_of_steps())));
    wait_for(4);
    ck_assert_uint_eq(prompt()->option_count, 3);
    type_text("1");
    SAME(notes, _i ? "late a " : "z a ");
}
END_TEST

TEST(starting_inside_a_timeout_that_asks_again_offers_only_the_new_options)
{
    open_stage(20, 9);
    cq_task *again = cq_named("again", cq_choose("Well?", cq_option("B", note("b"))));
    play(cq_from("again", cq_choose_within(2, "Which?", again, cq_option("A", note("a")))));
    ck_assert_uint_eq(prompt()->option_count, 1);
    type_text("1");
    SAME(notes, "b ");
    ck_assert_uint_eq(cq_count(queue), 0);
}
END_TEST
