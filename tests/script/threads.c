/* Commands and nodes that run beside the script. */
#include "rig.h"

static const struct {
    const char *body, *notes;
} plays[] = {
    {"<<wait 1 &>>\n<<wait 2 &>>\n<<note a@>>\n<<join>>\n<<note b@>>\n", "a@0 b@2 "},
    {"<<wait 1 &a>>\n<<wait 2 &b>>\n<<join a>>\n<<note a@>>\n<<join a b>>\n<<note b@>>\n",
     "a@1 b@2 "},
    {"<<wait 1 &a>>\n<<wait 3 &a>>\n<<join a>>\n<<note a@>>\n", "a@3 "},
    {"<<emit rain &>>\n<<glow &>>\n<<wait 1 &>>\n<<jump B>>\n" NODE("B") "<<join>>\n<<note b@>>\n",
     "b@1 "},
    {"<<run B &>>\n<<note main>>\n<<join>>\n<<note end@>>\n" NODE("B") "<<note b>>\n<<wait 1>>\n",
     "b main end@1 "},
    {"<<run B &>>\n<<note main>>\n" NODE("B") "<<run C &>>\n<<note b>>\n" NODE(
         "C") "<<run D &>>\n<<note c>>\n" NODE("D") "<<note d>>\n",
     "d c b main "},
    {"<<run B>>\n<<note main@>>\n" NODE("B") "<<wait 1>>\n<<stop>>\n<<note never>>\n", "main@1 "},
    {"<<run B &>>\n<<join>>\n<<note end@>>\n" NODE("B") "<<wait 5 &>>\n<<wait 1>>\n", "end@1 "},
    {"<<run B &b>>\n<<wait 1 &a>>\n<<race b a>>\n<<note won@>>\n<<wait 5>>\n" NODE(
         "B") "<<wait 2>>\n<<note lost>>\n",
     "won@1 "},
    {"<<run B &b>>\n<<wait 1>>\n<<cancel b>>\n<<wait 5>>\n<<note end@>>\n" NODE(
         "B") "<<run C &>>\n<<join>>\n<<note b>>\n" NODE("C") "<<wait 2>>\n<<note c>>\n",
     "end@6 "},
    {"<<run B &b>>\n<<skip b>>\n<<note end@>>\n" NODE(
         "B") "<<run C &>>\n<<join>>\n<<note b>>\n" NODE("C") "<<wait 2>>\n<<note c>>\n",
     "c b end@0 "},
    {"<<run B &>>\n<<wait 1>>\n<<note end@>>\n" NODE("B") "<<wait 2>>\n<<note never>>\n", "end@1 "},
    {"<<run B &>>\n<<wait 1>>\n<<signal go>>\n<<join>>\n" NODE("B") "<<await go>>\n<<note b@>>\n",
     "b@1 "},
    {"<<object cat>>\n<<run B with=cat &>>\n<<wait 1>>\n<<destroy cat>>\n<<join>>\n<<note "
     "end@>>\n" NODE("B") "<<wait 2>>\n<<note never>>\n",
     "end@1 "},
    {"<<run B &b>>\n<<join>>\n<<note end@>>\n" NODE(
         "B") "<<wait 1>>\n<<cancel b>>\n<<note never>>\n",
     "end@1 "},
    {"<<run B>>\n<<join>>\n<<note end@>>\n" NODE("B") "<<wait 5 &>>\n", "end@5 "},
    {"<<run B &b>>\n<<wait 1>>\n<<cancel b>>\n<<wait 5>>\n" NODE(
         "B") "<<run C>>\n<<wait 9>>\n" NODE("C") "<<run D &>>\n" NODE("D") "<<wait 2>>\n<<note "
                                                                            "never>>\n",
     ""},
    {"<<run B &b>>\n<<join>>\n<<note end@>>\n" NODE("B") "<<join b>>\n", "end@0 "},
};

TEST_EACH(threads_nest_as_trees_do, COUNT(plays))
{
    cq_id story = run(plays[_i].body);
    wait_for(20);
    SAME(notes, plays[_i].notes);
    ck_assert(cq_finished(queue, story));
    ck_assert_uint_eq(cq_count(queue), 0);
    SAME(problems(), "");
}

TEST(hundreds_of_commands_run_at_once)
{
    run("<<declare $n = 0>>\n<<wait {$n / 100} &>>\n<<set $n += 1>>\n<<if $n <= 500>>\n"
        "<<jump Start>>\n<<endif>>\n<<join>>\n<<note end@>>\n");
    wait_for(9);
    SAME(notes, "end@5 ");
}

TEST(too_many_at_once_are_a_fault)
{
    cq_id story = run("<<wait 1 &>>\n<<jump Start>>\n");
    ck_assert(cq_finished(queue, story));
    SAME(problems(), "3: 10,000 commands and threads are running beside the script already\n");
}

TEST(a_pause_or_a_speed_of_the_script_reaches_its_threads)
{
    cq_id story = run("<<run B &>>\n<<join>>\n" NODE("B") "<<wait 2>>\n<<note b@>>\n");
    cq_pause(queue, story);
    wait_for(10);
    cq_speed(queue, story, 2);
    cq_resume(queue, story);
    wait_for(10);
    SAME(notes, "b@11 ");
}

TEST(cancelling_the_script_cancels_its_threads)
{
    cq_id story =
        run("<<emit rain &>>\n<<run B &>>\nHello.\n" NODE("B") "<<wait 1>>\n<<note b>>\n");
    cq_cancel(queue, story);
    wait_for(5);
    SAME(notes, "");
    ck_assert_int_eq(glyphs_shown(), 0);
}

static const char moves[] =
    "<<wait 1>>\n<<object cat text=c>>\n<<emit snow &>>\n"
    "<<move cat 9 0 1 &>>\n<<run B &>>\n<<join>>\nHello.\n"
    "-> First\n    <<move cat 5 5 1>>\n-> Second\n" NODE("B") "<<wait 3>>\nHi.\n<<note b>>\n";

TEST_EACH(a_skip_of_the_script_or_its_node_leaves_what_watching_would, 2)
{
    cq_id story = run(moves);
    cq_skip(queue, _i ? story : cq_find(queue, "Start"));
    wait_for(0);
    ck_assert(cq_finished(queue, story));
    SAME(row(5), "     c");
    SAME(notes, "b ");
    ck_assert_ptr_null(cq_error(queue));
}

TEST(skipping_a_join_skips_what_it_waits_for)
{
    run("<<object cat text=c>>\n<<move cat 9 0 5 &>>\n<<join>>\nHello.\n");
    cq_skip(queue, row_at(5));
    wait_for(0);
    SAME(row(0), "         c");
    SAME(prompt()->text, "Hello.");
}

TEST(a_skip_ends_a_story_that_goes_round_for_ever)
{
    cq_id story = run("<<run B &>>\n<<jump Hub>>\n" NODE("Hub") "-> Again\n<<jump Hub>>\n" NODE(
        "B") "<<wait 1>>\n<<jump B>>\n");
    cq_skip(queue, story);
    ck_assert(cq_finished(queue, story));
    SAME(problems(), "");
    ck_assert_ptr_null(cq_error(queue));
}

TEST(a_loop_starts_a_script_afresh)
{
    load("<<wait 1 &>>\n<<wait 9 &>>\n<<wait 2>>\n<<note end@>>\n");
    play(cq_repeat(3, cq_script_run(script, NULL)));
    wait_for(10);
    SAME(notes, "end@2 end@4 end@6 ");
}

TEST(two_runs_of_a_script_share_its_variables)
{
    load("<<declare $n = 0>>\n<<wait 1>>\n<<set $n += 1>>\n<<note {$n}>>\n");
    play(cq_par(cq_script_run(script, NULL), cq_script_run(script, NULL)));
    wait_for(1);
    SAME(notes, "1 2 ");
}
