/* What the inspector shows of a script, and acting on its rows. */
#include "rig.h"

#include "../support/allocator.h"

#include <stdlib.h>

TEST(the_tree_has_a_row_for_each_statement)
{
    cq_id story = run("<<set $gold = 2>>\n"
                      "<<if $gold > 5>>\n"
                      "    Rich.\n"
                      "<<elseif $gold > 1>>\n"
                      "    <<note fine>>\n"
                      "<<else>>\n"
                      "    Poor.\n"
                      "<<endif>>\n"
                      "Never. <<if false>>\n"
                      "-> Stay\n"
                      "    Good.\n"
                      "-> Go\n"
                      "    <<wait 9 &rest>>\n"
                      "    <<detour Road>>\n"
                      "The end.\n" NODE("Road") "Cat: A long [b]road[/b].\n<<return>>\n");
    press('2');
    SAME(rows(story), "+1 script story.yarn\n"
                      " +15 rest: delay 9 s\n"
                      " +1 Start: node\n"
                      "  .3 set $gold = 2\n"
                      "  x4 if $gold > 5\n"
                      "   x5 line Rich.\n"
                      "  .6 elseif $gold > 1\n"
                      "   .7 note fine\n"
                      "  x8 else\n"
                      "   x9 line Poor.\n"
                      "  x11 line Never. <<if false>>\n"
                      "  +12 options\n"
                      "   x12 option Stay\n"
                      "    x13 line Good.\n"
                      "   +14 option Go\n"
                      "    .15 wait 9 &rest\n"
                      "    +16 detour Road\n"
                      "     +19 Road: node\n"
                      "      +21 line Cat: A long [b]road[/b].\n"
                      "       +21 say Cat: A long road.\n"
                      "      -22 return\n"
                      "  -17 line The end.\n");
    turn();
    SAME(prompt()->text, "The end.");
}

TEST_EACH(a_command_is_one_row_with_its_progress, 2)
{
    run(_i ? "<<object cat>>\n<<move cat 9 9 4>>\n" : "<<object cat>>\n<<wait 4>>\n");
    wait_for(1);
    cq_description description;
    ck_assert(cq_describe(queue, row_at(4), &description));
    ck_assert_double_eq_tol(description.progress, 0.25, 1e-6);
    HAS(description.waits_for, "3 s");
    ck_assert(!cq_first_child(queue, row_at(4)).bits);
}

TEST(a_once_block_shows_as_run_only_the_first_time)
{
    cq_id story = run("<<once>>\n<<set $a = 1>>\n<<else>>\n<<set $a = 2>>\n<<endonce>>\nHi.\n"
                      "<<jump Start>>\n");
    HAS(rows(story), ".3 once\n   .4 set $a = 1\n  x5 else");
    turn();
    HAS(rows(story), "x3 once\n   x4 set $a = 1\n  .5 else");
}

TEST(line_groups_and_node_groups_show_what_was_picked)
{
    cq_id story = run("<<detour Bark>>\n<<note back>>\n===\ntitle: Bark\nwhen: false\n---\nNo.\n"
                      "===\ntitle: Bark\nwhen: always\n---\n=> One. <<if false>>\n=> Two.\n"
                      "    <<note two>>\n");
    SAME(prompt()->text, "Two.");
    HAS(rows(story), "x14 line One.");
    turn();
    SAME(notes, "two back ");
}

TEST(every_way_out_of_a_node_counts_one_visit)
{
    run("<<detour A>>\n<<detour B>>\n<<detour C>>\n<<note never>>\n" NODE("A")
            NODE("B") "<<return>>\nNever.\n" NODE("C") "<<jump D>>\n" NODE(
                "D") "<<note {visited_count(\"A\")} "
                     "{visited_count(\"B\")} {visited_count(\"C\")} "
                     "{visited_count(\"Start\")}>>\n");
    SAME(notes, "1 1 1 1 ");
}

static const char chores[] =
    "One.\n<<set $n = 1>>\nTwo.\n<<if true>>\n    Three.\n    Four.\n"
    "<<else>>\n    Never.\n<<endif>>\n<<jump B>>\nLeft over.\n" NODE("B") "Five.\n";

TEST(a_row_that_is_cancelled_before_its_turn_is_passed_over)
{
    run(chores);
    cq_cancel(queue, row_at(4));
    cq_cancel(queue, row_at(5));
    cq_cancel(queue, row_at(12));
    turn();
    SAME(prompt()->text, "Three.");
    SAME(cq_get(stage, "n"), "0");
    turn();
    turn();
    SAME(prompt()->text, "Left over.");
}

TEST_EACH(a_running_branch_is_skipped_or_cancelled_whole, 2)
{
    run(chores);
    turn();
    turn();
    (_i ? cq_skip : cq_cancel)(queue, row_at(6));
    wait_for(0);
    SAME(prompt()->text, "Five.");
    SAME(cq_stage_backlog(stage, 3)->text, _i ? "Four." : "Five.");
}

TEST(a_paused_row_holds_the_script)
{
    run(chores);
    cq_pause(queue, row_at(5));
    turn();
    wait_for(5);
    ck_assert_int_eq(prompt()->state, CQ_PROMPT_NONE);
    cq_resume(queue, row_at(5));
    wait_for(0);
    SAME(prompt()->text, "Two.");
}

TEST(a_story_that_jumps_for_ever_runs_in_constant_memory)
{
    allocator_fail(-1, false);
    run("<<declare $n = 0>>\n<<object cat text=\"{$n}\" live=true>>\n<<move cat 9 0 1 &>>\n"
        "<<run B &b>>\n<<set $n += 1>>\n<<detour B>>\n<<join>>\n<<jump Start>>\n" NODE(
            "B") "<<wait 0.5>>\n");
    wait_for(100);
    long live = allocator.live;
    wait_for(5000);
    long later = allocator.live;
    SAME(cq_get(stage, "n"), "5101");
    ck_assert_int_eq(later, live);
}

static const char *const loops[] = {
    "<<jump Start>>\n",
    "<<note>>\n<<jump Start>>\n",
    "<<wait 0>>\n<<jump Start>>\n",
    "-> No <<if false>>\n<<jump Start>>\n",
    "<<run B &>>\n<<join>>\n<<jump Start>>\n" NODE("B"),
    "<<run B &>>\n<<jump C>>\n" NODE("B") "<<await a>>\n<<signal b>>\n<<jump B>>\n" NODE(
        "C") "<<signal a>>\n<<await b>>\n<<jump C>>\n"};

TEST_EACH(a_loop_that_takes_no_time_is_a_fault, COUNT(loops))
{
    cq_id story = run(loops[_i]);
    ck_assert(cq_finished(queue, story));
    HAS(problems(), "a loop that takes no time");
    ck_assert(cq_stage_problem(stage, 0)->fatal);
    ck_assert_ptr_null(cq_error(queue));
}

TEST(a_loop_of_ten_thousand_passes_is_no_fault)
{
    run("<<declare $n = 0>>\n<<set $n += 1>>\n<<if $n < 10000>>\n<<jump "
        "Start>>\n<<endif>>\n{$n}\n");
    SAME(prompt()->text, "10000");
}

TEST(detours_without_end_are_a_fault)
{
    cq_id story = run("<<detour Start>>\n");
    ck_assert(cq_finished(queue, story));
    ck_assert(cq_stage_problem(stage, 0)->fatal);
}

static const char everything[] =
    "title: Start\n---\n<<declare $n = 1>>\n<<object cat text=\"{$n}\" live=true>>\n"
    "<<move cat 5 5 1 via=1,1 frames=a frames=b &go>>\n<<run B &>>\n<<run B &>>\n<<run B>>\n"
    "<<set $n += 1>>\n<<mvoe>>\n<<menu seconds=9>>\nCat: [b]{$n}[/b]? #tag\n-> A {$n}\n    "
    "<<detour B>>\n"
    "<<ask $name \"Who?\">>\n<<race go>>\n<<join>>\n<<jump B>>\n===\ntitle: B\n---\n<<wait "
    "0.5>>\n===\n";

static long blocks_of_a_stage(void)
{
    open_stage(40, 12);
    cq_stage_add_file(stage, "story.yarn", everything, strlen(everything));
    allocator_fail(-1, false);
    close_stage();
    return -allocator.live;
}

TEST_EACH(a_failed_allocation_is_no_silent_hang_and_no_leak, 2)
{
    for (long number = 0;; number++) {
        open_stage(40, 12);
        cq_stage_add_file(stage, "story.yarn", everything, strlen(everything));
        allocator_fail(number, _i);
        cq_add(queue, cq_script_run(cq_script_load(stage, "story.yarn"), NULL));
        for (int i = 0; i < 12; i++) {
            cq_press(queue, CQ_KEY_ENTER);
            cq_update(queue, 0.5);
        }
        bool failed = allocator.calls > number, ended = cq_count(queue) == 0 || cq_error(queue);
        close_stage();
        long left = allocator.live;
        allocator_fail(-1, false);
        ck_assert_msg(ended, "allocation %ld leaves it stuck, with no error", number);
        ck_assert_msg(left == -blocks_of_a_stage(), "allocation %ld leaks", number);
        if (!failed)
            break;
    }
}
