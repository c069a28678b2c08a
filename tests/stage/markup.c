/* Markup and variables. */
#include "rig.h"

#include <stdlib.h>

static const char *said(const char *text)
{
    cq_clear(queue);
    play(cq_say(NULL, text));
    press(CQ_KEY_ENTER);
    return prompt()->text;
}

TEST(tags_nest_and_each_closer_ends_the_latest)
{
    open_stage(30, 5);
    SAME(said("a[red]b[bold]c[/]d[#102030]e[/][/red]f[italic]g"), "abcdefg");
    static const cq_color colors[] = {0, CQ_RED, CQ_RED, CQ_RED, CQ_HEX(0x102030), 0, 0};
    static const unsigned styles[] = {0, 0, CQ_BOLD, 0, 0, 0, CQ_ITALIC};
    for (int i = 0; i < 7; i++) {
        ck_assert_uint_eq(cell_at(2 + i, 1).fg, colors[i]);
        ck_assert_uint_eq(cell_at(2 + i, 1).style, styles[i]);
    }
}
END_TEST

static const char *const not_markup[] = {
    "a[i] = b[0];", "[",         "]",       "[]",           "[/]",       "[[1, 2]]",
    "[red",         "[sic]",     "[Red]",   "bug [#123]",   "[pause x]", "[pause -1]",
    "[speed]",      "[speed 0]", "[red 1]", "[ bold ]",     "{",         "{}",
    "{ x }",        "{1}",       "{o,o}",   "C:\\dir\\[x]", "100%s%n",   "\\",
};

TEST_EACH(what_is_not_markup_shows_as_typed, COUNT(not_markup))
{
    open_stage(30, 5);
    SAME(said(not_markup[_i]), not_markup[_i]);
    SAME(first_problem(),
         strcmp(not_markup[_i], "[/]") == 0 ? "[/] closes no tag, and shows as text" : "");
}
END_TEST

TEST(a_backslash_shows_markup_as_typed)
{
    open_stage(30, 5);
    SAME(said("\\[red] \\{name} [bold]x[/red]"), "[red] {name} x[/red]");
    SAME(first_problem(), "[/red] does not close the last tag; did you mean [/bold]?");
}
END_TEST

TEST(line_ends_of_any_system_break_the_line)
{
    open_stage(30, 5);
    SAME(said("a\r\nb\rc\td"), "a\nb\nc d");
}
END_TEST

TEST(a_value_is_never_read_as_markup)
{
    open_stage(60, 5);
    cq_put(stage, "name", "[red]{other}[page]\\");
    cq_put(stage, "other", "no");
    SAME(said("Hi {name}[bold]!"), "Hi [red]{other}[page]\\!");
    ck_assert_uint_eq(cell_at(12, 1).fg, CQ_DEFAULT_COLOR);
}
END_TEST

TEST(variables_are_read_as_a_line_starts_and_in_the_speaker_too)
{
    open_stage(30, 5);
    play(cq_seq(cq_set("name", "Ada"), cq_say("{name}", "I am {name}."), cq_set("name", NULL)));
    SAME(prompt()->speaker, "Ada");
    SAME(prompt()->text, "I am Ada.");
    SAME(cq_stage_variable(stage, 0), "name");
    type_text("  ");
    ck_assert(!cq_get(stage, "name") && !cq_stage_variable(stage, 0));
}
END_TEST

TEST(when_and_unless_test_a_variable_as_they_start)
{
    open_stage(30, 5);
    play(cq_seq(cq_when("v", NULL, note("unset")), cq_set("v", "1"), cq_when("v", "1", note("one")),
                cq_when("v", "2", note("two")), cq_unless("v", "2", note("not-two")),
                cq_unless("v", "1", note("not-one")), cq_unless("v", NULL, note("set"))));
    SAME(notes, "unset one not-two set ");
    SAME(first_problem(), "");
}
END_TEST

TEST(an_unset_variable_is_a_problem_once_at_its_line)
{
    open_stage(30, 5);
    int line = __LINE__ + 1;
    play(cq_seq(cq_repeat(3, cq_when("gold", "1", NULL)), cq_say(NULL, "Hi {name}")));
    const cq_problem *second = cq_stage_problem(stage, 1);
    SAME(prompt()->text, "Hi {name}");
    SAME(first_problem(), "the variable \"gold\" is tested but not set");
    SAME(second->message, "the variable \"name\" is shown but not set");
    SAME(second->file, __FILE__);
    ck_assert(second->line == line && !second->fatal && !cq_stage_problem(stage, 2));
}
END_TEST

TEST(a_variable_may_be_set_to_its_own_value)
{
    open_stage(1, 1);
    cq_put(stage, "v", "same");
    cq_put(stage, "v", cq_get(stage, "v"));
    SAME(cq_get(stage, "v"), "same");
}
END_TEST

TEST_EACH(text_past_the_limit_is_cut_and_named, 2)
{
    static char text[100002];
    memset(text, 'x', 100000 + (size_t)_i);
    open_stage(80, 24);
    said(text);
    SAME(first_problem(), _i ? "the text is longer than 100000 graphemes" : "");
}
END_TEST
