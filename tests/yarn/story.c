/* What a host can read, set, copy and restore. */
#include "rig.h"

static uint32_t variable(const char *name)
{
    return cq_yarn_find_variable(rig.program, name);
}

TEST(a_node_lists_its_statements_in_source_order)
{
    load("title: A\ncolour: red\n---\nHi {1}! #line:x #sad  // note\n-> Go <<if true>>\n"
         "  <<jump A>>\nHi #line:y\nHi #shadow:y\n===");
    const cq_yarn_node *node = cq_yarn_nodes(rig.program, NULL);
    ck_assert_str_eq(node->headers[1].value, "red");
    static const char *const shown[] = {"Hi {1}!",    "options", "-> Go <<if true>>",
                                        "<<jump A>>", "Hi",      "Hi"};
    static const uint32_t depths[] = {0, 0, 1, 2, 0, 0}, source_lines[] = {4, 5, 5, 6, 7, 8};
    ck_assert_uint_eq(node->statement_count, COUNT(shown));
    for (size_t i = 0; i < COUNT(shown); i++) {
        ck_assert_str_eq(node->statements[i].display, shown[i]);
        ck_assert(node->statements[i].depth == depths[i] &&
                  node->statements[i].line == source_lines[i]);
    }
    const cq_yarn_statement *line = cq_yarn_find_line(rig.program, "line:x");
    ck_assert(line == node->statements && line->before_options && line->tag_count == 2);
    ck_assert_str_eq(line->text, "Hi {0}!");
    ck_assert_uint_eq(line->tag_offset, strlen("Hi {1}! #line:x #sad"));
    ck_assert_str_eq(node->statements[5].shadow, "line:y");
}

static void count_change(void *data, uint32_t changed)
{
    (void)changed;
    ++*(int *)data;
}

TEST(a_variable_is_set_from_text_by_its_type)
{
    int changes = 0;
    rig.host = (cq_yarn_host){.data = &changes, .changed = count_change};
    load(START("<<declare $n = 1>>\n<<declare $twice = $n * 2>>\n<<declare $e = E.A>>\n"
               "<<enum E>>\n<<case A>>\n<<case B>>\n<<endenum>>\n<<set $n = 2.5>>"));
    ck_assert(cq_yarn_set_text(rig.story, variable("n"), "2.5") == CQ_YARN_OK);
    ck_assert(cq_yarn_set_text(rig.story, variable("$n"), "3x") == CQ_YARN_WRONG_TYPE);
    ck_assert(cq_yarn_set_text(rig.story, variable("twice"), "1") == CQ_YARN_READ_ONLY);
    ck_assert(cq_yarn_set_text(rig.story, variable("e"), "7") == CQ_YARN_WRONG_TYPE);
    ck_assert(cq_yarn_set_text(rig.story, variable("e"), "E.B") == CQ_YARN_OK);
    ck_assert_str_eq(cq_yarn_get_text(rig.story, variable("twice")), "5");
    ck_assert_str_eq(cq_yarn_get_text(rig.story, variable("e")), "1");
    play("");
    ck_assert_int_eq(changes, 2);
}

TEST(a_host_declares_what_the_script_does_not)
{
    static const cq_yarn_declaration hosts[] = {
        {"a", CQ_YARN_BOOL}, {"$b", CQ_YARN_ANY}, {"c", CQ_YARN_ANY}, {"d", CQ_YARN_BOOL}};
    rig.job = (cq_yarn_job){.variables = hosts, .variable_count = COUNT(hosts)};
    load(START("<<declare $d = 4>>\n{$a} ({$b}) {$c + 1} {$d}"));
    ck_assert_uint_eq(rig.report.count, 0);
    ck_assert_str_eq(play(""), "False () 1 4");
}

static bool halve(void *data, const cq_yarn_value *arguments, size_t count, cq_yarn_value *result)
{
    (void)data, (void)count;
    result->number = arguments[0].number / 2;
    return arguments[0].number >= 0;
}

TEST(a_function_bound_after_compiling_must_have_the_inferred_types)
{
    static const cq_yarn_type number = CQ_YARN_NUMBER, string = CQ_YARN_STRING;
    load(START("{half(5) + 1}\n{half(-1)}"));
    ck_assert(
        !cq_yarn_bind(rig.story, &(cq_yarn_function){"half", number, &string, 1, .call = halve}));
    ck_assert(
        !cq_yarn_bind(rig.story, &(cq_yarn_function){"half", string, &number, 1, .call = halve}));
    ck_assert(
        cq_yarn_bind(rig.story, &(cq_yarn_function){"half", number, &number, 1, .call = halve}));
    ck_assert_str_eq(play(""), "3.5|!the function half failed");
}

TEST(a_jump_leaves_each_node_that_it_detoured_from)
{
    load(START("<<detour B>>") NODE("B", "<<jump C>>") NODE("C", ""));
    char events[20] = "", *end = events;
    while (cq_yarn_step(rig.story, &rig.thread, &rig.event) != CQ_YARN_EVENT_END)
        end +=
            sprintf(end, "%c%u", rig.event.kind == CQ_YARN_EVENT_LEFT ? '-' : '+', rig.event.node);
    ck_assert_str_eq(events, "+0+1-1-0+2-2");
}

TEST(two_routes_to_the_same_values_reach_the_same_state)
{
    rig.host.keeps_states = true;
    load(START(
        "-> a\n  <<set $s = \"x\" + \"y\">>\n  <<detour B>>\n-> b\n  <<set $s = \"xy\">>\n-> c")
             NODE("B", ""));
    play("");
    cq_yarn_state state = cq_yarn_story_state(rig.story);
    uint32_t at_menu[3], after[3][3];
    ck_assert(state.count == 3 && state.deciding == 1);
    cq_yarn_thread waiting = rig.thread;
    memcpy(at_menu, state.words, sizeof at_menu);
    for (int i = 0; i < 3; i++) {
        memcpy(state.words, at_menu, sizeof at_menu);
        rig.thread = waiting;
        play((char[]){(char)('1' + i), '\0'});
        memcpy(after[i], state.words, sizeof at_menu);
    }
    ck_assert(after[0][0] == after[1][0] && after[0][0] != after[2][0]);
}

TEST_EACH(a_thread_is_put_at_any_moment_of_a_line, 3)
{
    static const char *const rests[] = {"c|a", "b|c|a", "c|a"};
    load(START("<<detour B>>\na") NODE("B", "b <<if false>>\nc"));
    ck_assert(!cq_yarn_put(rig.program, &rig.thread, (cq_yarn_place[]){{0, 1}, {1, 0}}, 2, 0));
    ck_assert(!cq_yarn_put(rig.program, &rig.thread, (cq_yarn_place[]){{1, 3}}, 1, 0));
    ck_assert(cq_yarn_put(rig.program, &rig.thread, (cq_yarn_place[]){{0, 0}, {1, 0}}, 2,
                          (cq_yarn_moment)_i));
    ck_assert_str_eq(play(""), rests[_i]);
}

TEST(only_an_option_of_the_open_menu_can_be_chosen)
{
    load(START("-> a"));
    ck_assert(!cq_yarn_choose(rig.story, &rig.thread, 0));
    play("");
    ck_assert(!cq_yarn_choose(rig.story, &rig.thread, 1));
    ck_assert_str_eq(play("1"), "(a)");
}

TEST(records_keep_their_names_when_a_script_is_edited_and_tagged)
{
    load(START("<<once>>\na\n<<endonce>>\nb <<once>>\nb <<once>>"));
    const cq_yarn_record *records = cq_yarn_records(rig.program, NULL);
    static const char *const keys[] = {"once a", "b", "b #2"};
    for (size_t i = 0; i < COUNT(keys); i++)
        ck_assert_str_eq(records[i].key, keys[i]);
    load(START(
        "new <<once>>\nb <<once>> #line:1\nb <<once>> #line:2\n<<once>>\na #line:3\n<<endonce>>"));
    for (size_t i = 0; i < COUNT(keys); i++)
        cq_yarn_set_record(rig.story, cq_yarn_find_record(rig.program, CQ_YARN_ONCE, 0, keys[i]),
                           1);
    ck_assert_str_eq(play(""), "new");
}

TEST(members_keep_their_names_when_a_group_is_reordered)
{
#define MEMBER(line) "title: G\nwhen: always\n---\n" line "\n===\n"
    char name[40];
    load(MEMBER("a") MEMBER("b"));
    snprintf(name, sizeof name, "%s", cq_yarn_nodes(rig.program, NULL)[0].name);
    load(MEMBER("c") MEMBER("b") MEMBER("a") MEMBER("a"));
    ck_assert_uint_eq(cq_yarn_find_node(rig.program, name), 2);
}

TEST(live_text_follows_its_variables)
{
    load(START("<<hud {$n + 1}>>"));
    cq_yarn_set_text(rig.story, variable("n"), "4");
    cq_yarn_text text;
    ck_assert(cq_yarn_evaluate(rig.story, cq_yarn_nodes(rig.program, NULL)->statements, &text));
    ck_assert(text.value_count == 1 && text.values[0].number == 5);
}
