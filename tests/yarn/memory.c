/* Failed allocations, and memory that stays level. */
#include "../support/allocator.h"
#include "rig.h"

static const char *const scripts[] = {
    START("<<enum E>>\n<<case A = \"a\">>\n<<endenum>>\n<<declare $e = .A>>\n"
          "<<declare $long = $s + \"!\">>\n<<set $s = format(\"{0,9}\", f(1) + 1)>>\n"
          "<<once>>\nCat: [b x=1]{$long}[/b] #line:a\n<<endonce>>\n=> a\n=> b\n\n"
          "-> {visited(\"G\")} <<once>>\n  <<detour G>>\n<<say \"{$s}\" &>>") "title: G\nwhen: "
                                                                              "once\nwhen: $n < "
                                                                              "1\nwhen: "
                                                                              "true\n---\n[sighs]"
                                                                              "\n===\n"
                                                                              "title: G\nwhen: "
                                                                              "always\n---\n==="
                                                                              "\ntitle: G\nwhen: "
                                                                              "always\n---\n===",
    START("{$a +}\n<<if b>>\n{E.X}{.Y}\n<<jump Strat>>\nx #shadow:q\n<<declare $c = 1 as T>>\n"
          "<<enum F>>\n<<case A = \"\">>\n<<case A>>") START("\xE9")};

/* Returns whether it came to the end. */
static bool play_through(const cq_yarn_program *program)
{
    cq_yarn_story *story = cq_yarn_story_new(program, NULL);
    cq_yarn_thread thread;
    cq_yarn_event event = {0};
    bool is_whole = story != NULL;
    cq_yarn_start(&thread, 0);
    while (story && cq_yarn_step(story, &thread, &event) < CQ_YARN_EVENT_END) {
        cq_yarn_choose(story, &thread, 0);
        if (!event.text.text)
            continue;
        void *made[] = {cq_yarn_render(event.text, NULL, true), cq_yarn_split(event.text),
                        cq_yarn_fill(event.text)};
        for (size_t i = 0; i < COUNT(made); i++) {
            is_whole &= made[i] != NULL;
            free(made[i]);
        }
    }
    if (event.fault && strcmp(event.fault, "out of memory") != 0)
        abort(); /* not ck_assert, which allocates */
    cq_yarn_story_free(story);
    return is_whole && !event.fault;
}

TEST_EACH(each_failed_allocation_is_reported_and_leaks_nothing, 2 * COUNT(scripts))
{
    cq_yarn_source source = {"a.yarn", scripts[_i / 2], strlen(scripts[_i / 2])};
    for (long failing = 0;; failing++) {
        cq_yarn_report report;
        allocator_fail(failing, _i % 2);
        cq_yarn_program *program =
            cq_yarn_compile(&(cq_yarn_job){.sources = &source, .source_count = 1}, &report);
        bool is_whole = !report.out_of_memory && (!program || play_through(program));
        bool compiled = program != NULL;
        cq_yarn_program_free(program);
        cq_yarn_report_release(&report);
        long calls = allocator.calls, live = allocator.live;
        allocator_fail(-1, false);
        ck_assert_int_eq(live, 0);
        if (calls <= failing) {
            ck_assert(is_whole && compiled == (_i < 2) && failing > 15);
            break;
        }
        /* Only giving back the spare end of a decoded file may fail unnoticed. */
        ck_assert(!is_whole || _i >= 2);
    }
}

TEST(a_story_that_makes_new_strings_for_ever_keeps_few)
{
    load(START("<<set $n += 1>>\n<<set $s = \"turn number \" + string($n)>>\n"
               "<<if $n == 1>>\n<<set $first = $s>>\n<<endif>>\n<<tick>>\n<<jump Start>>"));
    allocator_fail(-1, false);
    long most = 0;
    for (int steps = 0; steps < 300000; steps++) {
        cq_yarn_step(rig.story, &rig.thread, &rig.event);
        most = allocator.live > most ? allocator.live : most;
    }
    ck_assert_int_lt(most, 16);
    ck_assert_str_eq(cq_yarn_get_text(rig.story, cq_yarn_find_variable(rig.program, "s")),
                     "turn number 100000");
    ck_assert_str_eq(cq_yarn_get_text(rig.story, cq_yarn_find_variable(rig.program, "first")),
                     "turn number 1");
}
