/* What scripts do when they are played. */
#include "rig.h"

#include <locale.h>

static const char *const values[][2] = {
    {"{1 / 3} {0.1 + 0.2} {10000000} {123456789}", "0.33333334 0.3 10000000 123456790"},
    {"{1000000000} {0.00001} {0.0001} {1 / 0} {0 / 0}", "1E+09 1E-05 0.0001 Infinity NaN"},
    {"{7.5 % 2} {-7 % 4} {-4 % 4} {2 + 3 * 4} {8 - 2 - 1} {-(1 + 2)}", "0 -3 0 14 5 -3"},
    {"{true or false and false} {true xor true} {not true == false}", "False False True"},
    {"{1 lt 2} {2 lte 2} {1 gt 2} {1 gte 2} {1 is 1} {\"a\" neq \"A\"}",
     "True True False False True True"},
    {"{round(2.5)} {round(3.5)} {round(-0.2)} {floor(-1.5)} {ceil(1.2)}", "2 4 0 -2 2"},
    {"{inc(1)} {inc(1.2)} {dec(1)} {dec(1.2)} {int(-1.7)} {decimal(1.25)}", "2 2 0 1 -1 0.25"},
    {"{min(1, 2)} {max(1, 2)} {round_places(3.14159, 2)}", "1 2 3.14"},
    {"{dice(6)} {random_range(3, 5)} {random()} {random_range_float(2, 4)}", "6 5 0.25 2.5"},
    {"{string(1.5) + \"\\\"\"} {number(\"2.5\") + number(true)} {bool(\"TRUE\")} {bool(0)}",
     "1.5\" 3.5 True False"},
    {"{format(\"{0:F1} {0:N2} {0:00000} {0:0.#} {{{0}}}\", 1234.25)}",
     "1234.3 1,234.25 01234 1234.3 {1234.25}"},
    {"{format(\"{0:P0}/{0,5}/{0,-5}/{0:#.00}\", 0.5)} {format_invariant(1.5)}",
     "50 %/  0.5/0.5  /.50 1.5"},
    {"{number(\"x\")}", "?\"x\" is not a number|0"},
    {"{1 % 0}", "?% cannot divide by zero|0"},
    {"{dice(0)}", "?dice has nothing to pick from|1"},
    {"{format(\"{1}\", 2)}", "?format does not know the pattern \"{1}\"|2"},
    {"a{mood()}b", "?there is no function mood|ab"},
    {"\\{0\\} {7} \\# \\/\\/ \\<\\< \\\\ \\[a\\] a < b / c // gone",
     "{0} 7 # // << \\ [a] a < b / c"}};

TEST_EACH(an_expression_prints_its_value, COUNT(values))
{
    load(repeated("title: A\n---\n", values[_i][0], 1, "\n==="));
    ck_assert_str_eq(play(""), values[_i][1]);
}

TEST(numbers_ignore_a_locale_with_a_decimal_comma)
{
    /* Without any such locale installed, this tests only that a comma is refused. */
    const char *const names[] = {"de_DE.UTF-8", "fr_FR.UTF-8", "ru_RU.UTF-8"};
    for (size_t i = 0; i < COUNT(names) && !setlocale(LC_ALL, names[i]); i++)
        continue;
    load(START("{1.5 + number(\"0.25\")} {format(\"{0:F1}\", 2)}\n{number(\"1,5\")}"));
    ck_assert_str_eq(play(""), "1.75 2.0|?\"1,5\" is not a number|0");
}

static const struct {
    const char *script, *choices, *transcript;
} routes[] = {
    {START("<<if false>>\na\n<<elseif true>>\nb\n<<if false>>\nc\n<<endif>>\n<<else>>\nd\n"
           "<<endif>>\ne"),
     "", "b|e"},
    {START("<<if true>>\n<<else>>\na\n<<endif>>\n<<if false>>\n<<else>>\nb\n<<endif>>"), "", "b"},
    {START("-> a\n  -> b\n    c\n  -> d\n-> e <<if false>>\n  f\ng"), "11", "(a/-e)|(b/d)|c|g"},
    {START("-> a <<if false>>\n  b\nc"), "0", "(-a)|c"},
    {START("-> a\n\n-> b\n  c\n  \n-> d\n// note\n-> e"), "13", "(a)|(b/d/e)"},
    {START("-> a\n  b\n\n  c\n-> d\ne"), "2", "(a/d)|e"},
    {START("-> a\n\tb\n    c\n-> d"), "1", "(a/d)|b|c"},
    {START("<<if true>>\n  -> a\n<<else>>\n  -> b\n<<endif>>\n-> c"), "11", "(a)|(c)"},
    {START("-> a <<once>>\n-> b\n  <<stop>>\n<<jump Start>>"), "12", "(a/b)|(-a/b)"},
    {START("<<once>>\na\n<<else>>\nb\n<<endonce>>\nc <<once>>\n-> d\n<<jump Start>>"), "1",
     "a|c|(d)|b|(d)"},
    {START("<<detour B>>\n{visited_count(\"B\")} {visited(\"Start\")}")
         NODE("B", "b\n<<return>>\nc"),
     "", "b|1 False"},
    {START("<<detour B>>\na") NODE("B", "<<jump {\"C\"}>>") NODE("C", "{visited(\"Start\")}"), "",
     "True"},
    {START("<<detour B>>\n{visited(\"B\")}") "title: B\ntracking: never\n---\n===", "", "False"},
    {START("=> a\n=> b <<if true>>\n  c\n=> d <<if false>>\n-> e\n<<jump Start>>"), "11",
     "b|c|(e)|a|(e)|b|c|(e)"},
    {START("=> a\n=> b\n=> c\n\n=> d <<if false>>\n  e\nf"), "", "c|f"},
    {START(
         "<<detour G>>\n<<detour G>>\n{has_any_content(\"G\")}\n<<detour G>>\nz") "title: G\nwhen: "
                                                                                  "once\n---\na\n=="
                                                                                  "=\n"
                                                                                  "title: G\nwhen: "
                                                                                  "true\nwhen: "
                                                                                  "once if 1 < "
                                                                                  "2\n---\nb\n===\n"
                                                                                  "title: G\nwhen: "
                                                                                  "true\nwhen: "
                                                                                  "false\nwhen: "
                                                                                  "true\n---\nc\n=="
                                                                                  "=",
     "", "b|a|False|z"},
    {START("<<declare $rich = $gold > 5>>\n{$rich}\n<<set $gold += 6>>\n<<set $gold *= 2>>\n"
           "{$rich} {$gold}"),
     "", "False|True 12"},
    {START("<<set $a = .B>>\n{$a} {$a == E.B}\n<<enum E>>\n<<case A>>\n<<case B>>\n<<endenum>>\n"
           "<<enum F>>\n<<case B = \"b\">>\n<<endenum>>\n<<declare $f = .B as F>>\n{$f}"),
     "", "1 True|b"},
    {START("<<iffy {1 + 1} \"a b\" #c &>> #tag\n<<set $n to 1>><<wait {$n}>>"), "",
     "<<iffy 2 \"a b\" #c &>>|<<wait 1>>"},
    {START("<<ask $name \"Who?\">>\n({$name})"), "", "<<ask $name \"Who?\">>|()"},
    {NODE("Départ", "<<set $猫 = 2>>\n{$猫}"), "", "2"},
    {START("<<jump Strat>>"), "", "!there is no node Strat; did you mean Start?"},
    {START("<<set $n += 1>>\n<<jump Start>>"), "",
     "!this loop takes no time: it has no line, options or command"},
    {START("<<detour Start>>"), "", "!detours nest more than 250 deep"},
    {START("<<set $s = $s + $s + \"x\">>\n<<jump Start>>"), "", "!a string is longer than 1 MiB"},
    {"title: G\nwhen: has_any_content(\"G\")\n---\n<<jump G>>\n===", "",
     "!smart variables and conditions nest more than 200 deep"}};

TEST_EACH(a_script_takes_its_route, COUNT(routes))
{
    rig.host.most_silent_statements = 50000;
    load(routes[_i].script);
    ck_assert_str_eq(play(routes[_i].choices), routes[_i].transcript);
}

TEST(smart_variables_that_double_at_each_step_fault_and_do_not_hang)
{
    rig.host.most_silent_statements = 1000;
    load(repeated("title: A\n---\n{$v0}\n<<declare $v100 = 1>>\n", "<<declare $v%d = $w + $v%d>>\n",
                  100, "<<declare $w = 1>>\n==="));
    ck_assert_str_eq(play(""), "101");
    char script[4000] = "title: A\n---\n{$v60}\n<<declare $v0 = 1>>\n", *end = strchr(script, '\0');
    for (int i = 0; i < 60; i++)
        end += sprintf(end, "<<declare $v%d = $v%d + $v%d>>\n", i + 1, i, i);
    stpcpy(end, "===");
    load(script);
    ck_assert_str_eq(play(""), "!the script computes without end, and takes no time");
}

TEST(a_long_sum_needs_no_deep_stack)
{
    load(repeated("title: A\n---\n{0", "+1", 300000, "}\n==="));
    ck_assert_str_eq(play(""), "300000");
}

TEST_EACH(each_saliency_strategy_picks_its_own_way, 4)
{
    static const char *const picks[] = {"c|(x)|b|(x)", "b|(x)|c|(x)", "b|(x)|b|(x)", "a|(x)|a|(x)"};
    load(START("=> a\n=> b <<if true>>\n=> c <<if true>>\n-> x\n<<jump Start>>"));
    cq_yarn_set_saliency(rig.story, (cq_yarn_saliency)_i);
    ck_assert_str_eq(play("1"), picks[_i]);
}

#define BYTES(text)                                                                                \
    {                                                                                              \
        text, sizeof(text) - 1                                                                     \
    }

static const struct {
    const char *bytes;
    size_t size;
} savings[] = {
    BYTES("\xEF\xBB\xBFtitle: A\r\n---\r\n-> é\r\n\tb\r\n===\r\n"),
    BYTES("title: A\r---\r-> é\r  b\r==="),
    BYTES("#tag\n\ntitle : A  // note\n--- \n-> \xE9  \n b\n===\n\x1A"),
    BYTES("\xFF\xFEt\0i\0t\0l\0e\0:\0A\0\n\0-\0-\0-\0\n\0-\0>\0\xE9\0\n\0 \0b\0\n\0=\0=\0=\0")};

TEST_EACH(a_file_as_people_save_it_plays_like_a_clean_one, COUNT(savings))
{
    compile_bytes(savings[_i].bytes, savings[_i].size);
    ck_assert_uint_eq(rig.report.count, 0);
    ck_assert_str_eq(play("1"), "(é)|b");
}
