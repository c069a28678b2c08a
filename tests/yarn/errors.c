/* What the compiler says about a mistake. */
#include "rig.h"

static const char *const mistakes[][2] = {
    {START("<<if $a = 1>>\n<<endif>>"), "3:9: expected >>, not =; did you mean ==?"},
    {START("<<if True>>\n<<endif>>"), "3:6: expected a value, not True; did you mean true?"},
    {START("<<set gold = 1>>"), "3:7: expected a variable, not gold; did you mean $gold?"},
    {START("<<set $a = “b”>>"), "3:12: expected a value, not “; did you mean \"?"},
    {START("<<set $a = \"b>>"), "3:12: this string has no closing quote"},
    {START("<<set $a = 1>"), "3:13: expected >>, not >"},
    {START("<<set $gold = 1>>\né {$glod}"),
     "4:4: nothing tells the type of $glod: declare it; did you mean $gold?"},
    {START("<<set $a = 1>>\n<<declare $a = \"\">>"),
     "3:12: $a is of type string, so it cannot hold this number"},
    {START("<<declare $a = 1>>\n<<declare $a = 1>>"), "4:11: $a is already declared, at a.yarn:3"},
    {START("<<declare $a = 1 as nubmer>>"), "3:21: there is no type nubmer; did you mean number?"},
    {START("<<declare $a = 1 + 1>>\n<<set $a = 1>>"),
     "4:7: $a cannot be set: it is a smart variable, computed at a.yarn:3"},
    {START("<<declare $a = not $a>>"), "3:11: the smart variable $a depends on itself"},
    {START("<<if 1>>\n<<endif>>"), "3:6: a condition must be of type bool, not number"},
    {START("{\"a\" + 1}"),
     "3:6: string and number cannot be added: convert one with string() or number()"},
    {START("{dice(1, 2)}"), "3:2: dice takes 1 argument, not 2"},
    {START("<<enum E>>\n<<case Red>>\n<<endenum>>\n{E.Rde}"),
     "6:4: E has no case Rde; did you mean Red?"},
    {START("<<if true>>\n<<endfi>>"),
     "4:1: an earlier <<if>> has no <<endif>>; did you mean <<endif>>?"},
    {START("<<once>>"), "3:1: this <<once>> has no <<endonce>>"},
    {START("<<else>>"), "3:1: this <<else>> has no <<if>>"},
    {START("<<if true>>\n<<else if true>>\n<<else>>\n<<endif>>"),
     "4:1: <<else>> takes no condition; did you mean <<elseif?"},
    {START("a <<wait 1>>"),
     "3:3: only <<if>> or <<once>> can follow text: give this command a line of its own"},
    {START("We are #1 here"), "3:8: text cannot follow a #tag; did you mean \\#?"},
    {START("<<say a > b>>"), "3:9: a command cannot hold >; did you mean {\">\"}?"},
    {START("a #line:x\nb #line:x"), "4:4: #line:x is already used, at a.yarn:3"},
    {START("") START(""), "5:8: there is already a node Start, at a.yarn:1"},
    {NODE("My node", ""),
     "1:10: a title has only letters, digits and _, and does not start with a digit"},
    {"Title: A\n---\n===",
     "1:1: this node has no title: start it with `title: Name` and ---; did you mean title?"},
    {"title: A\nHello\n===", "2:1: expected a header, or the --- that starts the node's body"},
    {"title: A\n---\nHello", "1:8: this node has no === at its end"},
    {START("<<jump Strat>>"), "3:8: warning: there is no node Strat; did you mean Start?"},
    {START("{visited(\"start\")}"), "3:10: warning: there is no node start; did you mean Start?"},
    {START("{vistied(\"Start\")}"),
     "3:2: warning: there is no function vistied yet; did you mean visited?"},
    {START("<<set $gold = 1>>\n{$glod + 1}"),
     "4:2: warning: $glod is never declared or set; did you mean $gold?"},
    {START("[b]a[/b] [/i]"), "3:10: warning: [/i] closes no open tag"},
    {START("title: B\n---"),
     "3:1: warning: this is shown as a line, since the node above has no ==="}};

TEST_EACH(one_mistake_gets_one_diagnostic, COUNT(mistakes))
{
    compile_bytes(mistakes[_i][0], strlen(mistakes[_i][0]));
    ck_assert_uint_ge(rig.report.count, 1);
    const char *text = rig.report.diagnostics[0].text + strlen("a.yarn:");
    char first_row[300];
    snprintf(first_row, sizeof first_row, "%.*s", (int)strcspn(text, "\n"), text);
    ck_assert_str_eq(first_row, mistakes[_i][1]);
    ck_assert_uint_eq(rig.report.count, 1);
    ck_assert(!rig.program == !strstr(first_row, "warning"));
}

TEST(the_caret_stands_under_the_mistake_after_tabs_and_wide_letters)
{
    static const char script[] = START("\t猫 {1 +}");
    compile_bytes(script, strlen(script));
    ck_assert_str_eq(rig.report.diagnostics[0].text, "a.yarn:3:8: expected a value, not }\n"
                                                     "    猫 {1 +}\n"
                                                     "           ^\n");
}

TEST(a_diagnostic_passes_on_no_escape_sequence_and_no_long_line)
{
    const char *script = repeated("title: A\n---\n", "\033[2J", 1000, "{\033}\n===");
    compile_bytes(script, strlen(script));
    ck_assert_ptr_null(strchr(rig.report.diagnostics[0].text, '\033'));
    ck_assert_uint_lt(strlen(rig.report.diagnostics[0].text), 500);
}

TEST(all_errors_of_all_files_come_in_one_run_in_order)
{
    static const char a[] = START("{1 + true}\n{(}"), b[] = NODE("B", "<<endif>>") START("");
    cq_yarn_source sources[] = {{"a", a, strlen(a)}, {"b", b, strlen(b)}};
    ck_assert(!cq_yarn_compile(&(cq_yarn_job){.sources = sources, .source_count = 2}, &rig.report));
    ck_assert_uint_eq(rig.report.error_count, 4);
    static const uint32_t lines[] = {3, 4, 3, 5};
    for (size_t i = 0; i < 4; i++) {
        ck_assert_str_eq(rig.report.diagnostics[i].file, i < 2 ? "a" : "b");
        ck_assert_uint_eq(rig.report.diagnostics[i].line, lines[i]);
    }
}

static const struct {
    const char *head, *pattern;
    int count;
    const char *cause;
} excesses[] = {
    {"title: A\n---\n", "<<if true>>\n", 100000, "blocks nest more than 200 deep here"},
    {"title: A\n---\n{", "(", 100000, "this expression nests more than 200 deep"},
    {"title: A\n---\n{", "not ", 100000, "this expression nests more than 200 deep"},
    {"title: A\n---\n{f(", "1,", 100, "a call has at most 64 arguments"},
    {"title: A\n---\n", "word ", 300000, "this line is longer than 1 MiB"},
    {"title: A\n---\n", "<<declare $v%d = 1 + $v%d>>\n", 300,
     "smart variables nest more than 200 deep here"},
    {"title: A\n---\n", "{\n", 100000, "there are too many errors, so the rest are left out"}};

TEST_EACH(a_script_past_a_limit_is_refused, COUNT(excesses))
{
    const char *script =
        repeated(excesses[_i].head, excesses[_i].pattern, excesses[_i].count, "\n===");
    compile_bytes(script, strlen(script));
    ck_assert(!rig.program && rig.report.error_count <= CQ_YARN_MOST_DIAGNOSTICS + 1);
    bool is_named = false;
    for (size_t i = 0; i < rig.report.count; i++)
        is_named |= strcmp(rig.report.diagnostics[i].cause, excesses[_i].cause) == 0;
    ck_assert(is_named);
}

TEST(too_much_source_is_refused_unread)
{
    compile_bytes("", (size_t)CQ_YARN_MOST_SOURCE_BYTES + 1);
    ck_assert_str_eq(rig.report.diagnostics[0].cause, "the scripts are larger than 256 MiB in all");
}

TEST(blocks_may_nest_to_the_limit)
{
    const char *opened = repeated("title: A\n---\n", "<<if true>>\n", CQ_YARN_MOST_NESTING, "a\n");
    load(repeated(opened, "<<endif>>\n", CQ_YARN_MOST_NESTING, "==="));
    ck_assert_str_eq(play(""), "a");
}

TEST(the_likely_word_is_the_nearest_if_any_is_near)
{
    cq_yarn_guess near = {.typed = "animte"}, far = {.typed = "zebra"};
    const char *const words[] = {"animates", "animate", "move"};
    for (size_t i = 0; i < COUNT(words); i++) {
        cq_yarn_guess_offer(&near, words[i]);
        cq_yarn_guess_offer(&far, words[i]);
    }
    ck_assert_str_eq(near.likely, "animate");
    ck_assert_ptr_null(far.likely);
}
