/* A script in a game: its variables, commands and functions. */
#include "rig.h"

TEST(a_scripts_variables_are_the_stages)
{
    open_stage(40, 12);
    cq_put(stage, "gold", "7");
    cq_put(stage, "other", "x");
    load_on_this_stage("<<declare $gold = 1>>\n<<declare $brave = true>>\n"
                       "<<declare $rich = $gold > 5>>\n<<set $gold = $gold / 2>>\n{$gold}\n");
    SAME(cq_get(stage, "brave"), "True");
    SAME(cq_get(stage, "rich"), "True");
    play(cq_script_run(script, NULL));
    SAME(prompt()->text, "3.5");
    SAME(cq_get(stage, "gold"), "3.5");
    SAME(cq_get(stage, "rich"), "False");
    SAME(cq_get(stage, "other"), "x");
}

TEST(a_value_of_the_wrong_type_is_a_problem_and_keeps_the_old)
{
    load("<<declare $gold = 1>>\n");
    ck_assert(!cq_put(stage, "gold", "lots"));
    SAME(cq_get(stage, "gold"), "1");
    SAME(problems(), "3: $gold is a number, so it cannot be set to \"lots\"\n");
}

static const char *roll(uint64_t seed, bool peeks)
{
    load("<<declare $luck = dice(6)>>\n<<note {dice(1000)} {random()}>>\n");
    cq_stage_set_seed(stage, seed);
    if (peeks)
        ck_assert_ptr_nonnull(cq_get(stage, "luck"));
    play(cq_script_run(script, NULL));
    return notes;
}

TEST(chance_follows_a_seed_set_after_loading_and_no_reader_disturbs_it)
{
    char first[sizeof notes];
    snprintf(first, sizeof first, "%s", roll(1, false));
    SAME(roll(1, true), first);
    ck_assert_str_ne(roll(2, false), first);
}

static cq_task *slow_move(cq_queue *from, int count, const char *const *words, void *data)
{
    snprintf(data, 80, "%d %s|%s|%s %d", count, words[0], words[1], words[2],
             cq_command_restored(from));
    return cq_delay(2);
}

TEST(a_games_command_replaces_the_stages_and_may_run_beside)
{
    char seen[80];
    load("<<declare $v = \"a b &\">>\n<<move \"x y\" {$v} &go>>\n<<note on@>>\n<<join go>>\n"
         "<<note end@>>\n");
    cq_script_command(script, "move", slow_move, seen);
    play(cq_script_run(script, NULL));
    wait_for(5);
    SAME(seen, "3 move|x y|a b & 0");
    SAME(notes, "on@0 end@2 ");
}

static cq_task *clear_queue(cq_queue *from, int count, const char *const *words, void *data)
{
    (void)count, (void)words, (void)data;
    cq_clear(from);
    return cq_delay(1);
}

TEST(a_games_command_may_end_the_script)
{
    load("<<wait 1 &>>\n<<quit &>>\n<<note never>>\n");
    cq_script_command(script, "quit", clear_queue, NULL);
    play(cq_script_run(script, NULL));
    ck_assert_uint_eq(cq_count(queue), 0);
    SAME(notes, "");
}

static cq_script_value sum(cq_queue *from, int count, const cq_script_value *arguments, void *data)
{
    (void)from;
    double total = 0;
    for (int i = 2; i < count; i++)
        total += arguments[i].number;
    snprintf(data, 40, "%s%g", arguments[0].string, arguments[1].boolean ? -total : total);
    return (cq_script_value){.string = data};
}

TEST(a_games_function_is_called_with_its_types)
{
    char result[40];
    open_stage(40, 12);
    ck_assert(cq_script_function(stage, "sum", "string(string, bool, number...)", sum, result));
    load_on_this_stage("{sum(\"$\", true, 1, 2.5)}\n");
    play(cq_script_run(script, NULL));
    SAME(prompt()->text, "$-3.5");

    const char wrong[] = "title: A\n---\n{sum(1, 2)}\n===\n";
    cq_stage_add_file(stage, "wrong.yarn", wrong, strlen(wrong));
    ck_assert_ptr_null(cq_script_load(stage, "wrong.yarn"));
    ck_assert(!cq_script_function(stage, "bad", "int(float)", sum, NULL));
}

TEST(a_run_starts_at_the_node_asked_for_or_is_refused)
{
    load("<<note start>>\n" NODE("Cellar") "<<note cellar>>\n");
    play(cq_script_run(script, "Cellar"));
    SAME(notes, "cellar ");
    ck_assert(!cq_add(queue, cq_script_run(script, "Celar")).bits);
    HAS(cq_error(queue), "story.yarn has no node \"Celar\"; did you mean Cellar?");
    ck_assert(!cq_add(queue, cq_script_run(NULL, NULL)).bits);
}

TEST(a_reset_stage_loads_its_next_script)
{
    run("<<declare $gold = 4>>\n<<emit rain &>>\nHello.\n");
    ck_assert(cq_stage_reset(stage));
    load_on_this_stage("Again.\n");
    play(cq_script_run(script, NULL));
    SAME(prompt()->text, "Again.");
}
